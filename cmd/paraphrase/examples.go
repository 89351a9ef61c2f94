package main

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/paraphrased/paraphrased/internal/base/parallel"
	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/internal/train/fit"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

// byExercise groups rows by their question, in the order of each one's first row.
func byExercise(rows []sheet.Row) (groups [][]sheet.Row) {
	places := map[string]int{}
	for _, row := range rows {
		place, ok := places[row.Exercise()]
		if !ok {
			place, groups = len(groups), append(groups, nil)
			places[row.Exercise()] = place
		}
		groups[place] = append(groups[place], row)
	}
	return groups
}

func asExamples(rows []sheet.Row) (examples []sheet.Example) {
	for _, row := range rows {
		examples = append(examples, sheet.Example{Answer: row.Answer, Label: string(row.Label())})
	}
	return examples
}

// measureExamples draws so many of each question's answers as examples, and measures
// the others with them and without.
func measureExamples(ctx context.Context, c *console, p *pipeline.Pipeline, reader *sheet.Reader, n int) (*report, error) {
	all, err := reader.All()
	if err != nil {
		return nil, err
	}
	var rows []sheet.Row
	random, few := rand.New(rand.NewPCG(1, 1)), 0
	for _, group := range byExercise(all) {
		if len(group) <= n {
			few++
			continue
		}
		random.Shuffle(len(group), func(i, j int) { group[i], group[j] = group[j], group[i] })
		examples := asExamples(group[:n])
		for _, row := range group[n:] {
			row.Examples = examples
			rows = append(rows, row)
		}
	}
	if len(rows) == 0 {
		return nil, fmt.Errorf("%s: no question has more than %d answers, so none is left to measure", reader.Name(), n)
	} else if few > 0 {
		c.warn([]string{fmt.Sprintf("%d questions have no more than %d answers, and are left out", few, n)})
	}
	bar := c.progress("answers", len(rows), true)
	defer bar.Close()
	results, err := parallel.Try(len(rows), func(i int) (both [2]*pipeline.Assessment, err error) {
		defer func() { _ = bar.Add(1) }()
		row := rows[i]
		if both[0], err = c.assessRow(ctx, p, row, false); err == nil {
			row.Examples = nil
			both[1], err = c.assessRow(ctx, p, row, false)
		}
		if err != nil {
			err = fmt.Errorf("%s: %w", reader.Where(&row), err)
		}
		return both, err
	})
	if err != nil {
		return nil, err
	}
	var figures [2]fit.AnswerFigures
	for i, both := range results {
		for mode, a := range both {
			figures[mode].Count(judge.Verdict(a.Verdict), a.Score, a.Uncertain, rows[i])
		}
	}
	r := answerReport(&figures[0])
	r.Examples, r.Methods[withoutExamples] = n, newMethodReport(figures[1].Correct.All)
	return r, nil
}

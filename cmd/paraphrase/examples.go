package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync"

	"github.com/paraphrased/paraphrased/internal/base/parallel"
	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/internal/sheet/class"
	"github.com/paraphrased/paraphrased/pkg/exercise"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

// byExercise groups rows by their question, in the order of each one's first row.
func byExercise(rows []sheet.Row) (groups [][]sheet.Row) {
	places := map[string]int{}
	for _, row := range rows {
		place, ok := places[row.Topic()]
		if !ok {
			place, groups = len(groups), append(groups, nil)
			places[row.Topic()] = place
		}
		groups[place] = append(groups[place], row)
	}
	return groups
}

func asExamples(rows []sheet.Row) (examples []exercise.Example) {
	for _, row := range rows {
		examples = append(examples, row.Example())
	}
	return examples
}

// exampleFile has labelled answers by question, and notes which questions are asked for.
type exampleFile struct {
	name   string
	groups [][]sheet.Row

	mu    sync.Mutex
	found map[string][]exercise.Example
	used  map[int]bool
}

func (f *exampleFile) read(path string, options sheet.Options) error {
	options.SkipUnlabelled = true
	rows, _, err := sheet.ReadAll(path, options)
	f.name, f.groups, f.found, f.used = path, byExercise(rows), map[string][]exercise.Example{}, map[int]bool{}
	return err
}

// find matches a question as grade does, and its first reference too, since many questions are just "Explain".
func (f *exampleFile) find(row *sheet.Row) []exercise.Example {
	f.mu.Lock()
	defer f.mu.Unlock()
	if examples, known := f.found[row.Topic()]; known || f.groups == nil {
		return examples
	}
	var matching []sheet.Row
	for i, group := range f.groups {
		if class.Alike(row.Question, group[0].Question) &&
			class.Alike(row.FirstReference(), group[0].FirstReference()) {
			matching, f.used[i] = append(matching, group...), true
		}
	}
	f.found[row.Topic()] = asExamples(matching[max(0, len(matching)-exercise.MaxExamples):])
	return f.found[row.Topic()]
}

func (f *exampleFile) leftOver() (warnings []string) {
	for i, group := range f.groups {
		if !f.used[i] && len(f.found) > 0 {
			warnings = append(
				warnings,
				fmt.Sprintf(
					"%s: the examples for %.80q are not used, since no row has that question with the reference %.80q",
					f.name,
					group[0].Question,
					group[0].FirstReference(),
				),
			)
		}
	}
	return warnings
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
	r, err := measureBothWays(ctx, c, p, rows, reader.Where)
	if err == nil {
		r.Examples = n
	}
	return r, err
}

// measureBothWays measures some labelled answers with their examples and without. Where names a row in an error.
func measureBothWays(ctx context.Context, c *console, p *pipeline.Pipeline, rows []sheet.Row, where func(*sheet.Row) string) (*report, error) {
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
			err = fmt.Errorf("%s: %w", where(&row), err)
		}
		return both, err
	})
	if err != nil {
		return nil, err
	}
	var tallies [2]answerTally
	for i, both := range results {
		for mode, a := range both {
			tallies[mode].add(&rows[i], a)
		}
	}
	r := tallies[0].report()
	r.PointsWithoutExamples = newPointsReport(tallies[1].marks)
	r.Methods[withoutExamples] = newMethodReport(tallies[1].figures.Correct.All)
	return r, nil
}

package shipped

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/base/parallel"
	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/internal/profile"
	"github.com/paraphrased/paraphrased/internal/train/fit"
	"github.com/paraphrased/paraphrased/pkg/exercise"
)

// outcome counts what a judge makes of some rows.
type outcome struct{ wrong, wrongAndSure, uncertain, wrongLabels int }

func (o *outcome) add(yes, uncertain, positive bool) {
	if uncertain {
		o.uncertain++
	}
	if yes != positive {
		if o.wrong++; !uncertain {
			o.wrongAndSure++
		}
	}
}

// change says what switching a step off does.
func (o outcome) change(with outcome) string {
	if o == with {
		return ""
	}
	return fmt.Sprintf("%+d, %+d, %+d, %+d", o.wrong-with.wrong, o.wrongAndSure-with.wrongAndSure, o.uncertain-with.uncertain,
		o.wrongLabels-with.wrongLabels)
}

func judgePairs(p *profile.Profile, depth judge.Row, off string, pairs []*fit.Pair) (o outcome) {
	j, _ := p.Judges(depth)
	j.Off = off
	for _, pair := range pairs {
		d := j.Decide(pair.Evidence(depth), p.PAS.Probability(&pair.PAS))
		o.add(d.Yes, d.Uncertain(), pair.Positive)
	}
	return o
}

func judgeAnswers(p *profile.Profile, depth judge.Row, off string, answers []*fit.Answer) (o outcome) {
	_, j := p.Judges(depth)
	j.Off = off
	for _, answer := range answers {
		a, row := j.Assess(answer.Answer), &answer.Row
		o.add(a.Verdict == exercise.Correct, a.Uncertain(), row.Positive)
		if row.Verdict != "" && row.Verdict != a.Verdict {
			o.wrongLabels++
		}
		for i, r := range answer.Written.References {
			status := a.Findings[i].Status
			if row.Stated != nil && (status == judge.Stated) != slices.Contains(row.Stated, r.ID) ||
				row.Contradicted != nil && (status == judge.Contradicted) != slices.Contains(row.Contradicted, r.ID) {
				o.wrongLabels++
			}
		}
	}
	return o
}

// Ablate switches each step of a profile's judges off in turn, and returns tables of what that
// changes on the sets to choose by and on the cases. It reads no test split.
func (b *Builder) Ablate(ctx context.Context, p *profile.Profile) (string, error) {
	m, dir := &measurement{ctx: ctx, Reader: b.Reader, profile: p}, filepath.Join(b.Repo, "cases")
	pairs := [2][]*fit.Pair{read(m, b.Data, "parade/dev.tsv.gz", m.Pairs)}
	for _, name := range []string{"dev-pairs.tsv", "faults-pairs.tsv"} {
		pairs[1] = append(pairs[1], read(m, dir, name, m.Pairs)...)
	}
	for _, name := range []string{"rewording-pairs.tsv", "twin-pairs.tsv"} {
		pairs[1] = append(pairs[1], read(m, dir, name, heldOutOnly(m.Pairs))...)
	}
	var answers [2][]*fit.Answer
	for _, name := range []string{"dt-grade", "powergrading"} {
		answers[0] = append(answers[0], read(m, b.Data, name+"/answers.jsonl.gz", m.Answers)...)
	}
	for _, name := range []string{"dev-answers.tsv", "dev-faults.jsonl", "faults-answers.jsonl",
		"notation-answers.jsonl", "gaming-answers.jsonl", "rubrics.jsonl"} {
		answers[1] = append(answers[1], read(m, dir, name, m.Answers)...)
	}
	for _, name := range []string{"rewording-answers.jsonl", "quiz-answers.jsonl", "idea-rubrics.jsonl"} {
		answers[1] = append(answers[1], read(m, dir, name, heldOutOnly(m.Answers))...)
	}
	if err := errors.Join(m.err, m.RereadPairs(ctx, p, slices.Concat(pairs[:]...)),
		m.RereadAnswers(ctx, p, slices.Concat(answers[:]...))); err != nil {
		return "", err
	}
	pairSteps, referenceSteps, rubricSteps := judge.Steps()
	pairTable := m.ablate("pair", pairSteps, func(depth judge.Row, off string, set int) outcome {
		return judgePairs(p, depth, off, pairs[set])
	})
	answerSteps := slices.Concat(referenceSteps, rubricSteps)
	answerTable := m.ablate("answer", answerSteps, func(depth judge.Row, off string, set int) outcome {
		return judgeAnswers(p, depth, off, answers[set])
	})
	return "A cell is the change, without a step, in: wrong verdicts, those that are sure too, uncertain verdicts, " +
		"and wrong finer labels.\nSteps for examples, markup and the language model have no rows here.\n" +
		pairTable + answerTable, nil
}

func (m *measurement) ablate(
	kind string,
	steps []string,
	judgeSet func(depth judge.Row, off string, set int) outcome,
) string {
	outcomes := parallel.Map(1+len(steps), func(i int) (row []outcome) {
		for _, depth := range m.modes() {
			off := append([]string{""}, steps...)[i]
			row = append(row, judgeSet(depth, off, 0), judgeSet(depth, off, 1))
		}
		return row
	})
	var table strings.Builder
	fmt.Fprintf(&table, "\n| %s step |", kind)
	for _, depth := range m.modes() {
		fmt.Fprintf(&table, " %[1]s, other subjects | %[1]s, cases |", judge.Readers[depth].Name)
	}
	fmt.Fprintf(&table, "\n|%s\n", strings.Repeat("---|", 1+len(outcomes[0])))
	for i, step := range steps {
		fmt.Fprintf(&table, "| %s |", step)
		for column, without := range outcomes[i+1] {
			fmt.Fprintf(&table, " %s |", without.change(outcomes[0][column]))
		}
		table.WriteString("\n")
	}
	return table.String()
}

package pipeline_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/internal/sheet/class"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

func TestPairCases(t *testing.T) {
	const conflictColumn = 2
	inBothModes(t, func(t *testing.T, p *pipeline.Pipeline) {
		for name, floor := range map[string]float64{"acceptance-pairs.tsv": 0.97, "dev-pairs.tsv": 0.95, "faults-pairs.tsv": 0.9} {
			var right tally
			for _, row := range cases(name) {
				r, kind := testenv.Must(p.Score(t.Context(), row.TextA, row.TextB, pipeline.Options{})), row.Cells[conflictColumn]
				reported := kind == "-" || slices.ContainsFunc(r.Conflicts, func(c pipeline.Conflict) bool { return c.Kind == kind })
				right.add(r.Paraphrase == row.Positive && reported && (!row.Positive || len(r.Conflicts) == 0),
					fmt.Sprintf("%q scores %.2f with %v", row.Texts(), r.Score, r.Conflicts))
			}
			right.atLeast(t, name, floor)
		}
	})
}

func assessRow(t *testing.T, p *pipeline.Pipeline, row *sheet.Row) (a *pipeline.Assessment, description string) {
	grader := testenv.Must(p.Prepare(t.Context(), class.Exercise(row), pipeline.Options{Format: row.Format}))
	a = testenv.Must(grader.Assess(t.Context(), row.Answer, row.History...))
	return a, fmt.Sprintf("line %d: %q is %s at %.2f, want %s", row.Line, row.Answer, a.Verdict, a.Score, row.Label())
}

func TestAnswerCases(t *testing.T) {
	inBothModes(t, func(t *testing.T, p *pipeline.Pipeline) {
		var right tally
		for _, row := range cases("acceptance-answers.jsonl") {
			a, description := assessRow(t, p, &row)
			right.add(string(a.Verdict) == string(row.Verdict), description)
		}
		right.atLeast(t, "verdicts", 0.97)
	})
}

func TestGuessesListsSymbolsNumbersAndMarkup(t *testing.T) {
	inBothModes(t, func(t *testing.T, p *pipeline.Pipeline) {
		var right, notPassed tally
		for _, row := range slices.Concat(cases("faults-answers.jsonl"), cases("dev-faults.jsonl")) {
			a, description := assessRow(t, p, &row)
			right.add((a.Verdict == pipeline.Correct) == row.Positive, description)
			if !row.Positive {
				notPassed.add(a.Verdict != pipeline.Correct || a.Uncertain, description)
			}
		}
		right.atLeast(t, "rightly accepted or rejected", byMode(p, 0.88, 0.95))
		notPassed.atLeast(t, "wrong answers that are not correct and sure", 0.94)
	})
}

func TestRubricCases(t *testing.T) {
	p, labels := withEncoder(t), testenv.JSONLines[struct{ Stated []string }](casesFile("rubrics.jsonl"))
	var references, verdicts tally
	for i, row := range cases("rubrics.jsonl") {
		a, description := assessRow(t, p, &row)
		verdicts.add((a.Verdict == pipeline.Correct) == row.Positive, description)
		for _, r := range a.References {
			references.add((r.Status == pipeline.Stated) == slices.Contains(labels[i].Stated, r.ID), fmt.Sprintf("%s, and %s is %s", description, r.ID, r.Status))
		}
	}
	references.atLeast(t, "references", 0.88)
	verdicts.atLeast(t, "verdicts", 0.85)
}

package main

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

type assessCommand struct {
	Input string `required:"" placeholder:"FILE" help:"A file of answers."`
	outputFlags
	fileFlags
}

// Validate is called by kong.
func (a *assessCommand) Validate() error { return a.check() }

// feedback returns the reference behind a verdict, and what the answer lacks of it
// or says against it.
func feedback(a *pipeline.Assessment) (id string, missing, conflicts []string) {
	if a.BestReference == nil {
		return "", nil, nil
	}
	best := a.References[slices.IndexFunc(a.References, func(r pipeline.ReferenceResult) bool { return r.ID == *a.BestReference })]
	if best.Status != pipeline.Stated {
		for _, span := range best.Missing {
			missing = append(missing, span.Text)
		}
	}
	return best.ID, missing, describeConflicts(best.Conflicts)
}

var answerLayout = layout[*pipeline.Assessment]{
	columns: []string{"verdict", "score", "uncertain", "best_reference", "missing", "conflicts", "notices"},
	cells: func(a *pipeline.Assessment) []string {
		id, missing, conflicts := feedback(a)
		return []string{
			string(a.Verdict), decimal(a.Score), yesNo(a.Uncertain), id,
			strings.Join(missing, "; "), strings.Join(conflicts, "; "), strings.Join(describeNotices(a.Notices), "; "),
		}
	},
	line: func(a *pipeline.Assessment) string {
		_, missing, conflicts := feedback(a)
		for i, text := range missing {
			missing[i] = "missing " + strconv.Quote(text)
		}
		return summary(string(a.Verdict), a.Score, a.Uncertain, missing, conflicts, describeNotices(a.Notices))
	},
}

func assessRow(ctx context.Context, p *pipeline.Pipeline, row sheet.Row, explain bool) (*pipeline.Assessment, error) {
	equivalents, err := pipeline.NewEquivalents(row.Equivalents)
	if err != nil {
		return nil, err
	}
	exercise := pipeline.Exercise{Question: row.Question}
	for _, reference := range row.References {
		exercise.References = append(exercise.References, pipeline.Reference(reference))
	}
	return p.Assess(ctx, exercise, row.Answer, pipeline.Options{Explain: explain, Equivalents: equivalents})
}

// Run grades a file.
func (a *assessCommand) Run(ctx context.Context, c *console) error {
	out := printer[*pipeline.Assessment]{answerLayout, a.outputFlags, c.stdout}
	return out.printFile(ctx, c, a.Input, a.options(sheet.Answers, false), assessRow)
}

package main

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/internal/sheet/class"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

type assessCommand struct {
	Input    string `required:"" placeholder:"FILE" help:"A file of answers."`
	Examples string `placeholder:"FILE" help:"A file of labelled answers. Those to the same question are a row's examples."`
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

func (c *console) assessRow(ctx context.Context, p *pipeline.Pipeline, row sheet.Row, explain bool) (*pipeline.Assessment, error) {
	options, err := c.options(&row, explain)
	if err != nil {
		return nil, err
	}
	grader, err := p.Prepare(ctx, class.Exercise(&row), options)
	if err != nil {
		return nil, err
	}
	return grader.Assess(ctx, row.Answer, row.History...)
}

// Run grades a file.
func (a *assessCommand) Run(ctx context.Context, c *console) error {
	examples := map[string][]sheet.Example{}
	if a.Examples != "" {
		options := a.options(sheet.Answers, true)
		options.SkipUnlabelled = true
		rows, _, err := sheet.ReadAll(a.Examples, options)
		if err != nil {
			return err
		}
		for _, group := range byExercise(rows) {
			examples[group[0].Exercise()] = asExamples(group[max(0, len(group)-pipeline.MaxExamples):])
		}
	}
	out := printer[*pipeline.Assessment]{layout: answerLayout, outputFlags: a.outputFlags, out: c.stdout}
	if a.Out != "" {
		out.layout = withPoints(answerLayout)
	}
	return out.printFile(ctx, c, a.Input, a.options(sheet.Answers, false),
		func(ctx context.Context, p *pipeline.Pipeline, row sheet.Row, explain bool) (*pipeline.Assessment, error) {
			if row.Examples == nil {
				row.Examples = examples[row.Exercise()]
			}
			return c.assessRow(ctx, p, row, explain)
		})
}

// withPoints is for workbooks. The CSV keeps the columns that programs already read by place.
func withPoints(l layout[*pipeline.Assessment]) layout[*pipeline.Assessment] {
	cells := l.cells
	l.columns = append(slices.Clip(l.columns), "points", "max_points")
	l.cells = func(a *pipeline.Assessment) []string {
		return append(cells(a), decimal(a.Points), decimal(a.MaxPoints))
	}
	return l
}

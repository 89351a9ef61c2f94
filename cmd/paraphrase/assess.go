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
	Input    string `required:"" placeholder:"FILE" help:"A file of answers."`
	Examples string `placeholder:"FILE" help:"A file of labelled answers. Those to the same question are a row's examples."`
	outputFlags
	fileFlags
}

// Validate is called by kong.
func (a *assessCommand) Validate() error { return a.check(false) }

// feedback returns the reference behind a verdict, and what the answer lacks of it
// or says against it.
func feedback(a *pipeline.Assessment) (id string, missing, conflicts []string) {
	if a.BestReference == nil {
		return "", nil, nil
	}
	best := a.References[slices.IndexFunc(a.References,
		func(r pipeline.ReferenceResult) bool { return r.ID == *a.BestReference })]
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
		return summary(string(a.Verdict), a.Score, a.Uncertain, missing, conflicts, describeNotices(a.Notices),
			doubts(a.Reasons))
	},
}

func (c *console) assessRow(
	ctx context.Context,
	p *pipeline.Pipeline,
	row sheet.Row,
	explain bool,
) (*pipeline.Assessment, error) {
	options := c.options(&row, explain)
	grader, err := p.Prepare(ctx, row.Exercise, options)
	if err != nil {
		return nil, err
	}
	return grader.AssessDialogue(ctx, row.Answer, row.History, row.Prompts)
}

// Run grades a file.
func (a *assessCommand) Run(ctx context.Context, c *console) error {
	examples := &exampleFile{}
	if a.Examples != "" {
		if err := examples.read(a.Examples, a.options(sheet.Answers, true)); err != nil {
			return err
		}
	}
	out := printer[*pipeline.Assessment]{layout: answerLayout, outputFlags: a.outputFlags, out: c.stdout}
	if a.Out != "" {
		out.layout = out.with(func(a *pipeline.Assessment) []string {
			return []string{decimal(a.Points), decimal(a.MaxPoints), strings.Join(doubts(a.Reasons), " "), decimal(a.Confidence)}
		}, "points", "max_points", "why", "confidence")
	}
	err := out.printFile(ctx, c, a.Input, a.options(sheet.Answers, false),
		func(ctx context.Context, p *pipeline.Pipeline, row sheet.Row, explain bool) (*pipeline.Assessment, error) {
			if own := examples.find(&row); row.Examples == nil {
				row.Examples = own
			}
			return c.assessRow(ctx, p, row, explain)
		})
	c.warn(examples.leftOver())
	return err
}

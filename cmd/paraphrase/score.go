package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

type scoreCommand struct {
	Texts       []string `arg:"" optional:"" name:"text" help:"The two texts. Put -- first if one begins with a hyphen."`
	Input       string   `placeholder:"FILE" help:"A file of pairs, in place of the two texts."`
	Restatement bool     `help:"Take the first text for a passage, and say whether the second puts it in other words. It needs the encoder."`
	outputFlags
	fileFlags
}

// Validate is called by kong.
func (s *scoreCommand) Validate() error {
	if s.Input == "" && len(s.Texts) != 2 || s.Input != "" && len(s.Texts) > 0 {
		return errors.New("give two texts, each in quotes, or --input FILE")
	}
	return s.check(s.Input == "")
}

func paraphraseName(is bool) string {
	if is {
		return "paraphrase"
	}
	return "not a paraphrase"
}

var pairLayout = layout[*pipeline.Result]{
	columns: []string{
		"paraphrase", "score", "uncertain", "coverage_a", "coverage_b", "verbatim", "conflicts", "notices",
		"dependency_paraphrase", "dependency_score", "pas_paraphrase", "pas_score", "pas_category",
	},
	cells: func(r *pipeline.Result) []string {
		return []string{
			yesNo(r.Paraphrase), decimal(r.Score), yesNo(r.Uncertain),
			decimal(r.Coverage.A), decimal(r.Coverage.B), decimal(r.Verbatim),
			strings.Join(describeConflicts(r.Conflicts), "; "), strings.Join(describeNotices(r.Notices), "; "),
			yesNo(r.Dependency.Paraphrase), decimal(r.Dependency.Score),
			yesNo(r.PAS.Paraphrase), decimal(r.PAS.Score), r.PAS.Category,
		}
	},
	line: func(r *pipeline.Result) string {
		verdict := cmp.Or(r.Restatement, paraphraseName(r.Paraphrase))
		return summary(verdict, r.Score, r.Uncertain, describeConflicts(r.Conflicts), leftOut(r), describeNotices(r.Notices),
			doubts(r.Reasons))
	},
}

func leftOut(r *pipeline.Result) (parts []string) {
	for _, span := range r.LeftOut {
		parts = append(parts, fmt.Sprintf("left out %q", span.Text))
	}
	return parts
}

func (c *console) scoreRow(ctx context.Context, p *pipeline.Pipeline, row sheet.Row, explain bool) (*pipeline.Result, error) {
	options := c.options(&row, explain)
	equivalents, err := pipeline.NewEquivalents(row.Equivalents)
	if err != nil {
		return nil, err
	}
	options.Pair = pipeline.PairOptions{Equivalents: equivalents, Restatement: row.Restatement}
	return p.Score(ctx, row.TextA, row.TextB, options)
}

// Run scores one pair or a file.
func (s *scoreCommand) Run(ctx context.Context, c *console) error {
	out := printer[*pipeline.Result]{layout: pairLayout, outputFlags: s.outputFlags, out: c.stdout}
	if s.Restatement {
		out.layout = out.with(func(r *pipeline.Result) []string {
			return []string{r.Restatement, strings.Join(leftOut(r), "; ")}
		}, "restatement", "left_out")
	}
	score := func(ctx context.Context, p *pipeline.Pipeline, row sheet.Row, explain bool) (*pipeline.Result, error) {
		row.Restatement = row.Restatement || s.Restatement
		return c.scoreRow(ctx, p, row, explain)
	}
	if s.Input != "" {
		return out.printFile(ctx, c, s.Input, s.options(sheet.Pairs, false), score)
	}
	if err := s.checkOut(""); err != nil {
		return err
	}
	p, err := c.pipeline()
	if err != nil {
		return err
	}
	row := sheet.Row{TextA: s.Texts[0], TextB: s.Texts[1], Cells: s.Texts}
	r, err := score(ctx, p, row, s.Explain)
	switch {
	case err != nil:
		return err
	case s.JSON || s.CSV || s.Out != "":
		return errors.Join(out.start([]string{"text_a", "text_b"}), out.print(outcome[*pipeline.Result]{row: row, result: r}),
			out.finish())
	}
	_, err = io.WriteString(c.stdout, describePair(r))
	return err
}

func describePair(r *pipeline.Result) string {
	var text strings.Builder
	fmt.Fprintf(&text, "verdict     %s\n", pairLayout.line(r))
	fmt.Fprintf(&text, "dependency  %s (%.2f, threshold %.2f)\n", paraphraseName(r.Dependency.Paraphrase), r.Dependency.Score, r.Dependency.Threshold)
	fmt.Fprintf(&text, "pas         %s (%.2f, category %s)\n", paraphraseName(r.PAS.Paraphrase), r.PAS.Score, r.PAS.Category)
	fmt.Fprintf(&text, "coverage    %.0f%% of A, %.0f%% of B\n", 100*r.Coverage.A, 100*r.Coverage.B)
	if r.Encoder != nil {
		fmt.Fprintf(&text, "encoder     %s (%.2f)\n", paraphraseName(r.Encoder.Paraphrase), r.Encoder.Score)
	}
	if r.Explanation == nil {
		return text.String()
	}
	for _, group := range r.Sentences {
		label := strings.ReplaceAll(group.Relation, "_", " ")
		text.WriteString("\n")
		for side, spans := range [][]pipeline.Span{group.A, group.B} {
			for _, span := range spans {
				fmt.Fprintf(&text, "%-10s  %c: %q\n", label, "AB"[side], span.Text)
				label = ""
			}
		}
	}
	text.WriteString("\n")
	for _, span := range r.Copied {
		fmt.Fprintf(&text, "copied words  %q\n", span.Text)
	}
	for _, reason := range r.Reasons {
		fmt.Fprintf(&text, "%s: %s\n", reason.Code, strings.Join(strings.Fields(reason.Detail), " "))
	}
	return text.String()
}

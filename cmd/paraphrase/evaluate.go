package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/alecthomas/kong"

	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/internal/sheet/class"
	"github.com/paraphrased/paraphrased/internal/train/replay"
	"github.com/paraphrased/paraphrased/pkg/exercise"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

type evaluateCommand struct {
	File      string `arg:"" optional:"" help:"A file of pairs with labels, or of answers with labels or points; or a workbook from grade in which you have marked answers."`
	Store     string `placeholder:"FILE|URL" env:"PARAPHRASED_STORE" help:"Measure against the marks in a server's store, in place of a file. It is only read."`
	Exercises string `placeholder:"DIR" env:"PARAPHRASED_EXERCISES" help:"That server's folder of exercises."`
	JSON      bool   `help:"Print the figures as JSON."`
	Examples  uint16 `placeholder:"N" help:"Take N of each question's answers as a teacher's examples, and measure the others with them and without."`
	Wrong     bool   `help:"List the rows that it got wrong."`
	fileFlags
}

// Validate is called by kong.
func (e *evaluateCommand) Validate(parsed *kong.Context) error {
	flagged := slices.ContainsFunc(parsed.Path, func(step *kong.Path) bool { return step.Flag != nil && step.Flag.Name == "store" })
	switch {
	case e.File != "" && flagged:
		return errors.New("name a file or --store, and not both")
	case e.File == "" && (e.Store == "" || e.Exercises == ""):
		return errors.New("name a file, or else give --store and --exercises")
	case e.File == "" && e.Examples > 0:
		return errors.New("--examples goes with a file; with --store, all the other marks are the examples")
	}
	return nil
}

// Run measures the very pipeline that serves.
func (e *evaluateCommand) Run(ctx context.Context, c *console) error {
	measure := e.measureFile
	if e.File == "" {
		measure = e.measureStore
	}
	r, err := measure(ctx, c)
	if err != nil {
		return err
	}
	if !e.Wrong {
		r.Wrong = nil
	}
	if e.JSON {
		return json.NewEncoder(c.stdout).Encode(r)
	}
	return r.print(c)
}

func (e *evaluateCommand) measureFile(ctx context.Context, c *console) (r *report, err error) {
	reader, err := e.open(c)
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	p, err := c.pipeline()
	if err != nil {
		return nil, err
	}
	switch {
	case e.Examples > exercise.MaxExamples || e.Examples > 0 && reader.Kind == sheet.Pairs:
		err = fmt.Errorf("--examples goes with a file of answers, and is at most %d", exercise.MaxExamples)
	case e.Examples > 0 && c.LLM != "":
		err = errors.New("measure --examples and --llm one at a time")
	case e.Examples > 0:
		r, err = measureExamples(ctx, c, p, reader, int(e.Examples))
	case reader.Kind == sheet.Answers:
		r, err = measureAnswers(ctx, c, p, reader)
	default:
		r, err = measure(ctx, c, p, reader, c.scoreRow, func() tally[*pipeline.Result] { return &pairTally{} })
	}
	if err == nil && r.Rows == 0 {
		err = fmt.Errorf("%s has a header but no rows", reader.Name())
	}
	return r, err
}

func (e *evaluateCommand) open(c *console) (*sheet.Reader, error) {
	if info, err := os.Stat(e.File); err != nil || !info.Mode().IsRegular() || !class.IsReviewed(e.File) {
		return c.open(e.File, e.options(sheet.Either, true))
	}
	rows, err := class.ReadReviewed(e.File)
	if err == nil {
		c.note("these are the answers that you marked, which were mostly the hardest; Summary's likely wrong is for the others")
	}
	return sheet.OfAnswers(e.File, rows), err
}

// measureAnswers is measure for answers. It then replays the marking of each question that has enough of them.
func measureAnswers(ctx context.Context, c *console, p *pipeline.Pipeline, reader *sheet.Reader) (*report, error) {
	const fewest = 10
	var first *answerTally
	r, err := measure(ctx, c, p, reader, c.assessRow, func() tally[*pipeline.Assessment] {
		t := &answerTally{}
		first = cmp.Or(first, t)
		return t
	})
	if err != nil {
		return nil, err
	}
	for _, q := range first.questions {
		if len(q.rows) < fewest {
			continue
		}
		q.rows[0].LLM = string(pipeline.LLMNever)
		curve, err := replay.Question(ctx, p, q.rows, c.options(&q.rows[0], false))
		if err != nil {
			return nil, err
		}
		r.Curve, r.CurveQuestions = cmp.Or(r.Curve, &replay.Curve{}), r.CurveQuestions+1
		r.Curve.Add(curve)
	}
	return r, nil
}

// llmModes are the values of a request's llm.
var llmModes = []string{"never", "doubts", "always"}

// measure judges each row once or, with a language model, in each of its modes. The model is asked about a row once.
func measure[T any](ctx context.Context, c *console, p *pipeline.Pipeline, reader *sheet.Reader,
	judge func(context.Context, *pipeline.Pipeline, sheet.Row, bool) (T, error), newTally func() tally[T],
) (*report, error) {
	modes := llmModes
	if c.LLM == "" {
		modes = modes[:1]
	}
	tallies := map[string]tally[T]{}
	for _, mode := range modes {
		tallies[mode] = newTally()
	}
	err := stream(ctx, c, reader, true,
		func(ctx context.Context, row sheet.Row) (results []T, err error) {
			results = make([]T, len(modes))
			for i := 0; i < len(modes) && err == nil; i++ {
				row.LLM = modes[i]
				results[i], err = judge(ctx, p, row, false)
			}
			return results, err
		},
		func(o outcome[[]T]) error {
			for i := 0; i < len(modes) && o.err == nil; i++ {
				tallies[modes[i]].add(&o.row, o.result[i])
			}
			return o.err
		})
	if c.LLM == "" {
		return tallies["never"].report(), err
	}
	r := tallies["doubts"].report()
	r.LLM = map[string]llmReport{}
	for mode, t := range tallies {
		r.LLM[mode] = t.llmReport()
	}
	return r, err
}

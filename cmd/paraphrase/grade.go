package main

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/signal"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/paraphrased/paraphrased/internal/base/list"
	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/internal/sheet/class"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

type gradeCommand struct {
	File      string   `arg:"" name:"sheet" help:"The class's answers, as Forms, Canvas, Moodle, Blackboard or Brightspace exports them."`
	Key       string   `placeholder:"FILE" help:"A row for each question: question and reference, and optionally reference_2, misconception, hint, points, step, require, match, exact_case, marking_notes and column."`
	KeySheet  string   `placeholder:"NAME" help:"The sheet to read, if the key is a workbook."`
	Reviewed  []string `sep:"none" placeholder:"MARKS.xlsx" help:"A workbook in whose Review sheet you have marked answers. The marks are kept, and teach the rest. It may be given several times."`
	Out       string   `xor:"output" required:"" placeholder:"MARKS.xlsx" help:"The workbook to write. Marks and sheets that it already has are kept. A name that ends in .csv gets the marks alone."`
	Gradebook string   `placeholder:"FILE.csv" help:"Beside --out, write each student's total as the export's own system imports it. The column is named after the file."`
	JSON      bool     `xor:"output" required:"" help:"Print a line for each student and question."`
	sourceFlags
}

// Validate is called by kong.
func (g *gradeCommand) Validate() error {
	if g.Gradebook != "" && (g.JSON || strings.EqualFold(filepath.Clean(g.Gradebook), filepath.Clean(g.Out))) {
		return errors.New("--gradebook goes beside --out, and needs a name of its own")
	}
	return nil
}

func (g *gradeCommand) toCSV() bool { return strings.EqualFold(filepath.Ext(g.Out), ".csv") }

// reviews returns those of --reviewed, and the one in the workbook that is to be replaced.
func (g *gradeCommand) reviews(graded *class.Class) ([]*class.Workbook, error) {
	if _, err := os.Stat(g.Out); err != nil || g.toCSV() {
		return readReviews(graded, g.Reviewed)
	}
	if _, err := graded.ReadWorkbook(g.Out); err != nil {
		return nil, fmt.Errorf("--out would replace a file that grade did not write, or cannot read its marks from: %w", err)
	}
	return readReviews(graded, append(slices.Clip(g.Reviewed), g.Out))
}

// readReviews reads some workbooks' marks, in the order in which the files were last saved.
func readReviews(graded *class.Class, paths []string) (reviews []*class.Workbook, err error) {
	saved := func(path string) time.Time {
		if info, err := os.Stat(path); err == nil {
			return info.ModTime()
		}
		return time.Time{} // Reading it reports the error.
	}
	paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return path == "" })
	slices.SortStableFunc(paths, func(a, b string) int { return saved(a).Compare(saved(b)) })
	for _, path := range paths {
		review, err := graded.ReadWorkbook(path)
		if err != nil {
			return nil, err
		}
		reviews = append(reviews, review)
	}
	return reviews, nil
}

func (g *gradeCommand) checkOut(c *console) error {
	extension, inputs := ".xlsx", []string{g.File, g.Key}
	if g.toCSV() {
		extension, inputs = ".csv", append(inputs, g.Reviewed...)
	}
	if err := cmp.Or(checkOut(g.Out, extension, inputs...), checkOutput("--gradebook", g.Gradebook, ".csv", append(inputs, g.Out)...)); err != nil {
		return err
	}
	if _, err := os.Stat(g.Out); err == nil && g.toCSV() && !class.IsMarks(g.Out) {
		return fmt.Errorf("--out would replace %s, which grade did not write", g.Out)
	}
	warnings, err := sheet.CheckWritable(g.Out)
	c.warn(warnings)
	return err
}

// Run grades a class.
func (g *gradeCommand) Run(ctx context.Context, c *console) error {
	if err := g.checkOut(c); err != nil {
		return err
	}
	keySource := sheet.Source{Encoding: g.Encoding, Sheet: g.KeySheet, SheetFlag: "--key-sheet"}
	graded, err := class.Read(g.File, g.Key, g.source(), keySource, c.Format)
	if err != nil {
		return err
	}
	var gradebook *class.Gradebook
	if g.Gradebook != "" {
		if gradebook, err = graded.Gradebook(g.Gradebook); err != nil {
			return fmt.Errorf("--gradebook: %w", err)
		}
	}
	reviews, err := g.reviews(graded)
	if err == nil {
		err = graded.Keep(reviews...)
	}
	if err != nil {
		return err
	}
	c.warn(graded.Warnings)
	graded.MinConfidence = c.minConfidence()
	if err := c.grade(ctx, graded); err != nil {
		return err
	}
	// The language model's replies cost money, so those that have come are saved however the asking ends.
	unfinished := c.consult(ctx, graded)
	if g.JSON {
		err = printGraded(c, graded)
	} else {
		err = g.write(c, graded, reviews)
	}
	if err == nil && gradebook != nil {
		err = c.writeGradebook(gradebook)
	}
	failed := list.Count(graded.Answers(), func(a *class.Answer) bool { return errors.Is(a.Err, pipeline.ErrTooLong) })
	if err == nil && failed > 0 {
		err = fmt.Errorf("%d answers are too long to grade, and need your mark", failed)
	}
	return cmp.Or(err, unfinished)
}

func (c *console) grade(ctx context.Context, graded *class.Class) error {
	p, err := c.pipeline()
	if err != nil {
		return err
	}
	for _, q := range graded.Questions {
		if q.InKey() {
			problems, _ := p.Check(ctx, q.Exercise, pipeline.Options{}) // Grade reports the error
			for _, problem := range problems {
				c.warn([]string{describeProblem(fmt.Sprintf("the key's %.80q", q.Title), problem)})
			}
		}
	}
	answers := graded.Answers()
	bar := c.progress("answers", len(answers), true)
	if err := errors.Join(graded.Grade(ctx, p, func() { _ = bar.Add(1) }), bar.Close()); err != nil {
		return err
	}
	if n := list.Count(answers, func(a *class.Answer) bool { return errors.Is(a.Err, class.ErrLeftToMoodle) }); n > 0 {
		c.warn([]string{fmt.Sprintf("%d answers are left to Moodle, and are not in the totals, since the export does not "+
			"give their tolerance or part marks; type Moodle's marks in Review, or give a key such as 9.8 ± 0.1", n)})
	}
	return nil
}

// consult asks the language model, if there is one, and says what it will send before it does. A signal ends the
// asking and not the program.
func (c *console) consult(ctx context.Context, graded *class.Class) error {
	if c.LLM == "" {
		return nil
	}
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	address, _ := url.Parse(c.LLM) // the pipeline has checked it
	address.User, address.RawQuery = nil, ""
	asked := graded.Unasked()
	c.note("sending %d of %d distinct answers to %s at %s", len(asked), len(graded.Answers()), c.LLMModel, address)
	if len(asked) == 0 {
		return nil
	}
	bar := c.progress("second opinions", len(asked), true)
	var done atomic.Int64
	err := graded.Consult(ctx, c.LLMConcurrency, func() {
		const linesInAll = 10
		_ = bar.Add(1)
		if n := int(done.Add(1)); !isTerminal(c.stderr) && n*linesInAll/len(asked) > (n-1)*linesInAll/len(asked) {
			c.note("%d of %d second opinions", n, len(asked))
		}
	})
	if err := errors.Join(err, bar.Close()); ctx.Err() != nil {
		return errors.New("stopped before every second opinion had come; a rerun asks only for those that are missing")
	} else if err != nil {
		return err
	}
	if n := list.Count(asked, func(a *class.Answer) bool { return llmFailed(a.Reasons) }); n == len(asked) {
		return errors.New("the language model gave no opinion at all, so the marks are without it; a rerun asks again")
	} else if n > 0 {
		c.warn([]string{fmt.Sprintf("%d answers got no second opinion, and stay doubtful; a rerun asks again", n)})
	}
	return nil
}

func llmFailed(reasons []pipeline.Reason) bool {
	return slices.ContainsFunc(reasons, func(r pipeline.Reason) bool { return r.Code == string(judge.LLMFailed) })
}

func (g *gradeCommand) write(c *console, graded *class.Class, reviews []*class.Workbook) error {
	if now, err := g.reviews(graded); err != nil || !reflect.DeepEqual(now, reviews) {
		return errors.New("the marks were edited while this ran, so nothing was written; run it again")
	}
	var err error
	graded.Review()
	next := nextStep(graded, g.Out)
	if g.toCSV() {
		err, next = graded.WriteCSV(g.Out), stillWrong(graded)+"\nA CSV file cannot show which are doubtful. To review them, write an .xlsx."
	} else {
		var changed int
		var warnings []string
		changed, warnings, err = graded.Write(g.Out)
		if c.warn(warnings); changed > 0 {
			next = fmt.Sprintf("%d students' marks have changed since the last run, and Changes says why.\n%s", changed, next)
		}
	}
	if err != nil {
		return err
	}
	answers := graded.Answers()
	_, err = fmt.Fprintf(
		c.stdout,
		"Wrote %s: %d students, %d questions, %d distinct answers, of which you have marked %d and %d are "+
			"doubtful.\n%s\n",
		g.Out,
		graded.Students(),
		list.Count(graded.Questions, func(q *class.Question) bool { return len(q.Answers) > 0 }),
		len(answers),
		list.Count(answers, func(a *class.Answer) bool { return a.Mark != "" }),
		list.Count(answers, (*class.Answer).Doubtful),
		next,
	)
	return err
}

func (c *console) writeGradebook(gradebook *class.Gradebook) error {
	said, warnings, err := gradebook.Write()
	if c.warn(warnings); err == nil {
		_, err = fmt.Fprintln(c.stdout, said)
	}
	return err
}

func printGraded(c *console, graded *class.Class) error {
	out := bufio.NewWriter(c.stdout)
	encoder := json.NewEncoder(out)
	for i, number := range graded.Numbers {
		for _, column := range graded.Columns {
			a := column.At(i)
			if a == nil {
				continue
			}
			line := struct {
				Row      int    `json:"row"`
				Question string `json:"question"`
				*pipeline.Assessment
				Error map[string]string `json:"error,omitempty"`
			}{Row: number, Question: a.Question.Title, Assessment: a.Assessment}
			if a.Err != nil {
				line.Error = map[string]string{"detail": a.Err.Error()}
			}
			if err := encoder.Encode(line); err != nil {
				return err
			}
		}
	}
	return out.Flush()
}

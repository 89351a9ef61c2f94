package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/internal/sheet/class"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

type gradeCommand struct {
	File     string `arg:"" name:"sheet" help:"A row for each student and a column for each question, as Forms, Canvas or Moodle exports it."`
	Key      string `placeholder:"FILE" help:"A row for each question: question and reference, and optionally reference_2, misconception, points, require, exact_case and column."`
	KeySheet string `placeholder:"NAME" help:"The sheet to read, if the key is a workbook."`
	Reviewed string `placeholder:"MARKS.xlsx" help:"A workbook in whose Review sheet you have marked answers. The marks are kept, and teach the rest."`
	Out      string `xor:"output" required:"" placeholder:"MARKS.xlsx" help:"The workbook to write. Marks that it already has are kept."`
	JSON     bool   `xor:"output" required:"" help:"Print a line for each student and question."`
	sourceFlags
}

// marks returns those in the file that is to be replaced, and then those of --reviewed.
func (g *gradeCommand) marks() (marks []class.Mark, err error) {
	if _, err := os.Stat(g.Out); g.Out != "" && !errors.Is(err, fs.ErrNotExist) {
		if marks, err = class.ReadMarks(g.Out); err != nil {
			return nil, fmt.Errorf("--out would replace a file that grade did not write, or cannot read its marks from: %w", err)
		}
	}
	if g.Reviewed == "" {
		return marks, nil
	}
	reviewed, err := class.ReadMarks(g.Reviewed)
	return append(marks, reviewed...), err
}

// Run grades a class.
func (g *gradeCommand) Run(ctx context.Context, c *console) error {
	if err := checkOut(g.Out, ".xlsx", g.File, g.Key); err != nil {
		return err
	}
	graded, err := class.Read(g.File, g.Key, g.source(), sheet.Source{Encoding: g.Encoding, Sheet: g.KeySheet})
	if err != nil {
		return err
	}
	marks, err := g.marks()
	if err == nil {
		err = graded.Keep(marks)
	}
	if err != nil {
		return err
	}
	c.warn(graded.Warnings)
	p, err := c.pipeline()
	if err != nil {
		return err
	}
	answers := graded.Answers()
	bar := c.progress("answers", len(answers), true)
	err = graded.Grade(ctx, p, pipeline.Options{Format: c.Format}, func() { _ = bar.Add(1) })
	if err := errors.Join(err, bar.Close()); err != nil {
		return err
	}
	if g.JSON {
		err = printGraded(c, graded)
	} else {
		err = g.write(c, graded, marks)
	}
	if failed := count(answers, func(a *class.Answer) bool { return a.Err != nil }); err == nil && failed > 0 {
		err = fmt.Errorf("%d answers are too long to grade, and need your mark", failed)
	}
	return err
}

func count[T any](items []T, test func(T) bool) (n int) {
	for _, item := range items {
		if test(item) {
			n++
		}
	}
	return n
}

func (g *gradeCommand) write(c *console, graded *class.Class, marks []class.Mark) error {
	if now, err := g.marks(); err != nil || !slices.Equal(now, marks) {
		return errors.New("the marks were edited while this ran, so nothing was written; run it again")
	}
	if err := graded.Write(g.Out); err != nil {
		return err
	}
	answers := graded.Answers()
	_, err := fmt.Fprintf(c.stdout, "Wrote %s: %d students, %d questions, %d distinct answers, of which you have marked %d and %d are doubtful.\n"+
		"Mark the first rows of its Review sheet, save it, and run this again with --reviewed %[1]s.\n",
		g.Out, len(graded.Rows), len(graded.Columns), len(answers),
		count(answers, func(a *class.Answer) bool { return a.Mark != "" }), count(answers, (*class.Answer).Doubtful))
	return err
}

func printGraded(c *console, graded *class.Class) error {
	out := bufio.NewWriter(c.stdout)
	encoder := json.NewEncoder(out)
	for i, number := range graded.Numbers {
		for _, column := range graded.Columns {
			a := column.Answers[i]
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

package class

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/paraphrased/paraphrased/internal/base/parallel"
	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

// Result is an answer's assessment, with the key's points. If it could not be
// graded, Assessment is nil and Err says why.
type Result struct {
	*pipeline.Assessment
	Err error
}

// Exercise converts a row's.
func Exercise(row *sheet.Row) pipeline.Exercise {
	exercise := pipeline.Exercise{Question: row.Question, Require: row.Require, Wordings: map[string][]string{}}
	for i, r := range row.References {
		id := cmp.Or(r.ID, strconv.Itoa(i+1))
		exercise.References = append(exercise.References,
			pipeline.Reference{ID: id, Text: r.Text, Misconception: r.Misconception, Points: r.Points, ExactCase: r.ExactCase})
		if len(r.Wordings) > 0 {
			exercise.Wordings[id] = r.Wordings
		}
	}
	for _, e := range row.Examples {
		exercise.Examples = append(exercise.Examples, pipeline.Example{Answer: e.Answer, Label: pipeline.Verdict(e.Label)})
	}
	return exercise
}

// Answers returns each distinct answer to each question.
func (c *Class) Answers() (all []*Answer) {
	for _, q := range c.Questions {
		all = append(all, q.Answers...)
	}
	return all
}

// Grade assesses each distinct answer once, on every core, and calls step after each.
func (c *Class) Grade(ctx context.Context, p *pipeline.Pipeline, options pipeline.Options, step func()) error {
	graders, err := parallel.Try(len(c.Questions), func(i int) (*pipeline.Grader, error) {
		q := c.Questions[i]
		marked := slices.DeleteFunc(slices.Clone(q.Answers), func(a *Answer) bool { return a.Mark == "" || !gradable(a.Text) })
		return q.prepare(ctx, p, options, marked[:min(len(marked), pipeline.MaxExamples)])
	})
	if err != nil {
		return err
	}
	answers := c.Answers()
	_, err = parallel.Try(len(answers), func(i int) (struct{}, error) {
		defer step()
		a := answers[i]
		grader, err := graders[slices.Index(c.Questions, a.Question)], error(nil)
		text := a.Text
		if a.Mark != "" { // its mark sticks, even where the examples had no room for it
			if !gradable(text) {
				text = ""
			}
			grader, err = a.Question.prepare(ctx, p, options, []*Answer{{Text: text, Mark: a.Mark}})
		}
		if err == nil {
			a.Assessment, err = grader.Assess(ctx, text)
		}
		if errors.Is(err, pipeline.ErrTooLong) {
			a.Err, err = err, nil
		} else if err == nil {
			a.scalePoints()
		}
		return struct{}{}, err
	})
	return err
}

func gradable(text string) bool { return utf8.RuneCountInString(text) <= pipeline.DefaultMaxTextLength }

func (q *Question) prepare(ctx context.Context, p *pipeline.Pipeline, options pipeline.Options, marked []*Answer) (*pipeline.Grader, error) {
	exercise := Exercise(&q.Exercise)
	for _, a := range marked {
		label, _, _ := q.label(a.Mark) // Keep has checked it
		exercise.Examples = append(exercise.Examples, pipeline.Example{Answer: a.Text, Label: pipeline.Verdict(label)})
	}
	grader, err := p.Prepare(ctx, exercise, options)
	if err != nil {
		return nil, fmt.Errorf("the question %q: %w", q.Title, err)
	}
	return grader, nil
}

// scalePoints turns the rubric's points into the key's. A teacher's number stands as it is.
func (a *Answer) scalePoints() {
	most := a.Question.MaxPoints()
	points := a.Points / a.MaxPoints * most
	if label, typed, err := a.Question.label(a.Mark); err == nil && typed >= 0 {
		points = typed
	} else if err == nil {
		points = map[judge.Verdict]float64{judge.Correct: most, judge.Partial: most / 2}[label]
	}
	a.Points, a.MaxPoints = round(points), most
}

func round(points float64) float64 { return math.Round(points*1e4) / 1e4 }

// Missing returns what an answer lacks of the references that would have earned it more.
func Missing(a *pipeline.Assessment, exercise []sheet.Reference) string {
	if a.Verdict == pipeline.Correct || a.Verdict == pipeline.NoAnswer {
		return ""
	}
	var parts []string
	for i, r := range a.References {
		for _, span := range r.Missing {
			if !exercise[i].Misconception && !slices.Contains(parts, span.Text) {
				parts = append(parts, span.Text)
			}
		}
	}
	return strings.Join(parts, "; ")
}

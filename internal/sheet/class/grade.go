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

	ask func(context.Context) error // set while it wants a second opinion
}

// Exercise converts a row's.
func Exercise(row *sheet.Row) pipeline.Exercise {
	exercise := pipeline.Exercise{
		Question:     row.Question,
		Require:      row.Require,
		MarkingNotes: row.MarkingNotes,
		Wordings:     map[string][]string{},
	}
	for i, r := range row.References {
		id := cmp.Or(r.ID, strconv.Itoa(i+1))
		exercise.References = append(
			exercise.References,
			pipeline.Reference{
				ID:            id,
				Text:          r.Text,
				Misconception: r.Misconception,
				Points:        r.Points,
				ExactCase:     r.ExactCase,
				Match:         string(r.Match),
				Hint:          r.Hint,
			},
		)
		if len(r.Wordings) > 0 {
			exercise.Wordings[id] = r.Wordings
		}
	}
	for _, e := range row.Examples {
		exercise.Examples = append(
			exercise.Examples,
			pipeline.Example{Answer: e.Answer, Label: pipeline.Verdict(e.Label)},
		)
	}
	return exercise
}

// Grade assesses each distinct answer once, on every core, and calls step after each. It sends nothing
// to a language model: Consult does.
func (c *Class) Grade(ctx context.Context, p *pipeline.Pipeline, options pipeline.Options, step func()) error {
	graders, err := parallel.Try(len(c.Questions), func(i int) (*pipeline.Grader, error) {
		return c.Questions[i].prepare(ctx, p, options, c.Questions[i].examples())
	})
	if err != nil {
		return err
	}
	answers := c.Answers()
	for _, q := range c.Questions {
		q.recallOpinions(p.Readers().LLM)
	}
	_, err = parallel.Try(len(answers), func(i int) (none struct{}, err error) {
		defer step()
		a := answers[i]
		switch a.Result = (Result{}); {
		case a.Mark != "":
			return none, a.assessMarked(ctx, p, options)
		case a.leftToMoodle():
			a.Err = ErrLeftToMoodle
			return none, nil
		}
		err = a.assess(ctx, graders[slices.Index(c.Questions, a.Question)], false)
		if errors.Is(err, pipeline.ErrTooLong) {
			a.Err, err = err, nil
		}
		return none, err
	})
	return err
}

// assessMarked makes a mark stick, even where the examples had no room for it.
func (a *Answer) assessMarked(ctx context.Context, p *pipeline.Pipeline, options pipeline.Options) error {
	text := a.Text
	if !gradable(text) {
		text = ""
	}
	grader, err := a.Question.prepare(ctx, p, options, []*Answer{{Text: text, Mark: a.Mark}})
	if err != nil {
		return err
	}
	if a.Assessment, err = grader.Assess(ctx, text); err == nil {
		a.scalePoints()
	}
	return err
}

// examples returns as many marked answers as an exercise takes.
func (q *Question) examples() []*Answer {
	marked := slices.DeleteFunc(
		slices.Clone(q.Answers),
		func(a *Answer) bool { return a.Mark == "" || !gradable(a.Text) },
	)
	return marked[:min(len(marked), pipeline.MaxExamples)]
}

func gradable(text string) bool { return utf8.RuneCountInString(text) <= pipeline.DefaultMaxTextLength }

func (q *Question) prepare(
	ctx context.Context,
	p *pipeline.Pipeline,
	options pipeline.Options,
	marked []*Answer,
) (*pipeline.Grader, error) {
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
	q, share := a.Question, a.Points/a.MaxPoints
	label, typed, err := q.label(a.Mark)
	if err == nil {
		share = map[judge.Verdict]float64{judge.Correct: 1, judge.Partial: 0.5}[label]
	}
	points := share * q.MaxPoints()
	switch {
	case err == nil && typed >= 0:
		points = typed
	case q.Step > 0 && share < 1: // a half step goes down, so that half an answer never earns a whole mark
		points = min(max(0, math.Ceil(round(points/q.Step)-0.5))*q.Step, q.MaxPoints())
	}
	a.Points, a.MaxPoints = round(points), q.MaxPoints()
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

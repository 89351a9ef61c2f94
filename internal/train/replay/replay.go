// Package replay measures the service as a teacher meets it: she marks the answers that it asks for, a tenth of the
// class at a time, and it grades the others again.
package replay

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/paraphrased/paraphrased/internal/base/parallel"
	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/pkg/exercise"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

// Rounds is how many times the teacher marks, so she ends having read half of the answers.
const Rounds = 5

// Point is how things stand after a round. Its counts can be added across questions.
type Point struct {
	// Marked counts the distinct answers that she has marked. The other counts are of students' marks.
	Marked int `json:"marked"`
	Unread int `json:"unread"`
	Wrong  int `json:"wrong"`
	// Sure counts the unread marks that are not uncertain.
	Sure         int `json:"sure"`
	SureAndWrong int `json:"sure_and_wrong"`
	// These are what she was told.
	Likely float64 `json:"likely"`
	AtMost int     `json:"at_most"`
	// Held counts the questions for which no more were wrong than AtMost.
	Held int `json:"questions_within_at_most"`
}

// Curve has a point before any mark, and one after each round.
type Curve [Rounds + 1]Point

// Add adds another question's curve.
func (c *Curve) Add(other Curve) {
	for i, p := range other {
		c[i] = Point{
			c[i].Marked + p.Marked, c[i].Unread + p.Unread, c[i].Wrong + p.Wrong, c[i].Sure + p.Sure,
			c[i].SureAndWrong + p.SureAndWrong, c[i].Likely + p.Likely, c[i].AtMost + p.AtMost, c[i].Held + p.Held,
		}
	}
}

// Hers returns the points that a labelled row's teacher gave.
func Hers(row *sheet.Row) float64 {
	mark, _ := row.Numbered().Resolve(row.Example()) // Example returns only what can be.
	return *mark.Points
}

// Classes draws a class of up to 120 from each question's rows. It leaves out a question that has under 20.
func Classes(rows []sheet.Row) (classes [][]sheet.Row) {
	const fewest, most = 20, 120
	places := map[string]int{}
	for _, i := range rand.New(rand.NewPCG(1, 2)).Perm(len(rows)) {
		place, seen := places[rows[i].Topic()]
		if !seen {
			place, places[rows[i].Topic()], classes = len(classes), len(classes), append(classes, nil)
		}
		if len(classes[place]) < most {
			classes[place] = append(classes[place], rows[i])
		}
	}
	return slices.DeleteFunc(classes, func(class []sheet.Row) bool { return len(class) < fewest })
}

// Question replays the marking of some labelled answers to one question.
func Question(ctx context.Context, p *pipeline.Pipeline, rows []sheet.Row, options pipeline.Options) (c Curve, err error) {
	e, distinct := rows[0].Exercise, 0
	e.Examples = nil
	for round := range c {
		grader, err := p.Prepare(ctx, e, options)
		if err != nil {
			return c, err
		}
		graded, err := parallel.Try(len(rows), func(i int) (a pipeline.Graded, err error) {
			a = pipeline.Graded{Answer: rows[i].Answer, History: rows[i].History, Prompts: rows[i].Prompts}
			a.Result, err = grader.AssessDialogue(ctx, a.Answer, a.History, a.Prompts)
			return a, err
		})
		if err != nil {
			return c, err
		}
		review := grader.Review(graded)
		c[round], distinct = tally(rows, graded, review), max(distinct, len(review.Order))
		c[round].Marked = len(e.Examples)
		wanted := min((distinct*(round+1)+5)/10, exercise.MaxExamples) - len(e.Examples)
		for _, i := range review.Order[:min(wanted, len(review.Order))] {
			row := rows[i]
			row.Exercise = e // Rows on one question may differ in their other references.
			e.Examples = append(e.Examples, row.Example())
		}
	}
	return c, nil
}

func tally(rows []sheet.Row, graded []pipeline.Graded, review pipeline.Review) Point {
	p := Point{Unread: review.Unread, Likely: review.ExpectedWrong.Likely, AtMost: review.ExpectedWrong.AtMost}
	for i, a := range graded {
		if a.Result.DecidedBy == judge.ByTeacher {
			continue
		}
		wrong := !rows[i].SameMark(a.Result.Points, Hers(&rows[i]))
		if wrong {
			p.Wrong++
		}
		if !a.Result.Uncertain {
			if p.Sure++; wrong {
				p.SureAndWrong++
			}
		}
	}
	if p.Wrong <= p.AtMost {
		p.Held = 1
	}
	return p
}

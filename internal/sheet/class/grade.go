package class

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/paraphrased/paraphrased/internal/base/parallel"
	"github.com/paraphrased/paraphrased/pkg/exercise"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

// Result is an answer's assessment. If it could not be graded, Assessment is nil and Err says why.
type Result struct {
	*pipeline.Assessment
	Err error

	wantsOpinion bool
}

// Marked returns a question's exercise with the teacher's marks as its examples, as many as an exercise takes.
func (q *Question) Marked() exercise.Exercise {
	e := q.Exercise
	for _, a := range q.Answers {
		if a.Mark != "" && isGradable(a.Text) && len(e.Examples) < exercise.MaxExamples {
			example, _ := q.example(a.Text, a.Mark) // Keep has checked it.
			e.Examples = append(e.Examples, example)
		}
	}
	return e
}

func isGradable(text string) bool {
	return utf8.RuneCountInString(text) <= pipeline.DefaultMaxTextLength
}

// Grade assesses each distinct answer once, on every core, and calls step after each. It sends nothing to a language
// model: Consult does that.
func (c *Class) Grade(ctx context.Context, p *pipeline.Pipeline, step func()) error {
	c.madeBy = makerOf(p)
	options := pipeline.Options{Format: c.format, MinConfidence: c.MinConfidence}
	_, err := parallel.Try(len(c.Questions), func(i int) (none struct{}, err error) {
		q := c.Questions[i]
		q.recallOpinions(p.Readers().LLM)
		if q.grader, err = p.Prepare(ctx, q.Marked(), options); err != nil {
			err = fmt.Errorf("the question %q: %w", q.Title, err)
		}
		return none, err
	})
	if err != nil {
		return err
	}
	answers := c.Answers()
	for _, column := range c.Columns {
		answers = slices.AppendSeq(answers, maps.Values(column.typed))
	}
	_, err = parallel.Try(len(answers), func(i int) (none struct{}, err error) {
		defer step()
		a := answers[i]
		switch a.Result = (Result{}); {
		case a.Mark != "":
			a.Assessment, err = a.assessMarked(ctx, p, options)
		case a.leftToMoodle():
			a.Err = ErrLeftToMoodle
		default:
			a.Assessment, a.wantsOpinion, err = a.Question.grader.Recall(ctx, a.Text, a.savedOpinion())
		}
		if errors.Is(err, pipeline.ErrTooLong) {
			a.Err, err = err, nil
		}
		return none, err
	})
	return err
}

// assessMarked assesses an answer with its own mark as the only example. So the mark stands even if it is one
// student's alone, if the exercise had no room for it, or if the answer is too long to read.
func (a *Answer) assessMarked(ctx context.Context, p *pipeline.Pipeline, options pipeline.Options) (*pipeline.Assessment, error) {
	e, text := a.Question.Exercise, a.Text
	if !isGradable(text) {
		text = "…"
	}
	example, _ := a.Question.example(text, a.Mark) // Keep has checked it.
	e.Examples = []exercise.Example{example}
	return p.Assess(ctx, e, text, options)
}

// Review works out, for a class that has been graded, how much of each question is still wrong. It returns each
// distinct answer, the most useful to check first: those that could not be graded, then by what a mark would teach,
// with spot checks among them, and last those that have one.
func (c *Class) Review() []*Answer {
	parallel.Map(len(c.Questions), func(i int) (none struct{}) {
		q, own := c.Questions[i], c.markedApart(c.Questions[i])
		graded := make([]pipeline.Graded, len(q.Answers))
		for j, a := range q.Answers {
			if graded[j] = (pipeline.Graded{Answer: a.Text, Students: a.Students - own[a]}); graded[j].Students > 0 {
				graded[j].Result = a.Assessment
			}
		}
		q.Review = q.grader.Review(graded)
		return none
	})
	worth := map[*Answer]float64{}
	c.order = nil
	for _, q := range c.Questions {
		for _, j := range q.Review.Order {
			a := q.Answers[j]
			c.order, worth[a] = append(c.order, a), q.Review.Worth[j]
		}
		for j, a := range q.Answers {
			if _, listed := worth[a]; !listed {
				c.order, worth[a] = append(c.order, a), -1
			}
			if a.spotCheck = q.Review.SpotCheck[j]; a.Err != nil || a.recheck != "" {
				worth[a] = math.Inf(1)
			}
		}
	}
	slices.SortStableFunc(c.order, func(a, b *Answer) int { return cmp.Compare(worth[b], worth[a]) })
	return c.order
}

// markedApart counts, for each of a question's answers, the students whose points the teacher has typed over.
func (c *Class) markedApart(q *Question) map[*Answer]int {
	apart := map[*Answer]int{}
	for _, column := range c.Columns {
		for row, a := range column.typed {
			if a.Question == q {
				apart[column.Answers[row]]++
			}
		}
	}
	return apart
}

// missing returns what an answer lacks of the references that would have earned it more.
func (a *Answer) missing() string {
	if a.Verdict == pipeline.Correct || a.Verdict == pipeline.NoAnswer {
		return ""
	}
	var parts []string
	for i, r := range a.References {
		for _, span := range r.Missing {
			if !a.Question.Exercise.References[i].Misconception && !slices.Contains(parts, span.Text) {
				parts = append(parts, span.Text)
			}
		}
	}
	return strings.Join(parts, "; ")
}

package class

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

// secondOpinion is a language model's reply, with a digest of the model and the exercise that it was for.
// The teacher's examples are left out of that, or each new mark would have every answer paid for again.
type secondOpinion struct{ about, reply string }

func (o secondOpinion) String() string { return strings.TrimSpace(o.about + " " + o.reply) }

func parseOpinion(cell string) (o secondOpinion) {
	o.about, o.reply, _ = strings.Cut(cell, " ")
	return o
}

// opinionKey is a digest of the model's name and of every character that it is told about a question.
func (q *Question) opinionKey(model string) string {
	parts := []any{model, spaced(q.Exercise.Question), q.Exercise.MarkingNotes}
	for _, r := range q.Exercise.References {
		parts = append(parts, r.ID, spaced(r.Text), r.Misconception, r.Wordings, r.Reject, r.Ignore)
	}
	return digest(fmt.Sprintf("%#v", parts))
}

// format3OpinionKey is the digest in workbooks from the release of profile format 3. It leaves out some signs, so it
// cannot tell "sin x" from "-sin x" by itself.
func (q *Question) format3OpinionKey(model string) string {
	parts := []any{model, wording(q.Exercise.Question), q.Exercise.MarkingNotes}
	for _, r := range q.Exercise.References {
		parts = append(parts, r.ID, wording(r.Text), r.Misconception)
	}
	return digest(fmt.Sprintf("%#v", parts))
}

// recallOpinions gives each answer the saved opinion that a model gave on the question as it now is. An opinion of
// another model, or on another key, is not used, and stays saved until there is a new one.
func (q *Question) recallOpinions(model string) {
	q.asked = q.opinionKey(model)
	format3 := q.format3OpinionKey(model)
	for _, a := range q.Answers {
		for _, row := range a.opinions {
			unchanged := spaced(row.Question) == q.Title && spaced(row.rightAnswer) == spaced(q.RightAnswer())
			switch about := row.opinion.about; {
			case about == q.asked || about == format3 && unchanged:
				a.opinion = secondOpinion{q.asked, row.opinion.reply}
			case a.opinion.about != q.asked && about != format3:
				a.opinion = row.opinion
			}
		}
	}
}

// Unasked returns the answers for which Grade would have liked a second opinion.
func (c *Class) Unasked() []*Answer {
	return slices.DeleteFunc(c.Answers(), func(a *Answer) bool { return !a.wantsOpinion })
}

// Consult sends those to the language model, so many at once, and calls step after each.
func (c *Class) Consult(ctx context.Context, atOnce int, step func()) error {
	calls, ctx := errgroup.WithContext(ctx)
	calls.SetLimit(atOnce)
	for _, a := range c.Unasked() {
		calls.Go(func() error {
			defer step()
			assessment, err := a.Question.grader.Assess(ctx, a.Text)
			if err != nil {
				return err // The answer keeps the result that it had.
			}
			if a.Assessment = assessment; a.Opinion != "" {
				a.opinion = secondOpinion{a.Question.asked, a.Opinion}
			}
			return nil
		})
	}
	return calls.Wait()
}

// savedOpinion returns the reply that the model in use gave on the question as it now is, or "".
func (a *Answer) savedOpinion() string {
	if a.opinion.about != a.Question.asked {
		return ""
	}
	return a.opinion.reply
}

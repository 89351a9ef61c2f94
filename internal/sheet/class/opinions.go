package class

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/paraphrased/paraphrased/internal/llm"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

// secondOpinion is a language model's reply, with a digest of the model and the exercise that it was for.
// The teacher's examples are left out of that, or each new mark would have every answer paid for again.
type secondOpinion struct{ about, reply string }

func (o secondOpinion) String() string { return strings.TrimSpace(o.about + " " + o.reply) }

func parseOpinion(cell string) (o secondOpinion) {
	o.about, o.reply, _ = strings.Cut(cell, " ")
	return o
}

func (q *Question) opinionKey(p *pipeline.Pipeline) string {
	e := &q.Exercise
	parts := []any{p.Readers().LLM, wording(e.Question), e.MarkingNotes}
	for _, r := range e.References {
		parts = append(parts, r.ID, wording(r.Text), r.Misconception)
	}
	return digest(fmt.Sprintf("%#v", parts))
}

// Unasked returns the answers for which Grade would have liked a second opinion.
func (c *Class) Unasked() []*Answer {
	return slices.DeleteFunc(c.Answers(), func(a *Answer) bool { return a.ask == nil })
}

// Consult sends those to the language model, so many at once, and calls step after each.
func (c *Class) Consult(ctx context.Context, atOnce int, step func()) error {
	calls, ctx := errgroup.WithContext(ctx)
	calls.SetLimit(atOnce)
	for _, a := range c.Unasked() {
		calls.Go(func() error {
			defer step()
			return a.ask(ctx)
		})
	}
	return calls.Wait()
}

// assess uses a second opinion that is kept. If it may not ask for a new one, it leaves ask for doing so.
func (a *Answer) assess(ctx context.Context, grader *pipeline.Grader, opinionKey string, mayAsk bool) (err error) {
	memory := &llm.Memory{DryRun: !mayAsk}
	if a.opinion.about == opinionKey {
		memory.Reply = a.opinion.reply
	}
	if a.Assessment, err = grader.Assess(llm.WithMemory(ctx, memory), a.Text); err != nil {
		return err
	}
	if a.ask = nil; memory.Reply != "" {
		a.opinion = secondOpinion{opinionKey, memory.Reply}
	}
	if memory.Wanted && !mayAsk {
		a.ask = func(ctx context.Context) error { return a.assess(ctx, grader, opinionKey, true) }
	}
	a.scalePoints()
	return nil
}

// Package cascade asks the large encoder about what a judge doubts, and then asks the judge again.
// Serving and fitting both come through here.
package cascade

import (
	"context"
	"errors"

	"github.com/paraphrased/paraphrased/internal/base/worker"
	"github.com/paraphrased/paraphrased/internal/evidence"
	"github.com/paraphrased/paraphrased/internal/evidence/encoder"
	"github.com/paraphrased/paraphrased/internal/judge"
)

// Bounds on the second reading of one answer, in tokens.
const (
	readingBudget = 400
	answerBudget  = 1600
)

// Large is the large encoder. The zero value asks nothing.
type Large struct {
	Reader encoder.Reader
	// TokenCost is what admission counts for a token.
	TokenCost int
	// All has it read whatever a model has scored, and not only doubts.
	All bool
}

// read does a reading if there is time for it, and reports whether there was.
func (l Large) read(ctx context.Context, tokens int, reading func(context.Context) error) (bool, error) {
	if !worker.Extend(ctx, tokens*l.TokenCost) {
		return false, nil
	}
	early, cancel := worker.Early(ctx)
	defer cancel()
	err := reading(early)
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		return false, nil
	}
	return err == nil, err
}

// Decide judges a pair. What it learns stays in the evidence.
func (l Large) Decide(ctx context.Context, j judge.Pairs, p *evidence.Pair, pasProbability float64) (judge.Decision, error) {
	d := j.Decide(p, pasProbability)
	if l.Reader == nil || p.Large != nil || !j.WantsSecondReading(p, d, l.All) {
		return d, nil
	}
	tokens, reading := len(p.A.Tokens)+len(p.B.Tokens), func(ctx context.Context) (err error) {
		p.Large, err = p.ReadBy(ctx, l.Reader)
		return err
	}
	if !p.IsReadWhole() {
		var sentences []*evidence.Sentence
		if sentences, tokens = p.Passage.InDoubt(l.All); sentences == nil {
			return d, nil
		}
		reading = func(ctx context.Context) error {
			err := p.Passage.Reread(ctx, l.Reader, sentences)
			if err == nil {
				p.Large = p.Passage.Opinion()
			}
			return err
		}
	}
	done, err := l.read(ctx, tokens, reading)
	p.NoTime = !done
	return j.Decide(p, pasProbability), err
}

// Reread has the large encoder read what a judge doubts of an answer. What it finds stays in the evidence. It reads one reference at a time, since the first may settle the verdict.
func (l Large) Reread(ctx context.Context, j judge.Answers, answer *evidence.Answer) error {
	for spent := 0; l.Reader != nil && !answer.NoTime; {
		r := j.NextToReread(j.Assess(answer), l.All)
		if r == nil {
			break
		}
		tokens := min(r.Length(), readingBudget)
		if spent += tokens; spent > answerBudget {
			answer.NoTime = true
			continue
		}
		done, err := l.read(ctx, tokens, func(ctx context.Context) (err error) {
			r.Large, err = r.ReadBy(ctx, l.Reader, readingBudget)
			return err
		})
		if err != nil {
			return err
		}
		answer.NoTime, answer.Hurried = !done, !done
	}
	return nil
}

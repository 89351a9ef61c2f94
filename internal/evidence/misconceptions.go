package evidence

import (
	"context"
	"slices"

	"github.com/paraphrased/paraphrased/internal/evidence/exact"
)

// maxClaimPasses bounds the passes that setApart makes, for one answer.
const maxClaimPasses = 16

// stated returns the encoder's probability, or the ruling's in its place.
func (r *Reading) stated() float64 {
	switch {
	case r.Ruling.Outcome == exact.Stated:
		return 1
	case r.Ruling.Decides() || r.Encoder == nil:
		return 0
	}
	return r.Encoder.Stated
}

// setApart marks each misconception that the answer, or one of its claims, is nearer to than
// to any expectation. A right answer is often near a misconception too, as both are on the topic.
func (a *Answer) setApart(ctx context.Context, v *View) error {
	const likely, plain = 0.5, 0.8
	var expected *Reading
	for _, r := range v.Readings {
		if !r.Misconception && (expected == nil || r.stated() > expected.stated()) {
			expected = r
		}
	}
	claims := Claims(v.Text)
	for _, r := range v.Readings {
		r.Apart = r.Misconception && (expected == nil || r.stated() > expected.stated())
		if !r.Misconception || r.Apart || r.stated() < likely || len(claims) < 2 || len(r.Tokens) > longestIdea {
			continue
		}
		for _, claim := range slices.Backward(claims) {
			if r.Apart || a.claimPasses >= maxClaimPasses {
				break
			}
			a.claimPasses++
			wrong, err := r.readClaim(ctx, a.settings.AnswerEncoder, claim)
			if err != nil {
				return err
			}
			if wrong.Stated < plain {
				continue
			}
			a.claimPasses++
			right, err := expected.readClaim(ctx, a.settings.AnswerEncoder, claim)
			if err != nil {
				return err
			}
			r.Apart = right.Stated < likely
		}
	}
	return nil
}

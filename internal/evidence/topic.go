package evidence

import (
	"slices"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/evidence/exact"
)

// unfamiliar reports whether each text has content that the other lacks, and no
// conflict explains that. Words alone cannot tell if the two say the same.
func unfamiliar(x *align.Alignment, given, echoed []bool) bool {
	has := func(s *align.Side, known []bool) bool {
		for i, m := range s.Matches {
			if term := &s.Terms[i]; m.Strength < 0.8 && term.Weight > 0.4 && !term.IsUnknown() && (known == nil || !known[i]) {
				return true
			}
		}
		return false
	}
	return len(x.Conflicts) == 0 && has(x.A, given) && has(x.B, echoed)
}

// MayBeReworded reports whether a pair may say one thing in words that are too different to tell.
func (p *Pair) MayBeReworded() bool {
	// Long texts that share a third of their words give the judge enough to go by.
	const short = 15
	fewShared := 0.3
	if len(p.A.Tokens) <= short {
		fewShared = 0.5
	}
	return p.Overlap() < fewShared && unfamiliar(p.Alignment, nil, nil)
}

// MayBeReworded reports whether an answer is fluent, and may state an expectation in
// words that are too different to tell.
func (v *View) MayBeReworded() bool {
	denies := func(r *Reading) bool { return !r.Misconception && (r.Settled() || len(r.Alignment.Conflicts) > 0) }
	return !slices.ContainsFunc(v.Readings, denies) && slices.ContainsFunc(v.Readings, func(r *Reading) bool {
		return !r.Misconception && r.Ruling.Outcome != exact.Ambiguous && unfamiliar(r.Alignment, r.given, v.echoed)
	})
}

// OnTopic reports whether an answer has to do with an expectation. One that is
// corroborated in some other way needs less to show for it.
func (v *View) OnTopic(corroborated bool) bool {
	coverage, bearing := 0.4, 0.15
	if corroborated {
		coverage, bearing = 0.1, 0.04
	}
	return slices.ContainsFunc(v.Readings, func(r *Reading) bool {
		switch {
		case r.Misconception:
			return false
		case r.Encoder != nil:
			return r.Encoder.Stated+r.Encoder.Partial/2 >= bearing
		}
		return r.Coverage >= coverage || r.Settled() || corroborated && slices.Contains(v.echoed, true)
	})
}

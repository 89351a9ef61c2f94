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
			if term := &s.Terms[i]; m.Strength < 0.8 && term.Weight > 0.4 && !term.IsUnknown() &&
				(known == nil || !known[i]) {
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
	denies := func(r *Reading) bool {
		return !r.Misconception && (r.Ruling.Decides() || len(r.Alignment.Conflicts) > 0)
	}
	return !slices.ContainsFunc(v.Readings, denies) && slices.ContainsFunc(v.Readings, func(r *Reading) bool {
		return !r.Misconception && r.Ruling.Outcome != exact.Ambiguous && unfamiliar(r.Alignment, r.given, v.echoed)
	})
}

// Related reports whether the answer has a word of the wording's, or over a quarter of its words are the question's
// or are linked with either by WordNet. Without that, and without an encoder, nothing shows that it is on the topic.
func (a *Answer) Related(r *Reading) bool {
	const most = 40 // terms of each text
	content := func(t *align.Text) (terms []*align.Term) {
		for i := range t.Terms {
			if t.Terms[i].Weight > 0.4 && len(terms) < most {
				terms = append(terms, &t.Terms[i])
			}
		}
		return terms
	}
	topic := slices.Concat(content(r.Text), content(a.question))
	all := content(r.Alignment.B.Text)
	related := slices.DeleteFunc(slices.Clone(all), func(said *align.Term) bool {
		return !slices.ContainsFunc(topic, func(t *align.Term) bool {
			return t.Key == said.Key || t.Resembles(said) || t.Word.Defines(said.Word) || said.Word.Defines(t.Word)
		})
	})
	return r.Coverage > 0 || 4*len(related) > len(all)
}

// Echoes reports whether the answer has some of the question's words.
func (v *View) Echoes() bool { return slices.Contains(v.echoed, true) }

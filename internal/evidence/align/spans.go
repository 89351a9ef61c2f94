package align

import (
	"slices"

	"github.com/paraphrased/paraphrased/internal/nlp/analysis"
	"github.com/paraphrased/paraphrased/internal/nlp/lexicon"
	"github.com/paraphrased/paraphrased/internal/nlp/token"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// stated is the strength from which a term counts as matched in a span.
const stated = 0.5

// Matched returns the runs of tokens that the other text states.
func (s *Side) Matched() []syntax.Range {
	var runs []syntax.Range
	unmatched := s.Unmatched(nil)
	for i, m := range s.Matches {
		r := s.Terms[i].Range
		for len(unmatched) > 0 && unmatched[0].End <= r.Start {
			unmatched = unmatched[1:]
		}
		if m.Strength < stated || len(unmatched) > 0 && overlaps(unmatched[0], r) {
			continue
		}
		if last := len(runs) - 1; last >= 0 && runs[last].End == s.Terms[i-1].End && s.unbroken(i) {
			runs[last].End = r.End
		} else {
			runs = append(runs, s.withArticle(r))
		}
	}
	return runs
}

// Unmatched returns the runs of tokens that the other text lacks. A term that is
// excused starts no run, though it may lie inside one.
func (s *Side) Unmatched(excused []bool) []syntax.Range {
	var runs []syntax.Range
	for i := 0; i < len(s.Terms); {
		end, wanted := i, false
		for ; end < len(s.Terms) && (end == i || s.unbroken(end)); end++ {
			m := s.Matches[end]
			if m.Strength >= stated && (!m.Repeat || m.Relation != Same) ||
				excused != nil && excused[end] && m.Strength < stated && !wanted {
				break
			}
			wanted = wanted || m.Strength < stated && s.Terms[end].Kind != Pronoun
		}
		if wanted {
			runs = append(runs, s.withArticle(cover(s.Terms[i].Range, s.Terms[end-1].Range)))
		}
		i = max(end, i+1)
	}
	return runs
}

// unbroken reports whether no sentence ends between a term and the one before.
func (t *Text) unbroken(term int) bool {
	return !slices.ContainsFunc(t.Tokens[t.Terms[term-1].End:t.Terms[term].Start],
		func(t syntax.Token) bool { return t.Tag == "." })
}

func (t *Text) withArticle(r syntax.Range) syntax.Range {
	if before := t.token(r.Start - 1); (before.Lemma == "the" || before.Lemma == "a") && t.termOf[r.Start-1] == none {
		r.Start--
	}
	return r
}

// Phrase widens a range so that it cuts no name or compound in two.
func (t *Text) Phrase(r syntax.Range) syntax.Range {
	joined := func(left int) bool { // to the token after it
		a, b := t.token(left), t.token(left+1)
		return a.Relation == "compound" && a.Head > left && a.Head <= left+3 && b.Norm != "," ||
			b.BaseRelation() == "flat" && b.Head <= left && token.IsWord(a.Norm) ||
			slices.ContainsFunc(t.Collocations, func(c analysis.Collocation) bool {
				return c.Start <= left && left+1 < c.End && lexicon.IsNoun(t.Tokens[c.End-1].Tag) &&
					!lexicon.IsVerb(t.Tokens[c.Start].Tag)
			})
	}
	for r.Start > 0 && joined(r.Start-1) {
		r.Start--
	}
	for r.End < len(t.Tokens) && joined(r.End-1) {
		r.End++
	}
	return r
}

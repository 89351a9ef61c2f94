package align

import (
	"slices"

	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// strandedNegation has no content word after it: "but plastics don't", "it is not here".
// What it denies is whatever the other text says of its subject.
type strandedNegation struct{ token, subject int }

// clauseRest returns the tokens from one to the next joint between clauses.
func (t *Text) clauseRest(from int) syntax.Range {
	const reach = 12
	end := from
	for end < min(len(t.Tokens), from+reach) && !endsScope(t.Tokens[end]) && !coordinators[t.Tokens[end].Norm] {
		end++
	}
	return syntax.Range{Start: from, End: end}
}

// strandedSubject returns the term before a stranded "not" and its auxiliary, or none.
func (t *Text) strandedSubject(negator int) int {
	auxiliary, rest := t.token(negator-1), t.clauseRest(negator+1)
	hasAuxiliary := auxiliary.Tag == "MD" || auxiliary.Lemma == "be" || auxiliary.Lemma == "do" ||
		auxiliary.Lemma == "have"
	isContent := func(term int) bool { return term != none && t.Terms[term].Kind != Pronoun }
	if t.Tokens[negator].Lemma != "not" || !hasAuxiliary || negator < 2 ||
		slices.ContainsFunc(t.termOf[rest.Start:rest.End], isContent) {
		return none
	}
	return t.termOf[negator-2]
}

// findStrandedNegations finds one whose subject the other text goes on to assert
// things of, if this text has mentioned them all, or nothing else.
func (x Matching) findStrandedNegations(f *findings) {
	for _, s := range [...]*Side{x.A, x.B} {
		for _, n := range s.stranded {
			partner := s.Matches[n.subject].Partner
			if partner == none {
				continue
			}
			rest := s.other.clauseRest(s.other.Terms[partner].End)
			asserted, elliptic := true, len(s.unmatched()) == 0 // "wood does, but cork doesn't"
			for i := rest.Start; i < rest.End; i++ {
				term := s.other.termOf[i]
				asserted = asserted &&
					(term == none && !s.other.isNegator(i) ||
						term != none && (elliptic || s.other.Matches[term].Strength >= stated))
			}
			if asserted && !s.other.isNegator(s.other.Terms[partner].Start-1) {
				own := cover(s.Terms[n.subject].Range, syntax.Range{Start: n.token, End: s.clauseRest(n.token + 1).End})
				f.addConflict(x.conflictOn(s, Negation, own, cover(s.other.Terms[partner].Range, rest)))
			}
		}
	}
}

// strandedOpposite reports whether the other text has a stranded negation of the same subject as n.
func (s *Side) strandedOpposite(n negation) bool {
	return slices.ContainsFunc(s.other.stranded, func(m strandedNegation) bool {
		subject := s.other.Matches[m.subject].Partner
		return subject != none && overlaps(s.clauseRest(s.Terms[subject].End), single(n.token))
	})
}

package align

import (
	"slices"

	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// flip is a pair of opposites: two words, two prepositions, or a word with and
// without "less".
type flip struct {
	a, b syntax.Range
	// term is the one in A if the words themselves are opposites, or else none.
	term int
	// at is the term in A that the flip is on.
	at int
}

func (x *Alignment) findFlips() (flips []flip) {
	for i, m := range x.A.Matches {
		if m.Partner == none || m.Repeat {
			continue
		}
		a, b := &x.A.Terms[i], &x.B.Terms[m.Partner]
		lessA, lessB := x.A.lessBefore(i), x.B.lessBefore(m.Partner)
		switch opposite := m.Relation == Opposite; {
		case opposite && (lessA == a.Range) == (lessB == b.Range):
			flips = append(flips, flip{lessA, lessB, i, i})
		case !opposite && (lessA == a.Range) != (lessB == b.Range):
			flips = append(flips, flip{lessA, lessB, none, i})
		}
		if oppositeMarkers(a.marker, b.marker) || x.reversesDirection(i, m.Partner) {
			flips = append(flips, flip{x.A.withMarker(i), x.B.withMarker(m.Partner), none, i})
		} else {
			x.compareJoints(i, m.Partner)
		}
	}
	return flips
}

func oppositeMarkers(a, b string) bool { return a != b && axes[a] != "" && axes[a] == axes[b] }

// reversesDirection finds "flows to the sea" against "flows from the sea". It
// leaves "connected to" against "separated from", where the verbs differ.
func (x *Alignment) reversesDirection(i, j int) bool {
	a, b := &x.A.Terms[i], &x.B.Terms[j]
	if a.marker+b.marker != "tofrom" && a.marker+b.marker != "fromto" || !a.isNominal() || len(a.links) == 0 {
		return false
	}
	governor := a.links[0].governor
	if governor == none || x.A.Matches[governor].Relation == Opposite || symmetric[x.A.Terms[governor].Key] {
		return false
	}
	both := slices.ContainsFunc(x.A.Terms, func(t Term) bool { return t.marker == b.marker && t.clause == a.clause })
	return !both && x.B.edges[edge{x.A.concepts[i], b.marker, x.A.concepts[governor]}]
}

func (t *Text) withMarker(term int) syntax.Range {
	r := t.Terms[term].Range
	if marker := t.markerToken(&t.Terms[term]); marker != none {
		return cover(r, syntax.Range{Start: marker, End: marker + 1})
	}
	return r
}

// cancelConverses drops each opposite that comes with its arguments swapped.
func (x *Alignment) cancelConverses(flips []flip, swaps []swap) ([]flip, []swap) {
	undo := func(around syntax.Range) bool {
		before := len(swaps)
		swaps = slices.DeleteFunc(swaps, func(s swap) bool { return overlaps(s.a, around) })
		return len(swaps) < before
	}
	flips = slices.DeleteFunc(flips, func(f flip) bool {
		a, b := &x.A.Terms[f.at], &x.B.Terms[x.A.Matches[f.at].Partner]
		converse := slices.Contains(converses[a.Key], b.Key)
		compared := x.A.standard(f.at, "than") != none || x.comparesBackwards(f.at)
		if (converse || compared || f.term == none) && undo(f.a) || x.comparesBackwards(f.at) || converse && x.subjectChanges(f.at) {
			x.Evidence["converse"]++
			return true
		}
		return false
	})
	// With "A is before B" against "B is after A", each marker is on another term.
	swaps = slices.DeleteFunc(swaps, func(s swap) bool {
		if s.converse {
			x.Evidence["converse"]++
		}
		return s.converse
	})
	return flips, swaps
}

// subjectChanges reports whether the subject of a predicate of A is in B too, but
// not as the subject of that predicate's partner.
func (x *Alignment) subjectChanges(predicate int) bool {
	return slices.ContainsFunc(x.A.dependents[predicate], func(d int) bool {
		return x.A.roleToward(d, predicate) == subject && x.A.Matches[d].Partner != none && !x.B.edges[x.A.edge(d, link{subject, predicate})]
	})
}

// compareNegations pairs each negation with one in the other text or with an
// opposite. It reports those left over, and returns the opposites left over.
func (x *Alignment) compareNegations(flips []flip) []flip {
	for _, s := range [...]*Side{x.A, x.B} {
		for _, n := range s.negations {
			if !s.negates(n) {
				continue
			}
			if slices.ContainsFunc(s.other.negations, func(m negation) bool { return !m.degree && s.sameScope(n, m) }) {
				x.Evidence["negation_shared"] += 0.5
				continue
			}
			if i := slices.IndexFunc(flips, func(f flip) bool {
				return slices.ContainsFunc(n.scope, func(term int) bool { return s.concepts[term] == x.A.concepts[f.at] })
			}); i >= 0 {
				flips = slices.Delete(flips, i, i+1)
				x.Evidence["negated_opposite"]++
				continue
			}
			if term := s.denied(n); term != none {
				s.report(x, Negation, s.negatedRange(n, term), s.other.Terms[s.Matches[term].Partner].Range)
			} else {
				x.Evidence["negation_alone"]++
			}
		}
	}
	return flips
}

// negates reports whether a negation is left to account for.
func (s *Side) negates(n negation) bool {
	return !n.degree && !s.inPhrase[n.token] && (!n.hindering || s.Matches[s.termOf[n.token]].Relation == "")
}

// sameScope reports whether n and the other side's m bear on the same thing.
func (s *Side) sameScope(n, m negation) bool {
	has := func(side *Side, scope []int, concept int) bool {
		return slices.ContainsFunc(scope, func(term int) bool { return side.concepts[term] == concept })
	}
	return has(s.other, m.scope, s.concepts[s.focus(n)]) || has(s, n.scope, s.other.concepts[s.other.focus(m)])
}

// focus is the first term that a negation bears on and the other text has too.
func (s *Side) focus(n negation) int {
	for _, term := range n.scope {
		if s.Matches[term].Partner != none {
			return term
		}
	}
	return n.scope[0]
}

// denied returns the term that a negation denies and the other text asserts, or
// none. "It does not need light" denies nothing in "It needs water".
func (s *Side) denied(n negation) int {
	term := s.focus(n)
	partner := s.Matches[term].Partner
	if partner == none {
		return none
	}
	for _, skipped := range n.scope[:slices.Index(n.scope, term)] {
		if t := &s.Terms[skipped]; t.Weight >= 1 && t.Kind != Modifier || t.Kind == Verb && t.Key != "have" && t.Key != "get" {
			return none
		}
	}
	lacks := func(side *Side, predicate int, role string) bool {
		var all, unmatched int
		for _, d := range side.dependents[predicate] {
			if side.roleToward(d, predicate) == role && side.Terms[d].Weight >= 1 {
				if all++; side.Matches[d].Relation == "" {
					unmatched++
				}
			}
		}
		return all > 0 && unmatched == all
	}
	for _, role := range [...]string{subject, object} {
		if lacks(s, term, role) && (s.Matches[term].Repeat || lacks(s.other, partner, role)) {
			return none
		}
	}
	return term
}

// negatedRange runs from a negator, or the auxiliary before it, to a term.
func (s *Side) negatedRange(n negation, term int) syntax.Range {
	r := syntax.Range{Start: n.token, End: n.token + 1}
	if before := s.token(n.token - 1); s.Tokens[n.token].Lemma == "not" && (before.BaseRelation() == "aux" || before.Lemma == "be") {
		r.Start--
	}
	return cover(r, s.Terms[term].Range)
}

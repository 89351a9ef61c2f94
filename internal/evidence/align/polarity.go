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

// lessened reports whether one of two terms has a "less" that the other lacks.
func (x Matching) lessened(i, j int) bool {
	return (x.A.graded[i] == x.A.Terms[i].Range) != (x.B.graded[j] == x.B.Terms[j].Range)
}

func (x Matching) findOppositeWords(f *findings) {
	for i, j := range x.pairs {
		if x.A.Matches[i].Relation == Opposite && !x.lessened(i, j) {
			f.addFlip(flip{x.A.graded[i], x.B.graded[j], i, i})
		}
	}
}

func (x Matching) findLess(f *findings) {
	for i, j := range x.pairs {
		if x.A.Matches[i].Relation != Opposite && x.lessened(i, j) {
			f.addFlip(flip{x.A.graded[i], x.B.graded[j], none, i})
		}
	}
}

func (x Matching) findOppositeMarkers(f *findings) {
	for i, j := range x.pairs {
		if oppositeMarkers(x.A.Terms[i].marker, x.B.Terms[j].marker) {
			f.addFlip(flip{x.A.withMarker(i), x.B.withMarker(j), none, i})
		}
	}
}

func (x Matching) findReversedDirections(f *findings) {
	for i, j := range x.pairs {
		if x.reversesDirection(i, j) {
			f.addFlip(flip{x.A.withMarker(i), x.B.withMarker(j), none, i})
		}
	}
}

func oppositeMarkers(a, b string) bool { return a != b && axes[a] != "" && axes[a] == axes[b] }

// reversesDirection finds "flows to the sea" against "flows from the sea". It
// leaves "connected to" against "separated from", where the verbs differ.
func (x Matching) reversesDirection(i, j int) bool {
	a, b := &x.A.Terms[i], &x.B.Terms[j]
	if a.marker+b.marker != "tofrom" && a.marker+b.marker != "fromto" || !a.isNominal() || len(a.links) == 0 {
		return false
	}
	governor := a.links[0].governor
	if governor == none || x.A.Matches[governor].Relation == Opposite || x.A.Terms[governor].isSymmetric() {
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
func (x Matching) cancelConverses(f *findings) {
	slices.SortStableFunc(f.flips, func(p, q flip) int { return p.at - q.at })
	for i := 0; i < len(f.flips); {
		opposite := f.flips[i]
		a, b := &x.A.Terms[opposite.at], &x.B.Terms[x.A.Matches[opposite.at].Partner]
		converse, backwards := slices.Contains(converses[a.Key], b.Key), x.comparesBackwards(opposite.at)
		undone := 0
		if converse || backwards || opposite.term == none || x.A.standard(opposite.at, "than") != none {
			undone = f.cancelSwaps(func(s swap) bool { return overlaps(s.a, opposite.a) })
		}
		if undone == 0 && !backwards && (!converse || !x.subjectChanges(opposite.at)) {
			i++
			continue
		}
		f.counts["converse"]++
		f.cancelFlip(i)
	}
	// With "A is before B" against "B is after A", each marker is on another term.
	if undone := f.cancelSwaps(func(s swap) bool { return s.converse }); undone > 0 {
		f.counts["converse"] += float64(undone)
	}
}

// subjectChanges reports whether the subject of a predicate of A is in B too, but
// not as the subject of that predicate's partner.
func (x Matching) subjectChanges(predicate int) bool {
	return slices.ContainsFunc(x.A.dependents[predicate], func(d int) bool {
		return x.A.roleToward(d, predicate) == subject && x.A.Matches[d].Partner != none &&
			!x.B.edges[x.A.edge(d, link{subject, predicate})]
	})
}

// activeNegations yields the negations of both sides that are left to account for.
func (x Matching) activeNegations(yield func(*Side, *negation) bool) {
	for _, s := range [...]*Side{x.A, x.B} {
		for i := range s.negations {
			if s.negates(s.negations[i]) && !yield(s, &s.negations[i]) {
				return
			}
		}
	}
}

// shares reports whether the other text has a negation too.
func (s *Side) shares(n negation) bool {
	return s.strandedOpposite(n) ||
		slices.ContainsFunc(s.other.negations, func(m negation) bool { return !m.degree && s.sameScope(n, m) })
}

// cancelNegatedOpposites takes "not open" for "closed".
func (x Matching) cancelNegatedOpposites(f *findings) {
	for s, n := range x.activeNegations {
		i := slices.IndexFunc(f.flips, func(opposite flip) bool {
			return slices.ContainsFunc(n.scope, func(term int) bool { return s.concepts[term] == x.A.concepts[opposite.at] })
		})
		if i >= 0 && !s.shares(*n) {
			f.cancelFlip(i)
			f.spent = append(f.spent, n)
			f.counts["negated_opposite"]++
		}
	}
}

// findNegations finds what one text denies and the other asserts.
func (x Matching) findNegations(f *findings) {
	for s, n := range x.activeNegations {
		switch term := s.denied(*n); {
		case slices.Contains(f.spent, n):
		case s.shares(*n):
			f.counts["negation_shared"] += 0.5
		case term == none:
			f.counts["negation_alone"]++
		default:
			f.addConflict(x.conflictOn(s, Negation, s.negatedRange(*n, term), s.other.Terms[s.Matches[term].Partner].Range))
		}
	}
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
		if s.other.hasAsGrammar(s.Terms[skipped].Key) {
			continue // the parse may have taken the verb "like" for a preposition
		}
		if t := &s.Terms[skipped]; t.Weight >= 1 && t.Kind != Modifier ||
			t.Kind == Verb && t.Key != "have" && t.Key != "get" {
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
	if before := s.token(n.token - 1); s.Tokens[n.token].Lemma == "not" &&
		(before.BaseRelation() == "aux" || before.Lemma == "be") {
		r.Start--
	}
	return cover(r, s.Terms[term].Range)
}

func (t *Text) hasAsGrammar(lemma string) bool {
	return particles[lemma] && !t.Mentions(lemma) &&
		slices.ContainsFunc(t.Tokens, func(t syntax.Token) bool { return t.Lemma == lemma })
}

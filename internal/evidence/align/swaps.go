package align

import (
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// swap is two terms that have changed places. Each range covers both.
type swap struct {
	a, b syntax.Range
	// converse marks a swap around opposite prepositions, which changes nothing.
	converse bool
}

// findMarkerSwaps finds "from X to Y" against "to X from Y".
func (x Matching) findMarkerSwaps(f *findings) {
	const reach = 4
	changed := func(i int) (from, to string) {
		if m := x.A.Matches[i]; m.Partner != none && !m.Repeat && x.A.Terms[i].isNominal() {
			from, to = x.A.Terms[i].marker, x.B.Terms[m.Partner].marker
		}
		return from, to
	}
	for i := range x.A.Terms {
		from, to := changed(i)
		for j := i + 1; from != to && from != "" && to != "" && j < min(i+reach, len(x.A.Terms)); j++ {
			if otherFrom, otherTo := changed(j); otherFrom == to && otherTo == from && !x.A.mayBeOneThing(i, j) {
				s := x.newSwap(i, j)
				f.addSwap(swap{a: s.a, b: s.b})
			}
		}
	}
}

// couldHaveSwapped weeds out swaps that only two different parses suggest. In a true
// one the terms change order or get other small words, and nothing symmetric joins them.
func (x Matching) couldHaveSwapped(i, j int) bool {
	i, j = min(i, j), max(i, j)
	p, q := x.A.Matches[i].Partner, x.A.Matches[j].Partner
	if p > q {
		return x.A.between(i, j, j) != "symmetric" || x.B.between(q, p, p) != "symmetric"
	}
	gap := func(s *Side, term int) string { return strings.TrimPrefix(s.gapBefore(term), "have") }
	for step := 1; i+step <= j; step++ {
		if x.A.Matches[i+step].Partner != p+step || gap(x.A, i+step) != gap(x.B, p+step) {
			return true
		}
	}
	return false
}

// mayBeOneThing reports whether it can make no difference that two terms swap: they
// are the same word, or one is a pronoun that may stand for the other.
func (t *Text) mayBeOneThing(i, j int) bool {
	a, b := &t.Terms[i], &t.Terms[j]
	anaphor := func(term *Term) bool { return term.Key == "it" || term.Key == "they" }
	return a.Key == b.Key || a.clause != b.clause && (anaphor(a) && b.isNominal() || anaphor(b) && a.isNominal())
}

func (x Matching) newSwap(i, j int) swap {
	p, q := &x.A.Terms[i], &x.A.Terms[j]
	pInB, qInB := &x.B.Terms[x.A.Matches[i].Partner], &x.B.Terms[x.A.Matches[j].Partner]
	return swap{
		cover(p.Range, q.Range),
		cover(pInB.Range, qInB.Range),
		oppositeMarkers(p.marker, qInB.marker) || oppositeMarkers(q.marker, pInB.marker),
	}
}

// lost reports whether a link of A joins two things that B has too, and that B
// does not join in that way.
func (x Matching) lost(term int, l link) bool {
	return x.A.Matches[term].Partner != none && (l.governor == none || x.A.Matches[l.governor].Partner != none) &&
		!x.B.edges[x.A.edge(term, l)]
}

// lostLinks yields each term of A with a link that B lacks.
func (x Matching) lostLinks(yield func(int, link) bool) {
	for i := range x.A.Terms {
		for _, l := range x.A.Terms[i].links {
			if l.governor != none && x.lost(i, l) && !yield(i, l) {
				return
			}
		}
	}
}

// gained reports whether B, and not A, has a term of A in the place that l names.
func (x Matching) gained(term int, l link) bool {
	return x.B.edges[x.A.edge(term, l)] && !x.A.edges[x.A.edge(term, l)]
}

func (x Matching) reversed(term int, l link) bool {
	return l.role != modifier && l.role != complement && x.gained(l.governor, link{l.role, term}) &&
		!x.isEquation(term, l) && x.couldHaveSwapped(term, l.governor)
}

// findReversedRoles finds a term that has changed places with its governor.
func (x Matching) findReversedRoles(f *findings) {
	for i, l := range x.lostLinks {
		if x.reversed(i, l) {
			f.counts["role_reversed"]++
			f.addSwap(x.newSwap(i, l.governor))
		}
	}
}

// findExchangedRoles finds two terms that have each taken the other's role.
func (x Matching) findExchangedRoles(f *findings) {
	a := x.A
	for i, l := range x.lostLinks {
		if x.reversed(i, l) {
			continue
		}
		for _, inB := range x.B.dependents[a.Matches[l.governor].Partner] {
			j := x.B.Matches[inB].Partner
			if j == none || a.Matches[j].Partner == none || a.mayBeOneThing(i, j) || !x.gained(j, l) ||
				!x.couldHaveSwapped(i, j) {
				continue
			}
			if slices.ContainsFunc(a.Terms[j].links, func(m link) bool { return x.lost(j, m) && x.gained(i, m) }) {
				f.counts["role_swap_"+string(a.Terms[i].Kind)]++
				f.addSwap(x.newSwap(i, j))
			}
		}
	}
}

// isEquation finds "X is Y" where that is the same as "Y is X": one of the two is
// a name, a number or a definite noun, or it has a symmetric preposition.
func (x Matching) isEquation(term int, l link) bool {
	predicate := &x.A.Terms[l.governor]
	if l.role != subject || predicate.marker != "" {
		return symmetric[predicate.marker] || l.role == "with" || symmetric[l.role]
	}
	return x.A.isDefinite(term) || x.A.isDefinite(l.governor)
}

func (t *Text) isDefinite(term int) bool {
	if kind := t.Terms[term].Kind; kind == Name || kind == Label || kind == Amount {
		return true
	}
	return slices.ContainsFunc(t.Children[t.Terms[term].Head], func(child int) bool {
		return t.Tokens[child].Norm == "the" || t.Tokens[child].Relation == "nmod:poss"
	})
}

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

// findSwaps looks at roles, word order and prepositions, as each can miss one.
func (x *Alignment) findSwaps() []swap {
	return slices.Concat(x.roleSwaps(), x.orderSwaps(), x.markerSwaps())
}

// markerSwaps finds "from X to Y" against "to X from Y".
func (x *Alignment) markerSwaps() (swaps []swap) {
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
				swaps = append(swaps, swap{a: s.a, b: s.b})
			}
		}
	}
	return swaps
}

// couldHaveSwapped weeds out swaps that only two different parses suggest. In a true
// one the terms change order or get other small words, and nothing symmetric joins them.
func (x *Alignment) couldHaveSwapped(i, j int) bool {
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

func (x *Alignment) newSwap(i, j int) swap {
	p, q := &x.A.Terms[i], &x.A.Terms[j]
	pInB, qInB := &x.B.Terms[x.A.Matches[i].Partner], &x.B.Terms[x.A.Matches[j].Partner]
	return swap{cover(p.Range, q.Range), cover(pInB.Range, qInB.Range), oppositeMarkers(p.marker, qInB.marker) || oppositeMarkers(q.marker, pInB.marker)}
}

// lost reports whether a link of A joins two things that B has too, and that B
// does not join in that way.
func (x *Alignment) lost(term int, l link) bool {
	return x.A.Matches[term].Partner != none && (l.governor == none || x.A.Matches[l.governor].Partner != none) && !x.B.edges[x.A.edge(term, l)]
}

func (x *Alignment) roleSwaps() (swaps []swap) {
	a := x.A
	// gained reports whether B, and not A, has term in the place that l names.
	gained := func(term int, l link) bool { return x.B.edges[a.edge(term, l)] && !a.edges[a.edge(term, l)] }
	for i := range a.Terms {
		for _, l := range a.Terms[i].links {
			if l.governor == none || !x.lost(i, l) {
				continue
			}
			if l.role != modifier && l.role != complement && gained(l.governor, link{l.role, i}) && !x.isEquation(i, l) && x.couldHaveSwapped(i, l.governor) {
				x.Evidence["role_reversed"]++
				swaps = append(swaps, x.newSwap(i, l.governor))
				continue
			}
			for _, inB := range x.B.dependents[a.Matches[l.governor].Partner] {
				j := x.B.Matches[inB].Partner
				if j == none || a.Matches[j].Partner == none || a.mayBeOneThing(i, j) || !gained(j, l) || !x.couldHaveSwapped(i, j) {
					continue
				}
				if slices.ContainsFunc(a.Terms[j].links, func(m link) bool { return x.lost(j, m) && gained(i, m) }) {
					x.Evidence["role_swap_"+string(a.Terms[i].Kind)]++
					swaps = append(swaps, x.newSwap(i, j))
				}
			}
		}
	}
	return swaps
}

// isEquation finds "X is Y" where that is the same as "Y is X": one of the two is
// a name, a number or a definite noun, or it has a symmetric preposition.
func (x *Alignment) isEquation(term int, l link) bool {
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

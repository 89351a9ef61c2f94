package align

import (
	"slices"

	"github.com/paraphrased/paraphrased/internal/nlp/token"
	"github.com/paraphrased/paraphrased/internal/wordlist"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// swap is two terms that have changed places. Each range covers both.
type swap struct {
	a, b syntax.Range
	// converse marks a swap around opposite prepositions, which changes nothing.
	converse bool
}

// findSwaps looks both at roles and at word order, as either can miss one.
func (x *Alignment) findSwaps() []swap {
	return append(x.roleSwaps(), x.orderSwaps()...)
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
			if l.role != modifier && l.role != complement && gained(l.governor, link{l.role, i}) && !x.isEquation(i, l) {
				x.Evidence["role_reversed"]++
				swaps = append(swaps, x.newSwap(i, l.governor))
				continue
			}
			for _, inB := range x.B.dependents[a.Matches[l.governor].Partner] {
				j := x.B.Matches[inB].Partner
				if j == none || a.Matches[j].Partner == none || a.mayBeOneThing(i, j) || !gained(j, l) {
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

// block is a run of terms that follow one another in both texts.
type block struct{ first, last int }

// blocks cuts A's aligned terms into blocks, and gives the order of those in B.
func (x *Alignment) blocks() (blocks []block, orderInB []int) {
	for i, m := range x.A.Matches {
		if m.Partner == none || m.Repeat {
			continue
		}
		if n := len(blocks) - 1; n >= 0 && blocks[n].last == i-1 && x.A.Matches[i-1].Partner == m.Partner-1 &&
			x.A.gapBefore(i) == x.B.gapBefore(m.Partner) {
			blocks[n].last = i
		} else {
			blocks, orderInB = append(blocks, block{i, i}), append(orderInB, len(blocks))
		}
	}
	slices.SortFunc(orderInB, func(p, q int) int { return x.A.Matches[blocks[p].first].Partner - x.A.Matches[blocks[q].first].Partner })
	return blocks, orderInB
}

var (
	articles     = wordlist.Set(`the a an " '`)
	coordinators = wordlist.Set("and or nor but , ; ( ) / & - while whereas . =")
)

// gapBefore returns the word that leads up to a term, past any article or unmatched
// modifier. It is empty if that is another term or the start of the text.
func (s *Side) gapBefore(term int) string {
	for i := s.Terms[term].Start - 1; i >= 0; i-- {
		switch before := s.termOf[i]; {
		case before == none && !articles[s.Tokens[i].Norm]:
			return s.Tokens[i].Lemma
		case before != none && (s.Matches[before].Partner != none || s.Tokens[i].Head != s.Terms[term].Head):
			return ""
		}
	}
	return ""
}

// orderSwaps finds X … Y in one text and Y … X in the other, with the words
// around them left as they were.
func (x *Alignment) orderSwaps() (swaps []swap) {
	blocks, order := x.blocks()
	x.Evidence["blocks"] = float64(len(blocks))
	for p, q := range order {
		if p > 0 && order[p-1] > q {
			x.Evidence["blocks_out_of_order"]++
		}
		if q <= p || order[q] != p {
			continue
		}
		first, second := blocks[p].first, blocks[q].first
		firstInB, secondInB := x.A.Matches[first].Partner, x.A.Matches[second].Partner
		kind := x.A.between(blocks[p].last, second)
		inPlace := x.A.gapBefore(first) == x.B.gapBefore(secondInB) && x.A.gapBefore(second) == x.B.gapBefore(firstInB)
		if !inPlace || x.A.mayBeOneThing(first, second) && blocks[p].last == first && blocks[q].last == second {
			x.Evidence["order_moved_"+kind]++
			continue
		}
		x.Evidence["order_swap_"+kind]++
		x.Evidence["order_swap_"+kind+"_"+string(x.A.Terms[blocks[p].last].Kind)]++
		if kind == "across" {
			s := x.newSwap(first, blocks[q].last)
			s.b = cover(s.b, x.newSwap(blocks[p].last, second).b)
			swaps = append(swaps, s)
		}
	}
	return swaps
}

// between says what parts two terms: nothing, the joints of a list, a symmetric
// predicate, or other words.
func (t *Text) between(first, second int) string {
	var joints, copulas, others, symmetrical int
	for i := t.Terms[first].End; i < t.Terms[second].Start; i++ {
		switch word, term := &t.Tokens[i], t.termOf[i]; {
		case symmetric[word.Lemma] || term != none && symmetric[t.Terms[term].Key]:
			symmetrical++
		case coordinators[word.Norm]:
			joints++
		case word.Lemma == "be":
			copulas++
		case !articles[word.Norm] && token.IsWord(word.Norm) && (term == none || !t.Terms[term].isNominal() || joints == 0) ||
			term != none && t.Terms[term].Kind == Label && joints == 0:
			others++
		}
	}
	switch {
	case symmetrical > 0 && t.Terms[second].Start-t.Terms[first].End < 8:
		return "symmetric"
	case others > 0, copulas > 0 && joints == 0 && !t.isDefinite(first) && !t.isDefinite(second):
		return "across"
	case copulas > 0:
		return "equation"
	case joints > 0:
		return "list"
	}
	return "adjacent"
}

package align

import (
	"slices"

	"github.com/paraphrased/paraphrased/internal/nlp/token"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// block is a run of terms that follow one another in both texts.
type block struct{ first, last int }

// blocks cuts A's aligned terms into blocks, and gives the order of those in B.
func (x Matching) blocks() (blocks []block, orderInB []int) {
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
	slices.SortFunc(orderInB,
		func(p, q int) int { return x.A.Matches[blocks[p].first].Partner - x.A.Matches[blocks[q].first].Partner })
	return blocks, orderInB
}

var (
	articles      = wordLists.Set("articles")
	subordinators = wordLists.Set("subordinators")
	coordinators  = wordLists.Set("coordinators")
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

// findOrderSwaps finds X … Y in one text and Y … X in the other, with the words
// around them left as they were.
func (x Matching) findOrderSwaps(f *findings) {
	blocks, order := x.blocks()
	f.counts["blocks"] = float64(len(blocks))
	for p, q := range order {
		if p > 0 && order[p-1] > q {
			f.counts["blocks_out_of_order"]++
		}
		if q <= p || order[q] != p {
			continue
		}
		first, second := blocks[p].first, blocks[q].first
		firstInB, secondInB := x.A.Matches[first].Partner, x.A.Matches[second].Partner
		kind := x.A.between(blocks[p].last, second, blocks[q].last)
		if kind == "list" && subordinators[x.A.gapBefore(first)] && x.A.gapBefore(second) == "," {
			kind = "across" // if X, Y
		}
		inPlace := x.A.gapBefore(first) == x.B.gapBefore(secondInB) && x.A.gapBefore(second) == x.B.gapBefore(firstInB)
		if !inPlace || x.A.mayBeOneThing(first, second) && blocks[p].last == first && blocks[q].last == second {
			f.counts["order_moved_"+kind]++
			continue
		}
		f.counts["order_swap_"+kind]++
		f.counts["order_swap_"+kind+"_"+string(x.A.Terms[blocks[p].last].Kind)]++
		if kind == "across" {
			s := x.newSwap(first, blocks[q].last)
			s.b = cover(s.b, x.newSwap(blocks[p].last, second).b)
			f.addSwap(s)
		}
	}
}

// multiplies reports whether token i is "times", or the "by" of "multiply X by Y".
func (t *Text) multiplies(i int) bool {
	const reach = 6
	isMultiply := func(before syntax.Token) bool { return before.Lemma == "multiply" }
	return t.Tokens[i].Norm == "times" ||
		t.Tokens[i].Norm == "by" && slices.ContainsFunc(t.Tokens[max(0, i-reach):i], isMultiply)
}

// Separations lists what can stand between two terms.
var Separations = []string{"symmetric", "across", "equation", "list", "adjacent"}

// between says what separates two terms: nothing, the joints of a list, a symmetric
// predicate, or other words. The second term may be a modifier of secondHead.
func (t *Text) between(first, second, secondHead int) string {
	if t.onlyItemsIn(t.Terms[first].End, t.Terms[second].Start) {
		return "list"
	}
	var joints, copulas, others, symmetrical int
	for i := t.Terms[first].End; i < t.Terms[second].Start; i++ {
		switch word, term := &t.Tokens[i], t.termOf[i]; {
		case symmetric[word.Lemma] || t.multiplies(i) || term != none && t.Terms[term].isSymmetric():
			symmetrical++
		case coordinators[word.Norm] && term == none:
			joints++
		case word.Lemma == "be":
			copulas++
		case term != none && joints > 0 && i == t.Terms[second].Start-1 && t.Terms[term].Kind == Noun &&
			t.Terms[term].Word.CanBeVerb():
			others++ // "and release oxygen", whatever the tags say
		case !articles[word.Norm] && token.IsWord(word.Norm) &&
			(term == none || !t.Terms[term].isNominal() || joints == 0) ||
			term != none && t.Terms[term].Kind == Label && joints == 0:
			others++
		}
	}
	switch {
	case symmetrical > 0 && t.Terms[second].Start-t.Terms[first].End < 8:
		return "symmetric"
	case others > 0,
		copulas > 0 && joints == 0 && !t.isDefinite(first) && !t.isDefinite(second) && !t.isDefinite(secondHead):
		return "across"
	case copulas > 0:
		return "equation"
	case joints > 0:
		return "list"
	}
	return "adjacent"
}

// onlyItemsIn reports whether a run of tokens is the middle of a list of single terms, as ", liquid and" is. The tags
// play no part, since a bare list is often tagged as a phrase or a sentence.
func (t *Text) onlyItemsIn(start, end int) bool {
	isJoint := func(i int) bool { return t.Tokens[i].Norm == "," || t.Tokens[i].Norm == "and" }
	if end-start < 3 || !isJoint(start) || !isJoint(end-1) {
		return false
	}
	for i := start + 1; i < end-1; i++ {
		if !isJoint(i) && (t.termOf[i] == none || !isJoint(i-1) && t.termOf[i-1] != t.termOf[i]) {
			return false
		}
	}
	return true
}

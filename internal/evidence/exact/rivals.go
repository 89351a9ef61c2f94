package exact

import (
	"slices"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// offer is a stretch of an answer between joints, which may be an answer by itself.
type offer struct {
	syntax.Range
	// key counts its terms that the reference asks for, and novel those that nothing has asked for or said.
	key, novel, terms int
	// alternative is set if "or" or a slash comes before it.
	alternative, negated, hasVerb bool
}

var (
	offerJoints  = wordLists.Set("offerJoints")
	choiceJoints = wordLists.Set("choiceJoints")
)

func (c *Case) offers() (offers []offer) {
	next := offer{}
	for i := 0; i <= len(c.B.Tokens); i++ {
		w, j := word(c.B.Text, i), c.B.TermAt(i)
		inFormula := slices.ContainsFunc(c.InB,
			func(f Formula) bool { return !f.Value.IsWordy() && f.Start < i && i < f.End && w == "/" })
		hyphen := w == "-" && touches(c.B.Text, i)
		if w == "" || (offerJoints[w] || choiceJoints[w]) && !inFormula && !hyphen && amountAt(c.B.Text, i) == nil {
			if next.End = i; next.terms > 0 {
				offers, next = append(offers, next), offer{}
			}
			next.Start, next.alternative = i+1, next.alternative || choiceJoints[w]
			continue
		}
		lemma := c.B.Tokens[i].Lemma
		next.negated = next.negated || lemma == "not" || lemma == "no"
		if j < 0 || c.B.Terms[j].Start != i || c.B.Terms[j].Weight <= light || hedges[c.B.Terms[j].Key] {
			continue
		}
		next.terms, next.hasVerb = next.terms+1, next.hasVerb || c.B.Terms[j].Kind == align.Verb
		switch m := c.B.Matches[j]; {
		case m.Partner >= 0 && m.Strength >= sure && !c.Given[m.Partner]:
			next.key++
		case !c.Accepted[j] && (!c.Echoed[j] || c.isOption(j)):
			next.novel++
		}
	}
	return offers
}

// Rival returns another answer that is offered beside the reference's own words, or nil. It goes by the
// shape of the answer and not by what is said: an alternative to the key, or a heap of like offers.
func Rival(c Case) *align.Conflict {
	const heap, longest = 3, 200
	wanted := contentOf(c.A, c.Given)
	if len(wanted) == 0 || len(c.B.Tokens) > longest || hasWord(c.A.Text, choiceJoints) || asksFor(c.Question, 1) > 1 {
		return nil
	}
	offers := c.offers()
	stated := len(wanted) - len(unmatched(c.A, c.Given))
	// The key's words must be all in one offer, or in neighbours that have nothing else, as in a list.
	first := slices.IndexFunc(offers, func(o offer) bool { return o.key > 0 && o.novel == 0 })
	last, found := first, 0
	for ; first >= 0 && last < len(offers) && offers[last].key > 0 && offers[last].novel == 0 &&
		found < stated; last++ {
		found += offers[last].key
	}
	key := run(c.A.Terms[wanted[0]].Start, c.A.Terms[wanted[len(wanted)-1]].End)
	if first < 0 || found < stated || 2*stated < len(wanted) {
		return c.bareRival(key, stated)
	}
	var rivals []offer
	for i, o := range offers {
		if i >= first && i < last || o.novel == 0 || o.negated {
			continue
		}
		if i == first-1 && offers[first].alternative || i == last && o.alternative {
			return &align.Conflict{Kind: align.Substitution, A: key, B: o.Range}
		}
		parallel := word(c.B.Text, o.Start) == word(c.B.Text, offers[first].Start)
		if o.terms <= found+1 && (parallel || !o.hasVerb || offers[first].hasVerb) {
			rivals = append(rivals, o)
		}
	}
	if len(rivals) < heap || c.AmongOthers {
		return nil
	}
	return &align.Conflict{Kind: align.Substitution, A: key, B: rivals[0].Range}
}

// bareRival finds the key in a row of nouns that have nothing between them.
func (c *Case) bareRival(key syntax.Range, stated int) *align.Conflict {
	const heap = 3
	added := unmatched(c.B, c.Echoed)
	if stated == 0 || c.AmongOthers || len(added) < heap || bareItems(c.B) == nil {
		return nil
	}
	return &align.Conflict{Kind: align.Substitution, A: key, B: c.B.Terms[added[0]].Range}
}

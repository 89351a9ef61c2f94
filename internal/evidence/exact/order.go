package exact

import (
	"github.com/paraphrased/paraphrased/internal/evidence/align"
)

// ruleInOrderAsked applies the rules. Where it is unclear whether the order of items counts, and that matters to the
// answer, the ruling is a doubt.
func (c *Case) ruleInOrderAsked(rules []rule) Ruling {
	strict := c.first(rules)
	if c.Order == AnyOrder || c.Order == InOrder || strict.Accepts() {
		return strict
	}
	unordered := *c
	unordered.Order = AnyOrder
	doubt := Ruling{Outcome: Probable, Rule: strict.Rule, Remark: OtherOrder}
	switch lenient := unordered.first(rules); {
	case lenient.Outcome == strict.Outcome || lenient.Decides() && !lenient.Accepts():
		return lenient
	case !lenient.Accepts():
		doubt.Outcome = Ambiguous
	case c.Order == LikelyInOrder:
		doubt.Outcome, doubt.Conflicts = Unproven, strict.Conflicts
	}
	return doubt
}

// misplaced returns the first item that the other text has before the item before it, or -1.
func misplaced(s *align.Side, items []item) int {
	last := -1
	for n, it := range items {
		// The last word of an item tells it from the others, as a rule.
		if m := s.Matches[it.terms[len(it.terms)-1]]; m.Partner >= 0 && !m.Repeat && m.Strength >= sure {
			if m.Partner < last {
				return n
			}
			last = m.Partner
		}
	}
	return -1
}

var (
	// reorderings let a text name things in another order than they happen in.
	reorderings = wordLists.Set("reorderings")
	sequencers  = wordLists.Set("sequencers")
	// lessThan lets an answer give an order from either end.
	lessThan = map[string]bool{"<": true}
)

func (c *Case) ruleOnOrder(items []item) Ruling {
	if n := misplaced(c.A, items); n >= 0 && !hasWord(c.B.Text, reorderings) && !hasWord(c.A.Text, reorderings) {
		first, second := items[n-1].terms, items[n].terms
		p, q := c.B.Terms[max(0, c.A.Matches[second[len(second)-1]].Partner)],
			c.B.Terms[max(0, c.A.Matches[first[len(first)-1]].Partner)]
		return contradiction(align.SwappedRoles, run(items[n-1].Start, items[n].End),
			run(min(p.Start, q.Start), max(p.End, q.End)))
	}
	return Ruling{}
}

func (c *Case) compareOrder() Ruling {
	if c.Order == AnyOrder || hasWord(c.A.Text, map[string]bool{"+": true}) || hasWord(c.B.Text, lessThan) {
		return Ruling{}
	}
	return c.ruleOnOrder(itemsOf(c.A, nil))
}

// compareSequences is compareOrder for a pair.
func (c *Case) compareSequences() Ruling {
	then := map[string]bool{"then": true}
	if !hasWord(c.A.Text, then) || !hasWord(c.B.Text, then) || word(c.A.Text, 0) == "if" {
		return Ruling{}
	}
	items := itemsOf(c.A, nil)
	for i := range items {
		items[i].terms = items[i].terms[:1] // "the Romans came" and "the Normans came" end alike
	}
	if len(items) < 2 || !c.followsThen(items[len(items)-1]) {
		return Ruling{}
	}
	return c.ruleOnOrder(items)
}

func (c *Case) followsThen(it item) bool {
	return word(c.A.Text, it.Start-1) == "then" || word(c.A.Text, it.Start-2) == "then"
}

package exact

import (
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// HardConflicts returns those of amounts, symbols and names. A model knows little of these, and so may
// not outweigh them. Each text must have one that the other lacks, in whatever place.
func HardConflicts(c Case) (hard []align.Conflict) {
	for _, found := range c.Conflicts {
		a, b := c.A.TermAt(found.A.Start), c.B.TermAt(found.B.Start)
		if min(a, b) >= 0 && (found.Kind == align.Quantity || found.Kind == align.Substitution) &&
			c.areRigid(a, b) != "" {
			hard = append(hard, found)
		}
	}
	if conflict, _, found := c.differingFormulas(); found && hard == nil {
		return []align.Conflict{conflict}
	}
	if hard == nil {
		hard = c.otherSubstance()
	}
	const most = 32 // unmatched terms of each text
	lacking, added := unmatched(c.A, c.Given), unmatched(c.B, c.Echoed)
	added = slices.DeleteFunc(added, func(j int) bool { return marked(c.Accepted, j) })
	for _, a := range lacking[:min(len(lacking), most)] {
		for _, b := range added[:min(len(added), most)] {
			if kind := c.areRigid(a, b); kind != "" && hard == nil &&
				(kind == align.Substitution || measureAlike(c.A, a, c.B, b)) {
				hard = []align.Conflict{{Kind: kind, A: c.A.Terms[a].Range, B: c.B.Terms[b].Range}}
			}
		}
	}
	return hard
}

// measureAlike is false for amounts that may be one in two measures, as "a fortnight" and "14 days" are.
func measureAlike(s *align.Side, i int, other *align.Side, j int) bool {
	a, b := s.Terms[i].Amount(), other.Terms[j].Amount()
	return a.Dimension == b.Dimension || a.Dimension == "" || b.Dimension == "" || a.Number == b.Number
}

func unmatched(s *align.Side, known []bool) []int {
	return slices.DeleteFunc(contentOf(s, known), func(i int) bool { return s.Matches[i].Strength >= sure })
}

// areRigid returns the kind of conflict between two terms that have no synonyms, or "".
func (c *Case) areRigid(i, j int) align.ConflictKind {
	a, b := &c.A.Terms[i], &c.B.Terms[j]
	switch {
	case a.Amount() != nil && b.Amount() != nil && !a.Amount().Equal(*b.Amount()):
		return align.Quantity
	case a.Amount() != nil || b.Amount() != nil || a.Key == b.Key:
		return ""
	case sameLetters(a, b),
		isSymbolic(a, c.A.Tokens[a.Head]) && isSymbolic(b, c.B.Tokens[b.Head]),
		isName(c.A.Text, a) && isName(c.B.Text, b):
		return align.Substitution
	}
	return ""
}

// isSymbolic finds a label, a formula such as H2O, and short capitals such as CO.
func isSymbolic(t *align.Term, head syntax.Token) bool {
	const longest = 3
	capitals := len(head.Text) > 1 && len(head.Text) <= longest && head.Text == strings.ToUpper(head.Text)
	return startsWithLetter(t.Key) && (t.Kind == align.Label || isCode(t) || capitals && t.Kind == align.Name)
}

// isName is false for an unknown word with no capital, which is more often a slip.
func isName(text *align.Text, t *align.Term) bool {
	head := text.Tokens[t.Head]
	return t.Kind == align.Name && !isSymbolic(t, head) &&
		(t.Word.IsName() || !t.Word.Known && head.Text != strings.ToLower(head.Text))
}

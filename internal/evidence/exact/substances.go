package exact

import (
	"slices"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/lexical/substance"
)

// ownSubstances returns those that a text adds to the question, and counts the rest of its content.
func ownSubstances(s *align.Side, known []bool) (found []substance.Mention, others int) {
	found = slices.DeleteFunc(substance.Find(s.Tokens), func(m substance.Mention) bool {
		first, end := s.TermsIn(m.Range)
		return m.Ambiguous && len(s.Terms) > 1 || first < end && known != nil && !slices.Contains(known[first:end], false)
	})
	for _, i := range contentOf(s, known) {
		if !slices.ContainsFunc(found, func(m substance.Mention) bool { return overlap(m.Range, s.Terms[i].Range) }) && s.Terms[i].Key != "gas" {
			others++
		}
	}
	return found, others
}

// compareSubstances rules where the key and the answer are each one substance, by name or by formula. Two formulas are
// left to the rules on signs and codes.
func (c *Case) compareSubstances() Ruling {
	wanted, besideKey := ownSubstances(c.A, c.Given)
	if len(wanted) != 1 || besideKey > 0 || wanted[0].ID < 0 || c.A.Negations()+c.B.Negations() > 0 {
		return Ruling{}
	}
	said, besideAnswer := ownSubstances(c.B, c.Echoed)
	if said == nil { // It may only repeat the question's substance.
		said, _ = ownSubstances(c.B, nil)
	}
	if len(said) != 1 || besideAnswer > 0 || wanted[0].IsFormula && said[0].IsFormula {
		return Ruling{}
	}
	key, answer := wanted[0], said[0]
	isAsked := func(m substance.Mention) bool { return m.ID == key.ID && !m.Ambiguous }
	switch {
	case key.ID == answer.ID && (key.IsFormula == answer.IsFormula || !slices.ContainsFunc(substance.Find(c.Question.Tokens), isAsked)):
		return Ruling{Outcome: Stated}
	case key.ID == answer.ID: // The question gives one form, and so asks for the other.
		return Ruling{Outcome: Absent, Remark: OtherForm}
	case key.Ambiguous || answer.Ambiguous && !key.IsFormula && len(c.B.Tokens[answer.Start].Text) == 1:
		return Ruling{}
	case c.AmongOthers:
		return Ruling{Outcome: Absent}
	}
	return contradiction(align.Substitution, key.Range, answer.Range)
}

// otherSubstance returns a conflict if the answer lacks a substance of the key's, and has in its place a formula for
// another, or the name of one where the key has a formula.
func (c *Case) otherSubstance() []align.Conflict {
	wanted, _ := ownSubstances(c.A, c.Given)
	if wanted == nil {
		return nil
	}
	said, _ := ownSubstances(c.B, c.Echoed)
	has := func(all []substance.Mention, one substance.Mention) bool {
		return slices.ContainsFunc(all, func(m substance.Mention) bool { return m.ID == one.ID })
	}
	for _, a := range wanted {
		for _, b := range said {
			if first, _ := c.B.TermsIn(b.Range); a.IsFormula != b.IsFormula && !has(said, a) && !has(wanted, b) &&
				first < len(c.B.Terms) && !marked(c.Accepted, first) {
				return []align.Conflict{{Kind: align.Substitution, A: a.Range, B: b.Range}}
			}
		}
	}
	return nil
}

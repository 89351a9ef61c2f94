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
	if c.tagsDiffer() {
		return contradiction(align.Substitution, c.A.All(), c.B.All())
	}
	wanted, besideKey := ownSubstances(c.A, c.Given)
	if len(wanted) != 1 || besideKey > 0 || wanted[0].ID < 0 || c.A.Negations()+c.B.Negations() > 0 {
		return Ruling{}
	}
	said, besideAnswer := ownSubstances(c.B, c.Echoed)
	if len(said) == 0 && besideAnswer == 0 && c.onlyRepeats(wanted[0]) {
		return Ruling{Outcome: Absent, Remark: OtherForm}
	}
	if len(said) != 1 || besideAnswer > 0 || wanted[0].IsFormula && said[0].IsFormula {
		return Ruling{}
	}
	key, answer := wanted[0], said[0]
	switch {
	case key.ID == answer.ID:
		return Ruling{Outcome: Stated}
	case key.Ambiguous || answer.Ambiguous && !key.IsFormula && len(c.B.Tokens[answer.Start].Text) == 1:
		return Ruling{}
	case c.AmongOthers:
		return Ruling{Outcome: Absent}
	}
	return contradiction(align.Substitution, key.Range, answer.Range)
}

// onlyRepeats reports whether the question's one substance is the key's in its other form, and the answer says it back:
// "methane" for "Give the formula of methane".
func (c *Case) onlyRepeats(key substance.Mention) bool {
	asked := slices.DeleteFunc(substance.Find(c.Question.Tokens), func(m substance.Mention) bool { return m.Ambiguous })
	isOtherForm := func(m substance.Mention) bool { return m.ID == key.ID && m.IsFormula != key.IsFormula }
	return len(asked) == 1 && isOtherForm(asked[0]) && slices.ContainsFunc(substance.Find(c.B.Tokens), isOtherForm)
}

// tagsDiffer reports whether the answer gives a word of the key only with another oxidation number or state symbol.
func (c *Case) tagsDiffer() bool {
	if c.Tags == nil {
		return false
	}
	said := substance.Tags(c.B.Source.String())
	return slices.ContainsFunc(c.Tags, func(own substance.Tag) bool {
		return !slices.Contains(said, own) && slices.ContainsFunc(said, func(other substance.Tag) bool {
			return other.Word == own.Word && !slices.Contains(c.Tags, other)
		})
	})
}

// otherSubstance returns a conflict if the answer lacks a substance of the key's, and has in its place a formula for
// another, or the name of one where the key has a formula.
func (c *Case) otherSubstance() []align.Conflict {
	wanted, _ := ownSubstances(c.A, c.Given)
	if len(wanted) == 0 {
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

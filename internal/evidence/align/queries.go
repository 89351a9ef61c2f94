package align

import (
	"slices"

	"github.com/paraphrased/paraphrased/internal/lexical/quantity"
	"github.com/paraphrased/paraphrased/internal/lexical/wordsim"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// These answer other packages' questions about one text.

// IsOption reports whether a term is one of several that "or" joins.
func (t *Text) IsOption(term int) bool {
	head := t.Terms[term].Head
	followsOr := func(i int) bool { return t.token(t.child(i, "cc")).Norm == "or" }
	return followsOr(head) || slices.ContainsFunc(t.Children[head], followsOr)
}

// Mentions reports whether the text has a term with this key.
func (t *Text) Mentions(key string) bool { return len(t.index.byForm[key]) > 0 }

// Negations counts the words that negate something in the text.
func (t *Text) Negations() int { return len(t.negations) + len(t.stranded) }

// IsMain reports whether a term is the predicate of a main clause.
func (term *Term) IsMain() bool { return slices.Contains(term.links, link{main, none}) }

// IsCore reports whether a term is a subject or an object.
func (term *Term) IsCore() bool {
	return slices.ContainsFunc(term.links,
		func(l link) bool { return l.role == subject || l.role == object || l.role == mutual })
}

// IsUnknown reports whether a term is a word that no dictionary here has.
func (term *Term) IsUnknown() bool {
	return len(term.Word.Senses) == 0 && term.amount == nil && term.Kind != Label && term.Kind != Pronoun &&
		term.Kind != Quantifier && !lightWords[term.Key] && len(opposites[term.Key]) == 0
}

// Amount returns a term's value, or nil if it has none.
func (term *Term) Amount() *quantity.Quantity { return term.amount }

// TermAt returns the term that a token is in, or -1.
func (t *Text) TermAt(token int) int {
	if token < 0 || token >= len(t.termOf) {
		return none
	}
	return t.termOf[token]
}

// TermsIn returns the first term in a range of tokens, and the one after the last.
func (t *Text) TermsIn(r syntax.Range) (first, end int) {
	at := func(token int) int {
		i, _ := slices.BinarySearchFunc(t.Terms, token, func(term Term, token int) int { return term.Start - token })
		return i
	}
	return at(r.Start), at(r.End)
}

// Opposes reports whether two terms are opposites.
func (term *Term) Opposes(other *Term) bool {
	listed := false
	term.eachOpposite(func(form string) { listed = listed || form == other.Key || form == other.group() })
	return listed || wordsim.Opposite(term.Word, other.Word)
}

// Resembles reports whether two terms are synonyms, or one is made from the other.
func (term *Term) Resembles(other *Term) bool {
	return term.group() == other.group() || term.Word.Has(wordsim.Synonym, other.Word) ||
		term.Word.Has(wordsim.Derived, other.Word)
}

// Subject returns the terms of a sentence's main subject, with their modifiers.
func (t *Text) Subject(sentence syntax.Range) (terms []int) {
	root := sentence.Start + slices.IndexFunc(t.Tokens[sentence.Start:sentence.End],
		func(t syntax.Token) bool { return t.Head == syntax.Root })
	head := t.child(root, "nsubj")
	for i := sentence.Start; i <= head; i++ {
		modifies := t.Tokens[i].Relation == "amod" || t.Tokens[i].Relation == "compound"
		if t.termOf[i] != none &&
			(i == head || modifies && t.Tokens[i].Head <= head && t.Tokens[i].Head > i && head-i <= 3) {
			terms = append(terms, t.termOf[i])
		}
	}
	return terms
}

// All returns the range of all of a text's tokens.
func (t *Text) All() syntax.Range { return syntax.Range{End: len(t.Tokens)} }

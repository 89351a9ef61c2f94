// Package align matches two texts word to word and role to role. Named rules then
// read that matching, which never changes once made, to find where they disagree.
package align

import (
	"slices"

	"github.com/paraphrased/paraphrased/internal/lexical/equivalents"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// Match is what became of a term.
type Match struct {
	// Partner is a term of the other text. Relation is empty if there is none.
	Partner  int
	Relation Relation
	// Strength is how much of the term the other text states, from 0 to 1.
	Strength float64
	// Repeat marks a term whose partner is taken by an earlier mention of it.
	Repeat bool
}

// Side is one text of a matching.
type Side struct {
	*Text
	Matches []Match // by term
	// Misspelt is set if a word was matched only after its spelling was corrected.
	Misspelt bool

	other    *Side
	concepts []int          // by term; aligned terms share one
	graded   []syntax.Range // by term: its range, with any "less" before it
	inPhrase []bool         // by token: part of an equivalent phrase
	edges    map[edge]bool
}

// Matching pairs the terms of two texts.
type Matching struct{ A, B *Side }

// Alignment is a matching, with what the rules found in it. The strengths of its
// opposite words say whether they conflict.
type Alignment struct {
	Matching
	Conflicts []Conflict
	// Replacements are different words in one place that may yet mean the same, as
	// verbs and abstract nouns often do. They explain a rejection but do not force one.
	Replacements []Conflict
	// Counts has, by name, what was noticed but is no conflict by itself.
	Counts map[string]float64
	// Fired names the rules that applied.
	Fired []string
}

// Align matches a with b, and applies the rules. A pronoun may stand for a word
// of its own text, or of background, which may be nil.
func Align(a, b *Text, phrases []equivalents.Match, background *Text) *Alignment {
	return alignBy(matchingRules, conflictRules, a, b, phrases, background)
}

func alignBy(
	matching []matchingRule,
	conflict []conflictRule,
	a, b *Text,
	phrases []equivalents.Match,
	background *Text,
) *Alignment {
	m, fired := match(matching, a, b, phrases, background)
	x := m.examine(conflict)
	x.Fired = slices.Concat(fired, x.Fired)
	return x
}

// Lexical matches only the words of a and b.
func Lexical(a, b *Text) Matching {
	m := matchWords(a, b, nil)
	m.A.excuseSlips(nil)
	m.B.excuseSlips(nil)
	return m
}

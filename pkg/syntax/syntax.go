// Package syntax holds the plain types for analysed text: tokens, dependency
// trees, phrases and entities. The pipeline package makes them from text.
package syntax

import "strings"

// Root is the Head of the one token in a sentence that depends on no other.
const Root = -1

// Token is a word, number or punctuation mark.
type Token struct {
	// Text is the token as it was typed. Start and End are its offsets, in
	// Unicode code points, in the whole text; End is exclusive.
	Text  string `json:"text"`
	Start int    `json:"start"`
	End   int    `json:"end"`

	// Norm is Text in lower case, without accents, and with plain quotes and
	// dashes. A contraction's ending is spelled one way: "nt" becomes "n't".
	Norm string `json:"norm"`
	// Lemma is the dictionary form, in lower case.
	Lemma string `json:"lemma"`
	// Tag is the Penn Treebank part of speech.
	Tag string `json:"tag"`

	// Head is the index, in the sentence, of the token that this one depends
	// on, or Root. Relation names the link, as in Universal Dependencies v2.
	Head     int    `json:"head"`
	Relation string `json:"relation"`
}

// BaseRelation returns Relation without its subtype: nsubj for nsubj:pass.
func (t *Token) BaseRelation() string {
	base, _, _ := strings.Cut(t.Relation, ":")
	return base
}

// Range is a run of tokens in a sentence, by index. End is exclusive.
type Range struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// Phrase is a flat chunk of a sentence. Its Kind is NP, VP, PP, ADJP, ADVP or
// SBAR; as in CoNLL-2000, a PP is the preposition alone.
type Phrase struct {
	Kind string `json:"kind"`
	Range
}

// Sentence is one tree of tokens.
type Sentence struct {
	Tokens  []Token  `json:"tokens"`
	Phrases []Phrase `json:"phrases"`
	// Entities are the names in the sentence. They have no types.
	Entities []Range `json:"entities"`
}

// Children returns the indexes of each token's dependents, from left to right.
func (s *Sentence) Children() [][]int {
	counts := make([]int, len(s.Tokens))
	for i := range s.Tokens {
		if head := s.Tokens[i].Head; head != Root {
			counts[head]++
		}
	}
	children, free := make([][]int, len(s.Tokens)), make([]int, len(s.Tokens))
	for i, count := range counts {
		children[i], free = free[:0:count], free[count:]
	}
	for i := range s.Tokens {
		if head := s.Tokens[i].Head; head != Root {
			children[head] = append(children[head], i)
		}
	}
	return children
}

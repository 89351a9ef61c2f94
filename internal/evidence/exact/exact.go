// Package exact decides what needs no model and what models get wrong: numbers,
// symbols, letter case, lists and guesses. Each rule has a name, and the first that
// applies gives the ruling.
package exact

import (
	"slices"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// Outcome is what a rule makes of an answer, or of a pair.
type Outcome int

// The outcomes. Under the first two, the models decide.
const (
	Undecided Outcome = iota
	// Ambiguous makes the models' verdict uncertain.
	Ambiguous
	Stated
	Contradicted
	Incomplete
	// Unproven is not stated as far as the rule can tell, and uncertain.
	Unproven
	// Reworded is Unproven by words alone. The encoder may know better.
	Reworded
)

// Ruling is an outcome with its reason.
type Ruling struct {
	Outcome   Outcome
	Rule      string
	Conflicts []align.Conflict
}

// Case is an answer, which is side B, against a reference. A pair needs only its Alignment.
type Case struct {
	*align.Alignment
	Question *align.Text
	// Given marks the reference's terms that the question has, and Echoed the answer's.
	Given, Echoed []bool
	// Accepted marks the answer's terms that some expectation has.
	Accepted  []bool
	ExactCase bool
	// OneOfSeveral is set if the answer is meant to hold more than this reference.
	OneOfSeveral bool
}

type rule struct {
	name  string
	apply func(*Case) Ruling
}

// testdata has examples on which each rule must fire, and must not.
var (
	answerRules = []rule{
		{"letter_case", (*Case).compareCase},
		{"same_text", (*Case).compareSpelling},
		{"yes_or_no", (*Case).compareYesOrNo},
		{"none", (*Case).compareNone},
		{"range", (*Case).compareRange},
		{"symbols", (*Case).compareSymbols},
		{"formula", (*Case).compareFormulas},
		{"code", (*Case).compareCodes},
		{"guesses", (*Case).findGuesses},
		{"listed_guesses", (*Case).findListedGuesses},
		{"exclusion", (*Case).findExclusion},
		{"list_order", (*Case).compareOrder},
		{"list_items", (*Case).compareItems},
		{"value", (*Case).compareValues},
		{"other_subject", (*Case).findOtherSubject},
		{"lone_swap", (*Case).findLoneSwap},
		{"replaced_word", (*Case).findReplacedWord},
	}
	pairRules = []rule{
		{"same_text", (*Case).compareSpelling},
		{"symbols", (*Case).compareSymbols},
		{"sequence", (*Case).compareSequences},
		{"lone_difference", (*Case).findLoneDifference},
	}
)

// Answer rules on an answer.
func Answer(c Case) Ruling { return c.first(answerRules) }

// Pair rules on two texts. Stated means that they are paraphrases.
func Pair(x *align.Alignment) Ruling { return (&Case{Alignment: x}).first(pairRules) }

func (c *Case) first(rules []rule) Ruling {
	if len(c.A.Tokens) == 0 || len(c.B.Tokens) == 0 {
		return Ruling{}
	}
	for _, r := range rules {
		if ruling := r.apply(c); ruling.Outcome != Undecided {
			ruling.Rule = r.name
			return ruling
		}
	}
	return Ruling{}
}

func contradiction(kind align.ConflictKind, a, b syntax.Range) Ruling {
	return Ruling{Outcome: Contradicted, Conflicts: []align.Conflict{{Kind: kind, A: a, B: b}}}
}

func run(start, end int) syntax.Range { return syntax.Range{Start: start, End: end} }

func all(t *align.Text) syntax.Range { return run(0, len(t.Tokens)) }

// word returns a token's normal form, or "" for a place outside the text.
func word(t *align.Text, i int) string {
	if i < 0 || i >= len(t.Tokens) {
		return ""
	}
	return t.Tokens[i].Norm
}

func hasWord(t *align.Text, words map[string]bool) bool {
	return slices.ContainsFunc(t.Tokens, func(t syntax.Token) bool { return words[t.Norm] || words[t.Lemma] })
}

// sure is the strength from which a rule takes two terms for one.
const sure = 0.85

// contentOf returns the terms that carry weight, other than those that are known.
func contentOf(s *align.Side, known []bool) (terms []int) {
	for i := range s.Terms {
		if s.Terms[i].Weight > 0.4 && !known[i] {
			terms = append(terms, i)
		}
	}
	return terms
}

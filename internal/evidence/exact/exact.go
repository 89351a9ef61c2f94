// Package exact decides what needs no model and what models get wrong: maths,
// signs, names, letter case, lists and guesses. Each rule has a name, and the first that
// applies gives the ruling.
package exact

import (
	"slices"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/lexical/options"
	"github.com/paraphrased/paraphrased/internal/lexical/substance"
	"github.com/paraphrased/paraphrased/pkg/exercise"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// Outcome is what a rule makes of an answer, or of a pair.
type Outcome int

// The outcomes. Under the first three, the models decide.
const (
	Undecided Outcome = iota
	// Ambiguous makes the models' verdict uncertain.
	Ambiguous
	// Replaced is the reference with one word changed. Words alone cannot tell if that is a rewording.
	Replaced
	Stated
	// Probable is stated as far as the rule can tell, and uncertain.
	Probable
	Contradicted
	Incomplete
	Absent
	// Unproven is not stated as far as the rule can tell, and uncertain.
	Unproven
)

// Remark says what a rule found, where its outcome and conflicts do not. It is the code of a reason.
type Remark string

// The remarks.
const (
	Hedged     Remark = "hedged"
	NotExact   Remark = "not_exact"
	NoUnit     Remark = "unit_missing"
	OtherForm  Remark = "other_form"
	OtherOrder Remark = "other_order"
	Rounded    Remark = "rounded"
	OtherTerm  Remark = "other_term"
	OtherCode  Remark = "other_code"
	Rejected   Remark = "rejected"
	Ignored    Remark = "ignored"
	SetAside   Remark = "set_aside"
)

// Ruling is an outcome with its reason.
type Ruling struct {
	Outcome   Outcome
	Rule      string
	Remark    Remark
	Conflicts []align.Conflict
}

// Decides reports whether a ruling leaves the models nothing to decide.
func (r Ruling) Decides() bool { return r.Outcome >= Stated }

// Accepts reports whether a ruling takes the reference for stated, surely or not.
func (r Ruling) Accepts() bool { return r.Outcome == Stated || r.Outcome == Probable }

func (r Ruling) because(remark Remark) Ruling {
	r.Remark = remark
	return r
}

// Case is an answer, which is side B, against a reference. A pair needs only its Alignment and formulas.
type Case struct {
	*align.Alignment
	Question             *align.Text
	InA, InB, InQuestion []Formula
	// Given marks the reference's terms that the question has, and Echoed the answer's.
	Given, Echoed []bool
	// Accepted marks the answer's terms that some expectation has.
	Accepted  []bool
	ExactCase bool
	Match     exercise.Match
	// AmongOthers is set if the answer is meant to hold more than this reference.
	AmongOthers bool
	// Options are those that the question lists, and Keyed those of them that some expectation picks.
	Options options.Options
	Keyed   options.Set
	// Tags are those of all the reference's wordings, since one that leaves a tag out does not allow another.
	Tags []substance.Tag
	// Prompted is set if Question is a tutor's prompt.
	Prompted bool
	// Order says whether Question wants the reference's items in their order.
	Order Order
}

type rule struct {
	name  string
	apply func(*Case) Ruling
}

// testdata has examples on which each rule must fire, and must not.
var (
	answerRules = []rule{
		{"exact_match", (*Case).compareExactly},
		{"typed_alike", (*Case).compareCharacters},
		{"options", (*Case).compareOptions},
		{"program", (*Case).comparePrograms},
		{"digits", (*Case).compareDigits},
		{"letter_case", (*Case).compareCase},
		{"unit", (*Case).findMissingUnit},
		{"substance", (*Case).compareSubstances},
		{"range", (*Case).compareRange},
		{"multiplier", (*Case).compareMultiplier},
		{"notation", (*Case).compareNotation},
		{"same_text", (*Case).compareSpelling},
		{"same_items", (*Case).compareReordered},
		{"yes_or_no", (*Case).compareYesOrNo},
		{"none", (*Case).compareNone},
		{"signs", (*Case).compareSigns},
		{"arrows", (*Case).compareStages},
		{"code", (*Case).compareCodes},
		{"word_form", (*Case).compareWordForms},
		{"guesses", (*Case).findGuesses},
		{"listed_guesses", (*Case).findListedGuesses},
		{"exclusion", (*Case).findExclusion},
		{"name", (*Case).compareNames},
		{"list_order", (*Case).compareOrder},
		{"list_items", (*Case).compareItems},
		{"value", (*Case).compareValues},
		{"other_subject", (*Case).findOtherSubject},
		{"lone_swap", (*Case).findLoneSwap},
		{"replaced_word", (*Case).findReplacedWord},
	}
	pairRules = []rule{
		{"notation", (*Case).compareNotationOfPair},
		{"same_text", (*Case).compareSpelling},
		{"signs", (*Case).compareSigns},
		{"arrows", (*Case).compareStages},
		{"sequence", (*Case).compareSequences},
		{"lone_difference", (*Case).findLoneDifference},
	}
)

// Rules names the rules for answers, and those for pairs, in their order.
func Rules() (answers, pairs []string) {
	for _, r := range answerRules {
		answers = append(answers, r.name)
	}
	for _, r := range pairRules {
		pairs = append(pairs, r.name)
	}
	return answers, pairs
}

// Answer rules on an answer.
func Answer(c Case) Ruling { return c.ruleInOrderAsked(answerRules) }

// Pair rules on two texts. Stated means that they are paraphrases.
func Pair(c Case) Ruling { return c.first(pairRules) }

func (c *Case) first(rules []rule) Ruling {
	if len(c.A.Tokens) == 0 || len(c.B.Tokens) == 0 {
		return Ruling{}
	}
	for _, r := range rules {
		if ruling := r.apply(c); ruling.Outcome != Undecided {
			ruling.Rule = r.name
			return c.vet(ruling)
		}
	}
	return c.vet(Ruling{})
}

func contradiction(kind align.ConflictKind, a, b syntax.Range) Ruling {
	return Ruling{Outcome: Contradicted, Conflicts: []align.Conflict{{Kind: kind, A: a, B: b}}}
}

func run(start, end int) syntax.Range { return syntax.Range{Start: start, End: end} }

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

// light is the most that a term weighs without being content.
const light = 0.4

// marked is false for every term of a pair, which has no question.
func marked(marks []bool, term int) bool { return marks != nil && marks[term] }

// contentOf returns the terms that carry weight, other than those that are known.
func contentOf(s *align.Side, known []bool) (terms []int) {
	for i := range s.Terms {
		if s.Terms[i].Weight > light && !marked(known, i) {
			terms = append(terms, i)
		}
	}
	return terms
}

// Package pas is the method of Chitra and Rajkumar, "Paraphrase Recognition using
// Predicate Argument Structure Representation".
//
// It pairs the two texts' predicate-argument tuples, puts the pair in one of eight
// categories by what is left over, and has that category's SVM judge 13 features.
// docs/papers.md lists where it departs from the paper.
package pas

import (
	"slices"

	"github.com/paraphrased/paraphrased/internal/lexical/equivalents"
	"github.com/paraphrased/paraphrased/internal/nlp/analysis"
)

// Status is how well a tuple or phrase is matched.
type Status string

// The paper's three degrees.
const (
	Paired   Status = "paired"
	Loose    Status = "loosely_paired"
	Unpaired Status = "unpaired"
)

func statusOf(score float64) Status {
	switch {
	case score >= 0.5:
		return Paired
	case score >= 0.25:
		return Loose
	}
	return Unpaired
}

// Match is the best partner of a tuple.
type Match struct {
	Partner int // a frame of the other text, or -1
	Score   float64
}

// Status returns how well the tuple is matched.
func (m Match) Status() Status { return statusOf(m.Score) }

// Result is the method's account of a pair, up to the classifier.
type Result struct {
	// MatchesA and MatchesB have an entry for each frame of their text.
	MatchesA, MatchesB []Match
	Category           Category
	Features           Features
	// Empty is set if a text has no word. Such a pair is no paraphrase.
	Empty bool
}

// Compare matches the tuples of a pair and extracts its features.
func (p *Params) Compare(pair *analysis.Pair, phrases []equivalents.Match) Result {
	if !p.PhraseTable {
		phrases = nil
	}
	c := newComparison(p, pair, phrases)
	var r Result
	r.MatchesA, r.MatchesB = c.matchTuples()
	r.Category = categorise(r.MatchesA, r.MatchesB)
	r.Features = c.features()
	r.Empty = len(c.a.words) == 0 || len(c.b.words) == 0
	return r
}

// categorise follows Table I. A pair with no verb at all has no unpaired tuple,
// which puts it in II.
func categorise(a, b []Match) Category {
	has := func(matches []Match, status Status) bool {
		return slices.ContainsFunc(matches, func(m Match) bool { return m.Status() == status })
	}
	paired, loose := has(a, Paired) || has(b, Paired), has(a, Loose) || has(b, Loose)
	unpairedA, unpairedB := has(a, Unpaired), has(b, Unpaired)
	var inOne, inBoth Category
	switch {
	case !unpairedA && !unpairedB:
		return "II"
	case paired && loose:
		inOne, inBoth = "VII", "VIII"
	case paired:
		inOne, inBoth = "III", "IV"
	case loose:
		inOne, inBoth = "V", "VI"
	default:
		return "I"
	}
	if unpairedA && unpairedB {
		return inBoth
	}
	return inOne
}

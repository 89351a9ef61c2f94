// Package roles labels the arguments of verbs with PropBank roles. It proposes
// spans from the dependency tree, scores each for every role, and keeps the best
// that do not overlap.
package roles

import (
	"cmp"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/nlp/lexicon"
	"github.com/paraphrased/paraphrased/internal/nlp/linear"
	"github.com/paraphrased/paraphrased/pkg/syntax"
	"github.com/paraphrased/paraphrased/pkg/wordnet"
)

// None is the class of a span that is no argument. It is a model's first class.
const None = "none"

// Argument is a span with its role.
type Argument struct {
	Role string
	syntax.Range
	Head int
}

// Learner is shown each decision in training.
type Learner func(verb int, span syntax.Range, features []uint32, scores *linear.Scores)

type scored struct {
	Argument
	lead int32 // over None
}

// Label returns the arguments of each token, in order. Only verbs have any.
func Label(model linear.Scorer, db *wordnet.DB, sentence *syntax.Sentence, learn Learner) [][]Argument {
	t := newTree(db, sentence)
	classes := model.Classes()
	arguments := make([][]Argument, len(t.tokens))
	var (
		features   = linear.Features{Hashes: make([]uint32, 0, 64)}
		scores     linear.Scores
		candidates = make([]Candidate, 0, 32)
		proposals  []scored
	)
	for verb := range t.tokens {
		if !lexicon.IsVerb(t.tokens[verb].Tag) || t.tokens[verb].BaseRelation() == "aux" {
			continue
		}
		predicate := t.describe(verb)
		candidates, proposals = t.candidates(candidates[:0], verb), proposals[:0]
		for i := range candidates {
			c := &candidates[i]
			if c.Start <= verb && verb < c.End {
				continue // only in a tree with crossing arcs
			}
			t.extract(&features, &predicate, c)
			model.Score(features.Hashes, &scores)
			for class := 1; class < len(classes); class++ {
				if lead := scores[class] - scores[0]; lead > 0 {
					proposals = append(proposals, scored{Argument{classes[class], c.Range, c.Head}, lead})
				}
			}
			if learn != nil {
				learn(verb, c.Range, features.Hashes, &scores)
			}
		}
		arguments[verb] = choose(proposals)
	}
	return arguments
}

// choose takes the most certain proposals first. Spans may not overlap, and a
// numbered role is given once.
func choose(proposals []scored) []Argument {
	slices.SortStableFunc(proposals, func(a, b scored) int { return cmp.Compare(b.lead, a.lead) })
	var chosen []Argument
	for _, p := range proposals {
		if !slices.ContainsFunc(chosen, func(a Argument) bool {
			return a.Start < p.End && p.Start < a.End || a.Role == p.Role && !strings.Contains(p.Role, "ARGM")
		}) {
			chosen = append(chosen, p.Argument)
		}
	}
	slices.SortFunc(chosen, func(a, b Argument) int { return cmp.Compare(a.Start, b.Start) })
	return chosen
}

package pas

import (
	"strings"

	"github.com/paraphrased/paraphrased/internal/lexical/wordsim"
	"github.com/paraphrased/paraphrased/pkg/srl"
)

// The slots of a tuple. All roles beyond ARG2 share the last.
const (
	arg0 = iota
	arg1
	arg2
	others
	slotCount
)

// maxSlotWords bounds the cost of an endless sentence, whose verbs each have
// nearly all of it as an argument.
const maxSlotWords = 16

type tuple struct {
	verb    int
	slots   [slotCount][]int
	negated bool
}

func (s *side) tuples() []tuple {
	tuples := make([]tuple, len(s.Frames))
	for i, frame := range s.Frames {
		tuples[i].verb = frame.Predicate
		for _, argument := range frame.Arguments {
			tuples[i].add(s, argument)
		}
	}
	return tuples
}

func (t *tuple) add(s *side, argument srl.Argument) {
	slot := others
	switch role := strings.TrimPrefix(argument.Role, "C-"); {
	case role == "ARGM-NEG":
		t.negated = true
		return
	case strings.HasPrefix(role, "R-"):
		return // it only repeats another argument
	case role == "ARG0", role == "ARG1", role == "ARG2":
		slot = int(role[len(role)-1] - '0')
	}
	words := s.significant(argument.Range)
	t.slots[slot] = append(t.slots[slot], words[:min(len(words), maxSlotWords-len(t.slots[slot]))]...)
}

// nearby bounds the tuples or phrases of the other text that one is compared
// with, to those at about the same place. Only very long texts have more.
const nearby = 48

// matchAll finds the best partner of each of n items among m, and the reverse.
func matchAll(n, m int, score func(i, j int) float64) (a, b []Match) {
	a, b = make([]Match, n), make([]Match, m)
	for _, matches := range [...][]Match{a, b} {
		for i := range matches {
			matches[i].Partner = -1
		}
	}
	reach := nearby + m/max(n, 1)
	for i := range n {
		for j := max(0, i*m/n-reach); j < min(m, i*m/n+reach); j++ {
			s := score(i, j)
			if s > a[i].Score {
				a[i] = Match{j, s}
			}
			if s > b[j].Score {
				b[j] = Match{i, s}
			}
		}
	}
	return a, b
}

func (c *comparison) matchTuples() (a, b []Match) {
	inA, inB := c.a.tuples(), c.b.tuples()
	return matchAll(len(inA), len(inB), func(i, j int) float64 { return c.tupleScore(inA[i], inB[j]) })
}

// tupleScore is the paper's consolidated score, from its section 3.2.
func (c *comparison) tupleScore(x, y tuple) float64 {
	if x.negated != y.negated {
		return 0
	}
	verbs := c.similarity(x.verb, y.verb)
	switch {
	case verbs < 1 && wordsim.Opposite(c.a.Word(x.verb), c.b.Word(y.verb)):
		// The seller is the buyer's ARG2, and the winner is the loser's ARG1.
		crossed := arg1
		if len(y.slots[arg2]) > 0 {
			crossed = arg2
		}
		verbs, y.slots[arg0], y.slots[crossed] = 1, y.slots[crossed], y.slots[arg0]
	case verbs < c.MinVerbSimilarity:
		return 0
	case len(x.slots[arg1]) == 0 && len(y.slots[arg1]) > 0:
		x.slots[arg1], x.slots[arg2] = x.slots[arg2], nil
	case len(y.slots[arg1]) == 0 && len(x.slots[arg1]) > 0:
		y.slots[arg1], y.slots[arg2] = y.slots[arg2], nil
	}
	sum, total := c.VerbWeight*verbs, c.VerbWeight
	for slot, weight := range [slotCount]float64{c.CoreWeight, c.CoreWeight, c.CoreWeight, c.OtherWeight} {
		if len(x.slots[slot])+len(y.slots[slot]) > 0 {
			sum, total = sum+weight*c.overlap(x.slots[slot], y.slots[slot]), total+weight
		}
	}
	return sum / total
}

// Package judge makes the service's own decisions, from evidence alone: whether two texts are paraphrases, what an
// answer does with each reference, and what mark the answer gets.
//
// An answer is judged in two parts. Read is costly and knows nothing of a teacher's marks, so its result can be kept.
// Mark is cheap: it sets the marks and any second opinion beside that reading, and gives all that a user sees.
//
// Each judge is a table of named steps. A step reads the evidence and the decision so
// far, and leaves a reason when it acts. A decision is uncertain when one of its reasons is a doubt.
package judge

import "github.com/paraphrased/paraphrased/internal/evidence/exact"

// step changes a decision in the making.
type step[T any] struct {
	name  string
	apply func(*T)
}

// run takes the steps in order, but for the one that is switched off.
func run[T any](steps []step[T], off string, making *T) {
	for _, s := range steps {
		if s.name != off {
			s.apply(making)
		}
	}
}

func names[T any](steps []step[T]) (all []string) {
	for _, s := range steps {
		all = append(all, s.name)
	}
	return all
}

// Steps names those of each judge, in their order.
func Steps() (pair, reference, answer []string) {
	return names(pairSteps()), names(referenceSteps), append(names(readingSteps), names(markingSteps)...)
}

// These scores stand for a ruling, which has no probability of its own.
const (
	ruledIn  = 0.99
	ruledOut = 0.02
)

// scoreOf returns the score for a rule's outcome. Only an identical text is certain.
func (s *Settings) scoreOf(outcome exact.Outcome, identical bool) float64 {
	switch {
	case outcome == exact.Stated && identical:
		return 1
	case outcome == exact.Stated:
		return ruledIn
	case outcome == exact.Probable:
		return 1 - s.Discount
	case outcome == exact.Unproven:
		return s.Discount
	}
	return ruledOut
}

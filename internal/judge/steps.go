// Package judge makes the service's own decisions, from evidence alone: whether two texts
// are paraphrases, what an answer does with a reference, and how it meets a rubric.
//
// Each of the three is a table of named steps. A step reads the evidence and the decision so
// far, and leaves a reason when it acts. A decision is uncertain when one of its reasons is a doubt.
package judge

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
func Steps() (pair, reference, rubric []string) {
	return names(pairSteps), names(referenceSteps), names(rubricSteps)
}

// These scores stand for a ruling, which has no probability of its own. An identical text alone is certain.
const (
	ruledIn  = 0.99
	ruledOut = 0.02
)

package pipeline

import (
	"cmp"
	"slices"

	"github.com/paraphrased/paraphrased/internal/evidence/examples"
	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/pkg/exercise"
)

// Graded is an answer to a Grader's exercise, with its result.
type Graded struct {
	Answer           string
	History, Prompts []string
	// Result is nil if the answer could not be assessed.
	Result *Assessment
	// Students is how many gave this answer. Zero stands for one.
	Students int
}

// Review tells a teacher which of some answers to mark. Its indexes are those of the answers.
type Review struct {
	// SameAs has, for each answer, the first one that is the same as it. That is itself, unless there is an earlier.
	SameAs []int
	// Order has the distinct answers that have a result and no mark, those whose marks would teach most first.
	Order []int
	// Worth has, for each answer in Order, about how many students' marks a mark on it would settle. It is for
	// putting the answers to several exercises in one order.
	Worth []float64
}

// Review puts a class's answers in the order in which to mark them. It reads none of them again.
func (g *Grader) Review(answers []Graded) Review {
	review := Review{SameAs: make([]int, len(answers)), Order: []int{}, Worth: make([]float64, len(answers))}
	var candidates []examples.Candidate
	var firsts []int
	places := map[digest]int{} // These are places among the candidates.
	for i, a := range answers {
		if review.SameAs[i] = i; a.Result == nil {
			continue
		}
		key := g.sameness(a)
		if _, seen := places[key]; !seen {
			places[key], firsts = len(candidates), append(firsts, i)
			candidates = append(candidates, g.candidate(a))
		}
		review.SameAs[i] = firsts[places[key]]
		candidates[places[key]].Students += max(a.Students, 1)
	}
	for place, worth := range examples.Worth(candidates) {
		if !candidates[place].Marked {
			review.Order, review.Worth[firsts[place]] = append(review.Order, firsts[place]), worth
		}
	}
	slices.SortStableFunc(review.Order, func(i, j int) int { return cmp.Compare(review.Worth[j], review.Worth[i]) })
	return review
}

// sameness is equal for two dialogues whose turns are each the same, unless the teacher has marked them apart.
func (g *Grader) sameness(a Graded) digest {
	same := func(turn string) string { return exercise.Sameness(turn, g.options.Format) }
	return digestOf(same(a.Answer), each(a.History, same), each(a.Prompts, same), a.Result.Points, a.Result.Verdict)
}

func (g *Grader) candidate(a Graded) examples.Candidate {
	const leastDoubt = 0.15 // An uncertain result has at least this much, whatever its score.
	c := examples.Candidate{Text: plainText(a.Answer, g.options.Format), Marked: a.Result.DecidedBy == judge.ByTeacher}
	if !c.Marked {
		c.Doubt = a.Result.Score * (1 - a.Result.Score)
	}
	if a.Result.Uncertain {
		c.Doubt = max(c.Doubt, leastDoubt)
	}
	return c
}

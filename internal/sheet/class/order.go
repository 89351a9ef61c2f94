package class

import (
	"cmp"
	"math"
	"slices"

	"github.com/paraphrased/paraphrased/internal/base/parallel"
	"github.com/paraphrased/paraphrased/internal/evidence/examples"
)

// ReviewOrder returns each distinct answer, the most useful to check first: those
// that could not be graded, then by what a mark would teach, and last those that have one.
func (c *Class) ReviewOrder() []*Answer {
	worth := map[*Answer]float64{}
	parts := parallel.Map(len(c.Questions), func(i int) []float64 { return c.Questions[i].worthOfMarks() })
	for i, q := range c.Questions {
		for j, a := range q.Answers {
			switch worth[a] = parts[i][j]; {
			case a.Err != nil || a.recheck != "":
				worth[a] = math.Inf(1)
			case a.Mark != "":
				worth[a] = -1
			}
		}
	}
	answers := c.Answers()
	slices.SortStableFunc(answers, func(a, b *Answer) int { return cmp.Compare(worth[b], worth[a]) })
	return answers
}

func (q *Question) worthOfMarks() []float64 {
	candidates := make([]examples.Candidate, len(q.Answers))
	for i, a := range q.Answers {
		candidates[i] = examples.Candidate{Text: a.Text, Students: a.Students, Marked: a.Mark != ""}
		if a.Err == nil && a.Mark == "" {
			candidates[i].Doubt = a.Score * (1 - a.Score)
			if a.Uncertain {
				candidates[i].Doubt = max(candidates[i].Doubt, 0.15)
			}
		}
	}
	return examples.Worth(candidates)
}

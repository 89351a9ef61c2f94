package eval

import (
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// Mark is the points that we gave an answer, and those that the teacher gave, each as a share of full points.
type Mark struct{ Ours, Hers float64 }

// WeightedKappa is Cohen's κ with quadratic weights. For marks that are all or nothing, it is the plain κ.
func WeightedKappa(marks []Mark) float64 {
	var ours, hers, squares, misses float64
	for _, m := range marks {
		ours, hers = ours+m.Ours, hers+m.Hers
		squares, misses = squares+m.Ours*m.Ours+m.Hers*m.Hers, misses+(m.Ours-m.Hers)*(m.Ours-m.Hers)
	}
	byChance := squares - 2*ours*hers/float64(max(len(marks), 1))
	if byChance < 1e-9 {
		return 0
	}
	return 1 - misses/byChance
}

// MeanKappa returns the mean weighted κ of some sets, each of which has its marks by question. Its standard error
// comes from drawing each set's questions again and again, since the answers to one question go right or wrong together.
func MeanKappa(sets [][][]Mark) (mean, standardError float64) {
	const draws = 300
	random, means := rand.New(rand.NewPCG(1, 1)), make([]float64, draws)
	for _, questions := range sets {
		mean += WeightedKappa(slices.Concat(questions...)) / float64(len(sets))
		for draw := range means {
			var drawn []Mark
			for range questions {
				drawn = append(drawn, questions[random.IntN(len(questions))]...)
			}
			means[draw] += WeightedKappa(drawn) / float64(len(sets))
		}
	}
	return mean, stat.StdDev(means, nil)
}

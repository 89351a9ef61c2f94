package fit

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/paraphrased/paraphrased/internal/evidence/depweight"
	"github.com/paraphrased/paraphrased/internal/ml/ensemble"
	"github.com/paraphrased/paraphrased/internal/train/eval"
	"github.com/paraphrased/paraphrased/internal/train/learn"
	"github.com/paraphrased/paraphrased/internal/train/smo"
)

// Threshold fits the paper's T by the rule that p names. The old T counts as
// priorWorth pairs.
func Threshold(p *depweight.Params, pairs []*Pair, priorWorth float64) {
	sorted := slices.SortedStableFunc(slices.Values(pairs), func(a, b *Pair) int {
		return cmp.Compare(a.Dependency.Score(), b.Dependency.Score())
	})
	// Rejecting the first n pairs is right for each negative and wrong for each positive.
	lead, negatives := make([]int, len(sorted)+1), 0
	for i, pair := range sorted {
		if lead[i+1] = lead[i] - 1; !pair.Positive {
			lead[i+1], negatives = lead[i]+1, negatives+1
		}
	}
	// The very best n is often a fluke, so each is judged with its neighbours.
	rejected, best, window := 0, math.MinInt, len(sorted)/25
	for n := range lead {
		sum := 0
		for near := n - window; near <= n+window; near += 1 + window/20 {
			sum += lead[min(max(near, 0), len(sorted))]
		}
		if sum > best {
			rejected, best = n, sum
		}
	}
	if p.ThresholdRule == depweight.ClassPrior {
		rejected = negatives
	}
	cut := (sorted[max(rejected-1, 0)].Dependency.Score() + sorted[min(rejected, len(sorted)-1)].Dependency.Score()) / 2
	if rejected == 0 {
		cut /= 2
	}
	cut = p.Cut() + trust(len(pairs), priorWorth)*(cut-p.Cut())
	p.Threshold = learn.Round(min(cut/(1-cut), depweight.MaxThreshold))
}

// Reweigh brings the pairs' results up to date with p's weights.
func Reweigh(p *depweight.Params, pairs []*Pair) {
	for _, pair := range pairs {
		p.Weigh(&pair.Dependency, pair.A.Text, pair.B.Text)
	}
}

// RefineWeights adjusts the importance table and the penalties, one at a time,
// and reweighs the pairs. Accuracy is too jagged to climb, so it lowers the log
// loss of a sigmoid over the score, with a pull toward the table that it was given.
func RefineWeights(p *depweight.Params, pairs []*Pair) {
	const rounds, pull = 2, 5
	given := p.Importance
	p.Importance = maps.Clone(given)
	classes := slices.Sorted(maps.Keys(given))
	scores, labels := make([]float64, len(pairs)), make([]bool, len(pairs))
	cost := func() float64 {
		Reweigh(p, pairs)
		for i, pair := range pairs {
			scores[i], labels[i] = pair.Dependency.Score(), pair.Positive
		}
		slope, intercept := smo.Platt(scores, labels)
		var fit eval.Scored
		for i, score := range scores {
			fit.Add(ensemble.Sigmoid(slope*score+intercept), false, false, labels[i])
		}
		total := fit.LogLoss() * float64(len(pairs))
		for _, class := range classes {
			total += pull * (p.Importance[class] - given[class]) * (p.Importance[class] - given[class])
		}
		return total
	}
	choose := func(set func(float64), values ...float64) {
		costs := make([]float64, len(values))
		for i, value := range values {
			set(value)
			costs[i] = cost()
		}
		set(values[slices.Index(costs, slices.Min(costs))])
	}
	for range rounds {
		choose(func(v float64) { p.DepthPenalty = v }, 0, 0.05, 0.1, 0.14, 0.18, 0.22)
		choose(func(v float64) { p.ExtraAllowed = int(v) }, 2, 3, 4, 5, 6, 7, 8)
		choose(func(v float64) { p.ExtraPenalty = v }, 1, 2, 3, 5, 8, 14)
		for _, class := range classes {
			choose(func(v float64) { p.Importance[class] = v }, 0.05, 0.1, 0.2, 0.3, 0.45, 0.6, 0.8, 1)
		}
	}
	Reweigh(p, pairs)
}

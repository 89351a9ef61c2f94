package examples

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// EachOutcome calls visit with each way in which some references could be stated or not, and its probability. Only
// the few least sure ones are taken both ways. Visit must not keep stated.
func EachOutcome(scores []float64, visit func(stated []bool, probability float64)) {
	const most = 7
	order, stated := make([]int, len(scores)), make([]bool, len(scores))
	for i, score := range scores {
		order[i], stated[i] = i, score >= 0.5
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(math.Abs(scores[i]-0.5), math.Abs(scores[j]-0.5)) })
	order = order[:min(len(order), most)]
	for outcome := range 1 << len(order) { // Each bit says whether one reference is stated.
		probability := 1.0
		for bit, i := range order {
			if stated[i] = outcome>>bit&1 == 1; stated[i] {
				probability *= scores[i]
			} else {
				probability *= 1 - scores[i]
			}
		}
		visit(stated, probability)
	}
}

// levelsByIdeas returns the probability of each level that follows from an opinion's ideas.
func (m *Model) levelsByIdeas(o *Opinion) []float64 {
	levels := make([]float64, len(o.Levels))
	EachOutcome(o.Ideas, func(stated []bool, probability float64) { levels[m.levelOf(stated)] += probability })
	return levels
}

// blend moves an opinion's ideas, if it has any, into its levels.
func (m *Model) blend(o *Opinion) {
	if o.Ideas == nil {
		return
	}
	for level, probability := range m.levelsByIdeas(o) {
		o.Levels[level] += m.ideasShare * (probability - o.Levels[level])
	}
	o.Ideas = nil
}

// fitIdeasShare weighs the two ways by how well each foretold the marks that it had not seen. It starts by trusting the
// ideas, since a few marks say little of a whole answer that its parts do not say better.
func (m *Model) fitIdeasShare() {
	const rounds, start, startWorth = 20, 0.85, 4
	if m.ideas == nil {
		return
	}
	var byIdeas []float64
	for i, level := range m.levels {
		byIdeas = append(byIdeas, m.levelsByIdeas(&m.leftOut[i])[level])
	}
	m.ideasShare = start
	for range rounds {
		explained := start * startWorth
		for i, level := range m.levels {
			part := m.ideasShare * byIdeas[i]
			explained += part / (part + (1-m.ideasShare)*m.leftOut[i].Levels[level] + 1e-9)
		}
		m.ideasShare = explained / (startWorth + float64(len(m.levels)))
	}
	for i := range m.leftOut {
		m.blend(&m.leftOut[i])
	}
}

// fitFull learns whether an answer is at the top level.
func (m *Model) fitFull(ctx context.Context, kernel [][]float64, observed []observation, top int) (err error) {
	observed = slices.Clone(observed)
	for i := range observed {
		observed[i].level /= top
	}
	m.full, err = fitProcess(ctx, kernel, observed, []float64{0, 1}, 1, 1)
	for i := 0; i < len(observed) && err == nil; i++ {
		blendFull(m.leftOut[i].Levels, m.full.leftOut(i)[1])
	}
	return err
}

// blendFull moves the probability of the top level most of the way to another estimate of it. The other levels keep
// their proportions.
func blendFull(levels []float64, full float64) {
	const way = 0.75
	top := len(levels) - 1
	full = levels[top] + way*(full-levels[top])
	floats.Scale((1-full)/max(floats.Sum(levels[:top]), 1e-12), levels[:top])
	levels[top] = full
}

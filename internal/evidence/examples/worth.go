package examples

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Candidate is an answer that a teacher could mark.
type Candidate struct {
	Text     string
	Students int
	// Doubt is the probability that its mark is wrong.
	Doubt  float64
	Marked bool
}

// Worth says how much a mark on each candidate would teach, once those that are worth
// more have been marked. A mark settles the answer's own doubt, some of that of
// answers like it, and a little of every other's, since it shows how strict the teacher is.
func Worth(candidates []Candidate) []float64 {
	const (
		// Only the most doubtful are compared with each other, so the work stays linear in a class's size.
		pool, picks = 300, 60
		// strictnessShare is the part of any answer's doubt that the first mark settles.
		strictnessShare = 0.03
	)
	worth, order := make([]float64, len(candidates)), make([]int, len(candidates))
	for i, c := range candidates {
		worth[i], order[i] = c.Doubt*float64(c.Students), i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(worth[j], worth[i]) })
	order = order[:min(len(order), pool)]
	texts, doubts := make([]string, len(order)), make([]float64, len(order))
	for n, i := range order {
		texts[n], doubts[n] = candidates[i].Text, worth[i]
	}
	x := newIndex(texts, nil)
	settles := func(text string) []float64 {
		shares, _, _ := x.compare(text)
		for n, likeness := range shares {
			shares[n] = min(1, strictnessShare+likeness*likeness)
		}
		return shares
	}
	settle := func(shares []float64) {
		for n := range doubts {
			doubts[n] *= 1 - shares[n]
		}
	}
	for _, c := range candidates {
		if c.Marked {
			settle(settles(c.Text))
		}
	}
	shares, gains := make([][]float64, len(order)), make([]float64, len(order))
	for n, text := range texts {
		shares[n] = settles(text)
		shares[n][n] = 1
	}
	picked := make([]bool, len(order))
	for range min(picks, len(order)) {
		for n, i := range order {
			// A mark that only confirms what was sure teaches little about other answers.
			if gains[n] = -1; !picked[n] {
				gains[n] = doubts[n] + min(1, 2*candidates[i].Doubt)*(floats.Dot(shares[n], doubts)-doubts[n])
			}
		}
		best := slices.Index(gains, slices.Max(gains))
		worth[order[best]], picked[best] = gains[best], true
		settle(shares[best])
	}
	for n, i := range order {
		if !picked[n] {
			worth[i] = doubts[n]
		}
	}
	for i := range candidates { // What is outside the pool comes after it.
		if !slices.Contains(order, i) {
			worth[i] *= 1e-9
		}
	}
	return worth
}

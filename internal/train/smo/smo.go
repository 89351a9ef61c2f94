// Package smo trains C-SVMs by sequential minimal optimisation.
package smo

import (
	"math"
	"slices"

	"github.com/paraphrased/paraphrased/internal/ml/svm"
)

const (
	tolerance = 1e-3
	// cachedValues bounds the kernel rows that are kept, at 4 bytes a value.
	cachedValues = 32 << 20
)

// solver minimises ½ αᵀQα − Σα subject to 0 ≤ α ≤ C and yᵀα = 0, where
// Qᵢⱼ = yᵢyⱼK(xᵢ,xⱼ). It works with cᵢ = yᵢαᵢ, whose bounds are [0, C] for a
// positive example and [−C, 0] for a negative one, and with the gradient
// gᵢ = yᵢ − Σⱼ cⱼK(xᵢ,xⱼ).
type solver struct {
	x                      [][]float64
	gamma                  float64
	c, gradient, low, high []float64
	rows                   [][]float32
	cached                 int
}

// Train fits an SVM with an RBF kernel. Both classes must be present. The model's
// sigmoid is left as the identity on the decision value.
func Train(x [][]float64, positive []bool, cost, gamma float64) svm.Model {
	n := len(x)
	s := solver{
		x: x, gamma: gamma, rows: make([][]float32, n),
		c: make([]float64, n), gradient: make([]float64, n), low: make([]float64, n), high: make([]float64, n),
	}
	for i := range x {
		if s.gradient[i], s.low[i] = -1, -cost; positive[i] {
			s.gradient[i], s.low[i], s.high[i] = 1, 0, cost
		}
	}
	m := svm.Model{Gamma: gamma, Slope: 1}
	for steps, done := 0, false; !done && steps < 1000*n; steps++ {
		m.Bias, done = s.step()
	}
	for i, c := range s.c {
		if c != 0 {
			m.Vectors = append(m.Vectors, slices.Concat([]float64{c}, x[i]))
		}
	}
	return m
}

func (s *solver) row(i int) []float32 {
	if s.rows[i] != nil {
		return s.rows[i]
	}
	row := make([]float32, len(s.x))
	for j := range row {
		row[j] = float32(svm.Kernel(s.gamma, s.x[i], s.x[j]))
	}
	if s.cached += len(row); s.cached <= cachedValues {
		s.rows[i] = row
	}
	return row
}

// step moves the pair that second-order working set selection picks (Fan, Chen
// and Lin, 2005): i can rise and has the largest gradient, and j can fall and
// gains most, (gᵢ−gⱼ)² / (Kᵢᵢ+Kⱼⱼ−2Kᵢⱼ). At the optimum the largest gradient that
// can rise meets the smallest that can fall, and that value is the bias.
func (s *solver) step() (bias float64, done bool) {
	i, top := -1, math.Inf(-1)
	for k, g := range s.gradient {
		if s.c[k] < s.high[k] && g > top {
			i, top = k, g
		}
	}
	rowI := s.row(i)
	curvature := func(k int) float64 { return max(2-2*float64(rowI[k]), 1e-12) }
	j, bottom, bestGain := -1, math.Inf(1), 0.0
	for k, g := range s.gradient {
		if s.c[k] <= s.low[k] {
			continue
		}
		bottom = min(bottom, g)
		if gain := (top - g) * (top - g) / curvature(k); g < top && gain > bestGain {
			j, bestGain = k, gain
		}
	}
	if top-bottom < tolerance {
		return (top + bottom) / 2, true
	}
	move := min((top-s.gradient[j])/curvature(j), s.high[i]-s.c[i], s.c[j]-s.low[j])
	s.c[i], s.c[j] = min(s.c[i]+move, s.high[i]), max(s.c[j]-move, s.low[j])
	for k, value := range s.row(j) {
		s.gradient[k] -= move * float64(rowI[k]-value)
	}
	return (top + bottom) / 2, false
}

// Platt fits the sigmoid that turns held-out decision values into probabilities
// (Platt, 1999), by Newton's method with backtracking (Lin, Lin and Weng, 2007).
// The targets are smoothed, so that separable data gives a finite slope.
func Platt(decisions []float64, positive []bool) (slope, intercept float64) {
	var positives float64
	for _, p := range positive {
		if p {
			positives++
		}
	}
	negatives := float64(len(positive)) - positives
	target := map[bool]float64{true: (positives + 1) / (positives + 2), false: 1 / (negatives + 2)}
	loss := func(slope, intercept float64) (sum float64) {
		for i, f := range decisions {
			z := slope*f + intercept
			sum += max(z, 0) + math.Log1p(math.Exp(-math.Abs(z))) - target[positive[i]]*z
		}
		return sum
	}
	intercept = math.Log((positives + 1) / (negatives + 1))
	for range 100 {
		gSlope, gIntercept, hSlope, hBoth, hIntercept := 0.0, 0.0, 1e-9, 0.0, 1e-9
		for i, f := range decisions {
			p := 1 / (1 + math.Exp(-(slope*f + intercept)))
			miss, spread := p-target[positive[i]], p*(1-p)
			gSlope, gIntercept = gSlope+miss*f, gIntercept+miss
			hSlope, hBoth, hIntercept = hSlope+spread*f*f, hBoth+spread*f, hIntercept+spread
		}
		determinant := hSlope*hIntercept - hBoth*hBoth
		dSlope, dIntercept := (hIntercept*gSlope-hBoth*gIntercept)/determinant,
			(hSlope*gIntercept-hBoth*gSlope)/determinant
		if expectedGain := (gSlope*dSlope + gIntercept*dIntercept) / 2; !(expectedGain > 1e-6) {
			break
		}
		for before, size := loss(slope, intercept), 1.0; size > 1e-9; size /= 2 {
			if loss(slope-size*dSlope, intercept-size*dIntercept) < before {
				slope, intercept = slope-size*dSlope, intercept-size*dIntercept
				break
			}
		}
	}
	return slope, intercept
}

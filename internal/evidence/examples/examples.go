// Package examples learns from a teacher's marks on a few answers to one question.
//
// It is a Gaussian-process classifier (Rasmussen and Williams, 2006, section 3.4)
// whose prior mean is the judge's log-odds. Its kernel is a constant, which learns
// how strict the teacher is, plus the likeness of two answers' letters.
package examples

import (
	"math"
	"slices"

	"github.com/paraphrased/paraphrased/internal/ml/ensemble"
)

// The kernel's parts, as variances of the log-odds.
const (
	strictnessVariance = 2
	likenessVariance   = 12
)

// Prior returns the log-odds that examples start from, for a judge's score. They are
// bounded, so that a few marks can outweigh a judge that is sure and wrong.
func Prior(score float64) float64 {
	bound := math.Sqrt(strictnessVariance + likenessVariance)
	return min(max(ensemble.Logit(score), -bound), bound)
}

// Example is a marked answer.
type Example struct {
	Text    string
	Correct bool
	// LogOdds is what the judge makes of it without examples.
	LogOdds float64
}

// Model never changes once fitted.
type Model struct {
	index   *index
	correct []bool
	// weights are each example's label less its fitted probability.
	weights    []float64
	strictness float64
}

// Fit takes the references too, since they show which letters are common in this question.
func Fit(examples []Example, references []string) *Model {
	n := len(examples)
	texts := make([]string, n)
	m := &Model{correct: make([]bool, n), weights: make([]float64, n)}
	for i, e := range examples {
		texts[i], m.correct[i] = e.Text, e.Correct
	}
	m.index = newIndex(texts, references)
	kernel := make([][]float64, n)
	for i := range kernel {
		kernel[i] = m.index.cosines(texts[i])
		for j := range kernel[i] {
			kernel[i][j] = strictnessVariance + likenessVariance*kernel[i][j]
		}
	}
	// Many like examples would send a whole step far past the mode, so its length is bounded, in log-odds.
	const mostSteps, longest, settled = 30, 2, 1e-3
	for range mostSteps {
		step, length := newtonStep(kernel, examples, m.weights), 0.0
		for i := range step {
			step[i] -= m.weights[i]
		}
		for _, row := range kernel {
			length = max(length, math.Abs(dot(row, step)))
		}
		for i := range step {
			m.weights[i] += step[i] * min(1, longest/length)
		}
		if length < settled {
			break
		}
	}
	for _, weight := range m.weights {
		m.strictness += strictnessVariance * weight
	}
	return m
}

// newtonStep solves (K + W⁻¹)·a = K·weights + W⁻¹·(y − p), where W is the curvature of the likelihood.
func newtonStep(kernel [][]float64, examples []Example, weights []float64) []float64 {
	const leastCurvature = 0.03 // keeps a step short where the judge is sure and wrong
	system, right := make([][]float64, len(kernel)), make([]float64, len(kernel))
	for i, e := range examples {
		shift := dot(kernel[i], weights)
		p := ensemble.Sigmoid(e.LogOdds + shift)
		miss, curvature := -p, max(p*(1-p), leastCurvature)
		if e.Correct {
			miss++
		}
		system[i], right[i] = slices.Clone(kernel[i][:i+1]), shift+miss/curvature
		system[i][i] += 1 / curvature
	}
	return solve(system, right)
}

// solve takes the lower half of a positive definite matrix, and overwrites both arguments.
func solve(lower [][]float64, x []float64) []float64 {
	for i, row := range lower {
		for j := range i {
			row[j] = (row[j] - dot(row[:j], lower[j])) / lower[j][j]
		}
		row[i] = math.Sqrt(row[i] - dot(row[:i], row))
		x[i] = (x[i] - dot(row[:i], x)) / row[i]
	}
	for i, row := range slices.Backward(lower) {
		x[i] /= row[i]
		for j := range i {
			x[j] -= row[j] * x[i]
		}
	}
	return x
}

func dot(a, b []float64) (sum float64) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

// Opinion is what the examples say of an answer.
type Opinion struct {
	// Shift is to be added to the judge's log-odds.
	Shift float64
	// LikeCorrect and LikeWrong are its likeness, from 0 to 1, to the nearest example of each class.
	LikeCorrect, LikeWrong float64
	// NearestCorrect and NearestWrong are those examples, or -1.
	NearestCorrect, NearestWrong int
	// Likeness has that to each example.
	Likeness []float64
}

// Read compares an answer with the examples.
func (m *Model) Read(answer string) Opinion {
	o := Opinion{Shift: m.strictness, NearestCorrect: -1, NearestWrong: -1, Likeness: m.index.cosines(answer)}
	for i, likeness := range o.Likeness {
		o.Shift += likenessVariance * likeness * m.weights[i]
		if m.correct[i] && likeness > o.LikeCorrect {
			o.LikeCorrect, o.NearestCorrect = likeness, i
		} else if !m.correct[i] && likeness > o.LikeWrong {
			o.LikeWrong, o.NearestWrong = likeness, i
		}
	}
	return o
}

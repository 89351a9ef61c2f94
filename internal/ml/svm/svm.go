// Package svm evaluates a support vector machine with an RBF kernel.
package svm

import (
	"errors"
	"math"
)

// Model is a C-SVM with Platt's sigmoid. With coefficients cᵢ = yᵢαᵢ and support
// vectors sᵢ, the decision value is f(x) = Σ cᵢ·exp(−γ‖sᵢ−x‖²) + b, and the
// probability of the positive class is 1 / (1 + exp(−(slope·f + intercept))).
type Model struct {
	Gamma     float64 `json:"gamma"`
	Bias      float64 `json:"bias"`
	Slope     float64 `json:"slope"`
	Intercept float64 `json:"intercept"`
	// Vectors holds each coefficient, followed by its support vector.
	Vectors [][]float64 `json:"vectors"`
}

// Kernel returns exp(−γ‖x−y‖²).
func Kernel(gamma float64, x, y []float64) float64 {
	var distance float64
	for i, value := range x {
		distance += (value - y[i]) * (value - y[i])
	}
	return math.Exp(-gamma * distance)
}

// Decision returns f(x).
func (m *Model) Decision(x []float64) float64 {
	sum := m.Bias
	for _, vector := range m.Vectors {
		sum += vector[0] * Kernel(m.Gamma, x, vector[1:])
	}
	return sum
}

// Probability returns the probability that x is positive.
func (m *Model) Probability(x []float64) float64 {
	return 1 / (1 + math.Exp(-(m.Slope*m.Decision(x) + m.Intercept)))
}

// Validate checks that the model takes vectors of the given length, and that no
// sum in it can overflow.
func (m *Model) Validate(length int) error {
	const limit = 1e9
	largest := max(m.Gamma, math.Abs(m.Bias), math.Abs(m.Slope), math.Abs(m.Intercept))
	for _, vector := range m.Vectors {
		if len(vector) != 1+length {
			return errors.New("a support vector does not fit the features")
		}
		for _, value := range vector {
			largest = max(largest, math.Abs(value))
		}
	}
	if m.Gamma <= 0 || len(m.Vectors) == 0 || largest > limit {
		return errors.New("gamma must be positive, with at least one support vector and no number past 1e9")
	}
	return nil
}

package learn

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"

	"github.com/paraphrased/paraphrased/internal/ml/ensemble"
)

// entry is one value in a sparse row.
type entry struct {
	column int32
	value  float32
}

// regression is weighted logistic regression. It minimises
// Σᵢ weightᵢ·loss(offsetᵢ + rowᵢ·w) + ½ Σⱼ penaltyⱼ·wⱼ².
type regression struct {
	rows                      [][]entry
	targets, weights, offsets []float64
	penalties                 []float64
}

func (r *regression) lossAt(w, gradient []float64) (loss float64) {
	for j, penalty := range r.penalties {
		gradient[j], loss = penalty*w[j], loss+penalty*w[j]*w[j]/2
	}
	for i, row := range r.rows {
		z := r.offsets[i]
		for _, e := range row {
			z += w[e.column] * float64(e.value)
		}
		loss += r.weights[i] * (max(z, 0) + math.Log1p(math.Exp(-math.Abs(z))) - r.targets[i]*z)
		miss := r.weights[i] * (ensemble.Sigmoid(z) - r.targets[i])
		for _, e := range row {
			gradient[e.column] += miss * float64(e.value)
		}
	}
	return loss
}

// solve finds the weights by L-BFGS. It first scales each by the loss's curvature at zero, which evens out common
// and rare features.
func (r *regression) solve() []float64 {
	scales := slices.Clone(r.penalties)
	for i, row := range r.rows {
		for _, e := range row {
			scales[e.column] += r.weights[i] * float64(e.value*e.value) / 4
		}
	}
	for j, curvature := range scales {
		scales[j] = 1 / math.Sqrt(curvature)
	}
	w, gradient := make([]float64, len(scales)), make([]float64, len(scales))
	problem := optimize.Problem{
		Func: func(x []float64) float64 { return r.lossAt(floats.MulTo(w, x, scales), gradient) },
		// The optimiser asks for the gradient only at the point whose loss it has just had.
		Grad: func(into, _ []float64) { floats.MulTo(into, gradient, scales) },
	}
	settings := &optimize.Settings{MajorIterations: 150, Converger: &optimize.FunctionConverge{Relative: 1e-6, Iterations: 2}}
	// Its error says that the line search could do no better, and the result is then the best point so far.
	result, _ := optimize.Minimize(problem, make([]float64, len(w)), settings, &optimize.LBFGS{})
	return floats.MulTo(w, result.X, scales)
}

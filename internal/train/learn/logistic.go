package learn

import (
	"math"
	"slices"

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

func dot(a, b []float64) (sum float64) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

// addScaled adds factor·b to a.
func addScaled(a []float64, factor float64, b []float64) {
	for i := range a {
		a[i] += factor * b[i]
	}
}

// solve is L-BFGS (Liu and Nocedal, 1989) with a backtracking line search. Its
// first guess at the curvature is the diagonal at w = 0, which evens out common
// and rare features.
func (r *regression) solve() []float64 {
	const memory, maxIterations = 8, 150
	type update struct{ moved, changed []float64 }
	var history []update
	curvature := slices.Clone(r.penalties)
	for i, row := range r.rows {
		for _, e := range row {
			curvature[e.column] += r.weights[i] * float64(e.value*e.value) / 4
		}
	}
	w, gradient := make([]float64, len(r.penalties)), make([]float64, len(r.penalties))
	loss := r.lossAt(w, gradient)
	for range maxIterations {
		direction, alphas := slices.Clone(gradient), make([]float64, len(history))
		for k, u := range slices.Backward(history) {
			alphas[k] = dot(u.moved, direction) / dot(u.moved, u.changed)
			addScaled(direction, -alphas[k], u.changed)
		}
		for j := range direction {
			direction[j] /= curvature[j]
		}
		for k, u := range history {
			addScaled(direction, alphas[k]-dot(u.changed, direction)/dot(u.moved, u.changed), u.moved)
		}
		next, nextGradient, nextLoss := make([]float64, len(w)), make([]float64, len(w)), math.Inf(1)
		for step := 1.0; step > 1e-8 && nextLoss >= loss; step /= 3 {
			copy(next, w)
			addScaled(next, -step, direction)
			nextLoss = r.lossAt(next, nextGradient)
		}
		if !(loss-nextLoss > 1e-6*loss) {
			break
		}
		u := update{slices.Clone(next), slices.Clone(nextGradient)}
		addScaled(u.moved, -1, w)
		addScaled(u.changed, -1, gradient)
		history = append(history[max(0, len(history)-memory+1):], u)
		w, gradient, loss = next, nextGradient, nextLoss
	}
	return w
}

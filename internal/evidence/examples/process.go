package examples

import (
	"context"
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/paraphrased/paraphrased/internal/ml/ensemble"
)

// observation is one mark for a process to learn from.
type observation struct {
	example int
	// share is what the readers expected, from 0 to 1, and level is what the teacher gave.
	share float64
	level int
}

// process is a Gaussian process with an ordinal likelihood, in Laplace's approximation (Rasmussen and Williams, 2006,
// chapter 3). In the comments here K is the kernel, and W the curvature of the likelihood at the mode.
type process struct {
	observed []observation
	// scale multiplies the kernel. The less it is, the more marks it takes to overrule the readers.
	scale float64
	// reach stretches the prior over the levels of a rubric, where the readers count several ideas.
	reach float64
	// cuts lie between the levels, and at both infinities.
	cuts []float64
	// weights give the mean: an answer's covariances with the examples, times these, are added to its prior.
	weights []float64
	// inverse is the lower half of that of K + 1/W, by row. It gives the variance.
	inverse []float32
	// beliefs has the quality of each observed answer by all the others.
	beliefs []belief
	// sharpness corrects the approximation, which is less sure than it has reason to be.
	sharpness float64
}

// belief is a normal distribution of an answer's quality.
type belief struct{ mean, variance float64 }

// prior returns an answer's quality before any mark. It is bounded, so that a few marks can outweigh readers that are
// sure and wrong.
func (p *process) prior(share float64) float64 {
	const surest, trust = 4, 0.85
	return trust * min(max(ensemble.Logit(share), -surest), surest) * p.reach
}

// trustCovariance is the part of the kernel that depends on the process, since it goes by the process's own prior.
func (p *process) trustCovariance(share, other float64) float64 {
	return trustVariance * p.prior(share) * p.prior(other)
}

// fitProcess learns some levels, for which an answer needs so many ideas in all.
func fitProcess(ctx context.Context, kernel [][]float64, observed []observation, levels []float64, ideas int, scale float64) (*process, error) {
	const gap, widestSpan = 2.5, 4
	n := len(observed)
	span := min(len(levels)-1, widestSpan)
	p := &process{observed: observed, scale: scale, reach: float64(1+min(max(ideas, 1), span)) / 2, cuts: []float64{math.Inf(-1)}}
	for i, level := range levels[1:] {
		p.cuts = append(p.cuts, gap*float64(span)*(levels[i]+level-1)/2)
	}
	p.cuts = append(p.cuts, math.Inf(1))
	priors, k := make([]float64, n), mat.NewSymDense(n, nil)
	for i, o := range observed {
		priors[i] = p.prior(o.share)
		for j := range i + 1 {
			k.SetSym(i, j, p.scale*kernel[o.example][observed[j].example]+trustVariance*priors[i]*priors[j])
		}
	}
	factor, noise, err := p.findMode(ctx, k, priors)
	if err != nil {
		return nil, err
	}
	var inverse mat.SymDense
	if err := factor.InverseTo(&inverse); err != nil {
		return nil, err
	}
	shifts := times(k, p.weights)
	for i, weight := range p.weights {
		for j := range i + 1 {
			p.inverse = append(p.inverse, float32(inverse.At(i, j)))
		}
		variance := max(1/inverse.At(i, i)-noise[i], 0)
		p.beliefs = append(p.beliefs, belief{priors[i] + shifts[i] - variance*weight, variance})
	}
	p.fitSharpness()
	return p, nil
}

func times(m mat.Matrix, x []float64) []float64 {
	var product mat.VecDense
	product.MulVec(m, mat.NewVecDense(len(x), x))
	return product.RawVector().Data
}

// findMode sets the weights by Newton's method. It returns the factor of K + 1/W, and the diagonal of 1/W.
func (p *process) findMode(ctx context.Context, k *mat.SymDense, priors []float64) (*mat.Cholesky, []float64, error) {
	// Many like examples would send a whole step far past the mode, so its length in quality is bounded.
	const mostSteps, longest, settled, leastCurvature = 25, 4, 0.02, 0.02
	n := len(priors)
	var factor mat.Cholesky
	system, noise := mat.NewSymDense(n, nil), make([]float64, n)
	p.weights = make([]float64, n)
	for range mostSteps {
		system.CopySym(k)
		targets := times(k, p.weights)
		for i, o := range p.observed {
			quality := priors[i] + targets[i]
			above, beyond := ensemble.Sigmoid(quality-p.cuts[o.level]), ensemble.Sigmoid(quality-p.cuts[o.level+1])
			noise[i] = 1 / max(above*(1-above)+beyond*(1-beyond), leastCurvature)
			targets[i] += (1 - above - beyond) * noise[i]
			system.SetSym(i, i, k.At(i, i)+noise[i])
		}
		if !factor.Factorize(system) {
			return nil, nil, errors.New("the examples' kernel is not positive definite")
		}
		step := make([]float64, n)
		if err := errors.Join(ctx.Err(), factor.SolveVecTo(mat.NewVecDense(n, step), mat.NewVecDense(n, targets))); err != nil {
			return nil, nil, err
		}
		floats.Sub(step, p.weights)
		length := floats.Norm(times(k, step), math.Inf(1))
		if floats.AddScaled(p.weights, min(1, longest/length), step); length < settled {
			break
		}
	}
	return &factor, noise, nil
}

// fitSharpness makes the process as sure as its record deserves, on each mark that the others had to predict. With few
// marks it stays near what suits most teachers.
func (p *process) fitSharpness() {
	const usual, spread, ratio, steps = 2, 0.25, 1.15, 10
	chosen, best := float64(usual), math.Inf(-1)
	for step := -steps; step <= steps/2; step++ {
		p.sharpness = usual * math.Pow(ratio, float64(step))
		fit := -math.Pow(math.Log(p.sharpness/usual)/spread, 2) / 2
		for i, o := range p.observed {
			const slips = 0.005 // Even a careful teacher mistypes a mark now and then.
			fit += math.Log(slips + p.leftOut(i)[o.level])
		}
		if fit > best {
			chosen, best = p.sharpness, fit
		}
	}
	p.sharpness = chosen
}

// chances returns the probability of each level.
func (p *process) chances(b belief) []float64 {
	const varianceWeight = 0.2
	slope, chances := p.sharpness/math.Sqrt(1+varianceWeight*b.variance), make([]float64, len(p.cuts)-1)
	for level := range chances {
		chances[level] = ensemble.Sigmoid(slope*(b.mean-p.cuts[level])) - ensemble.Sigmoid(slope*(b.mean-p.cuts[level+1]))
	}
	return chances
}

func (p *process) leftOut(observation int) []float64 { return p.chances(p.beliefs[observation]) }

// predict returns the probability of each level for an answer, of which the readers expect a share.
func (p *process) predict(c comparison, share float64) []float64 {
	b := belief{p.prior(share), p.scale*c.variance + p.trustCovariance(share, share)}
	k, rest := make([]float32, len(p.observed)), p.inverse
	for i, o := range p.observed {
		covariance := p.scale*c.covariances[o.example] + p.trustCovariance(share, o.share)
		k[i], b.mean = float32(covariance), b.mean+covariance*p.weights[i]
		b.variance -= covariance * (2*dot(rest[:i], k) + float64(rest[i])*covariance)
		rest = rest[i+1:]
	}
	b.variance = max(b.variance, 0)
	return p.chances(b)
}

package fit

import (
	"math"

	"gonum.org/v1/gonum/optimize"

	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/internal/ml/ensemble"
	"github.com/paraphrased/paraphrased/internal/profile"
	"github.com/paraphrased/paraphrased/internal/train/learn"
)

// answerParams returns one of a profile's judges of answers, to be changed.
func answerParams(p *profile.Profile, depth judge.Row) *judge.AssessParams {
	_, answers := p.Judges(depth)
	return answers.Rows[depth]
}

// calibrateScores makes one judge's scores true probabilities for a course, by those that it gives to questions which
// it has not seen. The foreign answers that it was fitted on would otherwise leave them all too low.
func calibrateScores(f *fitted[*Answer], depth judge.Row) {
	const stiffness = 4 // This keeps a few rows from moving it far.
	for _, p := range f.profiles() {
		answerParams(p, depth).Calibration = judge.Calibration{}
	}
	var right, wrong []float64
	f.crossValidate(f.items, depth, func(p *profile.Profile, depth judge.Row, answers []*Answer) {
		_, j := p.Judges(depth)
		for _, answer := range answers {
			switch a := j.Assess(answer.Answer); {
			case answer.Foreign || !a.ScoredBy(depth):
			case answer.Row.Positive:
				right = append(right, ensemble.Logit(a.Score))
			default:
				wrong = append(wrong, ensemble.Logit(a.Score))
			}
		}
	})
	loss := func(x []float64) float64 {
		c, sum := judge.Calibration{Sharpen: x[0], Shift: x[1]}, stiffness*(4*x[0]*x[0]+x[1]*x[1])
		for _, logOdds := range right {
			sum += math.Log1p(math.Exp(-c.Apply(logOdds)))
		}
		for _, logOdds := range wrong {
			sum += math.Log1p(math.Exp(c.Apply(logOdds)))
		}
		return sum
	}
	best, err := optimize.Minimize(optimize.Problem{Func: loss}, []float64{0, 0}, nil, &optimize.NelderMead{})
	if err != nil {
		return // The scores then stay as the model gives them.
	}
	for _, p := range f.profiles() {
		answerParams(p, depth).Calibration = judge.Calibration{Sharpen: learn.Round(max(best.X[0], -0.8)), Shift: learn.Round(best.X[1])}
	}
}

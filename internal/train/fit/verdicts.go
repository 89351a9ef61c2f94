package fit

import (
	"cmp"
	"slices"

	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/internal/ml/ensemble"
	"github.com/paraphrased/paraphrased/internal/profile"
	"github.com/paraphrased/paraphrased/internal/train/learn"
)

// priorWorth is how many of a course's own rows count as much as the profile that
// calibration starts from.
const priorWorth = 600

// settings grow the model with the data. With a prior and few rows, it is the
// prior with small corrections.
func settings(rows int, prior *ensemble.Model) learn.Settings {
	s := learn.Settings{
		Trees: min(400, rows/16), Depth: 4, Rate: 0.04, LeafPenalty: 10, MinGain: 0.5, MinLeaf: 4,
		LinearShare: 0.4, LinearPenalty: 60, WordPenalty: 6,
		IsWord: judge.IsLexical, Direction: judge.Direction,
	}
	if rows > 6000 {
		s.Depth, s.Rate, s.LinearShare = 6, 0.05, 0.15
	}
	if prior != nil {
		s.Prior, s.PriorShare = prior, 1-trust(rows, priorWorth)
	}
	return s
}

// Combined fits the top-level model for pairs, from the one that p has if any.
func Combined(p *profile.Profile, pairs []Pair) {
	var examples []learn.Example
	for _, pair := range pairs {
		if _, settled := pair.Settled(); !settled {
			features := pair.Features(p.PAS.Probability(&pair.PAS))
			examples = append(examples, learn.Example{Features: features, Positive: pair.Positive, Weight: pair.Weight, Group: pair.Group})
		}
	}
	p.Combined.Model = learn.Fit(examples, settings(len(examples), p.Combined.Model))
}

// bag is the references of which at least one is a positive example, or none is.
type bag struct {
	answer   *Answer
	readings []*judge.Reading
	positive bool
}

// Assess fits the three tests for answers, from those that p has if any. A test
// that the labels say nothing about is left as it is.
func Assess(p *judge.AssessParams, answers []Answer) {
	var stated, contradicted, partial []bag
	for i := range answers {
		a := &answers[i]
		label := a.Row.Verdict
		add := func(bags *[]bag, misconceptions, positive bool) {
			b := bag{answer: a, positive: positive}
			for j := range a.Readings {
				if a.Readings[j].Misconception == misconceptions {
					b.readings = append(b.readings, &a.Readings[j])
				}
			}
			if len(b.readings) > 0 && !a.NoAnswer {
				*bags = append(*bags, b)
			}
		}
		// An answer that is only known to be wrong may state a misconception, and one
		// that states a misconception may state an expectation as well.
		if label != "" {
			add(&stated, true, label == judge.Misconception)
		}
		if label == judge.Misconception {
			continue
		}
		if add(&stated, false, a.Row.Positive); label == "" || label == judge.Correct {
			continue
		}
		if add(&contradicted, false, label == judge.Contradictory); label != judge.Contradictory {
			add(&partial, false, label == judge.Partial)
		}
	}
	coverage := func(r *judge.Reading) float64 { return r.Alignment.A.Coverage(nil) }
	conflicts := func(r *judge.Reading) float64 { return float64(min(len(r.Alignment.Conflicts), 1)) }
	fitTest(&p.Stated, stated, judge.Direction, func(r *judge.Reading) float64 { return coverage(r) - conflicts(r) })
	free := func(string) int { return 0 }
	fitTest(&p.Contradicted, contradicted, free, func(r *judge.Reading) float64 { return coverage(r) + conflicts(r) })
	fitTest(&p.Partial, partial, free, coverage)
}

// fitTest learns from the likeliest reference of each bag, since a label does not
// say which reference it is for. The other references of a negative bag are
// negative too.
func fitTest(test *judge.Test, bags []bag, direction func(string) int, likelihood func(*judge.Reading) float64) {
	const otherWeight = 1.5
	if !slices.ContainsFunc(bags, func(b bag) bool { return b.positive }) || !slices.ContainsFunc(bags, func(b bag) bool { return !b.positive }) {
		return
	}
	var examples []learn.Example
	for _, b := range bags {
		best := slices.MaxFunc(b.readings, func(x, y *judge.Reading) int { return cmp.Compare(likelihood(x), likelihood(y)) })
		for _, r := range b.readings {
			e := learn.Example{Features: r.Features, Positive: b.positive, Weight: b.answer.Weight, Group: b.answer.Group}
			if r != best {
				e.Weight *= otherWeight / float64(len(b.readings)-1)
			}
			if r == best || !b.positive {
				examples = append(examples, e)
			}
		}
	}
	// Answers to one question are much alike, so a model that is to work on new
	// questions must be kept simpler than their number suggests.
	s := settings(len(bags), test.Model)
	s.Trees, s.Depth, s.MinLeaf, s.Direction = min(s.Trees, 250), 4, 10, direction
	if test.Model == nil {
		s.LinearShare, s.LinearPenalty, s.WordPenalty = 0.25, 300, 20
	}
	test.Model = learn.Fit(examples, s)
}

package fit

import (
	"cmp"
	"context"
	"slices"

	"github.com/paraphrased/paraphrased/internal/base/parallel"
	"github.com/paraphrased/paraphrased/internal/embedded"
	"github.com/paraphrased/paraphrased/internal/evidence"
	"github.com/paraphrased/paraphrased/internal/evidence/encoder"
	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/internal/ml/ensemble"
	"github.com/paraphrased/paraphrased/internal/profile"
	"github.com/paraphrased/paraphrased/internal/train/learn"
)

// UnfittedLarge returns judges that take about the mean of the two encoders' log-odds, to start from.
func UnfittedLarge() *profile.Encoder {
	mean := func(feature string) *ensemble.Model {
		return &ensemble.Model{Weights: map[string]float64{"small": 0.6, feature: 0.5}}
	}
	adapter, pairBand := profile.CurrentAdapter(embedded.LargeAdapter), judge.Band{From: 0.25, To: 0.75}
	return &profile.Encoder{
		Name: encoder.Large().Name, PairAdapter: adapter, AnswerAdapter: adapter,
		Combined: judge.PairParams{Uncertain: pairBand, UncertainReordered: pairBand, Model: mean("large_stated")},
		Assess: judge.AssessParams{
			Stated:       judge.Test{From: 0.5, Model: mean("large_stated")},
			Contradicted: judge.Test{From: 0.45, Model: mean("large_contradicted")},
			Partial:      judge.Test{From: 0.5, Model: mean("large_partial")},
		},
	}
}

// RereadPairs has the large encoder read what a profile's judges doubt, as it would in serving.
func (r Reader) RereadPairs(ctx context.Context, p *profile.Profile, pairs []*Pair) error {
	large, err := p.Cascade(r.Large)
	if err != nil || large.Reader == nil {
		return err
	}
	j, _ := p.Judges(judge.Large)
	_, err = parallel.Try(len(pairs), func(i int) (judge.Decision, error) {
		return large.Decide(ctx, j, pairs[i].Pair, p.PAS.Probability(&pairs[i].PAS))
	})
	return err
}

// RereadAnswers is RereadPairs for answers.
func (r Reader) RereadAnswers(ctx context.Context, p *profile.Profile, answers []*Answer) error {
	large, err := p.Cascade(r.Large)
	if err != nil || large.Reader == nil {
		return err
	}
	_, j := p.Judges(judge.Large)
	_, err = parallel.Try(len(answers),
		func(i int) (none struct{}, err error) { return none, large.Reread(ctx, j, answers[i].Answer) })
	return err
}

// largeSettings keep near the judge that is there, since the rows in doubt are few and alike in their scores.
func largeSettings(rows int, prior *ensemble.Model) learn.Settings {
	s := linearSettings(rows, prior, evidence.LargeRegister())
	s.LinearPenalty, s.PriorShare = 60, 1
	return s
}

// LargeCombined fits the judge of pairs that weighs the large encoder, on those that it has read.
func LargeCombined(p *profile.Profile, pairs []*Pair) {
	read := slices.DeleteFunc(slices.Clone(pairs), func(pair *Pair) bool { return pair.Large == nil })
	examples := pairExamples(read, func(pair *Pair) ensemble.Features {
		small := judge.Pairs{Rows: []*judge.PairParams{&pair.Unseen.Combined, &p.Encoder.Combined}}
		logOdds, _ := small.LogOdds(pair.Pair, pair.Unseen.PAS.Probability(&pair.PAS))
		return pair.LargeFeatures(logOdds)
	})
	if hasBothClasses(examples) {
		p.Large.Combined.Model = learn.Fit(examples, largeSettings(len(examples), p.Large.Combined.Model))
	}
}

// LargeAssess is LargeCombined for answers.
func LargeAssess(p *profile.Profile, answers []*Answer) {
	bags := bagsOf(answers)
	for _, status := range tests {
		small := func(a *Answer, r *evidence.Reading) float64 {
			logOdds, _ := judge.Answers{Rows: []*judge.AssessParams{&a.Unseen.Assess, &p.Encoder.Assess}}.LogOdds(status, r)
			return logOdds
		}
		var read []bag
		for _, b := range bags[status] {
			likeliest := slices.MaxFunc(b.readings,
				func(x, y *evidence.Reading) int { return cmp.Compare(small(b.answer, x), small(b.answer, y)) })
			if likeliest.Large != nil {
				b.readings = []*evidence.Reading{likeliest}
				read = append(read, b)
			}
		}
		examples := examplesOf(read, func(a *Answer, r *evidence.Reading) (ensemble.Features, float64) {
			return r.LargeFeatures(small(a, r)), 0
		})
		test := p.Large.Assess.Test(status)
		fitTest(test, status, examples, largeSettings(len(read), test.Model))
	}
}

package fit

import (
	"slices"

	"github.com/paraphrased/paraphrased/internal/evidence"
	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/internal/ml/ensemble"
	"github.com/paraphrased/paraphrased/internal/profile"
	"github.com/paraphrased/paraphrased/internal/train/learn"
	"github.com/paraphrased/paraphrased/pkg/exercise"
)

// priorWorth is how many of a course's own rows count as much as the profile that
// calibration starts from.
const priorWorth = 600

// settings grow the model with the data. With a prior and few rows, it is the
// prior with small corrections.
func settings(rows int, prior *ensemble.Model, features *evidence.Register) learn.Settings {
	s := learn.Settings{
		Trees: min(400, rows/16), Depth: 4, Rate: 0.04, LeafPenalty: 10, MinGain: 0.5, MinLeaf: 4,
		LinearShare: 0.4, LinearPenalty: 60, WordPenalty: 6,
		IsWord: features.IsWord, Direction: features.Direction,
	}
	if rows > 6000 {
		s.Depth, s.Rate, s.LinearShare = 6, 0.05, 0.15
	}
	if prior != nil {
		s.Prior, s.PriorShare = prior, 1-trust(rows, priorWorth)
	}
	return s
}

// linearSettings are for the judges that read an encoder. The few features are scores already, and the rows
// that the encoder has not seen are too few for trees.
func linearSettings(rows int, prior *ensemble.Model, features *evidence.Register) learn.Settings {
	s := settings(rows, prior, features)
	s.Trees, s.LinearShare, s.LinearPenalty = 0, 1, 10
	return s
}

func pairExamples(pairs []*Pair, features func(*Pair) ensemble.Features) (examples []learn.Example) {
	for _, pair := range pairs {
		if !judge.NeedsNoModel(pair.Pair) {
			examples = append(
				examples,
				learn.Example{
					Features: features(pair),
					Positive: pair.Positive,
					Weight:   pair.Weight,
					Group:    pair.Group,
				},
			)
		}
	}
	return examples
}

// Combined fits the judge of pairs by words, from the one that p has if any. OutOfFold
// has the PAS method's scores for the pairs that its SVMs were fitted on.
func Combined(p *profile.Profile, pairs []*Pair, outOfFold map[*Pair]float64) {
	examples := pairExamples(pairs, func(pair *Pair) ensemble.Features {
		score, seen := outOfFold[pair]
		if !seen {
			score = p.PAS.Probability(&pair.PAS)
		}
		return pair.Features(score)
	})
	p.Combined.Model = learn.Fit(examples, settings(len(examples), p.Combined.Model, evidence.PairRegister()))
}

// EncoderCombined fits the judge of pairs that reads the encoder.
func EncoderCombined(p *judge.PairParams, pairs []*Pair) {
	read := slices.DeleteFunc(slices.Clone(pairs), func(pair *Pair) bool { return pair.SuitsOnlyWords() })
	examples := pairExamples(read, func(pair *Pair) ensemble.Features {
		return pair.EncoderFeatures(pair.Unseen.Combined.Model.LogOdds(pair.Features(pair.Unseen.PAS.Probability(&pair.PAS))))
	})
	p.Model = learn.Fit(examples, linearSettings(len(examples), p.Model, evidence.EncoderRegister()))
}

// bag is the readings of which at least one is a positive example, or none is.
type bag struct {
	answer   *Answer
	readings []*evidence.Reading
	positive bool
	weight   float64
}

// bagsOf returns what answers' labels say about each test.
func bagsOf(answers []*Answer) map[judge.Status][]bag {
	bags := map[judge.Status][]bag{}
	for _, a := range answers {
		if a.Row.Stated != nil && !a.Foreign {
			addReferenceBags(bags, a)
			continue
		}
		add := func(test judge.Status, misconceptions, positive bool) {
			readings := slices.DeleteFunc(slices.Clone(a.Whole.Readings),
				func(r *evidence.Reading) bool { return r.Misconception != misconceptions })
			if len(readings) > 0 && a.Whole.Attempt == evidence.Attempted {
				bags[test] = append(bags[test], bag{a, readings, positive, a.Weight})
			}
		}
		// An answer that is only known to be wrong may state a misconception, and one
		// that states a misconception may state an expectation as well. So may one that
		// falls short of a rubric.
		label := a.Row.Verdict
		if label != "" {
			add(judge.Stated, true, label == exercise.Misconception)
		}
		if label == exercise.Misconception || a.Written.Require > 1 && !a.Row.Positive && label != exercise.Irrelevant {
			continue
		}
		add(judge.Stated, false, a.Row.Positive)
		if label == "" || label == exercise.Correct {
			continue
		}
		add(judge.Contradicted, false, label == exercise.Contradictory)
		if label != exercise.Contradictory {
			add(judge.PartlyStated, false, label == exercise.Partial)
		}
	}
	return bags
}

// addReferenceBags is for an answer whose references each have a label.
func addReferenceBags(bags map[judge.Status][]bag, a *Answer) {
	if a.Whole.Attempt != evidence.Attempted || len(a.Row.History) > 0 { // a label does not say which turn it is for
		return
	}
	for i, reference := range a.Written.References {
		readings := slices.DeleteFunc(slices.Clone(a.Whole.Readings),
			func(r *evidence.Reading) bool { return r.Reference != i })
		stated := slices.Contains(a.Row.Stated, reference.ID)
		bags[judge.Stated] = append(bags[judge.Stated], bag{a, readings, stated, a.Weight})
		if !stated && !reference.Misconception && a.Row.Contradicted != nil {
			bags[judge.Contradicted] = append(bags[judge.Contradicted],
				bag{a, readings, slices.Contains(a.Row.Contradicted, reference.ID), a.Weight})
		}
	}
}

var tests = [...]judge.Status{judge.Stated, judge.Contradicted, judge.PartlyStated}

// undirected is for the tests of a contradiction and of a part, which directions say nothing about.
func undirected(string) int { return 0 }

// Assess fits the three tests for answers by words, from those that p has if any.
// A test that the labels say nothing about is left as it is.
func Assess(p *judge.AssessParams, answers []*Answer) {
	bags := bagsOf(answers)
	for _, status := range tests {
		test := p.Test(status)
		conflictCounts := map[judge.Status]float64{judge.Stated: -1, judge.Contradicted: 1}[status]
		examples := examplesOf(bags[status], func(_ *Answer, r *evidence.Reading) (ensemble.Features, float64) {
			return r.Features, r.Alignment.A.Coverage(nil) + conflictCounts*float64(min(len(r.Alignment.Conflicts), 1))
		})
		// Answers to one question are much alike, so a model that is to work on new
		// questions must be kept simpler than their number suggests.
		s := settings(len(bags[status]), test.Model, evidence.AnswerRegister())
		s.Trees, s.Depth, s.MinLeaf = min(s.Trees, 250), 4, 10
		if test.Model == nil {
			s.LinearShare, s.LinearPenalty, s.WordPenalty = 0.25, 300, 20
		}
		fitTest(test, status, examples, s)
	}
}

// misconceptionWeight makes up for how few answers hold one: a teacher who lists it wants it found.
const misconceptionWeight = 1.5

// ofTheCorpus are features by which the test for a stated reference would learn which training set an answer is from,
// and so how strictly that set was marked. On new classrooms it ranks answers better without them.
var ofTheCorpus = []string{"reference_length", "answer_length", "in_rubric", "encoder_contradicted", "encoder_partial"}

// EncoderAssess is Assess for the judge that reads the encoder.
func EncoderAssess(p *judge.AssessParams, answers []*Answer) {
	bags := bagsOf(answers)
	for _, status := range tests {
		read := slices.DeleteFunc(bags[status], func(b bag) bool {
			return slices.ContainsFunc(b.readings, func(r *evidence.Reading) bool { return r.Encoder == nil })
		})
		for i, b := range read {
			if b.positive && b.readings[0].Misconception {
				read[i].weight *= misconceptionWeight
			}
		}
		examples := examplesOf(read, func(a *Answer, r *evidence.Reading) (ensemble.Features, float64) {
			likelihood := map[judge.Status]float64{
				judge.Stated:       r.Encoder.Stated,
				judge.Contradicted: r.Encoder.Contradicted,
				judge.PartlyStated: r.Encoder.Partial,
			}
			features := r.EncoderFeatures(a.Unseen.Assess.Test(status).Model.LogOdds(r.Features))
			if status == judge.Stated {
				features = slices.DeleteFunc(features, func(f ensemble.Feature) bool { return slices.Contains(ofTheCorpus, f.Name) })
			}
			return evidence.EncoderRegister().Current(features), likelihood[status]
		})
		fitTest(p.Test(status), status, examples, linearSettings(len(read), p.Test(status).Model, evidence.EncoderRegister()))
	}
}

func hasBothClasses(examples []learn.Example) bool {
	return slices.ContainsFunc(examples, func(e learn.Example) bool { return e.Positive != examples[0].Positive })
}

func fitTest(test *judge.Test, status judge.Status, examples []learn.Example, s learn.Settings) {
	if status != judge.Stated {
		s.Direction = undirected
	}
	if hasBothClasses(examples) {
		test.Model = learn.Fit(examples, s)
	}
}

// examplesOf takes the likeliest reading of each bag, since a label does not say which
// reference it is for. The other readings of a negative bag are negative too.
func examplesOf(
	bags []bag,
	describe func(*Answer, *evidence.Reading) (features ensemble.Features, likelihood float64),
) (examples []learn.Example) {
	const otherWeight = 1.5
	for _, b := range bags {
		features, likelihoods := make([]ensemble.Features, len(b.readings)), make([]float64, len(b.readings))
		for i, r := range b.readings {
			features[i], likelihoods[i] = describe(b.answer, r)
		}
		best := slices.Index(likelihoods, slices.Max(likelihoods))
		for i := range b.readings {
			e := learn.Example{Features: features[i], Positive: b.positive, Weight: b.weight, Group: b.answer.Group}
			if i != best {
				e.Weight *= otherWeight / float64(len(b.readings)-1)
			}
			if i == best || !b.positive {
				examples = append(examples, e)
			}
		}
	}
	return examples
}

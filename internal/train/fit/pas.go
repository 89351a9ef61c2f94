package fit

import (
	"math"
	"slices"

	"github.com/paraphrased/paraphrased/internal/base/parallel"
	"github.com/paraphrased/paraphrased/internal/evidence/pas"
	"github.com/paraphrased/paraphrased/internal/ml/ensemble"
	"github.com/paraphrased/paraphrased/internal/ml/svm"
	"github.com/paraphrased/paraphrased/internal/train/eval"
	"github.com/paraphrased/paraphrased/internal/train/learn"
	"github.com/paraphrased/paraphrased/internal/train/smo"
)

// The feature subsets of the paper's Table III.
var (
	allFeatures   = pas.FeatureNames[:]
	overlapsOnly  = allFeatures[:3]
	withLengths   = allFeatures[:5]
	withSpeech    = slices.Concat(withLengths, allFeatures[11:])
	overlapLength = slices.Concat(allFeatures[:1], allFeatures[3:5])

	paperSubsets = map[pas.Category][]string{
		"I": withLengths, "II": overlapsOnly, "III": withSpeech, "IV": allFeatures,
		"V": overlapLength, "VI": withSpeech, "VII": overlapLength, "VIII": allFeatures, pas.Pooled: allFeatures,
	}
)

// A category needs this many pairs, and of each class, for an SVM of its own.
const fewestInCategory, fewestInClass = 50, 10

// Classifiers fits an SVM for each category that has enough pairs, and a pooled
// one if any has not. The function that it returns fits them again without each
// fold, and gives each pair the probability from SVMs that never saw its group.
func Classifiers(p *pas.Params, pairs []*Pair) (outOfFold func() map[*Pair]float64) {
	members := map[pas.Category][]*Pair{pas.Pooled: pairs}
	for _, pair := range pairs {
		members[pair.PAS.Category] = append(members[pair.PAS.Category], pair)
	}
	categories := slices.DeleteFunc(slices.Clone(pas.Categories), func(c pas.Category) bool {
		return len(members[c]) < fewestInCategory || minority(members[c]) < fewestInClass
	})
	if len(categories) < len(pas.Categories) {
		categories = append([]pas.Category{pas.Pooled}, categories...)
	}
	trials, training := make([]trial, len(categories)), make([][]*Pair, len(categories))
	fitted := parallel.Map(len(categories), func(i int) *pas.Classifier {
		subsets := [][]string{paperSubsets[categories[i]]}
		if p.Subsets == pas.CrossValidatedSubsets {
			subsets = [][]string{withLengths, withSpeech, allFeatures}
		}
		training[i] = topUp(members[categories[i]], pairs, categories[i], p.TopUpTo)
		trials[i] = bestTrial(training[i], subsets)
		return trials[i].classifier(training[i])
	})
	with := func(classifiers []*pas.Classifier) pas.Params {
		params := *p
		params.Classifiers = map[pas.Category]*pas.Classifier{}
		for i, category := range categories {
			params.Classifiers[category] = classifiers[i]
		}
		return params
	}
	*p = with(fitted)
	return func() map[*Pair]float64 {
		scores := map[*Pair]float64{}
		for fold := range svmFolds {
			inFold := func(pair *Pair) bool { return pair.Group%svmFolds == fold }
			params := with(parallel.Map(len(categories), func(i int) *pas.Classifier {
				if rest := slices.DeleteFunc(slices.Clone(training[i]), inFold); minority(rest) > 0 {
					return trials[i].classifier(rest)
				}
				return fitted[i]
			}))
			for _, pair := range pairs {
				if inFold(pair) {
					scores[pair] = params.Probability(&pair.PAS)
				}
			}
		}
		return scores
	}
}

const svmFolds = 3

// topUp adds pairs of other categories to a category's own, up to a size. An SVM
// that has seen only a few hundred pairs is mostly noise. Its own pairs count twice.
func topUp(own, all []*Pair, category pas.Category, size int) []*Pair {
	if category == pas.Pooled || len(own) >= size {
		return own
	}
	others := slices.DeleteFunc(slices.Clone(all), func(pair *Pair) bool { return pair.PAS.Category == category })
	slices.SortStableFunc(others, byGroup)
	return slices.Concat(own, own, others[:min(len(others), size-len(own))])
}

// byGroup is a random order, and always the same one.
func byGroup(a, b *Pair) int { return a.Group - b.Group }

func minority(pairs []*Pair) int {
	positives := 0
	for _, pair := range pairs {
		if pair.Positive {
			positives++
		}
	}
	return min(positives, len(pairs)-positives)
}

// trial is a choice of features, C and γ, with its cross-validated result.
type trial struct {
	features               []string
	cost, gamma            float64
	slope, intercept, loss float64
}

// bestTrial picks the features, and then C and γ, by held-out log loss, which
// is steadier than accuracy on a few hundred pairs.
func bestTrial(pairs []*Pair, subsets [][]string) trial {
	best := trial{loss: math.Inf(1)}
	try := func(t trial) {
		if t.crossValidate(pairs); t.loss < best.loss {
			best = t
		}
	}
	for _, features := range subsets {
		try(trial{features: features, cost: 3, gamma: 2})
	}
	for _, setting := range [][2]float64{{30, 0.5}, {3, 0.5}} {
		try(trial{features: best.features, cost: setting[0], gamma: setting[1]})
	}
	return best
}

func (t *trial) classifier(pairs []*Pair) *pas.Classifier {
	m := t.train(pairs)
	m.Bias, m.Slope, m.Intercept = roundFine(m.Bias), learn.Round(t.slope), learn.Round(t.intercept)
	for _, vector := range m.Vectors {
		vector[0] = roundFine(vector[0])
	}
	return &pas.Classifier{Features: t.features, Model: m}
}

// roundFine suits the coefficients, which are large and nearly cancel.
func roundFine(x float64) float64 { return math.Round(x*1e5) / 1e5 }

func (t *trial) train(pairs []*Pair) svm.Model {
	x, labels := make([][]float64, len(pairs)), make([]bool, len(pairs))
	for i, pair := range pairs {
		x[i], labels[i] = pair.PAS.Features.Select(t.features), pair.Positive
		for j, value := range x[i] {
			x[i][j] = math.Round(value*1e3) / 1e3 // as they will be saved
		}
	}
	return smo.Train(x, labels, t.cost, t.gamma)
}

func (t *trial) crossValidate(pairs []*Pair) {
	// Choosing needs no more than this, and the time grows with the square.
	const enough = 2000
	if len(pairs) > enough {
		pairs = slices.SortedStableFunc(slices.Values(pairs), byGroup)[:enough]
	}
	var decisions []float64
	var labels []bool
	for fold := range svmFolds {
		var rest, heldOut []*Pair
		for _, pair := range pairs {
			if pair.Group%svmFolds == fold {
				heldOut = append(heldOut, pair)
			} else {
				rest = append(rest, pair)
			}
		}
		if minority(rest) == 0 {
			continue
		}
		m := t.train(rest)
		for _, pair := range heldOut {
			decisions = append(decisions, m.Decision(pair.PAS.Features.Select(t.features)))
			labels = append(labels, pair.Positive)
		}
	}
	t.slope, t.intercept = smo.Platt(decisions, labels)
	var result eval.Scored
	for i, decision := range decisions {
		result.Add(ensemble.Sigmoid(t.slope*decision+t.intercept), false, false, labels[i])
	}
	t.loss = result.LogLoss()
}

// shiftClassifiers keeps the SVMs, and moves all their sigmoids by one amount
// toward the pairs' share of paraphrases.
func shiftClassifiers(p *pas.Params, pairs []*Pair) {
	const penalty = 5
	shift := 0.0
	logOdds := make([]float64, len(pairs))
	for i, pair := range pairs {
		logOdds[i] = ensemble.Logit(p.Probability(&pair.PAS))
	}
	// A quarter bounds the curvature, so these steps cannot overshoot.
	for range 50 {
		gradient := penalty * shift
		for i, pair := range pairs {
			if gradient += ensemble.Sigmoid(logOdds[i] + shift); pair.Positive {
				gradient--
			}
		}
		shift -= gradient / (penalty + float64(len(pairs))/4)
	}
	shifted := map[pas.Category]*pas.Classifier{}
	for category, c := range p.Classifiers {
		if c != nil {
			moved := *c
			moved.Intercept, shifted[category] = learn.Round(c.Intercept+shift), &moved
		}
	}
	p.Classifiers = shifted
}

package papers

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/paraphrased/paraphrased/internal/base/parallel"
	"github.com/paraphrased/paraphrased/internal/evidence/pas"
	"github.com/paraphrased/paraphrased/internal/train/eval"
	"github.com/paraphrased/paraphrased/internal/train/fit"
	"github.com/paraphrased/paraphrased/internal/train/smo"
)

const allCategories pas.Category = "all"

// tableIII is the paper's count, and its accuracy and F, for each category.
var tableIII = map[pas.Category][2]string{
	"I": {
		"74",
		"81.1 / 63.2",
	}, "II": {"515", "83.5 / 90.6"}, "III": {"452", "76.8 / 83.9"}, "IV": {"188", "76.6 / 84.3"},
	"V": {
		"105",
		"74.3 / 63.0",
	}, "VI": {"53", "75.5 / 75.5"}, "VII": {"242", "72.3 / 81.2"}, "VIII": {"96", "75.0 / 81.3"},
	allCategories: {"1725", "78.0 / 84.7"},
}

// byCategory fits the SVMs on the training split and counts their test results.
func (r *report) byCategory(p *pas.Params) map[pas.Category]*eval.Binary {
	r.progress(fmt.Sprintf("PAS with %s subsets, phrase table %t", p.Subsets, p.PhraseTable))
	for _, pair := range slices.Concat(r.train, r.test) {
		pair.MatchTuples(p)
	}
	fit.Classifiers(p, r.train)
	results := map[pas.Category]*eval.Binary{}
	for category := range tableIII {
		results[category] = &eval.Binary{}
	}
	for _, pair := range r.test {
		predicted := p.Probability(&pair.PAS) >= 0.5
		results[pair.PAS.Category].Add(predicted, pair.Positive)
		results[allCategories].Add(predicted, pair.Positive)
	}
	return results
}

// tunedOnTest follows what the paper seems to have done: each category gets the features that do best on its
// test pairs, added one at a time. That flatters the result, so nothing that it chooses is kept.
func (r *report) tunedOnTest() (all eval.Binary) {
	const cost, gamma = 3, 2
	predictions := parallel.Map(len(pas.Categories), func(c int) (best [][2]bool) {
		other := func(pair *fit.Pair) bool { return pair.PAS.Category != pas.Categories[c] }
		train, test := slices.DeleteFunc(slices.Clone(r.train), other), slices.DeleteFunc(slices.Clone(r.test), other)
		predict := func(features []string) (outcomes [][2]bool, right int) {
			x, labels := make([][]float64, len(train)), make([]bool, len(train))
			for i, pair := range train {
				x[i], labels[i] = pair.PAS.Features.Select(features), pair.Positive
			}
			model := smo.Train(x, labels, cost, gamma)
			for _, pair := range test {
				predicted := model.Decision(pair.PAS.Features.Select(features)) > 0
				if outcomes = append(outcomes, [2]bool{predicted, pair.Positive}); predicted == pair.Positive {
					right++
				}
			}
			return outcomes, right
		}
		var chosen []string
		for mostRight := -1; len(chosen) < len(pas.FeatureNames); {
			next, nextRight := "", -1
			for _, feature := range pas.FeatureNames {
				if slices.Contains(chosen, feature) {
					continue
				}
				outcomes, right := predict(append(slices.Clip(chosen), feature))
				if right > nextRight {
					next, nextRight = feature, right
				}
				if right > mostRight {
					best, mostRight = outcomes, right
				}
			}
			chosen = append(chosen, next)
		}
		return best
	})
	for _, outcome := range slices.Concat(predictions...) {
		all.Add(outcome[0], outcome[1])
	}
	return all
}

func (r *report) chitraRajkumar() {
	r.WriteString("\n## Chitra and Rajkumar\n")
	var totals [][]string
	for _, phrases := range []bool{false, true} {
		fixed, chosen := r.base.PAS, r.base.PAS
		fixed.PhraseTable, fixed.Subsets, fixed.TopUpTo = phrases, pas.PaperSubsets, 0
		chosen.PhraseTable, chosen.Subsets = phrases, pas.CrossValidatedSubsets
		withFixed, withChosen := r.byCategory(&fixed), r.byCategory(&chosen)
		onTest := r.tunedOnTest()
		name, published := "without the phrase table", "78.0"
		if phrases {
			name, published = "with the phrase table", "81.2"
		}
		r.table("Table III: by category, "+name, "", "pairs", "the paper's subsets: accuracy / F",
			"cross-validated subsets, topped up: accuracy / F", "features chosen", "paper, no phrases: pairs", "accuracy / F")
		for _, category := range append(slices.Clone(pas.Categories), allCategories) {
			a, b, features := withFixed[category], withChosen[category], ""
			if c := chosen.Classifiers[category]; c != nil {
				features = strconv.Itoa(len(c.Features))
			}
			r.row(string(category), strconv.Itoa(a.Count()), a.String()+" / "+percent(a.F1()),
				b.String()+" / "+percent(b.F1()), features, tableIII[category][0], tableIII[category][1])
		}
		totals = append(totals,
			[]string{name, withFixed[allCategories].String(), withChosen[allCategories].String(), published},
			[]string{name + ", with each category's features tuned on test", onTest.String(), "", published})
	}
	r.table("Table V: accuracy with and without phrases", "", "the paper's protocol", "cross-validated subsets, topped up",
		"paper")
	for _, total := range totals {
		r.row(total...)
	}
	r.WriteString("\nThe paper also quotes other systems: 78.7 (Yin and Schütze) and 80.4 (Ji and Eisenstein).\n")
}

package pas

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/paraphrased/paraphrased/internal/ml/svm"
)

// Category is a row of the paper's Table I.
type Category string

// Categories lists the eight, in order.
var Categories = []Category{"I", "II", "III", "IV", "V", "VI", "VII", "VIII"}

// Pooled is the key of the classifier for categories that have none of their own.
const Pooled Category = "pooled"

// The ways to pick each category's features.
const (
	PaperSubsets          = "paper"
	CrossValidatedSubsets = "cross_validated"
)

// Params are the method's settings and its classifiers.
type Params struct {
	// PhraseTable turns on the table of equivalent phrases.
	PhraseTable bool `json:"phrase_table"`

	// Two tuples are compared if their verbs are at least MinVerbSimilarity alike.
	// Their score is the weighted mean over the verb and the roles that either has.
	MinVerbSimilarity float64 `json:"min_verb_similarity"`
	VerbWeight        float64 `json:"verb_weight"`
	CoreWeight        float64 `json:"core_weight"` // of each of ARG0, ARG1 and ARG2
	OtherWeight       float64 `json:"other_weight"`
	// MinWordSimilarity is the least that counts toward the overlap of two phrases.
	MinWordSimilarity float64 `json:"min_word_similarity"`

	// Subsets says how the classifiers' features are picked when they are fitted.
	Subsets string `json:"subsets"`
	// TopUpTo is the size to which a small category's training pairs are made up
	// with pairs from the others. The paper's way is 0.
	TopUpTo     int                      `json:"top_up_to"`
	Classifiers map[Category]*Classifier `json:"classifiers"`
}

// Classifier is an SVM over some of the features.
type Classifier struct {
	Features []string `json:"features"`
	svm.Model
}

// Unfitted returns the settings that the shipped profiles use, with no classifiers.
func Unfitted() Params {
	return Params{
		PhraseTable: true, MinVerbSimilarity: 0.7, VerbWeight: 1, CoreWeight: 0.8, OtherWeight: 0.4,
		MinWordSimilarity: 0.85, Subsets: CrossValidatedSubsets, TopUpTo: 3000,
	}
}

// cueScale brings the yes-or-no features to about the spread of the others, so
// that they do not rule the kernel's distances.
const cueScale = 0.15

// Select returns the named features' values, as an SVM sees them.
func (f *Features) Select(names []string) []float64 {
	values := make([]float64, len(names))
	for i, name := range names {
		feature := slices.Index(FeatureNames[:], name)
		if values[i] = f[feature]; feature >= firstCue {
			values[i] *= cueScale
		}
	}
	return values
}

// ClassifierFor returns the classifier that decides a category, or nil.
func (p *Params) ClassifierFor(category Category) *Classifier {
	return cmp.Or(p.Classifiers[category], p.Classifiers[Pooled])
}

// Probability returns the probability that the pair behind r is a paraphrase.
func (p *Params) Probability(r *Result) float64 {
	if r.Empty {
		return 0
	}
	c := p.ClassifierFor(r.Category)
	return c.Probability(r.Features.Select(c.Features))
}

// Validate returns an error that names what is out of range or missing.
func (p *Params) Validate() error {
	if min(p.MinVerbSimilarity, p.CoreWeight, p.OtherWeight, p.MinWordSimilarity) < 0 || p.VerbWeight <= 0 ||
		max(p.MinVerbSimilarity, p.VerbWeight, p.CoreWeight, p.OtherWeight, p.MinWordSimilarity) > 1 {
		return errors.New("weights and similarities must be from 0 to 1, and verb_weight above 0")
	}
	if p.Subsets != PaperSubsets && p.Subsets != CrossValidatedSubsets {
		return fmt.Errorf("subsets is %q, not %q or %q", p.Subsets, PaperSubsets, CrossValidatedSubsets)
	}
	for _, category := range Categories {
		c := p.ClassifierFor(category)
		if c == nil {
			return fmt.Errorf("category %s has no classifier", category)
		}
		for _, name := range c.Features {
			if !slices.Contains(FeatureNames[:], name) {
				return fmt.Errorf("category %s: there is no feature %q", category, name)
			}
		}
		if err := c.Validate(len(c.Features)); err != nil {
			return fmt.Errorf("category %s: %w", category, err)
		}
	}
	return nil
}

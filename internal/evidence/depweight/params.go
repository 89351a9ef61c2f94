package depweight

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/paraphrased/paraphrased/internal/lexical/wordlist"
	"github.com/paraphrased/paraphrased/internal/lexical/wordsim"
)

// The values of Params' settings.
const (
	WeightedMean = "weighted_mean"
	Minimum      = "minimum"

	BestAccuracy = "best_accuracy"
	ClassPrior   = "class_prior"

	IDFOff      = "off"
	IDFBoth     = "sim_and_diss"
	IDFUnpaired = "diss_only"
)

// Params are the method's settings and its one learned value, the threshold.
type Params struct {
	Measure wordsim.Measure `json:"measure"`
	// Combine says how the similarities of heads and of modifiers make one.
	Combine    string  `json:"combine"`
	HeadWeight float64 `json:"head_weight"`
	// PairAbove is the similarity that two dependencies must pass to be paired.
	PairAbove float64 `json:"pair_above"`

	// PairAs lets dependencies of different relations be paired: two can be if it
	// maps them to one name. It is keyed as Importance is. The paper has no entries.
	PairAs map[string]string `json:"pair_as"`

	// With Weighting off, every unpaired dependency weighs 1.
	Weighting    bool    `json:"weighting"`
	DepthPenalty float64 `json:"depth_penalty"`
	// Importance is by relation. All of prep_* and conj_* are under prep and
	// conj, and a relation that is not listed is under dep.
	Importance map[string]float64 `json:"importance"`

	// ExtraPenalty is added when the longer text has more than ExtraAllowed
	// unpaired dependencies beyond the shorter one's. 0 turns it off.
	ExtraAllowed int     `json:"extra_allowed"`
	ExtraPenalty float64 `json:"extra_penalty"`

	// ThresholdRule says how Threshold, the paper's T, is fitted.
	ThresholdRule string  `json:"threshold_rule"`
	Threshold     float64 `json:"threshold"`

	IDF                 string         `json:"idf"`
	DocumentFrequencies map[string]int `json:"document_frequencies,omitempty"`
}

// Published returns the paper's settings for the Stanford parser. The paper does
// not give its importance table, so this one is from linguistic sense alone.
func Published() Params {
	return Params{
		Measure: wordsim.Lin, Combine: WeightedMean, HeadWeight: 0.45, PairAbove: 0.5, PairAs: map[string]string{},
		Weighting: true, DepthPenalty: 0.18, ExtraAllowed: 6, ExtraPenalty: 14,
		ThresholdRule: BestAccuracy, Threshold: 1, IDF: IDFOff,
		Importance: map[string]float64{
			"root": 0.5, "nsubj": 1, "nsubjpass": 1, "csubj": 1, "agent": 1, "dobj": 1, "iobj": 1, "neg": 1,
			"attr": 1, "num": 1, "ccomp": 0.8, "xcomp": 0.8, "prep": 0.8, "conj": 0.8, "advcl": 0.8,
			"rcmod": 0.8, "acl": 0.8, "nn": 0.6, "amod": 0.6, "appos": 0.6, "tmod": 0.6, "advmod": 0.5,
			"poss": 0.5, "parataxis": 0.5, "dep": 0.5, "prt": 0.3, "aux": 0.2, "auxpass": 0.2, "mark": 0.2,
			"det": 0.1, "expl": 0.1,
		},
	}
}

// Families is a PairAs for relations that a paraphrase, or a parser's slip, often
// turns into one another.
func Families() map[string]string {
	return wordlist.Groups(
		"prep, conj, nn amod poss appos, dobj nsubjpass, nsubj agent, root ccomp xcomp advcl rcmod acl parataxis",
	)
}

// Validate returns an error that names a setting that is out of range.
func (p *Params) Validate() error {
	failures := []error{p.Measure.Validate()}
	oneOf := func(name, value string, allowed ...string) {
		if !slices.Contains(allowed, value) {
			failures = append(failures, fmt.Errorf("%s is %q, not one of %q", name, value, allowed))
		}
	}
	upTo := func(name string, value, limit float64) {
		if value < 0 || value > limit {
			failures = append(failures, fmt.Errorf("%s is %v, not from 0 to %v", name, value, limit))
		}
	}
	oneOf("combine", p.Combine, WeightedMean, Minimum)
	oneOf("threshold_rule", p.ThresholdRule, BestAccuracy, ClassPrior)
	oneOf("idf", p.IDF, IDFOff, IDFBoth, IDFUnpaired)
	upTo("head_weight", p.HeadWeight, 1)
	upTo("pair_above", p.PairAbove, 1)
	upTo("depth_penalty", p.DepthPenalty, 1)
	upTo("extra_allowed", float64(p.ExtraAllowed), MaxThreshold)
	upTo("extra_penalty", p.ExtraPenalty, MaxThreshold)
	upTo("threshold", p.Threshold, MaxThreshold)
	for relation, importance := range p.Importance {
		upTo("importance of "+relation, importance, 1)
	}
	if _, ok := p.Importance["dep"]; !ok {
		failures = append(failures, errors.New("importance has no entry for dep"))
	}
	if p.IDF != IDFOff && len(p.DocumentFrequencies) == 0 {
		failures = append(failures, errors.New("idf is on, but there are no document_frequencies"))
	}
	return cmp.Or(failures...)
}

// MaxThreshold keeps T finite where nearly no pair is a paraphrase.
const MaxThreshold = 10000

// idf is the paper's, scaled to [0, 1]: counts are capped at a million documents.
// Tables often leave out the commonest words, so a missing word is taken to be
// in every document if it is otherwise known to be common, or else in one.
func (p *Params) idf(word, lemma string, common bool) float64 {
	const maxDigits = 6
	count := cmp.Or(p.DocumentFrequencies[word], p.DocumentFrequencies[lemma])
	if count == 0 && common {
		return 0
	}
	return max(0, 1-math.Log10(float64(max(count, 1)))/maxDigits)
}

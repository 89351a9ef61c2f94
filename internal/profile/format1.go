package profile

import (
	"github.com/paraphrased/paraphrased/internal/evidence/pas"
	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/internal/lexical/wordsim"
	"github.com/paraphrased/paraphrased/internal/ml/ensemble"
)

// format1 is the first release's file. Never change its fields, or those of its sections. If a section
// of Profile gains one, an upgrade stops compiling until it is given a value there.
type format1 struct {
	Format      int        `json:"format"`
	Models      string     `json:"models"`
	FittedOn    []Source   `json:"fitted_on"`
	Equivalents [][]string `json:"equivalents"`

	Dependency dependency1 `json:"dependency"`
	PAS        pas1        `json:"pas"`
	Combined   combined1   `json:"combined"`
	Assess     assess1     `json:"assess"`
}

type dependency1 struct {
	Measure             wordsim.Measure    `json:"measure"`
	Combine             string             `json:"combine"`
	HeadWeight          float64            `json:"head_weight"`
	PairAbove           float64            `json:"pair_above"`
	PairAs              map[string]string  `json:"pair_as"`
	Weighting           bool               `json:"weighting"`
	DepthPenalty        float64            `json:"depth_penalty"`
	Importance          map[string]float64 `json:"importance"`
	ExtraAllowed        int                `json:"extra_allowed"`
	ExtraPenalty        float64            `json:"extra_penalty"`
	ThresholdRule       string             `json:"threshold_rule"`
	Threshold           float64            `json:"threshold"`
	IDF                 string             `json:"idf"`
	DocumentFrequencies map[string]int     `json:"document_frequencies,omitempty"`
}

type pas1 struct {
	PhraseTable       bool                             `json:"phrase_table"`
	MinVerbSimilarity float64                          `json:"min_verb_similarity"`
	VerbWeight        float64                          `json:"verb_weight"`
	CoreWeight        float64                          `json:"core_weight"`
	OtherWeight       float64                          `json:"other_weight"`
	MinWordSimilarity float64                          `json:"min_word_similarity"`
	Subsets           string                           `json:"subsets"`
	TopUpTo           int                              `json:"top_up_to"`
	Classifiers       map[pas.Category]*pas.Classifier `json:"classifiers"`
}

type combined1 struct {
	Uncertain          judge.Band      `json:"uncertain"`
	UncertainReordered judge.Band      `json:"uncertain_reordered"`
	Model              *ensemble.Model `json:"model"`
}

type assess1 struct {
	Uncertain    judge.Band `json:"uncertain"`
	Stated       judge.Test `json:"stated"`
	Contradicted judge.Test `json:"contradicted"`
	Partial      judge.Test `json:"partial"`
}

// upgrade drops the band of doubt, for which a request's min_confidence now stands.
func (a assess1) upgrade() judge.AssessParams {
	return judge.AssessParams{Stated: a.Stated, Contradicted: a.Contradicted, Partial: a.Partial}
}

func (f *format1) upgrade() *Profile {
	next := format2{
		Models: Models{f.Models, f.Models}, FittedOn: f.FittedOn, Equivalents: f.Equivalents,
		Dependency: f.Dependency, PAS: f.PAS, Combined: f.Combined, Assess: f.Assess,
	}
	return next.upgrade()
}

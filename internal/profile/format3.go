package profile

import (
	"github.com/paraphrased/paraphrased/internal/evidence/depweight"
	"github.com/paraphrased/paraphrased/internal/evidence/pas"
	"github.com/paraphrased/paraphrased/internal/judge"
)

// format3 added the judges' settings and the large encoder. Never change its fields.
type format3 struct {
	format2
	Judge struct {
		Discount              float64    `json:"discount"`
		ChanceCoverage        float64    `json:"chance_coverage"`
		MostWords             float64    `json:"most_words"`
		Sure                  float64    `json:"sure"`
		Alike                 float64    `json:"alike"`
		UncertainWithExamples judge.Band `json:"uncertain_with_examples"`
	} `json:"judge"`
	Large *encoder2 `json:"large_encoder,omitempty"`
}

func (f *format3) upgrade() *Profile {
	j := f.Judge
	return &Profile{
		Format: Format, Models: f.Models, FittedOn: f.FittedOn, Equivalents: f.Equivalents,
		Dependency: depweight.Params(f.Dependency), PAS: pas.Params(f.PAS),
		Combined: judge.PairParams(f.Combined), Assess: f.Assess.upgrade(),
		Judge: judge.Settings{
			Discount: j.Discount, ChanceCoverage: j.ChanceCoverage, MostWords: j.MostWords, Sure: j.Sure, Alike: j.Alike,
		},
		Encoder: f.Encoder.upgrade(), Large: f.Large.upgrade(),
	}
}

package profile

import (
	"github.com/paraphrased/paraphrased/internal/evidence/depweight"
	"github.com/paraphrased/paraphrased/internal/evidence/pas"
	"github.com/paraphrased/paraphrased/internal/judge"
)

// format2 added the judges that read the encoder. Never change its fields.
type format2 struct {
	Format      int        `json:"format"`
	Models      Models     `json:"models"`
	FittedOn    []Source   `json:"fitted_on"`
	Equivalents [][]string `json:"equivalents"`

	Dependency dependency1 `json:"dependency"`
	PAS        pas1        `json:"pas"`
	Combined   combined1   `json:"combined"`
	Assess     assess1     `json:"assess"`
	Encoder    *encoder2   `json:"encoder,omitempty"`
}

type encoder2 struct {
	Name          string    `json:"name"`
	PairAdapter   Adapter   `json:"pair_adapter"`
	AnswerAdapter Adapter   `json:"answer_adapter"`
	Combined      combined1 `json:"combined"`
	Assess        assess1   `json:"assess"`
}

func (e *encoder2) upgrade() *Encoder {
	if e == nil {
		return nil
	}
	return &Encoder{e.Name, e.PairAdapter, e.AnswerAdapter, judge.PairParams(e.Combined), e.Assess.upgrade()}
}

// upgrade gives a profile, as settings and as a weight, the numbers that its release had in code.
func (f *format2) upgrade() *Profile {
	p := &Profile{
		Format: Format, Models: f.Models, FittedOn: f.FittedOn, Equivalents: f.Equivalents,
		Dependency: depweight.Params(f.Dependency), PAS: pas.Params(f.PAS),
		Combined: judge.PairParams(f.Combined), Assess: f.Assess.upgrade(), Encoder: f.Encoder.upgrade(),
		Judge: judge.Settings{Discount: 0.3, ChanceCoverage: 0.25, MostWords: 0.8, Sure: 0.9, Alike: 0.5},
	}
	if e := f.Encoder; e != nil {
		if model := e.Assess.Stated.Model; model != nil && model.Weights != nil {
			model.Weights["in_rubric"] = -0.8
		}
	}
	return p
}

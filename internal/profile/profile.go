// Package profile reads and writes profiles: one JSON file with every setting and
// learned parameter of the decision.
package profile

import (
	"fmt"

	"github.com/paraphrased/paraphrased/internal/embedded"
	"github.com/paraphrased/paraphrased/internal/evidence"
	"github.com/paraphrased/paraphrased/internal/evidence/depweight"
	"github.com/paraphrased/paraphrased/internal/evidence/encoder"
	"github.com/paraphrased/paraphrased/internal/evidence/pas"
	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/internal/lexical/equivalents"
)

// Format is the version of the file that this program writes. Before a field is
// added or changed, freeze this one as format1.go does for the one before.
const Format = 2

// Profile is the content of the file.
type Profile struct {
	Format      int        `json:"format"`
	Models      Models     `json:"models"`
	FittedOn    []Source   `json:"fitted_on"`
	Equivalents [][]string `json:"equivalents"`

	Dependency depweight.Params   `json:"dependency"`
	PAS        pas.Params         `json:"pas"`
	Combined   judge.PairParams   `json:"combined"`
	Assess     judge.AssessParams `json:"assess"`
	// Encoder is nil in a profile that goes by words alone.
	Encoder *Encoder `json:"encoder,omitempty"`

	// Digest identifies the file that the profile was read from.
	Digest string `json:"-"`
}

// Models are the digests of the parser and role models that each section was fitted with.
type Models struct {
	Pairs   string `json:"pairs"` // dependency, pas and combined
	Answers string `json:"answers"`
}

// Source is a set of labelled rows that a profile has learned from.
type Source struct {
	Name   string `json:"name"`
	Rows   int    `json:"rows"`
	Digest string `json:"digest"`
}

// Encoder is the second set of judges, which read the encoder and the first set's scores.
type Encoder struct {
	Name          string             `json:"name"`
	PairAdapter   Adapter            `json:"pair_adapter"`
	AnswerAdapter Adapter            `json:"answer_adapter"`
	Combined      judge.PairParams   `json:"combined"`
	Assess        judge.AssessParams `json:"assess"`
}

// Adapter is a built-in one, as it was when a judge was fitted with it.
type Adapter struct {
	Name   string `json:"name"`
	Digest string `json:"digest"`
}

// CurrentAdapter returns a built-in adapter as it is now.
func CurrentAdapter(name string) Adapter { return Adapter{name, embedded.AdapterDigests()[name]} }

// Validate returns an error that names a setting that cannot be used.
func (p *Profile) Validate() error {
	for _, section := range [...]struct {
		name string
		err  error
	}{
		{"dependency", p.Dependency.Validate()}, {"pas", p.PAS.Validate()},
		{"combined", p.Combined.Validate(evidence.PairRegister())}, {"assess", p.Assess.Validate(evidence.AnswerRegister())},
		{"encoder", p.Encoder.validate()},
	} {
		if section.err != nil {
			return fmt.Errorf("%s: %w", section.name, section.err)
		}
	}
	return equivalents.Validate(p.Equivalents)
}

func (e *Encoder) validate() error {
	if e == nil {
		return nil
	}
	if e.Name != encoder.Name {
		return fmt.Errorf("name is %.64q, and this program has only %s", e.Name, encoder.Name)
	}
	for _, adapter := range [...]Adapter{e.PairAdapter, e.AnswerAdapter} {
		if _, ok := embedded.Adapters[adapter.Name]; !ok {
			return fmt.Errorf("there is no adapter %.64q", adapter.Name)
		}
	}
	if err := e.Combined.Validate(evidence.EncoderRegister()); err != nil {
		return fmt.Errorf("combined: %w", err)
	}
	if err := e.Assess.Validate(evidence.EncoderRegister()); err != nil {
		return fmt.Errorf("assess: %w", err)
	}
	return nil
}

// Stale names the sections that were fitted with other models than those in use.
func (p *Profile) Stale(models string, withEncoder bool) (sections []string) {
	withEncoder = withEncoder && p.Encoder != nil
	if p.Models.Pairs != models || withEncoder && p.Encoder.PairAdapter != CurrentAdapter(p.Encoder.PairAdapter.Name) {
		sections = append(sections, "pairs")
	}
	if p.Models.Answers != models || withEncoder && p.Encoder.AnswerAdapter != CurrentAdapter(p.Encoder.AnswerAdapter.Name) {
		sections = append(sections, "answers")
	}
	return sections
}

// Settings say what to gather for this profile's judges. The encoder may be nil.
func (p *Profile) Settings(e *encoder.Encoder) (s evidence.Settings, err error) {
	s = evidence.Settings{Dependency: &p.Dependency, PAS: &p.PAS, Phrases: []equivalents.Table{equivalents.NewTable(p.Equivalents)}}
	if e == nil || p.Encoder == nil {
		return s, nil
	}
	if s.PairAdapter, err = e.Adapter(p.Encoder.PairAdapter.Name); err != nil {
		return s, err
	}
	s.AnswerAdapter, err = e.Adapter(p.Encoder.AnswerAdapter.Name)
	return s, err
}

// Judges returns those that go by words alone, or, if the profile has them, those that read the encoder too.
func (p *Profile) Judges(withEncoder bool) (judge.Pairs, judge.Answers) {
	pairs, answers := judge.Pairs{Words: &p.Combined}, judge.Answers{Words: &p.Assess}
	if withEncoder && p.Encoder != nil {
		pairs.Encoder, answers.Encoder = &p.Encoder.Combined, &p.Encoder.Assess
	}
	return pairs, answers
}

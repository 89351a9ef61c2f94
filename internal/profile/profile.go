// Package profile reads and writes profiles: one JSON file with every setting and
// learned parameter of the decision.
package profile

import (
	"context"
	"errors"
	"fmt"

	"github.com/paraphrased/paraphrased/internal/embedded"
	"github.com/paraphrased/paraphrased/internal/evidence"
	"github.com/paraphrased/paraphrased/internal/evidence/depweight"
	"github.com/paraphrased/paraphrased/internal/evidence/encoder"
	"github.com/paraphrased/paraphrased/internal/evidence/pas"
	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/internal/judge/cascade"
	"github.com/paraphrased/paraphrased/internal/lexical/equivalents"
)

// Format is the version of the file that this program writes. Before a field is added or changed, freeze this
// one as format2.go does.
const Format = 4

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
	Judge      judge.Settings     `json:"judge"`
	// Encoder is nil in a profile that goes by words alone, and Large in one that goes by the small encoder at most.
	Encoder *Encoder `json:"encoder,omitempty"`
	Large   *Encoder `json:"large_encoder,omitempty"`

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

// Encoder is a set of judges that read an encoder, and the scores of the set before them.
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
func CurrentAdapter(name string) Adapter { return Adapter{name, embedded.AdapterDigest(name)} }

// Validate returns an error that names a setting that cannot be used.
func (p *Profile) Validate() error {
	for _, section := range [...]struct {
		name string
		err  error
	}{
		{"dependency", p.Dependency.Validate()}, {"pas", p.PAS.Validate()},
		{"combined", p.Combined.Validate(evidence.PairRegister())},
		{"assess", p.Assess.Validate(evidence.AnswerRegister())},
		{"judge", p.Judge.Validate()}, {"encoder", p.Encoder.validate(encoder.Small(), evidence.EncoderRegister())},
		{"large_encoder", p.Large.validate(encoder.Large(), evidence.LargeRegister())},
	} {
		if section.err != nil {
			return fmt.Errorf("%s: %w", section.name, section.err)
		}
	}
	if p.Large != nil && p.Encoder == nil {
		return errors.New("large_encoder needs the section encoder")
	}
	return equivalents.Validate(p.Equivalents)
}

func (e *Encoder) validate(model encoder.Model, features *evidence.Register) error {
	if e == nil {
		return nil
	}
	if e.Name != model.Name {
		return fmt.Errorf("name is %.64q, and this program has only %s", e.Name, model.Name)
	}
	for _, adapter := range [...]Adapter{e.PairAdapter, e.AnswerAdapter} {
		_, ok := embedded.Adapters[adapter.Name]
		if !ok || (adapter.Name == embedded.LargeAdapter) != (model == encoder.Large()) {
			return fmt.Errorf("there is no adapter %.64q", adapter.Name)
		}
	}
	if err := e.Combined.Validate(features); err != nil {
		return fmt.Errorf("combined: %w", err)
	}
	if err := e.Assess.Validate(features); err != nil {
		return fmt.Errorf("assess: %w", err)
	}
	return nil
}

// Encoders are the base models that are loaded. Either may be nil.
type Encoders struct {
	Small, Large encoder.Source
	// Missing says why the source auto could not get the small encoder, if it could not.
	Missing error
}

// WithoutEncoder tells a user what follows from Encoders.Missing, and how to mend it.
const WithoutEncoder = "the encoder could not be had, so this goes by words alone and misses most answers in other " +
	"words; start again with a network, or with --encoder DIR for a folder that paraphrase encoder pull has " +
	"written; --encoder none goes without it on purpose"

// Warnings has a line for a user if the small encoder is missing.
func (e Encoders) Warnings() []string {
	if e.Missing == nil {
		return nil
	}
	return []string{fmt.Sprintf("%s (%v)", WithoutEncoder, e.Missing)}
}

// LoadEncoders reads each base model from its source, unless that is empty or none. If the small one's source is
// auto and it cannot be had, that is no error unless the large one is wanted: the result's Missing says why.
func LoadEncoders(ctx context.Context, small, large string, progress encoder.Progress) (e Encoders, err error) {
	load := func(model encoder.Model, source string) (encoder.Source, error) {
		if source == "" || source == encoder.None {
			return nil, nil
		}
		return encoder.Load(ctx, model, source, progress)
	}
	wantsLarge := large != "" && large != encoder.None
	e.Small, err = load(encoder.Small(), small)
	switch {
	case err != nil && small == encoder.Auto && !wantsLarge && ctx.Err() == nil:
		return Encoders{Missing: err}, nil
	case err != nil:
		return Encoders{}, err
	case wantsLarge && e.Small == nil:
		return e, errors.New("the large encoder needs the small one: add --encoder hub")
	}
	e.Large, err = load(encoder.Large(), large)
	return e, err
}

// Depth returns the last row of judge.Readers that the encoders allow.
func (e Encoders) Depth() judge.Row {
	switch {
	case e.Small == nil:
		return judge.Words
	case e.Large == nil:
		return judge.Small
	}
	return judge.Large
}

// Sections returns those for the encoders up to a depth, as far as the profile has them.
func (p *Profile) Sections(depth judge.Row) (sections []*Encoder) {
	for _, e := range []*Encoder{p.Encoder, p.Large}[:depth] {
		if e != nil {
			sections = append(sections, e)
		}
	}
	return sections
}

// Stale names the parts that were fitted with other models than those in use.
func (p *Profile) Stale(models string, depth judge.Row) (parts []string) {
	pairs, answers := p.Models.Pairs != models, p.Models.Answers != models
	for _, e := range p.Sections(depth) {
		pairs = pairs || e.PairAdapter != CurrentAdapter(e.PairAdapter.Name)
		answers = answers || e.AnswerAdapter != CurrentAdapter(e.AnswerAdapter.Name)
	}
	if pairs {
		parts = append(parts, "pairs")
	}
	if answers {
		parts = append(parts, "answers")
	}
	return parts
}

// Settings say what to gather for this profile's judges. The small encoder may be nil.
func (p *Profile) Settings(small encoder.Source) (s evidence.Settings, err error) {
	s = evidence.Settings{
		Dependency: &p.Dependency,
		PAS:        &p.PAS,
		Phrases:    []equivalents.Table{equivalents.NewTable(p.Equivalents)},
	}
	if small == nil || p.Encoder == nil {
		return s, nil
	}
	if s.PairEncoder, err = small.Reader(p.Encoder.PairAdapter.Name); err != nil {
		return s, err
	}
	s.AnswerEncoder, err = small.Reader(p.Encoder.AnswerAdapter.Name)
	return s, err
}

// Cascade returns the large encoder as this profile asks it. It asks nothing if either lacks the other.
func (p *Profile) Cascade(large encoder.Source) (c cascade.Large, err error) {
	if large != nil && p.Large != nil {
		c.TokenCost = large.TokenCost()
		c.Reader, err = large.Reader(embedded.LargeAdapter)
	}
	return c, err
}

// Judges returns the judges that ask the readers down to a depth, or as far as the profile has their weights.
func (p *Profile) Judges(depth judge.Row) (judge.Pairs, judge.Answers) {
	pairs := judge.Pairs{Rows: []*judge.PairParams{&p.Combined}, Settings: &p.Judge}
	answers := judge.Answers{Rows: []*judge.AssessParams{&p.Assess}, Settings: &p.Judge}
	for _, e := range p.Sections(depth) {
		pairs.Rows, answers.Rows = append(pairs.Rows, &e.Combined), append(answers.Rows, &e.Assess)
	}
	return pairs, answers
}

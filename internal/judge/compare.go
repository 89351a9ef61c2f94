// Package judge makes the service's own decisions: whether two texts are
// paraphrases, and whether an answer states a reference. Each is a small
// calibrated model over features that are read off one alignment.
package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/evidence/depweight"
	"github.com/paraphrased/paraphrased/internal/evidence/pas"
	"github.com/paraphrased/paraphrased/internal/lexical/equivalents"
	"github.com/paraphrased/paraphrased/internal/lexical/wordsim"
	"github.com/paraphrased/paraphrased/internal/ml/ensemble"
	"github.com/paraphrased/paraphrased/internal/nlp/analysis"
)

// Comparison is a pair of texts in canonical order, with what each method makes
// of it. Its steps are separate so that a caller can time them, or skip one.
type Comparison struct {
	A, B *align.Text
	// Swapped is set if A is the caller's second text.
	Swapped bool

	Dependency depweight.Result
	PAS        pas.Result
	Alignment  *align.Alignment
	// Identical is set if the texts differ only in case, spacing and stops.
	Identical bool

	words   *analysis.Pair
	phrases []equivalents.Match
}

// NewComparison orders two texts and finds their equivalent phrases.
func NewComparison(ctx context.Context, a, b *align.Text, tables ...equivalents.Table) *Comparison {
	c := &Comparison{A: a, B: b}
	if c.Swapped = analysis.Compare(a.Text, b.Text) > 0; c.Swapped {
		c.A, c.B = b, a
	}
	c.words = analysis.NewPair(ctx, c.A.Text, c.B.Text, wordsim.Lin)
	c.phrases = equivalents.Find(c.A.Text, c.B.Text, tables...)
	return c
}

// WeighDependencies runs Lintean and Rus's method.
func (c *Comparison) WeighDependencies(p *depweight.Params) { c.Dependency = p.Compare(c.words) }

// MatchTuples runs Chitra and Rajkumar's method, up to its classifier.
func (c *Comparison) MatchTuples(p *pas.Params) { c.PAS = p.Compare(c.words, c.phrases) }

// Align runs our own alignment.
func (c *Comparison) Align() {
	c.Alignment = align.Align(c.A, c.B, c.phrases, nil)
	if c.Identical = identical(c.A, c.B); c.Identical {
		c.Alignment.Conflicts = nil // capitals can change a parse
	}
}

// Band is a range of probabilities.
type Band struct {
	From float64 `json:"from"`
	To   float64 `json:"to"`
}

func (b Band) holds(probability float64) bool { return probability >= b.From && probability < b.To }

func (b Band) validate() error {
	if b.From < 0 || b.From > b.To || b.To > 1 {
		return errors.New("uncertain must run from a lower probability to a higher")
	}
	return nil
}

// PairParams decide whether two texts are paraphrases.
type PairParams struct {
	// Uncertain holds the scores at which a tutor should ask again.
	Uncertain Band `json:"uncertain"`
	// UncertainReordered does so for texts with much the same words in another order.
	// Their verdict rests on the parse alone.
	UncertainReordered Band            `json:"uncertain_reordered"`
	Model              *ensemble.Model `json:"model"`
}

// Validate returns an error that names what is out of range or missing.
func (p *PairParams) Validate() error {
	if err := p.Model.Validate(); err != nil {
		return fmt.Errorf("model: %w", err)
	}
	return cmp.Or(p.Uncertain.validate(), p.UncertainReordered.validate())
}

// Decision is a verdict with its probability.
type Decision struct {
	Yes, Uncertain bool
	Score          float64
	Conflicts      []align.Conflict
}

// Settled returns the score of a pair that needs no model.
func (c *Comparison) Settled() (score float64, ok bool) {
	if c.Identical {
		return 1, true
	}
	return 0, c.PAS.Empty
}

// Decide judges a comparison that has been through all its steps.
func (p *PairParams) Decide(c *Comparison, pasProbability float64) Decision {
	if score, settled := c.Settled(); settled {
		return Decision{Yes: score == 1, Score: score}
	}
	x, band := c.Alignment, p.Uncertain
	if c.reordered() {
		band = p.UncertainReordered
	}
	d := Decision{Score: p.Model.Probability(c.Features(pasProbability)), Conflicts: x.Conflicts}
	d.Yes = d.Score >= 0.5
	d.Uncertain = band.holds(d.Score) || d.Yes && len(d.Conflicts) > 0
	if !d.Yes && len(d.Conflicts) == 0 && x.DiffersOnlyByReplacement() {
		d.Conflicts = x.Replacements
	}
	return d
}

func (c *Comparison) reordered() bool {
	const most = 0.8
	ofA, ofB := sharedGrams(lemmas(c.A), lemmas(c.B), 1)
	return min(ofA, ofB) >= most && c.Alignment.Evidence["blocks_out_of_order"] > 0
}

// Package judge makes the service's own decisions, from evidence alone: whether two
// texts are paraphrases, what an answer does with a reference, and how it meets a
// rubric. An exact rule decides where one applies, and otherwise a small calibrated model.
package judge

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/paraphrased/paraphrased/internal/evidence"
	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/evidence/exact"
	"github.com/paraphrased/paraphrased/internal/ml/ensemble"
)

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
	UncertainReordered Band            `json:"uncertain_reordered"`
	Model              *ensemble.Model `json:"model"`
}

// Validate returns an error that names what is out of range, missing or not in a register.
func (p *PairParams) Validate(features *evidence.Register) error {
	if err := p.Model.Validate(features.Knows); err != nil {
		return fmt.Errorf("model: %w", err)
	}
	return cmp.Or(p.Uncertain.validate(), p.UncertainReordered.validate())
}

// Pairs judges pairs. Encoder is nil to go by words alone.
type Pairs struct{ Words, Encoder *PairParams }

// Decision is a verdict with its probability.
type Decision struct {
	Yes, Uncertain bool
	Score          float64
	Conflicts      []align.Conflict
	// Reworded is set if what the texts do not share is taken for the same in other words.
	Reworded bool
}

// What a ruling makes of a score. An identical text alone is certain.
const (
	ruledIn  = 0.99
	ruledOut = 0.02
)

// Settled returns the score of a pair that needs no model.
func Settled(p *evidence.Pair) (score float64, ok bool) {
	switch {
	case p.Identical:
		return 1, true
	case p.Ruling.Outcome == exact.Stated:
		return ruledIn, true
	case p.Ruling.Outcome == exact.Contradicted:
		return ruledOut, true
	}
	return 0, p.PAS.Empty
}

// Decide judges a pair.
func (j Pairs) Decide(p *evidence.Pair, pasProbability float64) Decision {
	if score, settled := Settled(p); settled {
		return Decision{Yes: score >= 0.5, Score: score, Conflicts: p.Ruling.Conflicts, Reworded: score >= 0.5}
	}
	params, logOdds := j.Words, j.Words.Model.LogOdds(p.Features(pasProbability))
	if j.Encoder != nil && !p.SuitsOnlyWords() {
		params, logOdds = j.Encoder, j.Encoder.Model.LogOdds(p.EncoderFeatures(logOdds))
	}
	const mostWords = 0.8
	x, band := p.Alignment, params.Uncertain
	if x.Evidence["blocks_out_of_order"] > 0 && p.Overlap() >= mostWords {
		band = params.UncertainReordered
	}
	d := Decision{Score: ensemble.Sigmoid(logOdds), Conflicts: x.Conflicts}
	d.Yes, d.Uncertain = d.Score >= 0.5, band.holds(d.Score) || p.Ruling.Outcome == exact.Ambiguous
	d.Reworded = d.Yes && params == j.Encoder && x.A.Unmatched(nil) != nil && x.B.Unmatched(nil) != nil
	switch {
	case d.Yes && params == j.Encoder && !d.Uncertain:
		d.Conflicts = nil // they are only other words
	case d.Yes:
		d.Uncertain = d.Uncertain || len(d.Conflicts) > 0
	case len(d.Conflicts) == 0 && x.DiffersOnlyByReplacement():
		d.Conflicts = x.Replacements
	case j.Encoder == nil:
		d.Uncertain = d.Uncertain || p.MayBeReworded()
	}
	return d
}

package judge

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/paraphrased/paraphrased/internal/evidence"
	"github.com/paraphrased/paraphrased/internal/ml/ensemble"
)

// Band is a range of probabilities.
type Band struct {
	From float64 `json:"from"`
	To   float64 `json:"to"`
}

func (b Band) holds(probability float64) bool { return probability >= b.From && probability < b.To }

// moved returns a score on one side of a band, for a verdict that no model gave.
func (b Band) moved(score float64, yes bool) float64 {
	if yes {
		return max(score, b.To, 0.5)
	}
	return min(score, b.From*(1-ruledOut), 0.5-ruledOut)
}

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

// Test is a model, and the probability from which it says yes.
type Test struct {
	From  float64         `json:"from"`
	Model *ensemble.Model `json:"model"`
}

// Calibration corrects a model's log-odds. The zero value leaves them as they are.
type Calibration struct {
	// Sharpen is the share by which they grow, and Shift is then added.
	Sharpen float64 `json:"sharpen"`
	Shift   float64 `json:"shift"`
}

// Apply returns the corrected log-odds.
func (c Calibration) Apply(logOdds float64) float64 { return (1+c.Sharpen)*logOdds + c.Shift }

// DefaultMinConfidence is the confidence below which a mark is in doubt, unless a caller asks for another.
const DefaultMinConfidence = 0.8

// doubtful holds the scores that give less than that confidence. A reading goes by it whatever the caller asks for,
// so that one reading serves every caller.
var doubtful = Band{From: 1 - DefaultMinConfidence, To: DefaultMinConfidence}

// AssessParams give a reference its status by three tests in turn. Each is fitted
// on the answers that fail the tests before it.
type AssessParams struct {
	// Calibration makes the score of Stated a true probability. Its cut applies after that.
	Calibration  Calibration `json:"calibration,omitzero"`
	Stated       Test        `json:"stated"`
	Contradicted Test        `json:"contradicted"`
	Partial      Test        `json:"partial"`
}

// Test returns the one for a status other than Absent.
func (p *AssessParams) Test(status Status) *Test {
	switch status {
	case Stated:
		return &p.Stated
	case Contradicted:
		return &p.Contradicted
	default:
		return &p.Partial
	}
}

// Validate returns an error that names what is out of range, missing or not in a register.
func (p *AssessParams) Validate(features *evidence.Register) error {
	for _, status := range [...]Status{Stated, Contradicted, PartlyStated} {
		test := p.Test(status)
		err := test.Model.Validate(features.Knows)
		if test.From <= 0 || test.From >= 1 {
			err = errors.New("from must lie between 0 and 1")
		}
		if err != nil {
			return fmt.Errorf("%s: %w", status, err)
		}
	}
	if p.Calibration.Sharpen <= -1 {
		return errors.New("calibration.sharpen must be above -1")
	}
	return nil
}

// Settings are the numbers that the steps go by, beside the models' own cuts. Each lies from 0 to 1.
type Settings struct {
	// Discount is the share of a score that is kept where logic speaks against it.
	Discount float64 `json:"discount"`
	// ChanceCoverage is the share of a reference's words that an answer on another matter may have.
	ChanceCoverage float64 `json:"chance_coverage"`
	// MostWords is the share of its words from which a text is much the same as another.
	MostWords float64 `json:"most_words"`
	// Sure is the encoder's probability from which a later turn contradicts an earlier one, or an answer is off the
	// topic.
	Sure float64 `json:"sure"`
	// Alike is the likeness from which a teacher's example says much the same as an answer.
	Alike float64 `json:"alike"`
}

// Validate returns an error if a setting is out of range.
func (s *Settings) Validate() error {
	for _, value := range [...]float64{s.Discount, s.ChanceCoverage, s.MostWords, s.Sure, s.Alike} {
		if value <= 0 || value > 1 {
			return errors.New("each must be above 0, and at most 1")
		}
	}
	return nil
}

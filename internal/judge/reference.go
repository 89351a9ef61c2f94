package judge

import (
	"errors"
	"fmt"

	"github.com/paraphrased/paraphrased/internal/evidence"
	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/evidence/exact"
	"github.com/paraphrased/paraphrased/internal/ml/ensemble"
)

// Status is what an answer does with one reference.
type Status string

// The statuses.
const (
	Stated       Status = "stated"
	Contradicted Status = "contradicted"
	PartlyStated Status = "partial"
	Absent       Status = "absent"
)

// Test is a model, and the probability from which it says yes.
type Test struct {
	From  float64         `json:"from"`
	Model *ensemble.Model `json:"model"`
}

// AssessParams give a reference its status by three tests in turn. Each is fitted
// on the answers that fail the tests before it.
type AssessParams struct {
	// Uncertain holds the scores at which a tutor should ask again.
	Uncertain    Band `json:"uncertain"`
	Stated       Test `json:"stated"`
	Contradicted Test `json:"contradicted"`
	Partial      Test `json:"partial"`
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
	return p.Uncertain.validate()
}

// Answers judges answers. Encoder is nil to go by words alone.
type Answers struct{ Words, Encoder *AssessParams }

func (j Answers) params() *AssessParams {
	if j.Encoder != nil {
		return j.Encoder
	}
	return j.Words
}

// besideOthers is in log-odds. The judges learn from answers with one idea, where to be right
// about the topic is mostly to be right. In a rubric, that may be owed to another idea.
const besideOthers = 0.8

// test returns the probability of a status, and whether that is enough.
func (j Answers) test(status Status, r *evidence.Reading) (probability float64, passed bool) {
	test := j.Words.Test(status)
	logOdds := test.Model.LogOdds(r.Features)
	if j.Encoder != nil && r.Encoder != nil {
		test = j.Encoder.Test(status)
		byWords := logOdds
		logOdds = test.Model.LogOdds(r.EncoderFeatures(byWords))
		if status == Stated && r.OnlyReordered() {
			logOdds = max(logOdds, (logOdds+byWords)/2) // the encoder mistakes some such for swaps
		}
		if status == Stated && r.OneOfSeveral() {
			logOdds -= besideOthers
		}
	}
	probability = ensemble.Sigmoid(logOdds)
	return probability, probability >= test.From
}

// Finding is the judgement of one reference.
type Finding struct {
	Status Status
	// Score is the probability that the reference is stated.
	Score     float64
	Uncertain bool
	// Reading is the one that decided. Conflicts lie in its wording and its answer.
	Reading   *evidence.Reading
	Conflicts []align.Conflict

	strength float64 // the probability of Status, once the tests before it have failed
}

const (
	// implausible is how much of a probability is kept where logic says that a
	// reference cannot have been stated.
	implausible = 0.3
	// chanceCoverage is what a loosely related word gives.
	chanceCoverage = 0.25
)

// find judges one reading. Expected is the best score of an expectation.
func (j Answers) find(r *evidence.Reading, expected float64) Finding {
	if r.Settled() {
		return j.ruled(r)
	}
	p := j.params()
	f := Finding{Reading: r, Conflicts: r.Alignment.Conflicts}
	f.Score, _ = j.test(Stated, r)
	reworded := r.Ruling.Outcome == exact.Reworded && j.Encoder == nil
	switch {
	case r.IsHeap(), reworded:
		f.Score *= implausible
	case r.Misconception:
		f.Score = j.accusation(r, f.Score, expected)
	}
	f.Uncertain = p.Uncertain.holds(f.Score) || r.Ruling.Outcome == exact.Ambiguous || reworded
	if f.Score < p.Stated.From {
		return j.unstated(f)
	}
	if j.Encoder != nil && !f.Uncertain {
		f.Conflicts = nil // they are only other words
	}
	f.Status, f.strength, f.Uncertain = Stated, f.Score, f.Uncertain || len(f.Conflicts) > 0
	return f
}

func (j Answers) ruled(r *evidence.Reading) Finding {
	f := Finding{Reading: r, Conflicts: r.Ruling.Conflicts, Score: ruledOut, strength: 1}
	switch r.Ruling.Outcome {
	case exact.Stated:
		f.Status, f.Score = Stated, ruledIn
		if exact.Identical(r.Text, r.Alignment.B.Text) {
			f.Score = 1
		}
	case exact.Contradicted:
		f.Status = Contradicted
	case exact.Incomplete:
		f.Status, f.Score = PartlyStated, 5*ruledOut
	default:
		f.Status, f.Score, f.Uncertain = PartlyStated, implausible, true
	}
	return f
}

// accusation adjusts the score of a misconception. To be held to one, an answer must
// say what is wrong in it. Where that is not unmistakable, it must fit better than
// any expectation does, or be a claim of its own.
func (j Answers) accusation(r *evidence.Reading, score, expected float64) float64 {
	const likely = 0.75
	unmistakable := r.Unmistakable()
	switch {
	case unmistakable && r.Coverage > 0.9 && r.Alignment.A.Coverage(nil) > 0.9:
		return max(score, likely)
	case unmistakable, j.Encoder == nil && r.Asserted() && score > expected, j.Encoder != nil && r.Apart:
		return score
	}
	return score * implausible
}

// unstated gives a finding the status that it has if it is not stated. The models
// have learned from expectations, which a wrong answer tends to contradict or half
// state. An answer that differs from a misconception mostly ignores it.
func (j Answers) unstated(f Finding) Finding {
	r := f.Reading
	contradiction, contradicted := j.test(Contradicted, r)
	if !contradicted && j.Encoder != nil && len(r.Alignment.Conflicts) > 0 && r.Alignment.Conflicts[0].Kind == align.Negation {
		contradiction, contradicted = Answers{Words: j.Words}.test(Contradicted, r) // words show a negation well enough
	}
	part, partial := j.test(PartlyStated, r)
	switch {
	case contradicted && (!r.Misconception || len(f.Conflicts) > 0):
		f.Status, f.strength = Contradicted, contradiction
		if len(f.Conflicts) == 0 {
			f.Conflicts = r.Alignment.Replacements
		}
	case partial && (!r.Misconception || r.Coverage > chanceCoverage):
		f.Status, f.strength = PartlyStated, part
	default:
		f.Status, f.strength = Absent, part
	}
	return f
}

// findIn judges a reference by its wordings in one view. It is stated if any of them is.
func (j Answers) findIn(v *evidence.View, reference int, expected float64) (best Finding) {
	denied := false
	for _, r := range v.Readings {
		if r.Reference != reference {
			continue
		}
		f := j.find(r, expected)
		denied = denied || f.Status == Contradicted && r.Coverage > 0.5 && len(r.Alignment.Conflicts) > 0
		if best.Reading == nil || f.Score > best.Score && (f.Status != Absent || best.Status == Absent) {
			best = f
		}
	}
	best.Uncertain = best.Uncertain || denied && best.Status == Stated && !best.Reading.Settled()
	return best
}

// findInDialogue lets the last turn that plainly states or contradicts a reference
// decide. Where none does, the turns may do so together.
func (j Answers) findInDialogue(a *evidence.Answer, reference int, expected float64) Finding {
	const plainly = 0.7
	whole := j.findIn(a.Whole, reference, expected)
	last := Finding{}
	for _, turn := range a.Turns {
		f := j.findIn(turn, reference, expected)
		if f.Reading.Misconception && f.Status != Stated {
			f = j.denial(f)
		}
		switch {
		case f.Status == Stated && (f.Score >= plainly || whole.Status == Stated):
			last = f
		case f.Status == Contradicted && last.Status == Stated && f.undoes():
			last = f
		case f.Status == Contradicted && last.Status != Stated && len(f.Conflicts) > 0 && (f.Reading.Settled() || f.undoes() || whole.Status != Stated):
			last = f
		case last.Status == Stated && whole.Status == Contradicted && turn.Negations() > 0 && f.Status == Contradicted:
			last = whole // "no it doesn't" means nothing by itself
		}
	}
	if last.Status == "" || last.Status == whole.Status && whole.strength >= last.strength {
		return whole
	}
	return last
}

// undoes reports whether a contradiction is plain enough to take back what an earlier turn stated.
func (f Finding) undoes() bool {
	const sure = 0.9
	r := f.Reading
	if r.Settled() {
		return !r.OneOfSeveral() || r.Coverage > chanceCoverage
	}
	return r.Coverage > chanceCoverage && (len(r.Alignment.Conflicts) > 0 || r.Encoder != nil && r.Encoder.Contradicted >= sure)
}

// denial marks a misconception that a turn negates.
func (Answers) denial(f Finding) Finding {
	for _, c := range f.Conflicts {
		if c.Kind == align.Negation {
			f.Status = Contradicted
		}
	}
	return f
}

package judge

import (
	"errors"
	"fmt"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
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

// Verdict is the judgement of a whole answer.
type Verdict string

// The verdicts, in order of precedence.
const (
	NoAnswer      Verdict = "no_answer"
	Misconception Verdict = "misconception"
	Correct       Verdict = "correct"
	Contradictory Verdict = "contradictory"
	Partial       Verdict = "partial"
	Irrelevant    Verdict = "irrelevant"
)

// Verdicts lists them all.
var Verdicts = []Verdict{NoAnswer, Misconception, Correct, Contradictory, Partial, Irrelevant}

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

// Validate returns an error that names what is out of range or missing.
func (p *AssessParams) Validate() error {
	for i, test := range [...]Test{p.Stated, p.Contradicted, p.Partial} {
		err := test.Model.Validate()
		if test.From <= 0 || test.From >= 1 {
			err = errors.New("from must lie between 0 and 1")
		}
		if err != nil {
			return fmt.Errorf("%s: %w", [...]Status{Stated, Contradicted, PartlyStated}[i], err)
		}
	}
	return p.Uncertain.validate()
}

// Finding is the judgement of one reference.
type Finding struct {
	Status Status
	// Score is the probability that the reference is stated.
	Score     float64
	Uncertain bool
	Conflicts []align.Conflict

	strength float64 // the probability of Status, once the tests before it have failed
}

// Assessment is the judgement of an answer.
type Assessment struct {
	Verdict Verdict
	// Score is the probability of Correct.
	Score     float64
	Uncertain bool
	// Best is the reference behind the verdict, or -1.
	Best     int
	Findings []Finding
}

// doubt is how much of the model's probability is kept where logic says that a
// reference cannot have been stated.
const doubt = 0.3

// trace is the coverage that a loosely related word gives by chance.
const trace = 0.25

// find judges one reading. Expected is the best score of an expectation.
func (p *AssessParams) find(r *Reading, expected float64) Finding {
	f := Finding{Status: Absent, Score: p.Stated.Model.Probability(r.Features), Conflicts: r.Alignment.Conflicts}
	switch {
	case r.settled == Stated:
		f.Score = 1
	case r.settled == Contradicted:
		return Finding{Status: Contradicted, strength: 1}
	case r.isHeap() || r.Misconception && !r.commitsTo(f.Score > expected):
		f.Score *= doubt
	}
	f.Uncertain = p.Uncertain.holds(f.Score)
	if f.Score >= p.Stated.From {
		f.Status, f.strength, f.Uncertain = Stated, f.Score, f.Uncertain || len(f.Conflicts) > 0
		return f
	}
	// The model has learned from expectations, which a wrong answer tends to
	// contradict or half state. An answer that differs from a misconception, or has
	// none of its own words, mostly ignores it.
	f.strength = p.Contradicted.Model.Probability(r.Features)
	if f.strength >= p.Contradicted.From && (!r.Misconception || len(f.Conflicts) > 0) {
		if f.Status = Contradicted; len(f.Conflicts) == 0 {
			f.Conflicts = r.Alignment.Replacements
		}
	} else if f.strength = p.Partial.Model.Probability(r.Features); f.strength >= p.Partial.From && (!r.Misconception || r.coverage > trace) {
		f.Status = PartlyStated
	}
	return f
}

// Assess judges an answer. The expectations are alternatives: one is enough.
func (p *AssessParams) Assess(answer *Answer) Assessment {
	a := Assessment{Verdict: NoAnswer, Best: -1, Findings: make([]Finding, len(answer.Readings))}
	if answer.NoAnswer {
		for i := range a.Findings {
			a.Findings[i].Status = Absent
		}
		return a
	}
	var expected, misconceived float64
	for i := range answer.Readings {
		if r := &answer.Readings[i]; !r.Misconception {
			a.Findings[i] = p.find(r, 0)
			expected = max(expected, a.Findings[i].Score)
		}
	}
	for i := range answer.Readings {
		if r := &answer.Readings[i]; r.Misconception {
			if a.Findings[i] = p.find(r, expected); a.Findings[i].Status == Stated {
				misconceived = max(misconceived, a.Findings[i].Score)
			}
		}
	}
	a.Verdict, a.Score = Irrelevant, expected*(1-misconceived)
	a.Uncertain = p.Uncertain.holds(a.Score)
	for _, rule := range precedence {
		for i, f := range a.Findings {
			if f.Status == rule.status && answer.Readings[i].Misconception == (rule.verdict == Misconception) &&
				(a.Best < 0 || f.strength > a.Findings[a.Best].strength) {
				a.Best = i
			}
		}
		if a.Best >= 0 {
			a.Verdict, a.Uncertain = rule.verdict, a.Uncertain || a.Findings[a.Best].Uncertain
			break
		}
	}
	return a
}

var precedence = [...]struct {
	verdict Verdict
	status  Status
}{{Misconception, Stated}, {Correct, Stated}, {Contradictory, Contradicted}, {Partial, PartlyStated}}

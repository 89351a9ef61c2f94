package judge

import (
	"cmp"
	"slices"

	"github.com/paraphrased/paraphrased/internal/evidence"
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

// Incorrect is a teacher's label for any verdict but Correct.
const Incorrect Verdict = "incorrect"

// Assessment is the judgement of an answer.
type Assessment struct {
	Verdict Verdict
	// Score is the probability of Correct.
	Score     float64
	Uncertain bool
	// Best is the reference behind the verdict, or -1.
	Best              int
	Findings          []Finding
	Points, MaxPoints float64
	// DecidedBy is set if a teacher's marks gave the verdict.
	DecidedBy string

	answer *evidence.Answer
}

// Assess judges an answer.
func (j Answers) Assess(answer *evidence.Answer) Assessment {
	a := Assessment{Findings: make([]Finding, len(answer.References)), answer: answer}
	var expected []float64
	for i, r := range answer.References {
		if !r.Misconception {
			a.Findings[i] = j.findInDialogue(answer, i, 0)
			expected = append(expected, a.Findings[i].Score)
		}
	}
	best, misconceived := largest(expected, 1), 0.0
	for i, r := range answer.References {
		if r.Misconception {
			a.Findings[i] = j.findInDialogue(answer, i, best)
		}
		if r.Misconception && a.Findings[i].Status == Stated {
			misconceived = max(misconceived, a.Findings[i].Score)
		}
	}
	const convincing = 0.7
	attempt := answer.Whole.Attempt
	if attempt == evidence.NoAttempt || attempt == evidence.Doubtful && (j.Encoder == nil || max(best, misconceived) < convincing) {
		for i := range a.Findings {
			a.Findings[i] = Finding{Status: Absent, Reading: a.Findings[i].Reading}
		}
		a.Verdict, a.Best = NoAnswer, -1
		a.countPoints()
		return a
	}
	a.excuseOtherIdeas(j.Encoder != nil)
	a.Score = largest(expected, answer.Require) * (1 - misconceived)
	a.Verdict, a.Best = a.verdict()
	a.Uncertain = j.params().Uncertain.holds(a.Score) || a.Best >= 0 && a.Findings[a.Best].Uncertain
	switch a.Verdict {
	case Correct:
		a.Uncertain = a.Uncertain || a.with(Contradicted, false) != nil
	case Misconception:
	default:
		unsure := slices.ContainsFunc(a.Findings, func(f Finding) bool { return f.Uncertain && !f.Reading.Misconception })
		a.Uncertain = a.Uncertain || unsure && answer.Require == 1 || j.Encoder == nil && answer.Whole.MayBeReworded()
	}
	a.countPoints()
	return a
}

// excuseOtherIdeas makes absent an expectation that is contradicted by no more than the
// stating of another. "Solar" does not contradict the expectation "wind" beside it.
func (a *Assessment) excuseOtherIdeas(byEncoder bool) {
	stated := a.with(Stated, false)
	if len(stated) == 0 || byEncoder && a.answer.Whole.SaysMoreThan(stated) {
		return
	}
	for _, i := range a.with(Contradicted, false) {
		f := &a.Findings[i]
		disputed := len(f.Reading.Alignment.Conflicts) > 0 || f.Reading.Settled() || byEncoder && f.Reading.Coverage > 0.5
		if !disputed || f.Reading.Alignment.A.Coverage(nil) <= chanceCoverage {
			f.Status, f.Conflicts = Absent, nil
		}
	}
}

// largest returns the nth largest of some scores, or 0.
func largest(scores []float64, n int) float64 {
	if n > len(scores) {
		return 0
	}
	return slices.Sorted(slices.Values(scores))[len(scores)-n]
}

// with returns the expectations, or the misconceptions, that have a status, the strongest first.
func (a *Assessment) with(status Status, misconceptions bool) (references []int) {
	for i, f := range a.Findings {
		if f.Status == status && a.answer.References[i].Misconception == misconceptions {
			references = append(references, i)
		}
	}
	slices.SortStableFunc(references, func(p, q int) int { return cmp.Compare(a.Findings[q].strength, a.Findings[p].strength) })
	return references
}

func (a *Assessment) verdict() (v Verdict, best int) {
	stated, contradicted, partial := a.with(Stated, false), a.with(Contradicted, false), a.with(PartlyStated, false)
	switch misconceptions := a.with(Stated, true); {
	case len(misconceptions) > 0:
		return Misconception, misconceptions[0]
	case len(stated) >= a.answer.Require:
		return Correct, stated[0]
	case len(contradicted) > 0:
		return Contradictory, contradicted[0]
	case len(stated)+len(partial) > 0:
		return Partial, slices.Concat(stated, partial)[0]
	}
	return Irrelevant, -1
}

func (a *Assessment) countPoints() {
	var earned, possible []float64
	var lost float64
	for i, r := range a.answer.References {
		worth := cmp.Or(r.Points, 1)
		switch status := a.Findings[i].Status; {
		case !r.Misconception:
			earned, possible = append(earned, worth*credit[status]), append(possible, worth)
		case status == Stated:
			lost += worth
		}
	}
	a.Points, a.MaxPoints = 0, 0
	for n := range a.answer.Require {
		a.Points, a.MaxPoints = a.Points+largest(earned, n+1), a.MaxPoints+largest(possible, n+1)
	}
	a.Points = max(0, a.Points-lost)
}

var credit = map[Status]float64{Stated: 1, PartlyStated: 0.5}

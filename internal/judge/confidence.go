package judge

import (
	"cmp"
	"slices"

	"github.com/paraphrased/paraphrased/internal/evidence/examples"
	"github.com/paraphrased/paraphrased/pkg/exercise"
)

func (j Answers) minConfidence() float64 { return cmp.Or(j.MinConfidence, DefaultMinConfidence) }

// confidence returns the probability that the teacher would agree that a reference is stated, or that it is not.
func (f *Finding) confidence() float64 {
	if f.Status == Stated {
		return f.Score
	}
	return 1 - f.Score
}

// doubtIfNearCut holds a finding to the confidence that the caller asks for. A reading has gone by the default.
func (j Answers) doubtIfNearCut(f *Finding) {
	if f.confidence() >= j.minConfidence() {
		f.settle(ofCodes(NearCut))
	} else if !f.ruled() {
		f.raiseNearCut()
	}
}

// chanceOfPoints returns the probability that the teacher would give the very points that the findings add up to.
func (m *marking) chanceOfPoints() float64 {
	// One idea may be worth several steps, and the score says only whether it earns them all. These are guesses, and not
	// measurements, at how often the teacher gives just our points to an answer that is read as partial, or as wrong.
	const partAsRead, noneAsRead = 0.5, 0.7
	required := m.exercise.Required()
	switch stepsEach := m.exercise.Worth() / m.exercise.Step / float64(required); {
	case m.Verdict == exercise.NoAnswer:
		return 1
	case stepsEach <= 1 || m.Verdict == exercise.Correct || slices.ContainsFunc(m.Findings, isSurelyRuled):
		return m.chanceOfIdeas()
	case m.Points > 0:
		return partAsRead * min(m.chanceOfIdeas(), 1-m.Score)
	}
	return noneAsRead * min(m.chanceOfIdeas(), 1-m.Score)
}

func isSurelyRuled(f Finding) bool { return f.ruled() && !f.Uncertain() }

// chanceOfIdeas adds up the ways in which the references could be stated or not, and give these points.
func (m *marking) chanceOfIdeas() (chance float64) {
	if m.exercise.Required() == 1 {
		return 1 // Any idea will do, so the score says it all.
	}
	var scores []float64
	for _, f := range m.Findings {
		scores = append(scores, f.Score)
	}
	examples.EachOutcome(scores, func(stated []bool, probability float64) {
		if m.exercise.EarnedBy(stated) == m.Points {
			chance += probability
		}
	})
	return chance
}

// weighConfidence sets the probability that the teacher would give this mark, and doubts the mark if that is too low.
// With a step, the mark is the points. Without one, it is whether the answer is correct.
func (m *marking) weighConfidence() {
	confidence := 1 - m.Score
	if m.Verdict == exercise.Correct {
		confidence = m.Score
	}
	switch {
	case m.exercise.Step == 0:
	case m.taught > 0:
		confidence = m.taught
	default:
		confidence = min(confidence, m.chanceOfPoints())
	}
	// The models do not see what these doubts are about, so they would be too sure.
	const inDoubt = 0.65
	if slices.ContainsFunc(m.Reasons, func(r Reason) bool { return r.Doubt && r.Code != NearCut && r.Code != OtherWords }) {
		confidence = min(confidence, inDoubt)
	}
	m.Confidence = min(m.Confidence, confidence)
	if m.exercise.Step > 0 && m.Confidence >= m.minConfidence() {
		m.settle(ofCodes(NearCut)) // Whichever way those references go, the points are likely to stay.
	}
	m.doubtLowConfidence()
}

func (m *marking) doubtLowConfidence() {
	raised := slices.ContainsFunc(m.Reasons, func(r Reason) bool { return r.Doubt && r.Code == NearCut })
	if m.Confidence < m.minConfidence() && !raised {
		m.raiseNearCut()
	}
}

// doubtTooFewMarks doubts every mark of a question that has no references, until the teacher's own marks show what
// she wants. It does the same while her marks are still being read.
func (m *marking) doubtTooFewMarks() {
	const enough, guess = 10, 0.4
	marks, levels := 0, 0
	if lesson := m.advice.Examples; lesson != nil {
		for _, n := range lesson.Marks {
			marks, levels = marks+n, levels+min(n, 1)
		}
	}
	switch {
	case m.Verdict == exercise.NoAnswer:
	case m.advice.Unread:
		if m.doubt(ExamplesUnread); len(m.Findings) == 0 {
			m.Confidence = guess
		}
	case len(m.Findings) == 0 && (marks < enough || levels < 2):
		m.Confidence = min(m.Confidence, guess)
		m.doubt(TooFewMarks)
	}
}

package judge

import (
	"slices"

	"github.com/paraphrased/paraphrased/internal/evidence"
	"github.com/paraphrased/paraphrased/internal/evidence/examples"
	"github.com/paraphrased/paraphrased/internal/ml/ensemble"
)

// applyTeachersMark gives an answer the teacher's own label for it, whatever was found.
func (m *marking) applyTeachersMark() {
	if m.answer.Marks == nil || m.answer.Marks.Own == "" {
		return
	}
	m.relabel(Verdict(m.answer.Marks.Own))
	m.settle(anyReason)
	m.note(TeachersMark)
	if m.Score, m.DecidedBy = 0, ByTeacher; m.Verdict == Correct {
		m.Score = 1
	}
}

// weighExamples moves the score as a teacher's marks on other answers do. The marks settle a doubt
// only if one of them is for a like answer.
func (m *marking) weighExamples() {
	marks := m.answer.Marks
	if marks == nil || marks.Own != "" || m.Verdict == NoAnswer && marks.LikeCorrect < m.Settings.Alike {
		return
	}
	before, wasCorrect := m.Score, m.Verdict == Correct
	m.Score = ensemble.Sigmoid(examples.Prior(before) + marks.Shift)
	passes, label := m.Score >= 0.5, m.Verdict
	if passes && !wasCorrect && m.barsExamples(marks) {
		m.Score, passes = before, false
		m.add(UnlikeExamples, marks.LikeCorrect >= m.Settings.Alike && !m.likeliest().ruled)
		return
	}
	likeness := marks.LikeWrong
	switch {
	case passes:
		label, likeness = Correct, marks.LikeCorrect
	case marks.LikeWrong >= m.Settings.Alike && Verdict(marks.WrongLabel) != Incorrect &&
		(wasCorrect || marks.LikeWrong >= m.Settings.MostWords):
		label = Verdict(marks.WrongLabel)
	case wasCorrect:
		label = Incorrect
	}
	if likeness >= m.Settings.Alike {
		m.settle(func(r Reason) bool {
			return r.Code != Markup && (r.Conflict == nil || !passes) && r.Code != RivalAnswer
		})
	}
	m.note(LikeExamples)
	if m.Settings.UncertainWithExamples.holds(m.Score) {
		m.doubt(NearCut)
	} else if passes != wasCorrect && likeness < m.Settings.Alike {
		m.doubt(UnlikeExamples)
	}
	if label != m.Verdict {
		m.relabel(label)
		m.DecidedBy = ByExamples
	}
	if passes && !wasCorrect && m.Best != NoReference {
		m.keepFirmDoubts(m.Best)
	}
}

// likeliest returns the finding on the expectation that an answer is nearest to.
func (m *marking) likeliest() *Finding {
	best := &m.Findings[0]
	for i := range m.Findings {
		if f := &m.Findings[i]; !f.Reading.Misconception && (best.Reading.Misconception || f.Score > best.Score) {
			best = f
		}
	}
	return best
}

// barsExamples reports whether an answer may not be made correct by marks on others. Their likeness is
// one of letters, which cannot outweigh a rule or a conflict, and a teacher's leniency stays on the topic.
func (m *marking) barsExamples(marks *evidence.Marks) bool {
	f, alike := m.likeliest(), marks.LikeCorrect >= m.Settings.Alike
	contradicted := f.Status == Contradicted && len(f.Reading.Alignment.Conflicts) > 0
	return f.ruled && !f.Uncertain() && f.Status != Stated || marks.Disputed ||
		!alike && (contradicted || m.isOffTopic(f.Reading))
}

// isOffTopic is sure only with the encoder. By words, it is that nothing links the answer to the exercise.
func (m *marking) isOffTopic(r *evidence.Reading) bool {
	if r.Encoder != nil {
		return r.Encoder.Absent >= m.Settings.Sure && !m.bearsOn(r)
	}
	return !r.Ruling.Decides() && !m.answer.Related(r)
}

// keepFirmDoubts shows what no later reader may erase of a reference that it has passed.
func (m *marking) keepFirmDoubts(reference int) {
	f := &m.Findings[reference]
	known := len(f.Reasons)
	if f.showHardConflicts(); f.Reading.Rival != nil {
		f.doubt(RivalAnswer)
	}
	for _, r := range f.Reasons[known:] {
		r.Reference = reference
		m.Reasons = append(m.Reasons, r)
	}
}

// relabel changes a verdict and its points. The findings stay as they were read.
func (m *marking) relabel(label Verdict) {
	if label == Incorrect {
		label = m.likeliestWrong()
	}
	if label == m.Verdict {
		return
	}
	m.Verdict, m.Best = label, NoReference
	m.Points = m.MaxPoints * map[Verdict]float64{Correct: credit[Stated], Partial: credit[PartlyStated]}[label]
	for i, f := range m.Findings {
		behind := f.Reading.Misconception == (label == Misconception) && label != NoAnswer && label != Irrelevant
		if behind && (m.Best == NoReference || f.Score > m.Findings[m.Best].Score) {
			m.Best = i
		}
	}
}

// likeliestWrong returns the verdict that an answer would have with no expectation stated.
func (m *marking) likeliestWrong() Verdict {
	if m.Verdict != Correct {
		return m.Verdict
	}
	without := *m
	without.Findings = slices.Clone(m.Findings)
	for _, i := range m.with(Stated, false) {
		m.unstate(&without.Findings[i])
	}
	verdict, _ := without.verdict()
	return verdict
}

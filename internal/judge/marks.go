package judge

import (
	"slices"

	"github.com/paraphrased/paraphrased/internal/evidence/examples"
	"github.com/paraphrased/paraphrased/internal/ml/ensemble"
	"github.com/paraphrased/paraphrased/pkg/exercise"
)

// Lesson is what a teacher's marks on other answers say of an answer.
type Lesson struct {
	examples.Opinion
	// Wrong is the mark of the nearest example that is not correct, if there is one.
	Wrong exercise.Example
	// Disputed is set if the answer conflicts with the nearest correct example.
	Disputed bool
}

// applyTeachersMark gives an answer the teacher's own mark, whatever was found. If she ticked ideas, those are its
// references' statuses.
func (m *marking) applyTeachersMark() {
	mark := m.advice.Mark
	if mark == nil {
		return
	}
	m.given, m.DecidedBy, m.Score = mark, ByTeacher, 0
	for i := range m.Findings {
		f := &m.Findings[i]
		f.settle(anyReason)
		if stated := slices.Contains(mark.Stated, m.exercise.References[i].ID); stated {
			f.setStatus(Stated)
			f.Score, f.Conflicts = 1, nil
		} else if mark.Stated != nil && f.Status != Contradicted {
			f.setStatus(Absent)
			f.Score, f.Conflicts = 0, nil
		}
	}
	if m.count(); m.Verdict == exercise.Correct {
		m.Score = 1
	}
	if mark.Stated != nil {
		m.gatherReasons()
	}
	m.settle(anyReason)
	m.note(TeachersMark)
}

// weighExamples moves the score as a teacher's marks on other answers do. The marks settle a doubt only if one of
// them is for a like answer. They never take points from an answer that has every idea in the key's own words.
func (m *marking) weighExamples() {
	lesson, wasCorrect := m.advice.Examples, m.Verdict == exercise.Correct
	if lesson == nil || m.Verdict == exercise.NoAnswer && lesson.LikeCorrect < m.Settings.Alike ||
		wasCorrect && lesson.Shift < 0 && m.isFullBy(func(f Finding) bool { return f.verbatim }) {
		return
	}
	score := ensemble.Sigmoid(examples.Prior(m.Score) + lesson.Shift)
	passes := score >= 0.5
	if best := m.likeliest(false); passes && !wasCorrect && (best == NoReference || m.barsExamples(&m.Findings[best])) {
		m.add(UnlikeExamples, lesson.LikeCorrect >= m.Settings.Alike && best != NoReference && !m.Findings[best].ruled())
		return
	}
	likeness, verdict, points := lesson.LikeWrong, m.Verdict, m.Points
	switch {
	case passes:
		likeness, m.given = lesson.LikeCorrect, &exercise.Example{Label: exercise.Correct, Points: new(m.exercise.Worth())}
	case likeness >= m.Settings.MostWords || likeness >= m.Settings.Alike && wasCorrect:
		m.given = &lesson.Wrong
	case wasCorrect:
		m.given = m.withoutWeakestIdea()
	}
	if likeness >= m.Settings.Alike {
		m.settle(func(r Reason) bool { return (r.Conflict == nil || !passes) && r.Code != RivalAnswer })
	}
	m.note(LikeExamples)
	if m.Settings.UncertainWithExamples.holds(score) {
		m.doubt(NearCut)
	} else if passes != wasCorrect && likeness < m.Settings.Alike {
		m.doubt(UnlikeExamples)
	}
	m.Score = score
	if m.count(); m.Verdict != verdict || m.Points != points {
		m.DecidedBy = ByExamples
	}
	if passes && !wasCorrect {
		m.keepFirmDoubts(m.Best)
	}
}

// withoutWeakestIdea returns the mark of a correct answer once its least likely ideas, as few as will do, are no
// longer taken for stated.
func (m *marking) withoutWeakestIdea() *exercise.Example {
	findings := slices.Clone(m.Findings)
	for _, i := range slices.Backward(with(findings, Stated, false)) {
		if m.earned(findings) == m.exercise.Worth() {
			findings[i].Status = findings[i].unstated
		}
	}
	return &exercise.Example{Points: new(m.exercise.Stepped(m.earned(findings)))}
}

// barsExamples reports whether an answer may not be made correct by marks on others. Their likeness is one of
// letters, which cannot outweigh a rule or a conflict, and a teacher's leniency stays on the topic.
func (m *marking) barsExamples(f *Finding) bool {
	alike := m.advice.Examples.LikeCorrect >= m.Settings.Alike
	return f.ruled() && !f.Uncertain() && f.Status != Stated || m.advice.Examples.Disputed ||
		!alike && (f.Status == Contradicted && f.conflicting || f.offTopic)
}

// keepFirmDoubts shows what no advice may erase of a reference that it has passed: a hard conflict, or a rival.
func (m *marking) keepFirmDoubts(reference int) {
	f := &m.Findings[reference]
	known := len(f.Reasons)
	if f.showHardConflicts(); f.rival {
		f.doubt(RivalAnswer)
	}
	for _, r := range f.Reasons[known:] {
		r.Reference = reference
		m.Reasons = append(m.Reasons, r)
	}
}

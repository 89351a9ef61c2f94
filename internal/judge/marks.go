package judge

import (
	"math"
	"slices"

	"github.com/paraphrased/paraphrased/internal/evidence/examples"
	"github.com/paraphrased/paraphrased/pkg/exercise"
)

// Lesson is what a teacher's marks on other answers say of an answer.
type Lesson struct {
	examples.Opinion
	// Points has those of each level, rising from none to full points.
	Points []float64
	// Marks has how many of her marks there are at each level.
	Marks []int
	// Label is that of the nearest example with less than full points, if the answer is much like it.
	Label exercise.Verdict
	// Disputed is set if the answer conflicts with the nearest example that has full points.
	Disputed bool
}

// likenessAbove returns that of the nearest example that has more than some points.
func (l *Lesson) likenessAbove(points float64) (likeness float64) {
	for level, nearest := range l.Nearest {
		if l.Points[level] > points {
			likeness = max(likeness, nearest.Likeness)
		}
	}
	return likeness
}

// middle returns the level that the teacher is as likely to go above as below.
func (l *Lesson) middle() (level int) {
	for sum := l.Levels[0]; sum <= 0.5 && level+1 < len(l.Levels); sum += l.Levels[level] {
		level++
	}
	return level
}

// LevelOf returns the place of the level that is nearest to some points.
func LevelOf(levels []float64, points float64) (level int) {
	for level+1 < len(levels) && points > (levels[level]+levels[level+1])/2 {
		level++
	}
	return level
}

// applyTeachersMark gives an answer the teacher's own mark, whatever was found. If she ticked ideas, those are its
// references' statuses.
func (m *marking) applyTeachersMark() {
	mark := m.advice.Mark
	if mark == nil {
		return
	}
	m.given, m.DecidedBy, m.Score, m.Confidence = mark, ByTeacher, 0, 1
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

// weighExamples gives an answer what a teacher's marks on other answers call for. They never take points from an answer
// that has every idea in the key's own words.
func (m *marking) weighExamples() {
	lesson, verdict, points := m.advice.Examples, m.Verdict, m.Points
	switch {
	case lesson == nil || verdict == exercise.NoAnswer && lesson.likenessAbove(0) < m.Settings.Alike:
		return
	case lesson.Ideas != nil:
		m.learnIdeas(lesson)
	default:
		m.learnPoints(lesson)
	}
	if m.Verdict != verdict || m.Points != points {
		m.DecidedBy = ByExamples
	}
	if m.Verdict == exercise.Correct && verdict != exercise.Correct && m.Best != NoReference {
		m.keepFirmDoubts(m.Best)
	}
}

// learnIdeas gives each reference the status that the teacher's ticks call for, and counts again.
func (m *marking) learnIdeas(lesson *Lesson) {
	hasRoom := m.roomForPoints() == m.exercise.Worth()
	cut := m.cutFor(lesson.Ideas)
	for i, score := range lesson.Ideas {
		f := &m.Findings[i]
		switch passes := score >= 0.5 || score >= cut && !f.misconception; {
		case f.verbatim || passes && f.Status != Stated && (m.barsExamples(f, lesson.likenessAbove(0)) || !hasRoom && !f.misconception):
			continue
		case passes:
			f.setStatus(Stated)
			f.Conflicts = nil
			f.forget(func(r Reason) bool { return r.Conflict != nil || r.Code == RivalAnswer })
			if f.showHardConflicts(); f.rival {
				f.doubt(RivalAnswer)
			}
		case f.Status != Contradicted:
			f.setStatus(Absent) // A tick is all or nothing.
		}
		f.Score, f.strength = score, max(score, 1-score)
		f.settle(ofCodes(OtherWords))
		m.doubtIfNearCut(f)
	}
	m.count()
	m.Score = m.scoreOfFindings()
	m.gatherReasons()
	m.settleMootDoubts()
	m.note(LikeExamples)
}

// cutFor returns the probability from which an expectation counts as stated. In a rubric that may be under a half: of
// three ideas at 0.4 each, one is likely to be there.
func (m *marking) cutFor(ideas []float64) float64 {
	var scores []float64
	expected := 0.0
	for i, score := range ideas {
		if !m.Findings[i].misconception {
			scores, expected = append(scores, score), expected+score
		}
	}
	slices.Sort(scores)
	if count := int(math.Round(expected)); count > 0 && m.exercise.Required() > 1 {
		return scores[len(scores)-count]
	}
	return 0.5
}

// learnPoints gives the answer the points that the teacher is most likely to, whatever its references add up to.
func (m *marking) learnPoints(lesson *Lesson) {
	level, top := lesson.middle(), len(lesson.Points)-1
	for level > 0 && lesson.Points[level] > max(m.Points, m.roomForPoints()) {
		level--
	}
	given := &exercise.Example{Points: new(lesson.Points[level])}
	likeness := lesson.likenessAbove(m.Points)
	switch {
	case m.Verdict == exercise.Correct && m.isFullBy(func(f Finding) bool { return f.verbatim }):
		if level < top { // The mark stands, but the teacher may not agree.
			m.Confidence = min(m.Confidence, 0.5+lesson.Levels[top])
			m.note(UnlikeExamples)
		}
		return
	case *given.Points > m.Points && m.barsMorePoints(likeness):
		if likeness >= m.Settings.Alike && !m.isSurelyRuledOut() || len(m.Findings) == 0 {
			m.doubt(UnlikeExamples)
		}
		return
	case level == top:
		given.Label = exercise.Correct
	case level == 0 && lesson.Marks[0] == 0 && m.Verdict != exercise.Correct:
		given = nil // She has given no answer nothing yet, so a part that was found keeps its points.
	case lesson.Label == exercise.Misconception || lesson.Label == exercise.Contradictory:
		given.Label = lesson.Label
	}
	m.given = given
	m.count()
	m.Score, m.taught = lesson.Levels[top], lesson.Levels[LevelOf(lesson.Points, m.Points)]
	// The marks have weighed what the readers doubted. Only a like example answers for a conflict or a rival.
	alike := lesson.Nearest[level].Likeness >= m.Settings.Alike
	m.settle(func(r Reason) bool {
		return r.Code == NearCut || r.Code == OtherWords || level == 0 || alike && r.Conflict == nil && r.Code != RivalAnswer
	})
	m.note(LikeExamples)
	if len(m.Findings) == 0 && m.Points > 0 && lesson.likenessAbove(0) < strangeLikeness {
		m.doubt(UnlikeExamples)
	}
}

// roomForPoints returns the most that an answer to a rubric can earn, if each further idea needs a claim of its own.
// So a mark on "use nets and sprays" does not give "use nets" the point for sprays.
func (m *marking) roomForPoints() float64 {
	stated := len(with(m.Findings, Stated, false))
	if stated == 0 || m.reading.claims > stated {
		return m.exercise.Worth()
	}
	return m.Points
}

// barsMorePoints reports whether marks on other answers may not raise this one's. Likeness is to the nearest example
// that has more points.
func (m *marking) barsMorePoints(likeness float64) bool {
	if best := m.likeliest(false); best != NoReference {
		return m.barsExamples(&m.Findings[best], likeness)
	}
	return len(m.Findings) > 0 || m.advice.Examples.likenessAbove(0) < offTopicLikeness
}

// With no reference, only the examples show what the topic is. An answer earns nothing if its likeness to each one
// that earned something is under the first of these, and is in doubt if that is under the second.
const offTopicLikeness, strangeLikeness = 0.12, 0.2

func (m *marking) isSurelyRuledOut() bool {
	best := m.likeliest(false)
	return best == NoReference || m.Findings[best].ruled()
}

// barsExamples reports whether marks on other answers may not pass a finding. They cannot outweigh a rule or a
// conflict, and a teacher's leniency stays on the topic.
func (m *marking) barsExamples(f *Finding, likeness float64) bool {
	return f.ruled() && !f.Uncertain() && f.Status != Stated ||
		m.advice.Examples.Disputed && f.Status != Stated ||
		likeness < m.Settings.Alike && (f.Status == Contradicted && f.conflicting || f.offTopic)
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

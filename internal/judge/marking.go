package judge

import (
	"slices"

	"github.com/paraphrased/paraphrased/pkg/exercise"
)

// Assessment is the judgement of an answer: all that a user sees of it.
type Assessment struct {
	Verdict exercise.Verdict
	// Score is the probability that the answer is correct.
	Score float64
	// Confidence is the probability that the teacher would give this mark.
	Confidence float64
	Reasons
	// Best is the reference behind the verdict, or NoReference.
	Best     int
	Findings []Finding
	Points   float64
	// DecidedBy is set if a teacher's marks or the language model gave the verdict.
	DecidedBy string
	// Feedback is for the student.
	Feedback string
}

// The values of Assessment.DecidedBy.
const (
	ByTeacher  = "teacher"
	ByExamples = "examples"
	ByLLM      = "llm"
)

// Advice is what others say of an answer, beside the readers. Any part of it may be missing.
type Advice struct {
	// Mark is the teacher's own mark for this very answer, as Exercise.Resolve returns it.
	Mark *exercise.Example
	// Examples is what her marks on other answers say.
	Examples *Lesson
	// Unread is set if she has such marks, and they have not been learned yet.
	Unread bool
	// LLM has the language model's opinion on each reference. LLMFailed is set if it was asked and gave none.
	LLM       []SecondOpinion
	LLMFailed bool
}

// The steps that take advice change the findings or give a mark, and then count again. So the verdict, the points
// and the feedback come from count alone, and always agree.
var markingSteps = []step[marking]{
	{"moot_doubts", (*marking).settleMootDoubts},    // A doubt that could change neither verdict nor points is settled.
	{"inconsistent", (*marking).doubtInconsistency}, // A correct answer that also contradicts an expectation is doubted.
	{"other_words", (*marking).doubtOtherWords},     // By words alone, a rejection that rests only on other words is doubted.
	{"examples", (*marking).weighExamples},          // A teacher's marks on other answers give the points.
	{"too_few_marks", (*marking).doubtTooFewMarks},  // With no references, it takes ten marks that are not all alike.
	{"confidence", (*marking).weighConfidence},      // The mark's probability is doubted if it is under min_confidence.
	{"markup", (*marking).doubtMarkup},              // A text in an editor's tags is doubted.
	{"no_time", (*marking).noteNoTime},              // A second reading that was skipped is noted.
	{"language_model", (*marking).weighLLM},         // Its statuses are taken, and counted again.
	{"notes_unread", (*marking).doubtUnreadNotes},   // Marking notes that nothing has read are a doubt.
	{"teacher", (*marking).applyTeachersMark},       // A teacher's mark on this very answer overrides all else.
}

// marking is an Assessment in the making.
type marking struct {
	Answers
	Assessment
	exercise *exercise.Exercise
	reading  *Reading
	advice   Advice
	// given, once a step has set it, is the mark that stands in place of the one that the findings add up to.
	given *exercise.Example
	// taught, if it is above zero, is the probability of the points by the teacher's marks on other answers.
	taught float64
}

// Mark turns a reading into an assessment. It is a pure function, and takes microseconds.
func (j Answers) Mark(e *exercise.Exercise, r *Reading, advice Advice) Assessment {
	m := marking{Answers: j, exercise: e, reading: r, advice: advice}
	m.Findings, m.Confidence = slices.Clone(r.Findings), 1
	for i := range m.Findings {
		if j.minConfidence() != DefaultMinConfidence {
			j.doubtIfNearCut(&m.Findings[i])
		}
	}
	m.count()
	m.Score = m.scoreOfFindings()
	m.gatherReasons()
	run(markingSteps, j.Off, &m)
	m.Feedback = m.feedback()
	return m.Assessment
}

// credit is the share of a reference's points that each status earns.
var credit = map[Status]float64{Stated: 1, PartlyStated: 0.5}

// earned returns the points that some findings add up to, before any rounding to a step.
func (m *marking) earned(findings []Finding) float64 {
	return m.exercise.Earned(func(i int) float64 {
		if findings[i].misconception && findings[i].Status != Stated {
			return 0
		}
		return credit[findings[i].Status]
	})
}

// count sets the points, the verdict, and the reference behind it.
func (m *marking) count() {
	label := exercise.Verdict("")
	if m.given != nil {
		m.Points, label = *m.given.Points, m.given.Label
	} else {
		m.Points = m.exercise.Stepped(m.earned(m.Findings))
	}
	switch {
	case label != "" && label != exercise.Incorrect:
		m.Verdict = label
	case m.reading.remarks.Has(NoAttempt) && m.Points == 0 && with(m.Findings, Contradicted, false) == nil &&
		with(m.Findings, Stated, true) == nil:
		m.Verdict = exercise.NoAnswer
	case with(m.Findings, Stated, true) != nil:
		m.Verdict = exercise.Misconception
	case m.Points > 0 && m.Points == m.exercise.Worth():
		m.Verdict = exercise.Correct
	case with(m.Findings, Contradicted, false) != nil || m.given != nil && m.wouldContradict():
		m.Verdict = exercise.Contradictory
	case m.Points > 0:
		m.Verdict = exercise.Partial
	default:
		m.Verdict = exercise.Irrelevant
	}
	m.Best = m.behindVerdict()
}

// wouldContradict reports whether an expectation that was read as stated is, failing that, contradicted.
func (m *marking) wouldContradict() bool {
	return slices.ContainsFunc(m.Findings, func(f Finding) bool { return !f.misconception && f.unstated == Contradicted })
}

// behindVerdict returns the strongest reference with a status that calls for the verdict. Where a mark has gone
// against the findings there may be none, and it returns the likeliest reference of the right kind.
func (m *marking) behindVerdict() int {
	if m.Verdict == exercise.NoAnswer || m.Verdict == exercise.Irrelevant {
		return NoReference
	}
	misconceptions := m.Verdict == exercise.Misconception
	candidates := slices.Concat(with(m.Findings, Stated, misconceptions), with(m.Findings, PartlyStated, misconceptions))
	if m.Verdict == exercise.Contradictory {
		candidates = with(m.Findings, Contradicted, false)
	}
	if len(candidates) > 0 {
		return candidates[0]
	}
	return m.likeliest(misconceptions)
}

// likeliest returns the place of the expectation, or the misconception, that has the best score, or NoReference.
func (m *marking) likeliest(misconceptions bool) int {
	best := NoReference
	for i, f := range m.Findings {
		if f.misconception == misconceptions && (best == NoReference || f.Score > m.Findings[best].Score) {
			best = i
		}
	}
	return best
}

// scoreOfFindings returns the probability of full points: that of the least likely expectation which they need,
// less that of a misconception which is stated.
func (m *marking) scoreOfFindings() float64 {
	score, misconceived := 0.0, 0.0
	for _, f := range m.Findings {
		if f.misconception {
			if f.Status == Stated {
				misconceived = max(misconceived, f.Score)
			}
			continue
		}
		asLikely := func(i int) float64 {
			if other := m.Findings[i]; !other.misconception && other.Score >= f.Score {
				return 1
			}
			return 0
		}
		if f.Score > score && m.exercise.Earned(asLikely) == m.exercise.Worth() {
			score = f.Score
		}
	}
	return score * (1 - misconceived)
}

// gatherReasons replaces the answer's reasons with those of its findings.
func (m *marking) gatherReasons() {
	m.Reasons = nil
	for i, f := range m.Findings {
		// That an answer lacks a misconception, or an idea that it does not need, is no reason for anything.
		needless := f.misconception || m.Verdict == exercise.Correct && f.Status != Contradicted
		if f.Status != Stated && !f.Uncertain() && needless {
			continue
		}
		for _, r := range f.Reasons {
			if r.Reference = i; !slices.Contains(m.Reasons, r) {
				m.Reasons = append(m.Reasons, r)
			}
		}
	}
	if m.Verdict == exercise.NoAnswer || !m.reading.remarks.Has(NoAttempt) {
		m.Reasons = append(m.Reasons, m.reading.remarks...)
	}
	if len(m.Reasons) == 0 && len(m.Findings) > 0 {
		m.note(NotStated)
	}
}

// settleMootDoubts lifts the doubts about references that could change neither the verdict nor the points.
func (m *marking) settleMootDoubts() {
	isSure := func(f Finding) bool { return f.Status == Stated && !f.Uncertain() }
	surelyFull := m.isFullBy(isSure)
	misconceived := slices.ContainsFunc(m.Findings, func(f Finding) bool { return f.misconception && isSure(f) })
	m.settle(func(r Reason) bool {
		switch {
		case r.Reference == NoReference:
			return false
		case !m.Findings[r.Reference].misconception:
			return surelyFull || misconceived && m.exercise.Required() == 1
		}
		return m.Points == 0 && (m.Findings[r.Reference].Status != Stated || misconceived)
	})
}

// isFullBy reports whether the expectations whose findings pass a test are enough for full points.
func (m *marking) isFullBy(test func(Finding) bool) bool {
	points := m.exercise.Earned(func(i int) float64 {
		if !m.Findings[i].misconception && test(m.Findings[i]) {
			return 1
		}
		return 0
	})
	return points > 0 && points == m.exercise.Worth()
}

// doubtInconsistency doubts a correct answer that also contradicts an expectation.
func (m *marking) doubtInconsistency() {
	if m.Verdict == exercise.Correct && with(m.Findings, Contradicted, false) != nil {
		m.doubt(Inconsistent)
	}
}

// doubtOtherWords doubts a rejection by words alone, where the answer may say the same in other words.
func (m *marking) doubtOtherWords() {
	rejected := !slices.Contains([]exercise.Verdict{exercise.Correct, exercise.Misconception, exercise.NoAnswer}, m.Verdict)
	if rejected && m.reading.mayBeReworded && !m.Has(OtherWords) {
		m.doubt(OtherWords)
	}
}

func (m *marking) doubtMarkup() {
	if m.reading.Wrapped {
		m.doubt(Markup)
	}
}

func (m *marking) noteNoTime() {
	if m.reading.NoTime {
		m.note(NoTime)
	}
}

// ExpectedShare returns the share of full points that a reading is likely to earn, by the readers alone.
func ExpectedShare(e *exercise.Exercise, r *Reading) float64 {
	if len(r.Findings) == 0 {
		return 0.5
	}
	return e.Earned(func(i int) float64 {
		if f := r.Findings[i]; !f.misconception || f.Status == Stated {
			return f.Score
		}
		return 0
	}) / max(e.Worth(), 1e-9)
}

// ScoredBy reports whether the score is that of a row's model on some reference, with no rule or mark in between.
func (a Assessment) ScoredBy(row Row) bool {
	return slices.ContainsFunc(a.Findings, func(f Finding) bool { return f.row == row && f.Score == a.Score && f.Score > 0 })
}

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

// The values of Assessment.DecidedBy.
const (
	ByTeacher  = "teacher"
	ByExamples = "examples"
	ByLLM      = "llm"
)

// Assessment is the judgement of an answer.
type Assessment struct {
	Verdict Verdict
	// Score is the probability of Correct.
	Score float64
	Reasons
	// Best is the reference behind the verdict, or NoReference.
	Best              int
	Findings          []Finding
	Points, MaxPoints float64
	// DecidedBy is set if a teacher's marks or the language model gave the verdict.
	DecidedBy string
}

var rubricSteps = []step[marking]{
	{"other_idea", (*marking).excuseOtherIdeas},
	{"count", (*marking).count},
	{"no_attempt", (*marking).findNoAttempt},
	{"taken_back", (*marking).noteRetraction},
	{"moot_doubts", (*marking).settleMootDoubts},
	{"inconsistent", (*marking).doubtInconsistency},
	{"other_words", (*marking).doubtOtherWords},
	{"examples", (*marking).weighExamples},
	{"markup", (*marking).doubtMarkup},
	{"no_time", (*marking).noteNoTime},
	{"language_model", (*marking).weighLLM},
	{"notes_unread", (*marking).doubtUnreadNotes},
	{"teacher", (*marking).applyTeachersMark},
}

// marking is an assessment in the making.
type marking struct {
	Answers
	Assessment
	answer *evidence.Answer
}

// Assess judges each reference, and then the answer.
func (j Answers) Assess(answer *evidence.Answer) Assessment {
	m := marking{j, Assessment{Findings: make([]Finding, len(answer.References)), Best: NoReference}, answer}
	expected := 0.0
	for _, misconceptions := range [...]bool{false, true} {
		for i, r := range answer.References {
			if r.Misconception != misconceptions {
				continue
			}
			if m.Findings[i] = j.find(answer, i, expected); !misconceptions {
				expected = max(expected, m.Findings[i].Score)
			}
		}
	}
	run(rubricSteps, j.Off, &m)
	return m.Assessment
}

// excuseOtherIdeas makes absent an expectation that is contradicted by no more than the
// stating of another. "Solar" does not contradict the expectation "wind" beside it.
func (m *marking) excuseOtherIdeas() {
	stated := m.with(Stated, false)
	if len(stated) == 0 || m.Encoder != nil && m.answer.Whole.SaysMoreThan(stated) {
		return
	}
	for _, i := range m.with(Contradicted, false) {
		f := &m.Findings[i]
		x := f.Reading.Alignment
		disputed := len(x.Conflicts) > 0 || f.ruled ||
			f.Reading.Encoder != nil && f.Reading.Encoder.Contradicted >= m.Settings.Sure
		if !disputed || x.A.Coverage(nil) <= m.Settings.ChanceCoverage {
			f.forget(func(r Reason) bool { return r.Conflict != nil || f.ruled })
			f.setStatus(Absent)
			f.note(OtherIdea)
			f.Conflicts = nil
		}
	}
}

// with returns the expectations, or the misconceptions, that have a status, the strongest first.
func (m *marking) with(status Status, misconceptions bool) (references []int) {
	for i, f := range m.Findings {
		if f.Status == status && f.Reading.Misconception == misconceptions {
			references = append(references, i)
		}
	}
	slices.SortStableFunc(
		references,
		func(p, q int) int { return cmp.Compare(m.Findings[q].strength, m.Findings[p].strength) },
	)
	return references
}

// count gives the verdict, score, points and reasons that follow from the findings.
func (m *marking) count() {
	var expected []float64
	misconceived := 0.0
	for _, f := range m.Findings {
		if !f.Reading.Misconception {
			expected = append(expected, f.Score)
		} else if f.Status == Stated {
			misconceived = max(misconceived, f.Score)
		}
	}
	m.Score = largest(expected, m.answer.Require) * (1 - misconceived)
	m.Verdict, m.Best = m.verdict()
	m.countPoints()
	m.Reasons = nil
	for i, f := range m.Findings {
		// That an answer lacks a misconception, or an idea that it does not need, is no reason for anything.
		if f.Status != Stated && !f.Uncertain() &&
			(f.Reading.Misconception || m.Verdict == Correct && f.Status != Contradicted) {
			continue
		}
		for _, r := range f.Reasons {
			r.Reference = i
			m.Reasons = append(m.Reasons, r)
		}
	}
	if len(m.Reasons) == 0 {
		m.note(NotStated)
	}
}

// largest returns the nth largest of some scores, or 0.
func largest(scores []float64, n int) float64 {
	if n > len(scores) {
		return 0
	}
	return slices.Sorted(slices.Values(scores))[len(scores)-n]
}

func (m *marking) verdict() (v Verdict, best int) {
	stated, contradicted, partial := m.with(Stated, false), m.with(Contradicted, false), m.with(PartlyStated, false)
	switch misconceptions := m.with(Stated, true); {
	case len(misconceptions) > 0:
		return Misconception, misconceptions[0]
	case len(stated) >= m.answer.Require:
		return Correct, stated[0]
	case len(contradicted) > 0:
		return Contradictory, contradicted[0]
	case len(stated)+len(partial) > 0:
		return Partial, slices.Concat(stated, partial)[0]
	}
	return Irrelevant, NoReference
}

var credit = map[Status]float64{Stated: 1, PartlyStated: 0.5}

func (m *marking) countPoints() {
	var earned, possible []float64
	var lost float64
	for i, r := range m.answer.References {
		worth := cmp.Or(r.Points, 1)
		switch status := m.Findings[i].Status; {
		case !r.Misconception:
			earned, possible = append(earned, worth*credit[status]), append(possible, worth)
		case status == Stated:
			lost += worth
		}
	}
	m.Points, m.MaxPoints = 0, 0
	for n := range m.answer.Require {
		m.Points, m.MaxPoints = m.Points+largest(earned, n+1), m.MaxPoints+largest(possible, n+1)
	}
	m.Points = max(0, m.Points-lost)
}

// findNoAttempt passes over what only looks like talk or gibberish, if the encoder is sure that it states
// a reference. If it may state one, that is a doubt.
func (m *marking) findNoAttempt() {
	attempt, band := m.answer.Whole.Attempt, m.params().Uncertain
	likeliest := slices.MaxFunc(m.Findings, func(a, b Finding) int { return cmp.Compare(a.Score, b.Score) })
	if attempt == evidence.Attempted ||
		attempt == evidence.Doubtful && likeliest.Reading.Encoder != nil && likeliest.Score >= band.To {
		return
	}
	for i, f := range m.Findings {
		m.Findings[i] = Finding{Status: Absent, Reading: f.Reading}
	}
	m.count()
	m.Verdict, m.Reasons = NoAnswer, nil
	if m.note(NoAttempt); attempt == evidence.Doubtful && likeliest.Score >= m.params().Stated.From {
		m.doubt(NearCut)
	}
}

// noteRetraction doubts one that leaves nothing of a single answer. Its words may have been meant as a statement.
func (m *marking) noteRetraction() {
	if m.answer.TakenBack {
		m.add(TakenBack, m.Verdict == NoAnswer && len(m.answer.PlainTurns()) == 1)
	}
}

// settleMootDoubts lifts the doubts about references that could change neither the verdict nor the points.
func (m *marking) settleMootDoubts() {
	sure := func(misconceptions bool) int {
		return len(
			slices.DeleteFunc(m.with(Stated, misconceptions), func(i int) bool { return m.Findings[i].Uncertain() }),
		)
	}
	enough := sure(false) >= m.answer.Require || sure(true) > 0 && m.answer.Require == 1
	m.settle(func(r Reason) bool {
		switch {
		case r.Reference == NoReference:
			return false
		case !m.Findings[r.Reference].Reading.Misconception:
			return enough
		}
		return m.Points == 0 && (m.Findings[r.Reference].Status != Stated || sure(true) > 0)
	})
}

func (m *marking) doubtInconsistency() {
	if m.Verdict == Correct && m.with(Contradicted, false) != nil {
		m.doubt(Inconsistent)
	}
}

func (m *marking) doubtOtherWords() {
	wrong := m.Verdict != Correct && m.Verdict != Misconception && m.Verdict != NoAnswer
	if wrong && m.Encoder == nil && m.answer.Whole.MayBeReworded() && !m.Has(OtherWords) {
		m.doubt(OtherWords)
	}
}

func (m *marking) doubtMarkup() {
	if m.answer.Wrapped {
		m.doubt(Markup)
	}
}

func (m *marking) noteNoTime() {
	if m.answer.NoTime {
		m.note(NoTime)
	}
}

// NextForLarge returns the reading that the large encoder should be asked about next, or nil: the
// likeliest of those that are in doubt, or with always of all that a model has scored.
func (j Answers) NextForLarge(a Assessment, always bool) *evidence.Reading {
	var next *Finding
	for i := range a.Findings {
		f := &a.Findings[i]
		inDoubt := slices.ContainsFunc(
			a.Reasons,
			func(r Reason) bool { return r.Doubt && r.Reference == i && r.Code != NotCompared },
		)
		// The examples' doubt is about the score that they started from.
		inDoubt = inDoubt || a.Uncertain() && f.Uncertain() && f.Has(NearCut)
		if j.Large != nil && f.params == j.Encoder && f.Reading.Large == nil && (inDoubt || always) &&
			(next == nil || f.Score > next.Score) {
			next = f
		}
	}
	if next == nil || a.DecidedBy == ByTeacher {
		return nil
	}
	return next.Reading
}

package judge

import (
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/evidence"
	"github.com/paraphrased/paraphrased/pkg/exercise"
)

// SecondOpinion is what a language model makes of one reference.
type SecondOpinion struct {
	Status Status
	// Quote is what we find in the words that it gave as its evidence. It is nil if they are not the student's.
	Quote *Finding
}

// hasNotes reports whether the exercise has marking notes, which only a language model can read.
func (m *marking) hasNotes() bool { return strings.TrimSpace(m.exercise.MarkingNotes) != "" }

// weighLLM gives each reference the language model's status, and counts again. Where the model
// goes against firm evidence the result is uncertain, and the verdict stays ours unless the teacher's
// marking notes have put the model in charge.
func (m *marking) weighLLM() {
	if m.advice.LLMFailed {
		m.doubt(LLMFailed)
	}
	if m.advice.LLM == nil {
		return
	}
	own, given := m.Assessment, m.given
	m.given = nil
	m.Findings = slices.Clone(m.Findings)
	objections := make([]Code, len(m.Findings))
	for i, opinion := range m.advice.LLM {
		objections[i] = m.objection(&own.Findings[i], opinion)
		if objections[i] == "" || objections[i] == LLMDisagrees && m.hasNotes() {
			m.adopt(&m.Findings[i], opinion, own)
		}
		if objections[i] != "" {
			m.Findings[i].doubt(objections[i])
		}
	}
	m.count()
	m.Score = m.scoreOfFindings()
	m.gatherReasons()
	m.settleMootDoubts()
	overruled := slices.IndexFunc(m.Reasons, func(r Reason) bool {
		return r.Doubt && r.Reference != NoReference && objections[r.Reference] == r.Code &&
			(r.Code == LLMMisquoted || !m.hasNotes())
	})
	if overruled >= 0 {
		objection := m.Reasons[overruled]
		m.Assessment, m.given = own, given
		m.Reasons = append(slices.Clip(m.Reasons), objection)
		return
	}
	// The doubts that it was asked about stay on record, as settled.
	earlier := own.Reasons
	earlier.forget(func(r Reason) bool { return !r.Doubt || r.Conflict != nil || m.Has(r.Code) })
	earlier.settle(anyReason)
	m.Reasons, m.DecidedBy = slices.Concat(earlier, m.Reasons), ByLLM
	m.doubtInconsistency()
	// No real answers have calibrated a language model, so these stand for its confidence.
	const agreeing, overturning = 0.9, DefaultMinConfidence
	overturns := (m.Verdict == exercise.Correct) != (own.Verdict == exercise.Correct)
	if m.Confidence = max(own.Confidence, agreeing); overturns || m.Points != own.Points {
		m.Confidence = overturning
	}
	m.doubtLowConfidence()
	m.note(llmCode(overturns))
}

func llmCode(overturns bool) Code {
	if overturns {
		return LLMOverturned
	}
	return LLMDecided
}

// objection returns the reason not to take the model's word for a reference, or "".
func (m *marking) objection(f *Finding, opinion SecondOpinion) Code {
	passes := opinion.Status == Stated
	credits := passes || opinion.Status == PartlyStated && f.Status != Stated && f.Status != PartlyStated
	switch {
	case credits && opinion.Quote == nil:
		return LLMMisquoted
	case !passes && f.Status == Stated && f.ruled() && !f.Uncertain() && !m.hasNotes():
		return LLMDisagrees
	case !credits || f.Status == Stated:
		return ""
	}
	// An answer that has the key's words and is surely rejected has denied or disowned them.
	disowned := f.hasKeysWords && !f.Uncertain()
	if f.ruledOut || f.rival || f.Has(KeywordHeap) || disowned || f.instructs || f.readForMeaning && f.offTopic || opinion.Quote.offTopic ||
		m.reading.Attempt == evidence.NoAttempt {
		return LLMDisagrees
	}
	return ""
}

// adopt gives a finding the model's status. What the model credits stays in doubt if there is a hard
// conflict or a rival, if we had surely rejected it, or if nothing of ours bears the model out.
func (m *marking) adopt(f *Finding, opinion SecondOpinion, own Assessment) {
	was, status := *f, opinion.Status
	f.Reasons, f.strength = nil, 1
	f.setStatus(status)
	f.Score = doubtful.moved(f.Score, status == Stated)
	if status != Contradicted {
		f.Conflicts = nil
	}
	raises := was.Status != Stated && (status == Stated || status == PartlyStated && was.Status != PartlyStated)
	if status != Stated && !raises || was.ruled() && was.Status == Stated {
		return
	}
	f.showHardConflicts()
	// By words alone nearly every rejection is in doubt, so a conflict counts against the model too.
	unsupported := !f.readForMeaning && (f.offTopic || len(was.Conflicts) > 0)
	// With the key's words and others beside them, our doubt was not over knowledge but over what the student asserts.
	quotesKey := f.hasKeysWords && f.saysMore && !m.hasNotes()
	// A few of the key's own words, and no others, cannot be a rewording of the rest.
	scrap := raises && status == Stated && !opinion.Quote.saysMore && !opinion.Quote.hasKeysWords && opinion.Quote.Status != Stated && !m.hasNotes()
	switch {
	case f.rival:
		f.doubt(RivalAnswer)
	case raises && !m.hasNotes() && !own.Uncertain(), raises && unsupported:
		f.doubt(LLMDisagrees)
	case (was.Uncertain() || was.Status != Stated) && (quotesKey || scrap || f.concealed || f.instructs):
		f.doubt(LLMUnconfirmed)
	}
}

func (m *marking) doubtUnreadNotes() {
	if m.hasNotes() && m.advice.LLM == nil && !m.advice.LLMFailed && m.reading.Attempt != evidence.NoAttempt {
		m.doubt(NotesUnread)
	}
}

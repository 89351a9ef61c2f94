package judge

import (
	"slices"

	"github.com/paraphrased/paraphrased/internal/evidence"
	"github.com/paraphrased/paraphrased/internal/evidence/exact"
)

// weighLLM gives each reference the language model's status, and counts again. Where the model
// goes against firm evidence the result is uncertain, and the verdict stays ours unless the teacher's
// marking notes have put the model in charge.
func (m *marking) weighLLM() {
	if m.answer.LLMFailed {
		m.doubt(LLMFailed)
	}
	if m.answer.LLM == nil {
		return
	}
	own := m.Assessment
	m.Findings = slices.Clone(m.Findings)
	objections := make([]Code, len(m.Findings))
	for i, opinion := range m.answer.LLM {
		objections[i] = m.objection(&own.Findings[i], opinion)
		if objections[i] == "" || objections[i] == LLMDisagrees && m.answer.Notes {
			m.adopt(&m.Findings[i], Status(opinion.Status), own)
		}
		if objections[i] != "" {
			m.Findings[i].doubt(objections[i])
		}
	}
	m.count()
	m.settleMootDoubts()
	overruled := slices.IndexFunc(m.Reasons, func(r Reason) bool {
		return r.Doubt && r.Reference != NoReference && objections[r.Reference] == r.Code &&
			(r.Code == LLMMisquoted || !m.answer.Notes)
	})
	if overruled >= 0 {
		objection := m.Reasons[overruled]
		m.Assessment = own
		m.Reasons = append(slices.Clip(m.Reasons), objection)
		return
	}
	if m.Verdict == Irrelevant && own.Verdict == NoAnswer {
		m.Verdict = NoAnswer
	}
	// The doubts that it was asked about stay on record, as settled.
	earlier := own.Reasons
	earlier.forget(func(r Reason) bool { return !r.Doubt || r.Conflict != nil || m.Has(r.Code) })
	earlier.settle(anyReason)
	m.Reasons, m.DecidedBy = slices.Concat(earlier, m.Reasons), ByLLM
	m.doubtInconsistency()
	m.note(llmCode((m.Verdict == Correct) != (own.Verdict == Correct)))
}

func llmCode(overturns bool) Code {
	if overturns {
		return LLMOverturned
	}
	return LLMDecided
}

// objection returns the reason not to take the model's word for a reference, or "".
func (m *marking) objection(f *Finding, opinion evidence.SecondOpinion) Code {
	r, passes := f.Reading, Status(opinion.Status) == Stated
	switch {
	case passes && opinion.Quote == nil:
		return LLMMisquoted
	case !passes && f.Status == Stated && f.ruled && !f.Uncertain() && !m.answer.Notes:
		return LLMDisagrees
	case !passes || f.Status == Stated:
		return ""
	}
	ruledOut := r.Ruling.Decides() && (r.Ruling.Outcome != exact.Unproven || r.Ruling.Remark == exact.Hedged)
	// An answer that has the key's words and is surely rejected has denied or disowned them.
	disowned := r.Coverage >= m.Settings.MostWords && !f.Uncertain()
	offTopic := r.Encoder != nil && m.isOffTopic(r)
	if ruledOut || r.Rival != nil || f.Has(KeywordHeap) || disowned || offTopic ||
		m.answer.Whole.Attempt == evidence.NoAttempt {
		return LLMDisagrees
	}
	return ""
}

// adopt gives a finding the model's status. What the model passes stays in doubt if there is a hard
// conflict or a rival, if we had surely rejected it, or if nothing of ours bears the model out.
func (m *marking) adopt(f *Finding, status Status, own Assessment) {
	was := *f
	f.Reasons, f.strength = nil, 1
	f.setStatus(status)
	f.Score = m.params().Uncertain.moved(f.Score, status == Stated)
	if status != Contradicted {
		f.Conflicts = nil
	}
	if status != Stated || was.ruled && was.Status == Stated {
		return
	}
	f.showHardConflicts()
	r := f.Reading
	// By words alone nearly every rejection is in doubt, so a conflict counts against the model too.
	unsupported := r.Encoder == nil && (m.isOffTopic(r) || len(was.Conflicts) > 0)
	// With the key's words and others beside them, our doubt was not over knowledge but over what the student asserts.
	quotesKey := r.Coverage >= m.Settings.MostWords && r.Alignment.B.Coverage(nil) < m.Settings.MostWords &&
		!m.answer.Notes
	switch {
	case r.Rival != nil:
		f.doubt(RivalAnswer)
	case was.Status != Stated && !m.answer.Notes && !own.Uncertain(), was.Status != Stated && unsupported:
		f.doubt(LLMDisagrees)
	case (was.Uncertain() || was.Status != Stated) && (quotesKey || r.Alignment.B.Source.Concealed):
		f.doubt(LLMUnconfirmed)
	}
}

func (m *marking) doubtUnreadNotes() {
	if m.answer.Notes && m.answer.LLM == nil && !m.answer.LLMFailed && m.answer.Whole.Attempt != evidence.NoAttempt {
		m.doubt(NotesUnread)
	}
}

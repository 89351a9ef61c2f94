package judge

import (
	"slices"
)

// chooseTurn lets the last turn that plainly states or contradicts a reference
// decide. Where none does, the turns may do so together.
func (s *search) chooseTurn() {
	whole := s.chosen()
	var last *Finding
	for i, view := range s.views[1:] {
		f, turn := &view[0], s.answer.Turns[i]
		negated := slices.ContainsFunc(f.Conflicts, isNegation)
		if f.Reading.Misconception && f.Status != Stated && negated {
			f.setStatus(Contradicted)
		}
		wasStated := last != nil && last.Status == Stated
		switch {
		case f.Status == Stated && wasStated && last.Score >= doubtful.To:
			// A reply to a prompt is read after the turn before, and so seems to say again what that said.
		case f.Status == Stated && (!f.Uncertain() || whole.Status == Stated || turn.Prompted):
			last = f
		case f.Status != Contradicted:
		case wasStated && s.undoes(f):
			last = f
		case !wasStated && len(f.Conflicts) > 0 && (f.ruled() || s.undoes(f) || whole.Status != Stated):
			last = f
		case wasStated && whole.Status == Contradicted && turn.Negations() > 0:
			last = whole // "no it doesn't" means nothing by itself
		}
	}
	if last == nil || last.Status == whole.Status && whole.strength >= last.strength {
		return
	}
	if last.Status != whole.Status {
		last.note(ChangedByTurn)
	}
	*whole = *last
}

// undoes reports whether a contradiction is plain enough to take back what an earlier turn stated.
func (j Answers) undoes(f *Finding) bool {
	r := f.Reading
	if f.ruled() {
		return !r.InRubric() || j.bearsOn(r)
	}
	return j.bearsOn(r) &&
		(len(r.Alignment.Conflicts) > 0 || r.Encoder != nil && r.Encoder.Contradicted >= j.Settings.Sure)
}

// turnsThatState returns the numbers of the first and the last turn that state a reference, or -1 for both. A reply
// to a prompt is read after the turn before it, so once a turn has stated the reference, a later one counts only if it
// has the words. Where the turns state it only together, those that have the words count.
func (s *search) turnsThatState() (first, last int) {
	first, last = -1, -1
	if s.chosen().Status != Stated {
		return first, last
	}
	for _, together := range [...]bool{false, true} {
		for i, view := range s.views[1:] {
			f, turn := &view[0], s.answer.Turns[i]
			hasWords := f.Status != Contradicted && s.bearsOn(f.Reading) && (!f.misconception || f.Reading.Asserted())
			if f.ruled() {
				hasWords = f.Status == Stated
			}
			if together && hasWords || f.Status == Stated && (first < 0 || hasWords || !turn.Prompted && !f.Uncertain()) {
				if last = turn.Turn; first < 0 {
					first = last
				}
			}
		}
		if first >= 0 {
			return first, last
		}
	}
	if s.answer.Turns != nil && s.chosen().misconception {
		return s.answer.Turns[0].Turn, s.answer.Turns[0].Turn // No turn shows it, so it cannot be the latest word.
	}
	return s.answer.Whole.Turn, s.answer.Whole.Turn
}

// scoreOfTurn returns the score of a turn that states the reference by itself, or else that of the whole dialogue.
func (s *search) scoreOfTurn(turn int) float64 {
	for i, view := range s.views[1:] {
		if s.answer.Turns[i].Turn == turn && view[0].Status == Stated {
			return view[0].Score
		}
	}
	return s.chosen().Score
}

// forgetMisconceptionsPutRight no longer holds a student to a misconception once a later turn states an expectation.
// If the student then seems to repeat it, it is only as sure as the repetition is.
func (r *reading) forgetMisconceptionsPutRight() {
	latest := -1
	for _, i := range with(r.Findings, Stated, false) {
		latest = max(latest, r.Findings[i].last)
	}
	for _, i := range with(r.Findings, Stated, true) {
		if f := &r.Findings[i]; f.last < latest {
			f.Reasons, f.Conflicts, f.Score, f.unstated, f.verbatim = nil, nil, ruledOut, Absent, false
			f.setStatus(Absent)
			if !slices.ContainsFunc(r.Findings, func(other Finding) bool { return other.Has(ChangedByTurn) }) {
				r.remarks.restate(ChangedByTurn, ChangedByTurn)
			}
		} else if f.first < latest {
			f.Score = min(f.Score, f.lastScore)
			r.doubtNearCut(f)
		}
	}
}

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

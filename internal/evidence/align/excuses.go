package align

import "slices"

// These rules finish a matching. Each changes one side, and reports whether it did.

// excuseSlips passes over a term that is only a mistyped "the" or "because".
func (s *Side) excuseSlips(*Text) (fired bool) {
	for i := range s.Terms {
		if s.Matches[i].Relation != "" || !s.Terms[i].mayBeMisspelt() || s.Terms[i].Word.Proper {
			continue
		}
		for j := range s.other.Tokens {
			if s.other.termOf[j] == none && isSlip(s.Tokens[s.Terms[i].Head].Norm, s.other.Tokens[j].Norm) {
				s.Matches[i], s.Misspelt, fired = Match{none, Spelling, 1, true}, true, true
				break
			}
		}
	}
	return fired
}

// excuse counts a term that has no partner as stated, and reports whether it had none.
func (s *Side) excuse(term int) bool {
	if s.Matches[term].Relation != "" {
		return false
	}
	s.Matches[term] = Match{none, Derived, 1, true}
	return true
}

// excuseSupportVerbs passes over the verb of "made a decision" when the other text has "decided".
func (s *Side) excuseSupportVerbs(*Text) (fired bool) {
	for i, m := range s.Matches {
		if m.Relation != Derived || m.Partner == none || s.Terms[i].Kind != Noun {
			continue
		}
		for _, l := range s.Terms[i].links {
			if l.governor != none && supportVerbs[s.Terms[l.governor].Key] {
				fired = s.excuse(l.governor) || fired
			}
		}
	}
	return fired
}

// excuseParticles passes over the particle of "slows down" when the other text has "slows".
func (s *Side) excuseParticles(*Text) (fired bool) {
	for i := range s.Terms {
		particle := &s.Tokens[s.Terms[i].Head]
		if particle.Relation != "compound:prt" || s.termOf[particle.Head] == none {
			continue
		}
		verb := s.Matches[s.termOf[particle.Head]]
		if verb.Relation == Derived || verb.Relation == Same && s.Word(particle.Head).Completes(particle.Norm) {
			fired = s.excuse(i) || fired
		}
	}
	return fired
}

// joinDegreeWords joins "less" to the word after it, and takes "lower density" and
// "not as dense" for "less dense".
func (s *Side) joinDegreeWords(*Text) (fired bool) {
	for i, m := range s.Matches {
		if m.Partner == none || m.Repeat {
			continue
		}
		r := &s.graded[i]
		switch before := s.token(r.Start - 1).Lemma; {
		case (before == "less" || before == "least") && s.termOf[r.Start-1] == none:
			r.Start--
		case (before == "low" || before == "lower") && m.Relation == Derived && i > 0 && s.Matches[i-1].Relation == "":
			s.excuse(i - 1)
			r.Start--
		case (before == "as" || before == "so") && s.token(r.Start-2).Lemma == "not" &&
			s.other.standard(m.Partner, "than") != none:
			r.Start -= 2
			s.inPhrase[r.Start] = true
		default:
			continue
		}
		fired = true
	}
	return fired
}

// resolvePronouns matches each pronoun with the term that has its role in the
// other text, if that term is something that the pronoun could stand for.
func (s *Side) resolvePronouns(background *Text) (fired bool) {
	for i := range s.Terms {
		if s.Terms[i].Kind != Pronoun || s.Matches[i].Relation != "" {
			continue
		}
		for _, l := range s.Terms[i].links {
			if l.governor == none || s.Matches[l.governor].Partner == none {
				continue
			}
			governor := s.Matches[l.governor].Partner
			for _, j := range s.other.dependents[governor] {
				rival, match := &s.other.Terms[j], &s.other.Matches[j]
				known := match.Relation != "" || background != nil && background.Mentions(rival.Key)
				if !known || !rival.isNominal() || !slices.Contains(rival.links, link{l.role, governor}) {
					continue
				}
				s.Matches[i], fired = Match{Partner: j, Relation: Reference, Strength: 1, Repeat: true}, true
				if match.Relation == "" || match.Repeat && match.Relation != Equivalent {
					*match, s.Matches[i].Repeat = Match{Partner: i, Relation: Reference, Strength: 1}, false
				}
			}
		}
	}
	return fired
}

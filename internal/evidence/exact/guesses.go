package exact

import (
	"slices"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/lexical/wordsim"
)

var (
	guessJoints = wordLists.Set("guessJoints")
	hedges      = wordLists.Set("hedges")
	// guessLeadIns may stand between "or" and the next guess.
	guessLeadIns = wordLists.Set("guessLeadIns")
)

// findGuesses finds what the reference asks for, offered beside a rival. Students
// often add a harmless "or", so the two must be of a kind and yet not mean the same.
func (c *Case) findGuesses() Ruling {
	if c.B.Negations() > 0 && len(c.B.Sentences) == 1 {
		return Ruling{}
	}
	for i, token := range c.B.Tokens {
		if !guessJoints[token.Norm] || token.Norm == "/" && hasArithmetic(c.InA) {
			continue
		}
		for _, guesses := range c.aroundJoint(i) {
			for _, order := range [...][2]int{guesses, {guesses[1], guesses[0]}} {
				if outcome := c.weighGuess(order[0], order[1]); outcome != Undecided {
					span := run(c.B.Terms[guesses[0]].Start, c.B.Terms[guesses[1]].End)
					conflict := align.Conflict{
						Kind: align.Substitution,
						A:    c.A.Terms[c.B.Matches[order[0]].Partner].Range,
						B:    span,
					}
					return Ruling{Outcome: outcome, Remark: Hedged, Conflicts: []align.Conflict{conflict}}
				}
			}
		}
	}
	return Ruling{}
}

// aroundJoint pairs the last terms before a joint with the first after it, as in
// "red cells or white cells" and "it rises or it falls".
func (c *Case) aroundJoint(joint int) (pairs [][2]int) {
	const reach = 3
	_, before := c.B.TermsIn(run(0, joint))
	after := joint + 1
	for guessLeadIns[word(c.B.Text, after)] {
		after++
	}
	first := c.B.TermAt(after)
	if first < 0 || before == 0 || joint-c.B.Terms[before-1].End > 2 {
		return nil
	}
	for length := 1; length <= min(reach, before, len(c.B.Terms)-first); length++ {
		for k := range length {
			parallel := length == 1 || c.B.Terms[before-length+(k+1)%length].Key == c.B.Terms[first+(k+1)%length].Key
			if parallel {
				pairs = append(pairs, [2]int{before - length + k, first + k})
			}
		}
	}
	// In "a, b or c" the right guess may be any of them.
	for i := before - 1; i > 0 && i > before-8 && word(c.B.Text, c.B.Terms[i].Start-1) == ","; i-- {
		pairs = append(pairs, [2]int{i - 1, first}, [2]int{i - 1, i})
	}
	return pairs
}

func (c *Case) weighGuess(right, other int) Outcome {
	m := c.B.Matches[right]
	a, b := &c.B.Terms[right], &c.B.Terms[other]
	if m.Partner < 0 || m.Strength < sure || c.Given[m.Partner] || c.Accepted[other] || hedges[b.Key] ||
		a.Weight < 1 && a.Kind != align.Modifier && !a.Opposes(b) {
		return Undecided
	}
	const terse = 5
	said := slices.DeleteFunc(contentOf(c.B, c.Echoed), func(j int) bool { return hedges[c.B.Terms[j].Key] })
	switch {
	case a.Key == b.Key || c.B.Matches[other].Strength >= 0.6 || a.Resembles(b):
		return Undecided
	case a.Opposes(b) || a.Amount() != nil && b.Amount() != nil && len(c.InB) < terse,
		c.Echoed[other] && c.Echoed[right]:
		return Contradicted
	case len(said) > terse || c.AmongOthers:
		return Undecided
	case ofAKind(a, b):
		return Contradicted
	case len(said) == 2 && a.Kind == b.Kind && a.Kind != align.Verb && !wordsim.Includes(a.Word, b.Word):
		return Unproven
	}
	return Undecided
}

// findListedGuesses finds the one thing that is asked for in a bare list of others.
func (c *Case) findListedGuesses() Ruling {
	wanted, said := itemsOf(c.A, c.Given), itemsOf(c.B, nil)
	if bare := bareItems(c.B); len(bare) > 2 && areOfAKind(c.B, bare) {
		said = bare
	}
	right := slices.IndexFunc(said,
		func(it item) bool { return it.stated(c.B) && !c.Given[max(0, c.B.Matches[it.terms[0]].Partner)] })
	if len(wanted) != 1 || right < 0 || c.AmongOthers || c.B.Negations() > 0 || asksFor(c.Question, 1) > 1 ||
		hasWord(c.B.Text, subordinators) {
		return Ruling{}
	}
	guess, options, unrelated := said[right].head(c.B), 0, 0
	for _, it := range said {
		rival, last := it.head(c.B), it.terms[len(it.terms)-1]
		switch {
		case len(it.terms) > len(said[right].terms):
			return Ruling{} // it says more than a guess does
		case c.Accepted[last] || c.B.Matches[last].Strength >= 0.6:
		case guess.Opposes(rival),
			guess.Amount() != nil && ofAKind(guess, rival) && !slices.Contains(c.Echoed, true) && len(said) > 2:
			options++
		case c.Echoed[last] && c.Echoed[said[right].terms[0]] && c.isOption(last):
			options++
		case guess.Kind != align.Verb && rival.Kind != align.Verb && !c.Echoed[last]:
			unrelated++
		}
	}
	ruling := contradiction(align.Substitution, wanted[0].Range, run(said[0].Start, said[len(said)-1].End)).because(Hedged)
	switch {
	case options > 0:
		return ruling
	case unrelated >= 3, unrelated == 2 && hasWord(c.B.Text, guessJoints):
		ruling.Outcome = Unproven
		return ruling
	}
	return Ruling{}
}

// isOption reports whether a term of the answer is one that the question offers with "or".
func (c *Case) isOption(term int) bool {
	partner := align.Lexical(c.B.Text, c.Question).A.Matches[term].Partner
	return partner >= 0 && c.Question.IsOption(partner)
}

// findExclusion finds "anything but" or "rather than" before what the reference asks for.
func (c *Case) findExclusion() Ruling {
	for j, term := range c.B.Terms {
		at := term.Start - 1
		if word(c.B.Text, at) == "the" {
			at--
		}
		if m := c.B.Matches[j]; m.Partner >= 0 && m.Strength >= sure && !c.Given[m.Partner] && c.excludes(at) &&
			!hasWord(c.A.Text, exclusions) {
			return contradiction(align.Negation, c.A.Terms[m.Partner].Range, run(at-1, term.End))
		}
	}
	return Ruling{}
}

var exclusions = wordLists.Set("exclusions")

// excludes takes "rather than" only against a key of one term. In a longer one it may be what is wanted.
func (c *Case) excludes(at int) bool {
	before, last := word(c.B.Text, at-1), word(c.B.Text, at)
	allBut := exclusions[last] &&
		slices.Contains([]string{"anything", "everything", "anyone", "anywhere", "all"}, before)
	replaces := (before+" "+last == "rather than" || before+" "+last == "instead of") && len(c.A.Terms) == 1
	return (allBut || replaces) && c.B.Negations() == 0
}

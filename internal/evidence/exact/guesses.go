package exact

import (
	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/lexical/wordlist"
	"github.com/paraphrased/paraphrased/internal/lexical/wordsim"
)

var (
	guessJoints = wordlist.Set("or / maybe perhaps possibly")
	// guessLeadIns may stand between "or" and the next guess.
	guessLeadIns = wordlist.Set("or maybe perhaps possibly it 's is was could might be the a an in on by else , .")
)

// findGuesses finds what the reference asks for, offered beside a rival. Students
// often add a harmless "or", so the two must be of a kind and yet not mean the same.
func (c *Case) findGuesses() Ruling {
	if c.B.Negations() > 0 && len(c.B.Sentences) == 1 {
		return Ruling{}
	}
	for i, token := range c.B.Tokens {
		if !guessJoints[token.Norm] || token.Norm == "/" && hasOperator(atomsOf(c.A.Text)) {
			continue
		}
		for _, guesses := range c.aroundJoint(i) {
			for _, order := range [...][2]int{guesses, {guesses[1], guesses[0]}} {
				if outcome := c.weighGuess(order[0], order[1]); outcome != Undecided {
					span := run(c.B.Terms[guesses[0]].Start, c.B.Terms[guesses[1]].End)
					conflict := align.Conflict{Kind: align.Substitution, A: c.A.Terms[c.B.Matches[order[0]].Partner].Range, B: span}
					return Ruling{Outcome: outcome, Conflicts: []align.Conflict{conflict}}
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
		pairs = append(pairs, [2]int{i - 1, first})
	}
	return pairs
}

func (c *Case) weighGuess(right, other int) Outcome {
	m := c.B.Matches[right]
	if m.Partner < 0 || m.Strength < sure || c.Given[m.Partner] || c.Accepted[other] || c.B.Terms[right].Weight < 1 && c.B.Terms[right].Kind != align.Modifier {
		return Undecided
	}
	a, b := &c.B.Terms[right], &c.B.Terms[other]
	const terse = 5
	switch {
	case a.Key == b.Key || c.B.Matches[other].Strength >= 0.6 || a.Resembles(b):
		return Undecided
	case a.Opposes(b) || a.Amount() != nil && b.Amount() != nil, c.Echoed[other] && c.Echoed[right]:
		return Contradicted
	case len(contentOf(c.B, c.Echoed)) > terse || c.OneOfSeveral:
		return Undecided
	case ofAKind(a, b):
		return Contradicted
	case len(contentOf(c.B, c.Echoed)) == 2 && !wordsim.Includes(a.Word, b.Word):
		return Unproven
	}
	return Undecided
}

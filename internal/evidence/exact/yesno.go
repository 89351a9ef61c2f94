package exact

import (
	"slices"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/nlp/token"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

var (
	polarities = wordLists.Groups("polarities")
	initials   = wordLists.Groups("initials")
	// leadIns may come before a yes or a no.
	leadIns     = wordLists.Set("leadIns")
	auxiliaries = wordLists.Set("auxiliaries")
)

// polarity returns "yes" or "no" if a text opens with one, and whether that is all it says.
func polarity(t *align.Text) (found string, bare bool) {
	at, negated := 0, false
	for ; leadIns[word(t, at)] || at < len(t.Tokens) && t.Tokens[at].Lemma == "not"; at++ {
		negated = negated != (t.Tokens[at].Lemma == "not")
	}
	if negated && word(t, at) == "really" && len(t.Terms) <= 1 {
		return "no", true
	}
	if found = polarities[word(t, at)]; found == "" {
		return "", false
	}
	rest := t.Tokens[at+1:]
	if next := t.TermAt(at + 1); next >= 0 && t.Terms[next].Kind != align.Pronoun && word(t, at) != "yes" &&
		polarities[word(t, at+1)] == "" {
		return "", false // "no idea", "true north"
	}
	if negated {
		found = opposite[found]
	}
	return found, !slices.ContainsFunc(rest, func(t syntax.Token) bool {
		return token.IsWord(t.Norm) && t.Tag != "PRP" && t.Lemma != "not" && !auxiliaries[t.Lemma] // "no, it can't"
	})
}

var opposite = map[string]string{"yes": "no", "no": "yes"}

// IsClosed reports whether a question can be answered by yes or no.
func IsClosed(question *align.Text) bool {
	if len(question.Sentences) == 0 {
		return false
	}
	last := question.Sentences[len(question.Sentences)-1]
	return auxiliaries[question.Tokens[last.Start].Lemma] && !hasWord(question, map[string]bool{"or": true}) ||
		question.Mentions("true")
}

// isElliptic finds "it is" and "they don't".
func isElliptic(t *align.Text) bool {
	return len(t.Terms) == 1 && t.Terms[0].Kind == align.Pronoun && hasWord(t, auxiliaries)
}

// stance returns whether a statement that adds nothing to the question affirms it.
func stance(statement, question *align.Text, echoed []bool) string {
	x := align.Align(statement, question, nil, question)
	for _, i := range contentOf(x.A, echoed) {
		if x.A.Matches[i].Relation != align.Opposite {
			return ""
		}
	}
	elliptic := isElliptic(statement)
	switch {
	case elliptic && statement.Negations() == 0:
		return "yes"
	case elliptic:
		return "no"
	case len(statement.Terms) < 2:
		return ""
	case len(x.Conflicts) > 0:
		return "no"
	}
	return "yes"
}

func (c *Case) compareYesOrNo() Ruling {
	wanted, wantedBare := polarity(c.A.Text)
	said, saidBare := polarity(c.B.Text)
	wantedBare = wantedBare ||
		wanted != "" &&
			!slices.ContainsFunc(contentOf(c.A, c.restated()), func(i int) bool { return polarities[c.A.Terms[i].Key] == "" })
	if said == "" && IsClosed(c.Question) && isElliptic(c.B.Text) {
		said, saidBare = stance(c.B.Text, c.Question, c.Echoed), true
	}
	switch {
	case c.Prompted && (wanted != "" || !IsClosed(c.Question)):
		return Ruling{} // a key's "yes" is for the exercise's question, and a nod at a statement is no answer
	case wanted == "" && saidBare:
		wanted, wantedBare = stance(c.A.Text, c.Question, c.restated()), true
	case wanted != "" && said == "" && len(c.B.Tokens) == 1:
		said = initials[word(c.B.Text, 0)]
	case wanted != "" && said == "" && IsClosed(c.Question):
		said = stance(c.B.Text, c.Question, c.Echoed)
	}
	switch {
	case wanted == "" || said == "":
		return Ruling{}
	case wanted != said || c.saysBoth():
		return contradiction(align.Opposition, c.A.All(), c.B.All())
	case wantedBare:
		return Ruling{Outcome: Stated}
	}
	return Ruling{}
}

// restated is Given, but also for a reference that adds nothing to the question.
func (c *Case) restated() []bool { return align.Lexical(c.A.Text, c.Question).A.Said() }

// saysBoth finds "yes or no" and "true/false".
func (c *Case) saysBoth() bool {
	for i := range c.B.Tokens {
		if first := polarities[word(c.B.Text, i)]; first != "" && guessJoints[word(c.B.Text, i+1)] &&
			polarities[word(c.B.Text, i+2)] == opposite[first] {
			return true
		}
	}
	return false
}

var nothings = wordLists.Set("nothings")

// compareNone takes "none", "0" and "it hasn't any" for one answer to "how many".
func (c *Case) compareNone() Ruling {
	saysNone := func(s *align.Side, known []bool) bool {
		other := slices.ContainsFunc(contentOf(s, known),
			func(i int) bool { return !nothings[word(s.Text, s.Terms[i].Start)] && s.Terms[i].Key != "any" })
		return !other &&
			(hasWord(s.Text, nothings) && !hasWord(s.Text, map[string]bool{"not": true}) ||
				!hasWord(s.Text, nothings) && s.Negations() == 1 &&
					(slices.Contains(known, true) || hasWord(s.Text, map[string]bool{"any": true})))
	}
	counting := word(c.Question, 0) == "how" && (word(c.Question, 1) == "many" || word(c.Question, 1) == "much")
	if counting && saysNone(c.A, c.Given) && saysNone(c.B, c.Echoed) {
		return Ruling{Outcome: Stated}
	}
	return Ruling{}
}

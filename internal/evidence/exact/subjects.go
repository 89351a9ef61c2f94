package exact

import (
	"slices"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
)

// findOtherSubject finds, in an answer of several sentences, the reference's words
// said of something else, while its own subject is given other work.
func (c *Case) findOtherSubject() Ruling {
	wanted := contentOf(c.A, c.Given)
	topic := c.topic()
	wanted = slices.DeleteFunc(wanted, func(i int) bool { return slices.Contains(topic, c.A.Terms[i].Key) })
	if len(c.B.Sentences) < 2 || len(wanted) == 0 || len(topic) == 0 {
		return Ruling{}
	}
	var wrong []int
	onTopic := false
	for _, sentence := range c.B.Sentences {
		first, end := c.B.TermsIn(sentence)
		terms := c.B.Terms[first:end]
		has := func(key string) bool {
			return slices.ContainsFunc(terms, func(t align.Term) bool { return t.Key == key })
		}
		states := !slices.ContainsFunc(wanted, func(i int) bool { return !has(c.A.Terms[i].Key) })
		about := !slices.ContainsFunc(topic, func(key string) bool { return !has(key) })
		subject := c.B.Subject(sentence)
		switch {
		case states && (about || len(subject) == 0 || c.B.Terms[subject[0]].Kind == align.Pronoun):
			return Ruling{}
		case states:
			wrong = subject
		case about:
			onTopic = true
		}
	}
	if wrong == nil || !onTopic {
		return Ruling{}
	}
	return contradiction(align.Substitution, c.A.Terms[wanted[0]].Range,
		run(c.B.Terms[wrong[0]].Start, c.B.Terms[wrong[len(wrong)-1]].End))
}

// topic returns the keys of what the reference is about: its subject, or where that
// adds nothing to a short question, what the question names.
func (c *Case) topic() (keys []string) {
	const shortQuestion = 4
	subject := c.A.Subject(c.A.Sentences[0])
	fromQuestion := !slices.ContainsFunc(subject,
		func(i int) bool { return c.A.Terms[i].Kind != align.Pronoun && !c.Given[i] })
	for _, term := range c.Question.Terms {
		if fromQuestion && term.Weight >= 1 && len(subject) > 0 && term.Kind != align.Verb &&
			(c.A.Mentions(term.Key) || c.A.Terms[subject[0]].Kind == align.Pronoun) {
			keys = append(keys, term.Key)
		}
	}
	if len(keys) > 0 && len(keys) <= shortQuestion {
		return keys
	}
	keys = nil
	for _, i := range subject {
		if c.A.Terms[i].Kind != align.Pronoun {
			keys = append(keys, c.A.Terms[i].Key)
		}
	}
	return keys
}

// findReplacedWord finds an answer that is the reference with one essential word changed.
func (c *Case) findReplacedWord() Ruling {
	changed := func(s *align.Side, known []bool) (terms []int) {
		for i, term := range s.Terms {
			if !known[i] && s.Matches[i].Strength == 0 &&
				(term.Weight > light || term.IsMain() && term.Kind != align.Pronoun) {
				terms = append(terms, i)
			}
		}
		return terms
	}
	lacking, added := changed(c.A, c.Given), changed(c.B, c.Echoed)
	if len(lacking) != 1 || len(added) != 1 || len(c.A.Terms) < 2 {
		return Ruling{}
	}
	a, b := c.A.Terms[lacking[0]], c.B.Terms[added[0]]
	if word(c.A.Text, a.Start-1) != word(c.B.Text, b.Start-1) || c.A.Coverage(nil) < 0.45 || b.IsUnknown() {
		return Ruling{}
	}
	return Ruling{Outcome: Replaced, Conflicts: []align.Conflict{{Kind: align.Substitution, A: a.Range, B: b.Range}}}
}

// findLoneSwap finds an answer that is the reference, word for word, with two of its terms exchanged.
func (c *Case) findLoneSwap() Ruling {
	words := func(t *align.Text) (found []string) {
		for _, token := range t.Tokens {
			if startsWithLetter(token.Norm) && token.Tag != "DT" {
				found = append(found, token.Norm)
			}
		}
		slices.Sort(found)
		return found
	}
	swapped := len(c.Conflicts) > 0 && c.Conflicts[0].Kind == align.SwappedRoles &&
		slices.Contains(c.Fired, "exchanged_places")
	if swapped && len(c.A.Sentences) == 1 && slices.Equal(words(c.A.Text), words(c.B.Text)) &&
		!hasWord(c.A.Text, eitherWay) {
		return Ruling{Outcome: Contradicted, Conflicts: c.Conflicts}
	}
	return Ruling{}
}

// eitherWay holds the words around which an exchange may change nothing.
var eitherWay = wordLists.Set("eitherWay")

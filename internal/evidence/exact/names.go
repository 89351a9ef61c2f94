package exact

import (
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/lexical/wordsim"
	"github.com/paraphrased/paraphrased/internal/nlp/lexicon"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// longestName is in tokens.
const longestName = 5

// nounPhrase is a run of words, and the term that WordNet has for them.
type nounPhrase struct {
	syntax.Range
	words []string
	term  wordsim.Term
}

func phraseAt(t *align.Text, r syntax.Range) nounPhrase {
	p := nounPhrase{Range: r}
	for _, token := range t.Tokens[r.Start:r.End] {
		if startsWithLetter(token.Norm) {
			p.words = append(p.words, token.Norm)
		}
	}
	p.term = t.Word(r.Start).Term(p.words...)
	return p
}

// keyPhrase returns the one name or term that a reference adds to the question, if that is all it adds.
func (c *Case) keyPhrase() (nounPhrase, bool) {
	wanted := contentOf(c.A, c.Given)
	if len(wanted) == 0 || c.A.Negations() > 0 {
		return nounPhrase{}, false
	}
	r := widened(c.A.Text, run(c.A.Terms[wanted[0]].Start, c.A.Terms[wanted[len(wanted)-1]].End))
	last := c.A.Terms[wanted[len(wanted)-1]]
	if r.End-r.Start > longestName || last.Kind != align.Noun && last.Kind != align.Name {
		return nounPhrase{}, false
	}
	for i := r.Start; i < r.End; i++ {
		if !isNamePart(c.A.Text, i) {
			return nounPhrase{}, false
		}
	}
	return phraseAt(c.A.Text, r), true
}

func isNamePart(t *align.Text, i int) bool {
	term := t.TermAt(i)
	return term >= 0 && t.Terms[term].Amount() == nil && t.Terms[term].Kind != align.Pronoun &&
		startsWithLetter(word(t, i)) &&
		(!lexicon.IsVerb(t.Tokens[i].Tag) || len(t.Terms) <= 3)
}

// widened returns the longest known term around some tokens, or else those tokens.
func widened(t *align.Text, r syntax.Range) syntax.Range {
	for length := longestName; length > r.End-r.Start; length-- {
		for start := max(0, r.End-length); start <= r.Start && start+length <= len(t.Tokens); start++ {
			if wider := run(start, start+length); isNamePart(t, start) && isNamePart(t, wider.End-1) &&
				phraseAt(t, wider).term.Known() {
				return wider
			}
		}
	}
	return r
}

// compareNames finds the key inside a longer term, a part of it, and its surname with another first name.
func (c *Case) compareNames() Ruling {
	const terse = 12 // terms, past which an answer may well name other things too
	key, ok := c.keyPhrase()
	if !ok || c.AmongOthers || len(c.B.Terms) > terse || c.B.Negations() > 0 {
		return Ruling{}
	}
	var worst Ruling
	for i := 0; i < len(c.B.Tokens); i++ {
		mention := run(i, i)
		for c.mentionsKey(key, mention.End) {
			mention.End++
		}
		if mention.End == i {
			continue
		}
		said := phraseAt(c.B.Text, widened(c.B.Text, mention))
		outcome, rival := c.weighMention(key, said)
		if outcome == Undecided {
			return Ruling{}
		} else if worst.Outcome == Undecided {
			worst = Ruling{Outcome: outcome, Remark: OtherTerm,
				Conflicts: []align.Conflict{{Kind: align.Substitution, A: key.Range, B: rival}}}
		}
		i = said.End - 1
	}
	return worst
}

// mentionsKey reports whether a token of the answer is a word of the key's, perhaps misspelt.
func (c *Case) mentionsKey(key nounPhrase, token int) bool {
	j := c.B.TermAt(token)
	if j < 0 || c.B.Matches[j].Partner < 0 {
		return j >= 0 && slices.Contains(key.words, word(c.B.Text, token))
	}
	m := c.B.Matches[j]
	own := m.Relation == align.Same || m.Relation == align.Spelling || slices.Contains(key.words, word(c.B.Text, token))
	return own && overlap(c.A.Terms[m.Partner].Range, key.Range)
}

// weighMention returns Undecided if a phrase that has some of the key's words may well be the key.
func (c *Case) weighMention(key, said nounPhrase) (Outcome, syntax.Range) {
	lacking := slices.DeleteFunc(contentOf(c.A, c.Given), func(i int) bool { return c.A.Matches[i].Strength >= sure })
	if key.term.SameAs(said.term) && (key.term.IsPerson() == said.term.IsPerson() || len(said.words) > 1) &&
		len(said.words) > 1 {
		return Undecided, said.Range
	}
	if c.isPerson(key) && len(key.words) > 1 {
		return c.weighPerson(key, said)
	}
	before := said.Start - 1
	switch longer := slices.ContainsFunc(said.words,
		func(w string) bool { return !slices.Contains(key.words, w) && !c.Question.Mentions(w) }) &&
		said.term.Known() && len(said.words) > 1; {
	case key.term.SameAs(said.term) && len(lacking) > 0:
		return Undecided, said.Range
	case longer && (said.term.IsA(key.term) || key.term.IsPerson() && !said.term.IsName()) && !key.term.IsName():
		return Ambiguous, said.Range // "kinetic energy" for "energy"
	case longer && key.term.Known() && len(lacking) == 0:
		return Contradicted, said.Range
	case len(lacking) == 0 && key.term.IsName() && !key.term.IsPerson() && c.isOtherName(before, key):
		return Unproven, run(before, said.End) // a longer name that WordNet lacks
	case len(lacking) == 0 || len(contentOf(c.B, c.Echoed)) > len(said.words) || !said.term.Known():
		return Undecided, said.Range
	case !slices.ContainsFunc(lacking, func(i int) bool { return !said.term.IsA(c.A.Word(0).Term(c.A.Terms[i].Key)) }):
		return Undecided, said.Range // "Nile" for "River Nile"
	case key.term.Known() || said.term.IsName():
		return Unproven, said.Range
	}
	return Undecided, said.Range
}

var (
	asksWho = wordLists.Set("asksWho")
	titles  = wordLists.Set("titles")
)

func (c *Case) isPerson(key nounPhrase) bool {
	if key.term.Known() {
		return key.term.IsPerson() && key.term.IsName()
	}
	surname := c.A.Tokens[key.End-1]
	capitalised := surname.Text != strings.ToLower(surname.Text)
	return capitalised &&
		(hasWord(c.Question, asksWho) || c.A.Word(0).Term(surname.Norm).IsPerson() && c.A.Word(key.End-1).IsName())
}

// weighPerson accepts a surname alone, with initials or with a title.
func (c *Case) weighPerson(key, said nounPhrase) (Outcome, syntax.Range) {
	first, surname := key.words[0], key.words[len(key.words)-1]
	says := func(name string) bool {
		return slices.ContainsFunc(contentOf(c.A, nil), func(i int) bool {
			return word(c.A.Text, c.A.Terms[i].Start) == name && c.A.Matches[i].Strength >= sure
		})
	}
	start := said.Start
	if start > 0 && word(c.B.Text, start-1) == "." {
		start--
	}
	isInitial := start > 0 && len(strings.TrimSuffix(word(c.B.Text, start-1), ".")) == 1 && c.B.TermAt(start-1) >= 0
	switch other := said.term.IsName() && len(said.words) > 1 && !isPartOf(said.words, key.words, surname); {
	case other && key.term.Known():
		return Contradicted, said.Range
	case other && !says(first), !says(surname) && len(contentOf(c.B, c.Echoed)) <= len(said.words):
		return Unproven, said.Range
	case says(first) || titles[first] || !says(surname):
		return Undecided, said.Range
	case isInitial && !slices.ContainsFunc(key.words,
		func(w string) bool { return w[0] == word(c.B.Text, start-1)[0] }),
		c.isOtherName(said.Start-1, key) && !isInitial:
		return Unproven, run(start-1, said.End)
	}
	return Undecided, said.Range
}

// isPartOf reports whether some names are all the key's, and include its surname.
func isPartOf(names, key []string, surname string) bool {
	return slices.Contains(names, surname) &&
		!slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(key, name) })
}

// isOtherName reports whether a token of the answer is a name or a part of one, which is no title, and which
// neither the question has nor says what the key is.
func (c *Case) isOtherName(token int, key nounPhrase) bool {
	j := c.B.TermAt(token)
	if j < 0 || c.Echoed[j] || !isNamePart(c.B.Text, token) || titles[strings.TrimSuffix(word(c.B.Text, token), ".")] {
		return false
	}
	term, typed := c.B.Word(token).Term(word(c.B.Text, token)), c.B.Tokens[token]
	describes := term.IsPerson() && !term.IsName() || key.term.IsA(term)
	opens := token == 0 && typed.Tag != "NNP" && typed.Tag != "JJ"
	return !describes && (c.B.Terms[j].Kind == align.Name || typed.Text != typed.Norm && !opens)
}

// compareWordForms is for a key that is one form of a word that the question quotes. Another form is no answer,
// however near in meaning.
func (c *Case) compareWordForms() Ruling {
	if len(c.A.Terms) > 1 || len(c.A.Tokens) > 2 || !startsWithLetter(word(c.A.Text, 0)) {
		return Ruling{}
	}
	key, lookUp := word(c.A.Text, 0), c.A.Word(0)
	bases := lookUp.Bases(key)
	isForm := func(t syntax.Token) bool {
		return slices.ContainsFunc(lookUp.Bases(t.Norm), func(base string) bool { return slices.Contains(bases, base) })
	}
	if len(c.A.Tokens) == 2 && word(c.A.Text, 1) != "." ||
		!slices.ContainsFunc(c.Question.Tokens, func(t syntax.Token) bool { return t.Norm != key && isForm(t) }) ||
		!quotesAWord(c.Question) ||
		slices.ContainsFunc(c.B.Tokens, func(t syntax.Token) bool { return t.Norm == key }) {
		return Ruling{}
	}
	for j, term := range c.B.Terms {
		if isForm(c.B.Tokens[term.Head]) || c.B.Matches[j].Partner >= 0 {
			return Ruling{
				Outcome:   Unproven,
				Remark:    OtherForm,
				Conflicts: []align.Conflict{{Kind: align.Substitution, A: run(0, 1), B: term.Range}},
			}
		}
	}
	return Ruling{Outcome: Ambiguous, Remark: OtherForm}
}

// quotesAWord reports whether a question sets a word in quotes or brackets, or ends on one after "of".
func quotesAWord(question *align.Text) bool {
	last := len(question.Tokens) - 1
	return strings.ContainsAny(question.Source.String(), `"'(‘“:_`) || word(question, last-1) == "of" ||
		word(question, last-2) == "of"
}

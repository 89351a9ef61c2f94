package align

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/paraphrased/paraphrased/internal/lexical/quantity"
	"github.com/paraphrased/paraphrased/internal/lexical/wordsim"
	"github.com/paraphrased/paraphrased/internal/nlp/analysis"
	"github.com/paraphrased/paraphrased/internal/nlp/lexicon"
	"github.com/paraphrased/paraphrased/internal/nlp/token"
	"github.com/paraphrased/paraphrased/pkg/syntax"
	"github.com/paraphrased/paraphrased/pkg/wordnet"
)

// Kind is a class of terms.
type Kind string

// The kinds of term.
const (
	Noun       Kind = "noun"
	Verb       Kind = "verb"
	Modifier   Kind = "modifier"
	Name       Kind = "name"  // a proper noun, or a word that WordNet lacks
	Label      Kind = "label" // the A of "bulb A", the 2 of "terminal 2", an operator
	Amount     Kind = "amount"
	Quantifier Kind = "quantifier"
	Pronoun    Kind = "pronoun"
)

// Kinds lists them all.
var Kinds = []Kind{Noun, Verb, Modifier, Name, Label, Amount, Quantifier, Pronoun}

// Term is a unit of content: a word, or a number with its unit.
type Term struct {
	syntax.Range
	Head   int // a token
	Kind   Kind
	Key    string
	Weight float64 // 1 for an ordinary content word
	Word   *wordsim.Word

	forms  []string // spellings under which it is the same word
	amount *quantity.Quantity
	trend  string // increase or decrease, for a comparative that can state one
	marker string // what its preposition expresses
	links  []link
	mutual bool // a synonym of a symmetric verb, with "with" after it
	clause int  // the token that heads its clause
}

// Text is an analysed text, ready to be aligned. It never changes once made.
type Text struct {
	*analysis.Text
	Terms []Term

	termOf     []int // by token; none for a token in no term
	dependents [][]int
	negations  []negation
	stranded   []strandedNegation
	index      *index
}

const none = -1

// Prepare finds a text's terms, the roles between them and what is negated.
func Prepare(db *wordnet.DB, analysed *analysis.Text) *Text {
	n := len(analysed.Tokens)
	t := &Text{Text: analysed, Terms: make([]Term, 0, n*2/3+1), termOf: slices.Repeat([]int{none}, n)}
	for i := 0; i < n; {
		term, ok := t.termAt(db, i)
		if !ok {
			i++
			continue
		}
		for ; i < term.End; i++ {
			t.termOf[i] = len(t.Terms)
		}
		t.Terms = append(t.Terms, term)
	}
	t.linkTerms()
	t.findNegations()
	t.index = newIndex(t)
	return t
}

// token returns an empty token for a place outside the text.
func (t *Text) token(i int) *syntax.Token {
	if i < 0 || i >= len(t.Tokens) {
		return &outside
	}
	return &t.Tokens[i]
}

var outside syntax.Token

func (t *Text) termAt(db *wordnet.DB, i int) (Term, bool) {
	word := t.token(i)
	term := Term{Range: syntax.Range{Start: i, End: i + 1}, Head: i, Key: word.Lemma, Weight: 1, Word: t.Word(i)}
	switch {
	case t.readAmount(&term):
	case word.Norm == "both" && word.Relation == "det":
		term.Kind, term.Key, term.Weight, term.amount = Amount, "2", 0.3, &quantity.Quantity{Number: 2, Value: 2}
	case t.isLabel(i):
		term.Kind, term.Key = Label, word.Norm
	case t.isOperator(i):
		term.Kind, term.Key = Label, cmp.Or(operators[word.Norm], word.Norm)
	case word.Lemma == "go" && trends[t.token(i+1).Norm] != "" && t.token(i+1).Relation != "case":
		term.Kind, term.Key, term.End = Verb, trends[t.token(i+1).Norm], i+2
		term.Word = wordsim.New(db, &syntax.Token{Norm: term.Key, Lemma: term.Key, Tag: "VB"})
	case !token.IsWord(word.Norm) || t.isNegator(i) || t.isGrammar(i):
		return term, false
	case pronouns[word.Lemma] != "" && word.Tag != "NNP":
		term.Kind, term.Key, term.Weight = Pronoun, pronouns[word.Lemma], 0.15
	case quantifiers[word.Lemma] != "":
		term.Kind, term.Key, term.Weight = Quantifier, quantifiers[word.Lemma], 0.4
		if term.Key == "all" && t.token(i-1).Lemma == "not" {
			term.Key = "some" // "not all are" is "some are not"
		}
	default:
		t.describeWord(db, &term)
	}
	if term.forms == nil {
		term.forms = []string{term.Key}
	}
	return term, true
}

func (t *Text) readAmount(term *Term) bool {
	first := t.token(term.Start)
	if numeral, ok := quantity.Roman(first.Norm); ok && t.isNumeral(term.Start) {
		term.Kind, term.amount, term.Key = Amount, &numeral, strconv.Itoa(int(numeral.Number))
		term.forms = []string{term.Key, first.Norm}
		return true
	}
	amount, length := quantity.Read(t.Tokens[term.Start:])
	subtracts := first.Norm == "minus" && t.token(term.Start-1).Tag == "CD"
	if length == 0 || subtracts || first.Norm == "one" && length == 1 && first.Tag != "CD" && len(t.Tokens) > 2 {
		return false
	}
	term.Kind, term.amount, term.End = Amount, &amount, term.Start+length
	term.Key = strconv.FormatFloat(amount.Number, 'g', 12, 64)
	for i := term.Start; i < term.End; i++ {
		if head := t.Tokens[i].Head; head < term.Start || head >= term.End {
			term.Head = i
		}
	}
	if length == 1 && first.Norm != term.Key {
		term.forms = []string{term.Key, first.Norm} // "second" may be a mere word in the other text
	}
	head := t.token(term.Head)
	follows := head.Relation == "conj" && head.Head < term.Start && t.termOf[head.Head] != none &&
		t.Terms[t.termOf[head.Head]].Kind == Label
	if length == 1 && amount.Dimension == "" && amount.Number < 1000 &&
		(follows || lexicon.IsNoun(t.token(term.Start-1).Tag) && head.Head < term.Start) {
		term.Kind = Label
	}
	return true
}

// isNumeral tells the I of "Elizabeth I" from the pronoun, and the V of "Henry V" from a label.
func (t *Text) isNumeral(i int) bool {
	word, before, after := t.token(i), t.token(i-1), t.token(i+1)
	switch {
	case before.Norm == "(" && after.Norm == ")":
		return i > 1 && t.token(i-2).End == before.Start && word.Norm != "x" && len(t.token(i-2).Norm) > 3 // iron(III)
	case len(word.Norm) > 1:
		return word.Norm != "xx" && word.Norm != "xxx" &&
			(lexicon.IsNoun(before.Tag) || before.Norm == "the" || len(t.Tokens) <= 2)
	case word.Norm == "i":
		return lexicon.IsNoun(before.Tag) && !lexicon.IsVerb(after.Tag) && after.Tag != "MD" && after.Tag != "RB" ||
			lexicon.IsProper(before.Tag) && word.Tag != "PRP"
	}
	return word.Norm == "v" && word.Text == "V" && lexicon.IsProper(before.Tag) && t.Word(i-1).Known
}

func (t *Text) isLabel(i int) bool {
	word, before, after := t.token(i), t.token(i-1), t.token(i+1)
	letter, size := utf8.DecodeRuneInString(word.Norm)
	switch {
	case size != len(word.Norm) || !unicode.IsLetter(letter):
		return false
	case letter == 'i':
		return word.Tag != "PRP" && lexicon.IsNoun(before.Tag)
	case letter == 'u':
		return word.Tag != "PRP"
	case letter != 'a':
		return true
	}
	// The article needs a noun phrase after it, and has no capital inside a sentence.
	capital := word.Text == "A" && token.IsWord(before.Norm) && before.Text != strings.ToUpper(before.Text)
	return capital || !token.IsWord(after.Norm) && after.Norm != `"` && after.Norm != "$" && after.Norm != "'" ||
		followsLabel[after.Lemma] && after.Norm != "being" || after.Tag == "VBZ" && word.Tag != "DT"
}

var followsLabel = wordLists.Set("followsLabel")

func (t *Text) isOperator(i int) bool {
	word := t.token(i).Norm
	if word == "times" {
		return t.token(i-1).Tag == "CD" && t.token(i+1).Tag == "CD" || t.nearEquals(i)
	}
	if word != "-" {
		return operators[word] != "" && i > 0 && i+1 < len(t.Tokens) &&
			(word != "/" || len(t.token(i+1).Norm) < 3 || t.nearEquals(i))
	}
	return t.nearEquals(i)
}

func (t *Text) nearEquals(i int) bool {
	const reach = 6
	return slices.ContainsFunc(t.Tokens[max(0, i-reach):min(len(t.Tokens), i+reach)],
		func(t syntax.Token) bool { return t.Norm == "=" })
}

func (t *Text) isGrammar(i int) bool {
	word := t.token(i)
	introduces := word.Relation == "case" || word.Relation == "mark" || word.Relation == "fixed"
	switch {
	case word.Lemma == "have":
		return word.Relation == "aux" || t.token(i+1).Tag == "TO"
	case word.Lemma == "get":
		return word.Relation == "aux:pass"
	case word.Lemma == "more" || word.Lemma == "most":
		return t.grades(i)
	case word.Lemma == "only":
		return t.token(i-1).Lemma == "not"
	case opinionVerbs[word.Lemma] && t.token(i-1).Norm == "i", word.Norm == "i" && opinionVerbs[t.token(i+1).Lemma]:
		return true // a hedge
	case word.Lemma == "even" || word.Lemma == "still" || word.Lemma == "well":
		return word.Relation == "advmod" && word.Head > i || word.Relation == "discourse" ||
			word.Lemma == "still" && word.Tag == "RB"
	case word.Norm == "bc":
		return t.token(i-1).Tag != "CD" && t.token(i-1).Lemma != "century" && word.Text == word.Norm // because
	case word.Lemma == "true":
		return t.token(i+1).Norm == "that"
	case word.Lemma == "away":
		return t.token(i+1).Norm == "from"
	case word.Lemma == "long":
		return t.token(i-1).Norm == "no" // no longer
	case word.Lemma == "order":
		return t.token(i-1).Norm == "in" && t.token(i+1).Norm == "to"
	case particles[word.Lemma]:
		return introduces || t.token(i+1).Tag == "CD" ||
			word.Tag == "IN" && token.IsWord(t.token(i+1).Norm) && !lexicon.IsVerb(t.token(i+1).Tag) &&
				t.token(i+1).Tag != "CC"
	case word.Tag == "NNP" && word.Text != word.Norm && len(t.Word(i).Senses) > 0:
		return false // May, WHO
	}
	return grammarWords[word.Lemma] && (word.Tag != "NN" || len(t.Word(i).Senses) == 0 || t.token(i-1).Tag != "DT") ||
		introduces && !lexicon.IsVerb(word.Tag) && (len(t.Word(i).Senses) > 0 || markers[word.Norm] != "")
}

// grades reports whether token i is the "more" or "less" of a comparative.
func (t *Text) grades(i int) bool {
	next := t.token(i + 1).Tag
	return (next == "JJ" || next == "RB" || next == "VBN") && t.token(i).Head == i+1
}

func (t *Text) describeWord(db *wordnet.DB, term *Term) {
	word := t.token(term.Head)
	if t.isBarePredicate(term.Head) && len(db.Senses(word.Norm, wordnet.Adjective)) > 0 {
		word = &syntax.Token{Norm: word.Norm, Lemma: word.Lemma, Tag: "JJ"}
		term.Word = wordsim.New(db, word)
	}
	switch {
	case term.Word.Proper || !term.Word.Known:
		term.Kind = Name
	case lexicon.IsNoun(word.Tag):
		term.Kind = Noun
	case lexicon.IsVerb(word.Tag):
		term.Kind = Verb
	default:
		term.Kind = Modifier
	}
	switch {
	case lightWords[word.Lemma]:
		term.Weight = 0.3
	case word.Relation == "compound:prt" || word.Relation == "discourse":
		term.Weight = 0.3
	case word.Tag == "RB":
		term.Weight = 0.7
	}
	if word.Norm != "up" && word.Norm != "down" && term.Kind == Modifier {
		term.trend = trends[word.Norm]
	}
	term.mutual = t.token(term.End).Norm == "with" && term.Word.HasSynonymIn(symmetric)
	// A wrong tag gives a wrong lemma, so "closed" is also known as "close".
	term.forms = append(make([]string, 0, 3), word.Lemma)
	add := func(form string) {
		if !slices.Contains(term.forms, form) {
			term.forms = append(term.forms, form)
		}
	}
	add(word.Norm)
	if word.Lemma != word.Norm {
		return
	}
	for _, inflection := range inflections {
		if strings.HasSuffix(word.Norm, inflection.ending) {
			for _, base := range db.BaseForms(word.Norm, inflection.pos) {
				add(base)
			}
		}
	}
}

// isBarePredicate finds what is likely an adjective, whatever its tag: "it is invalid".
func (t *Text) isBarePredicate(i int) bool {
	tag := t.Tokens[i].Tag
	return (tag == "NN" || tag == "RB") && t.child(i, "cop") != none &&
		t.child(i, "det", "case", "amod", "compound", "nmod", "nummod") == none
}

var inflections = []struct {
	ending string
	pos    wordnet.POS
}{{"s", wordnet.Noun}, {"s", wordnet.Verb}, {"ed", wordnet.Verb}, {"en", wordnet.Verb}, {"ing", wordnet.Verb}}

// group returns the first word of the term's group of everyday synonyms, or its key.
func (term *Term) group() string {
	if term.trend != "" {
		return term.trend
	}
	if group, ok := senseGroups[term.Key]; ok &&
		(term.Kind == Verb || term.Kind == Modifier || group == "increase" || group == "decrease") {
		return group
	}
	return term.Key
}

func (term *Term) isNominal() bool {
	return term.Kind != Verb && term.Kind != Modifier && term.Kind != Quantifier
}

func (term *Term) isSymmetric() bool { return term.mutual || symmetric[term.Key] }

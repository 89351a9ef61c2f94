// Package lexicon describes words for the statistical models, and finds lemmas.
package lexicon

import (
	"math/bits"
	"strings"
	"unicode"

	"github.com/paraphrased/paraphrased/internal/nlp/linear"
	"github.com/paraphrased/paraphrased/internal/nlp/prosetag"
	"github.com/paraphrased/paraphrased/pkg/syntax"
	"github.com/paraphrased/paraphrased/pkg/wordnet"
)

// Word is what the models know of a token.
type Word struct {
	Form, Shape, Prefix linear.Atom
	Suffixes            [4]linear.Atom // the last one to four bytes
	Prose               linear.Atom    // prose's tag
	// Classes says which parts of speech WordNet allows, and whether as an
	// inflection. Counts adds roughly how common each is.
	Classes, Counts linear.Atom
	Likeliest       linear.Atom
	VerbLike        bool // WordNet or prose thinks it is a verb

	// These are set once the token is tagged.
	Tag, Coarse, Doubt linear.Atom // Doubt is the tag with a close runner-up, if any
	Lemma, Category    linear.Atom

	bases [4]string // what it is an inflection of, by part of speech
}

// Lexicon is safe for concurrent use.
type Lexicon struct {
	db    *wordnet.DB
	prose *prosetag.Tagger
}

// New returns a lexicon over db.
func New(db *wordnet.DB) (*Lexicon, error) {
	prose, err := prosetag.Load()
	return &Lexicon{db, prose}, err
}

// Describe looks up tokens, which need only their Text and Norm.
func (l *Lexicon) Describe(tokens []syntax.Token) []Word {
	// Capitals say nothing in a sentence that is all capitals.
	shouting := len(tokens) > 1
	for i := 0; i < len(tokens) && shouting; i++ {
		shouting = !strings.ContainsFunc(tokens[i].Text, unicode.IsLower)
	}
	words, spellings := make([]Word, len(tokens)), make([]string, len(tokens))
	for i := range tokens {
		spellings[i] = tokens[i].Norm
		if text := tokens[i].Text; !shouting && strings.ContainsFunc(text, unicode.IsUpper) &&
			!strings.Contains(spellings[i], "'") {
			spellings[i] = text
		}
		words[i] = l.describe(tokens[i].Norm, spellings[i])
	}
	for i, tag := range l.prose.Tag(spellings) {
		words[i].Prose = linear.Text(tag)
		words[i].VerbLike = words[i].VerbLike || strings.HasPrefix(tag, "VB") || tag == "MD"
	}
	return words
}

func (l *Lexicon) describe(norm, spelling string) Word {
	form := norm
	if form[0] >= '0' && form[0] <= '9' {
		form = strings.Map(func(r rune) rune {
			if unicode.IsDigit(r) {
				return '0'
			}
			return r
		}, form)
	}
	w := Word{Form: linear.Text(form), Shape: shape(spelling), Prefix: linear.Text(form[:min(3, len(form))])}
	for i := range w.Suffixes {
		w.Suffixes[i] = linear.Text(form[max(0, len(form)-i-1):])
	}
	if !strings.ContainsFunc(norm, unicode.IsLetter) {
		return w
	}
	classes, counts, mostCommon := 0, 0, -1
	for pos := range wordnet.POS(len(w.bases)) {
		class, count := 0, -1
		for _, base := range l.db.BaseForms(norm, pos) {
			count = max(count, l.db.TagCount(base, pos))
			if base == norm {
				class |= 1
			} else if w.bases[pos] == "" {
				class, w.bases[pos] = class|2, base
			}
		}
		classes, counts = classes<<2|class, counts<<4|(bits.Len(uint(count+1))+1)/2
		if count > mostCommon {
			mostCommon, w.Likeliest, w.VerbLike = count, linear.Int(int(pos)<<2|class), pos == wordnet.Verb
		}
	}
	w.Classes, w.Counts = linear.Int(classes), linear.Int(classes<<16|counts)
	return w
}

// shape gives "Xx" for "Owls" and "X0" for "CO2".
func shape(word string) linear.Atom {
	const longest = 5
	var shape, last rune
	var atom linear.Atom
	runs := 0
	for _, r := range word {
		switch shape = r; {
		case unicode.IsUpper(r):
			shape = 'X'
		case unicode.IsLetter(r):
			shape = 'x'
		case unicode.IsDigit(r):
			shape = '0'
		}
		if shape != last && runs < longest {
			atom, last, runs = atom.With(linear.Int(int(shape))), shape, runs+1
		}
	}
	return atom.With(linear.Bool(len(word) == 1))
}

// SetTag gives a token its tag and lemma. The runner-up is empty unless the
// tagger was in doubt.
func (l *Lexicon) SetTag(token *syntax.Token, word *Word, tag, runnerUp string) {
	token.Tag = tag
	token.Lemma = l.lemma(token.Norm, tag, word)
	word.Tag, word.Coarse = linear.Text(tag), linear.Text(tag[:min(2, len(tag))])
	word.Doubt = word.Tag.With(linear.Text(runnerUp))
	word.Lemma, word.Category = linear.Text(token.Lemma), Category(l.db, token)
}

// Category returns a coarse class of meaning for a tagged token: WordNet's for a
// common noun or a verb, and otherwise the tag.
func Category(db *wordnet.DB, token *syntax.Token) linear.Atom {
	if pos, ok := POS(token.Tag); ok && pos <= wordnet.Verb {
		if senses := db.Senses(token.Lemma, pos); len(senses) > 0 {
			return linear.Int(db.Category(senses[0])).With(linear.Bool(IsProper(token.Tag)))
		}
	}
	return linear.Text(token.Tag)
}

// POS returns WordNet's part of speech for a Penn tag, if it has one.
func POS(tag string) (wordnet.POS, bool) {
	switch tag[:min(2, len(tag))] {
	case "NN":
		return wordnet.Noun, true
	case "VB":
		return wordnet.Verb, true
	case "JJ":
		return wordnet.Adjective, true
	case "RB":
		return wordnet.Adverb, true
	}
	return 0, false
}

// IsVerb reports whether tag is that of a verb other than a modal.
func IsVerb(tag string) bool { return strings.HasPrefix(tag, "VB") }

// IsNoun reports whether tag is that of a common or proper noun.
func IsNoun(tag string) bool { return strings.HasPrefix(tag, "NN") }

// IsProper reports whether tag is that of a proper noun.
func IsProper(tag string) bool { return strings.HasPrefix(tag, "NNP") }

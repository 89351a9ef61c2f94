package wordsim

import (
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/pkg/wordnet"
)

// Term is a noun of one word or several, as WordNet lists it.
type Term struct {
	db     *wordnet.DB
	lemma  string
	senses []wordnet.Synset
}

// Term looks up a noun in the WordNet that w came from.
func (w *Word) Term(words ...string) Term {
	t := Term{db: w.db, lemma: strings.Join(words, "_")}
	t.senses = w.db.Senses(t.lemma, wordnet.Noun)
	for _, base := range w.db.BaseForms(t.lemma, wordnet.Noun) {
		if len(t.senses) == 0 {
			t.senses = w.db.Senses(base, wordnet.Noun)
		}
	}
	return t
}

// Known reports whether WordNet has the term.
func (t Term) Known() bool { return len(t.senses) > 0 }

// SameAs reports whether two terms can name one thing.
func (t Term) SameAs(other Term) bool {
	return slices.ContainsFunc(t.senses, func(s wordnet.Synset) bool { return slices.Contains(other.senses, s) })
}

// IsA reports whether a term can be a kind or an instance of another.
func (t Term) IsA(other Term) bool {
	const levels = 4
	level := t.senses
	for range levels {
		var above []wordnet.Synset
		for _, s := range level {
			above = append(above, t.db.Related(s, wordnet.Hypernym)...)
		}
		if level = above; (Term{senses: above}).SameAs(other) {
			return true
		}
	}
	return false
}

// person is the number of WordNet's category noun.person.
const person = 18

// IsPerson reports whether a term's commonest sense is one.
func (t Term) IsPerson() bool { return t.Known() && t.db.Category(t.senses[0]) == person }

// IsName reports whether WordNet writes a term's commonest sense with a capital.
func (t Term) IsName() bool { return t.Known() && isNameIn(t.db, t.senses[0], t.lemma) }

func isNameIn(db *wordnet.DB, sense wordnet.Synset, lemma string) bool {
	return slices.ContainsFunc(db.Words(sense),
		func(word string) bool { return word != lemma && strings.EqualFold(word, lemma) })
}

// Bases returns what a typed word may be a form of, in any part of speech, with itself.
func (w *Word) Bases(typed string) []string {
	bases := []string{typed}
	for _, pos := range [...]wordnet.POS{wordnet.Noun, wordnet.Verb, wordnet.Adjective, wordnet.Adverb} {
		bases = append(bases, w.db.BaseForms(typed, pos)...)
	}
	return bases
}

// Package wordsim says how alike two words are, and how they are related.
//
// WordNet's raw measures are not fit for scoring: lin gives an untagged word 0
// against itself, adjectives have no hierarchy, and some measures are unbounded
// or asymmetric. Similarity here is symmetric, lies in [0, 1], is defined for
// every word, and is 1 for the same lemma or a shared synset.
package wordsim

import (
	"cmp"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/lexical/wordlist"
	"github.com/paraphrased/paraphrased/internal/nlp/lexicon"
	"github.com/paraphrased/paraphrased/pkg/syntax"
	"github.com/paraphrased/paraphrased/pkg/wordnet"
)

// Word is a lemma with what WordNet knows of it. It never changes once made.
type Word struct {
	Lemma  string
	POS    wordnet.POS
	Senses []wordnet.Synset // empty for a word of a closed class
	// Known is false for a word that WordNet lacks in every part of speech.
	Known, Proper bool
	// Links lead from the commoner senses to synsets close by.
	Links []Link

	db        *wordnet.DB
	ancestors []ancestor // sorted by synset
}

// Link is a step from one of a word's senses.
type Link struct {
	Synset   wordnet.Synset
	Relation Relation
	Rank     uint8 // of the sense, from 0
}

// Relation is how two words are related.
type Relation uint8

// The relations, from the closest.
const (
	Synonym  Relation = iota
	Derived           // destroy, destruction
	Similar           // adjectives in one cluster, or verbs in one group
	Hypernym          // one is a kind of the other
	Antonym
)

// linkedSenses leaves out the rare senses, which mostly give false matches.
const linkedSenses = 10

// ancestor is a synset above a word, with its information content and the least
// such content of the word's senses below it.
type ancestor struct {
	synset        wordnet.Synset
	content, from float32
}

var (
	// grammatical words have open-class tags, but their synsets only mislead.
	grammatical = wordLists.Set("grammatical")
	// unsureTags are what the tagger falls back on for a word that it does not know.
	unsureTags = wordlist.Set("FW UH GW ADD")
)

// New looks up a tagged token.
func New(db *wordnet.DB, token *syntax.Token) *Word {
	w := &Word{Lemma: token.Lemma, Proper: lexicon.IsProper(token.Tag), db: db}
	pos, open := lexicon.POS(token.Tag)
	if grammatical[w.Lemma] || !open && !unsureTags[token.Tag] {
		w.Known = true
		return w
	}
	// "Longer" and "fast" have their relations as adjectives.
	if pos == wordnet.Adverb && db.TagCount(w.Lemma, wordnet.Adjective)*2 >= db.TagCount(w.Lemma, pos) &&
		len(db.Senses(w.Lemma, wordnet.Adjective)) > 0 {
		pos = wordnet.Adjective
	}
	w.POS, w.Senses = pos, db.Senses(w.Lemma, pos)
	// The tag may be wrong, so any part of speech is better than none.
	for other := wordnet.Noun; other <= wordnet.Adverb && len(w.Senses) == 0; other++ {
		if bases := db.BaseForms(token.Norm, other); len(bases) > 0 {
			w.POS, w.Senses = other, db.Senses(bases[0], other)
		}
	}
	w.Known = len(w.Senses) > 0
	w.link()
	if !w.Proper && w.POS <= wordnet.Verb {
		w.climb()
	}
	return w
}

var followed = [...]struct {
	pointer  wordnet.Relation
	relation Relation
}{
	{wordnet.Derivation, Derived}, {wordnet.Pertainym, Derived}, {wordnet.SimilarTo, Similar},
	{wordnet.VerbGroup, Similar}, {wordnet.Hypernym, Hypernym}, {wordnet.Antonym, Antonym},
}

func (w *Word) link() {
	senses := w.Senses[:min(len(w.Senses), linkedSenses)]
	w.Links = make([]Link, 0, 5*len(senses))
	for rank, sense := range senses {
		w.Links = append(w.Links, Link{sense, Synonym, uint8(rank)})
		if w.Proper {
			continue
		}
		for pointer, target := range w.db.Pointers(sense) {
			for _, f := range &followed {
				if f.pointer == pointer {
					w.Links = append(w.Links, Link{target, f.relation, uint8(rank)})
				}
			}
			// Only the head of an adjective cluster has an antonym: tiny, small, large.
			if pointer == wordnet.SimilarTo && rank < 2 {
				for next, opposite := range w.db.Pointers(target) {
					if next == wordnet.Antonym {
						w.Links = append(w.Links, Link{opposite, Antonym, uint8(rank + 1)})
					}
				}
			}
		}
	}
}

// climb lists the ancestors of all the senses, so that lin, which is the best
// over every pair of senses, takes one pass over two sorted lists.
func (w *Word) climb() {
	var buffer [128]ancestor
	all := buffer[:0]
	for _, sense := range w.Senses {
		content := float32(w.db.InformationContent(sense))
		if content == 0 {
			continue
		}
		start := len(all)
		all = append(all, ancestor{sense, content, content})
		for i := start; i < len(all); i++ {
			for relation, parent := range w.db.Pointers(all[i].synset) {
				if relation == wordnet.Hypernym &&
					!slices.ContainsFunc(all[start:], func(a ancestor) bool { return a.synset == parent }) {
					all = append(all, ancestor{parent, float32(w.db.InformationContent(parent)), content})
				}
			}
		}
	}
	slices.SortFunc(all, func(a, b ancestor) int {
		if a.synset != b.synset {
			return int(a.synset - b.synset)
		}
		return cmp.Compare(a.from, b.from)
	})
	w.ancestors = slices.Clone(slices.CompactFunc(all, func(a, b ancestor) bool { return a.synset == b.synset }))
}

// Has reports whether one of w's links of the given relation leads to a sense of other.
func (w *Word) Has(relation Relation, other *Word) bool {
	return slices.ContainsFunc(w.Links, func(l Link) bool {
		return l.Relation == relation && slices.Contains(other.Senses, l.Synset)
	})
}

// Opposite reports whether two words are antonyms.
func Opposite(a, b *Word) bool {
	return a.Lemma != b.Lemma && (a.Has(Antonym, b) || b.Has(Antonym, a)) && !shareSense(a, b)
}

func shareSense(a, b *Word) bool {
	return a.POS == b.POS &&
		slices.ContainsFunc(a.Senses, func(s wordnet.Synset) bool { return slices.Contains(b.Senses, s) })
}

// ShareStem reports whether two lemmas begin alike, as a word and one derived
// from it do.
func ShareStem(a, b string) bool {
	n := min(len(a), len(b), 4) - 1
	return n > 0 && strings.HasPrefix(a, b[:n])
}

// concreteCategories are the lexicographer files of things that can be pointed
// at: animal, artifact, body, food, location, object, person, phenomenon, plant,
// process, shape, substance, and also time.
var concreteCategories = []int{5, 6, 8, 13, 15, 17, 18, 19, 20, 22, 25, 27, 28}

// Concrete reports whether a word's commonest sense names a physical thing.
func (w *Word) Concrete() bool {
	return len(w.Senses) > 0 && slices.Contains(concreteCategories, w.db.Category(w.Senses[0]))
}

// Countable reports whether a word's commonest sense is an animal, an artifact, a person or a plant.
func (w *Word) Countable() bool {
	return len(w.Senses) > 0 && slices.Contains([]int{5, 6, 18, 20}, w.db.Category(w.Senses[0]))
}

// SpeltAs reports whether a short word that is typed with mixed capitals has them
// as a sense does. Co is cobalt, and not carbon monoxide.
func (w *Word) SpeltAs(sense wordnet.Synset, typed string) bool {
	mixed := len(typed) <= 3 && typed != strings.ToLower(typed) && typed != strings.ToUpper(typed)
	return !mixed || !slices.Contains(w.db.Words(sense), strings.ToUpper(typed))
}

// CanBeVerb reports whether WordNet's tagged corpus has the word as a verb.
func (w *Word) CanBeVerb() bool { return w.db.TagCount(w.Lemma, wordnet.Verb) > 0 }

// HasSynonymIn reports whether one of the word's two commonest senses has one of some words.
func (w *Word) HasSynonymIn(words map[string]bool) bool {
	return slices.ContainsFunc(w.Senses[:min(len(w.Senses), 2)], func(sense wordnet.Synset) bool {
		return slices.ContainsFunc(w.db.Words(sense), func(word string) bool { return words[word] })
	})
}

// Completes reports whether a verb can mean the same with and without a particle,
// as "slow" and "slow down" do.
func (w *Word) Completes(particle string) bool {
	return slices.ContainsFunc(w.db.Senses(w.Lemma+"_"+particle, wordnet.Verb),
		func(s wordnet.Synset) bool { return slices.Contains(w.Senses, s) })
}

// Narrows reports whether a link leads to a hypernym that is hardly more general
// than the word, as it has next to no other hyponym: blackout, power outage.
func (w *Word) Narrows(l Link) bool {
	return l.Relation == Hypernym && len(w.db.Related(l.Synset, wordnet.Hyponym)) <= 2
}

// IsName reports whether WordNet writes a word's commonest sense with a capital.
func (w *Word) IsName() bool { return len(w.Senses) > 0 && isNameIn(w.db, w.Senses[0], w.Lemma) }

// Defines reports whether a word's commoner senses are defined with another.
func (w *Word) Defines(other *Word) bool {
	const commonSenses, shortest = 3, 4
	return len(other.Lemma) >= shortest &&
		slices.ContainsFunc(w.Senses[:min(len(w.Senses), commonSenses)], func(s wordnet.Synset) bool {
			definition, _, _ := strings.Cut(w.db.Gloss(s), `"`)
			return strings.Contains(" "+definition, " "+other.Lemma)
		})
}

// Frequency returns how often the word was met in WordNet's tagged corpus.
func (w *Word) Frequency() int { return w.db.TagCount(w.Lemma, w.POS) }

// Contrast reports whether the commonest senses of two words lie side by side,
// as alternatives do: mass and volume under one hypernym, or red and green in
// one of the large adjective clusters. A small cluster holds near synonyms.
func Contrast(a, b *Word) bool {
	const largeCluster = 60
	return slices.ContainsFunc(a.Links, func(l Link) bool {
		return l.Rank == 0 && slices.Contains(b.Links, l) &&
			(l.Relation == Hypernym || l.Relation == Similar &&
				len(a.db.Related(l.Synset, wordnet.SimilarTo)) > largeCluster)
	})
}

// Siblings reports whether common senses of two words have one hypernym, or are Contrast's kind of neighbours.
func Siblings(a, b *Word) bool {
	return Contrast(a, b) || slices.ContainsFunc(a.Links, func(l Link) bool {
		return l.Relation == Hypernym && l.Rank < 2 &&
			(slices.Contains(b.Links, Link{l.Synset, Hypernym, 0}) ||
				slices.Contains(b.Links, Link{l.Synset, Hypernym, 1}))
	})
}

// Includes reports whether a sense of one word lies above a sense of the other,
// as animal does above owl.
func Includes(a, b *Word) bool {
	above := func(general, specific *Word) bool {
		const commonSenses = 2
		level := specific.Senses[:min(len(specific.Senses), commonSenses)]
		for depth := 0; len(level) > 0 && depth < 8; depth++ {
			var next []wordnet.Synset
			for _, s := range level {
				if slices.Contains(general.Senses[:min(len(general.Senses), commonSenses)], s) {
					return true
				}
				next = append(next, specific.db.Related(s, wordnet.Hypernym)...)
			}
			level = next
		}
		return false
	}
	return above(a, b) || above(b, a)
}

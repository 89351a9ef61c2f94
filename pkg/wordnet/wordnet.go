// Package wordnet reads Princeton WordNet 3.x: its lexicon, morphology and
// relations, and the similarity measures defined on them. All of WordNet 3.0
// is embedded; its licence is in the LICENSE file beside this one.
//
// Lemmas are lower case, with underscores between words: "power_outage".
// A DB is safe for concurrent use. Slices that it returns must not be changed.
package wordnet

import (
	_ "embed"
	"fmt"
	"iter"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/klauspost/compress/zip"
)

// POS is a part of speech.
type POS uint8

// WordNet's four parts of speech. Satellite adjectives count as adjectives.
const (
	Noun POS = iota
	Verb
	Adjective
	Adverb

	posCount = 4
)

// String returns the name that WordNet's files use: noun, verb, adj or adv.
func (p POS) String() string { return [...]string{"noun", "verb", "adj", "adv"}[p] }

// Synset names one set of synonyms. It has meaning only for the DB that gave it.
type Synset int32

// Relation is a kind of link between synsets, or between their words.
type Relation uint8

// The relations that Related and RelatedWords follow. Hypernym and Hyponym
// include instances; Holonym and Meronym include members, substances and parts.
const (
	otherRelation Relation = iota
	Hypernym
	Hyponym
	Holonym
	Meronym
	Antonym
	Derivation
	Pertainym
	Attribute
	SimilarTo
	SeeAlso
	VerbGroup
	Entailment
	Cause
)

// DB is a loaded WordNet database.
type DB struct {
	synsets    []synset
	words      []string
	pointers   []pointer
	senses     []Synset
	lemmas     map[string]int32 // Each value is a place in entries.
	entries    [][posCount]entry
	exceptions [posCount]map[string][]string

	content    []float64         // This has each synset's information content.
	totalCount [posCount]float64 // This has the frequency of each virtual root.
	glosses    func() *glossIndex
}

// extent is a range in one of the DB's flat slices, which keep millions of
// small pointers out of the garbage collector's way.
type extent struct{ from, to int32 }

type synset struct {
	gloss           string
	words, pointers extent
	pos             POS
	category        uint8
}

type pointer struct {
	target   Synset
	relation Relation
	from, to uint8 // Words are numbered from 1, and 0 means the whole synset.
}

type entry struct {
	senses   extent
	tagCount int32
}

// archive holds the dict files unchanged. `train wordnet` builds it.
//
//go:embed wordnet-3.0.zip
var archive string

var embedded = sync.OnceValues(func() (*DB, error) {
	files, err := zip.NewReader(strings.NewReader(archive), int64(len(archive)))
	if err != nil {
		return nil, fmt.Errorf("embedded WordNet: %w", err)
	}
	return Load(files)
})

// Embedded returns WordNet 3.0. It is loaded on the first call and then shared.
func Embedded() (*DB, error) { return embedded() }

// Open loads a standard WordNet 3.x dict folder.
func Open(dir string) (*DB, error) {
	db, err := Load(os.DirFS(dir))
	if err != nil {
		return nil, fmt.Errorf("WordNet folder %s: %w", dir, err)
	}
	return db, nil
}

func (db *DB) entry(lemma string, pos POS) entry {
	if i, ok := db.lemmas[lemma]; ok {
		return db.entries[i][pos]
	}
	return entry{}
}

// Senses returns the synsets of a lemma, the commonest first.
func (db *DB) Senses(lemma string, pos POS) []Synset {
	e := db.entry(lemma, pos).senses
	return db.senses[e.from:e.to:e.to]
}

// TagCount returns how often a lemma occurs in WordNet's sense-tagged corpus.
func (db *DB) TagCount(lemma string, pos POS) int { return int(db.entry(lemma, pos).tagCount) }

// Lemmas returns every lemma of a part of speech, sorted.
func (db *DB) Lemmas(pos POS) []string {
	var lemmas []string
	for lemma, i := range db.lemmas {
		if e := db.entries[i][pos].senses; e.to > e.from {
			lemmas = append(lemmas, lemma)
		}
	}
	slices.Sort(lemmas)
	return lemmas
}

// Words returns the members of a synset, with their capitals.
func (db *DB) Words(s Synset) []string {
	e := db.synsets[s].words
	return db.words[e.from:e.to:e.to]
}

// Gloss returns a synset's definition, followed by any examples in quotes.
func (db *DB) Gloss(s Synset) string { return db.synsets[s].gloss }

// Category returns the number of a synset's lexicographer file, a coarse
// class of meaning: 5 is noun.animal, 28 noun.time. See lexnames(5WN).
func (db *DB) Category(s Synset) int { return int(db.synsets[s].category) }

func (db *DB) pointersOf(s Synset) []pointer {
	e := db.synsets[s].pointers
	return db.pointers[e.from:e.to]
}

// Pointers yields every link from s or one of its words, without allocating. A
// link of a kind that has no constant here has the zero Relation.
func (db *DB) Pointers(s Synset) iter.Seq2[Relation, Synset] {
	return func(yield func(Relation, Synset) bool) {
		for _, p := range db.pointersOf(s) {
			if !yield(p.relation, p.target) {
				return
			}
		}
	}
}

// Related returns the distinct synsets that s, or any of its words, links to.
func (db *DB) Related(s Synset, relation Relation) []Synset {
	var targets []Synset
	for _, p := range db.pointersOf(s) {
		if p.relation == relation && !slices.Contains(targets, p.target) {
			targets = append(targets, p.target)
		}
	}
	return targets
}

// RelatedWords returns the lemmas that a lemma itself links to, in the order of
// its senses. It suits the relations that hold between words and not whole
// synsets: Antonym, Derivation and Pertainym.
func (db *DB) RelatedWords(lemma string, pos POS, relation Relation) []string {
	var related []string
	for _, s := range db.Senses(lemma, pos) {
		for _, p := range db.pointersOf(s) {
			if p.relation != relation || p.from == 0 || !strings.EqualFold(db.Words(s)[p.from-1], lemma) {
				continue
			}
			if word := strings.ToLower(db.Words(p.target)[p.to-1]); !slices.Contains(related, word) {
				related = append(related, word)
			}
		}
	}
	return related
}

package wordnet

import (
	"strings"
	"sync"
	"unicode"

	"github.com/paraphrased/paraphrased/internal/base/cache"
)

// glossCacheBytes bounds each of the gloss measures' caches.
const glossCacheBytes = 64 << 20

// neighbourRelations lead to the synsets whose glosses extend a synset's own.
var neighbourRelations = [...]Relation{Hypernym, Hyponym, Holonym, Meronym, Attribute, SimilarTo, SeeAlso, Pertainym}

// glossIndex is what the gloss measures work out on demand.
type glossIndex struct {
	phrases, vectors *cache.Cache
	rows             func() map[string][]cell
}

func newGlossIndex(db *DB) *glossIndex {
	return &glossIndex{
		phrases: cache.New(glossCacheBytes),
		vectors: cache.New(glossCacheBytes),
		rows:    sync.OnceValue(db.cooccurrences),
	}
}

// cached returns the value under a key, and builds it if the cache has none.
func cached[V any](c *cache.Cache, key any, bytes int, build func() V) V {
	value, ok := cache.Find[V](c, key)
	if !ok {
		value = build()
		c.Put(key, value, bytes)
	}
	return value
}

func (db *DB) definition(s Synset) string {
	definition, _, _ := strings.Cut(db.Gloss(s), `"`)
	return definition
}

func (db *DB) examples(s Synset) []string {
	var examples []string
	for i, part := range strings.Split(db.Gloss(s), `"`) {
		if i%2 == 1 {
			examples = append(examples, part)
		}
	}
	return examples
}

// neighbourTexts returns one text for each synset that relation leads to.
func (db *DB) neighbourTexts(s Synset, relation Relation, text func(Synset) string) []string {
	var texts []string
	for _, neighbour := range db.Related(s, relation) {
		texts = append(texts, text(neighbour))
	}
	return texts
}

func glossTokens(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}

// extendHash adds a word to an FNV-1a hash.
func extendHash(hash uint32, word string) uint32 {
	for i := range len(word) {
		hash = (hash ^ uint32(word[i])) * 16777619
	}
	return (hash ^ ' ') * 16777619
}

const emptyHash = 2166136261

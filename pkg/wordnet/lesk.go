package wordnet

import (
	"cmp"
	"slices"
)

// Extended gloss overlap (Banerjee and Pedersen, 2003) scores a shared run of L
// words as L². Such a run holds L single words and L(L−1)/2 longer phrases, so
// scoring 1 for a shared word and 2 for a shared phrase gives the same L². The
// overlap is then a dot product, with no greedy search for the longest run.

// maxPhraseWords cuts off phrases that only a gloss and its own copy share.
const maxPhraseWords = 6

// phrase is the nth occurrence of a run of words, and how many texts have it.
type phrase struct {
	hash   uint32
	texts  uint8
	points uint8
}

type glossPhrases struct{ extended, definition, examples, synonyms []phrase }

func (db *DB) lesk(a, b Synset) float64 {
	x, y := db.phrasesOf(a), db.phrasesOf(b)
	return float64(overlap(x.extended, y.extended) + overlap(x.examples, y.examples) +
		overlap(x.examples, y.definition) + overlap(x.definition, y.examples) +
		overlap(x.examples, y.synonyms) + overlap(x.synonyms, y.examples) +
		overlap(x.definition, y.synonyms) + overlap(x.synonyms, y.definition))
}

func (db *DB) phrasesOf(s Synset) *glossPhrases {
	const bytesPerGloss = 600
	return cached(db.glosses().phrases, s, bytesPerGloss*(2+len(db.pointersOf(s))), func() *glossPhrases {
		own := []string{db.definition(s)}
		extended := [][]string{own}
		for _, relation := range neighbourRelations {
			extended = append(extended, db.neighbourTexts(s, relation, db.definition))
		}
		return &glossPhrases{phrasesIn(extended...), phrasesIn(own), phrasesIn(db.examples(s)), phrasesIn(db.Words(s))}
	})
}

// phrasesIn lists the phrases of texts, each a list of segments, sorted by hash.
func phrasesIn(texts ...[]string) []phrase {
	var all []phrase
	for _, segments := range texts {
		seen := map[uint32]uint32{}
		for _, segment := range segments {
			words := glossTokens(segment)
			for start := range words {
				hash := uint32(emptyHash)
				for n, word := range words[start:min(len(words), start+maxPhraseWords)] {
					hash = extendHash(hash, word)
					// A repeat is another phrase, so each occurrence is spent once.
					all = append(all, phrase{hash: hash + seen[hash], texts: 1, points: uint8(min(n+1, 2))})
					seen[hash]++
				}
			}
		}
	}
	slices.SortFunc(all, func(p, q phrase) int { return cmp.Compare(p.hash, q.hash) })
	merged := all[:0]
	for _, p := range all {
		if last := len(merged) - 1; last >= 0 && merged[last].hash == p.hash {
			merged[last].texts++
		} else {
			merged = append(merged, p)
		}
	}
	return merged
}

func overlap(a, b []phrase) (score int) {
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch p, q := a[i], b[j]; {
		case p.hash < q.hash:
			i++
		case p.hash > q.hash:
			j++
		default:
			score += int(p.texts) * int(q.texts) * int(min(p.points, q.points))
			i, j = i+1, j+1
		}
	}
	return score
}

package wordnet

import (
	"math"
	"slices"
	"strings"
)

// Gloss vectors (Patwardhan and Pedersen, 2006): a word's row counts the words
// that share a gloss with it, and a text's vector is the sum of its words' rows.
// Columns are hashed, with a sign, into few dimensions, which keeps cosines.
const (
	dimensions = 2048

	// Words outside these counts are too rare or too common to be columns.
	minColumnCount, maxColumnCount = 5, 1000
)

// stopWords are determiners, pronouns, prepositions and conjunctions.
var stopWords = strings.Fields(
	`a about after against all although among an and another any around as at because before between both
	but by during each either every few for from he her hers him his i if in into it its itself me more
	most my neither nor of off on onto or other our over own she since so some someone something such
	than that the their them there these they this those though through to toward under until up upon us
	we what when whether which while who whom whose with within without yet you your`,
)

type cell struct {
	dimension uint16
	count     int16
}

// glossVector is scaled to fit bytes, so that many can be cached.
type glossVector struct {
	values [dimensions]int8
	length float64
}

type glossPart uint8

const (
	extendedGloss glossPart = iota
	wholeGloss
	definitionOnly
	examplesOnly
	synonymsOnly
	hypernymDefinitions
)

type vectorKey struct {
	synset Synset
	part   glossPart
}

func (db *DB) vector(a, b Synset) float64 {
	return cosine(db.vectorOf(a, extendedGloss), db.vectorOf(b, extendedGloss))
}

func (db *DB) vectorPairs(a, b Synset) (mean float64) {
	pairs := [...][2]glossPart{
		{examplesOnly, examplesOnly}, {examplesOnly, definitionOnly}, {examplesOnly, synonymsOnly},
		{definitionOnly, definitionOnly}, {wholeGloss, wholeGloss}, {hypernymDefinitions, hypernymDefinitions},
	}
	for _, pair := range pairs {
		mean += cosine(db.vectorOf(a, pair[0]), db.vectorOf(b, pair[1])) / float64(len(pairs))
	}
	return min(mean, 1)
}

func cosine(a, b *glossVector) float64 {
	if a.length == 0 || b.length == 0 {
		return 0
	}
	var dot int32
	for i, value := range &a.values {
		dot += int32(value) * int32(b.values[i])
	}
	return min(max(float64(dot)/a.length/b.length, 0), 1)
}

func (db *DB) textsOf(s Synset, part glossPart) []string {
	switch part {
	case wholeGloss:
		return []string{db.Gloss(s)}
	case definitionOnly:
		return []string{db.definition(s)}
	case examplesOnly:
		return db.examples(s)
	case synonymsOnly:
		return db.Words(s)
	case hypernymDefinitions:
		return db.neighbourTexts(s, Hypernym, db.definition)
	default:
		texts := append([]string{db.Gloss(s)}, db.Words(s)...)
		for _, relation := range neighbourRelations {
			texts = append(texts, db.neighbourTexts(s, relation, db.Gloss)...)
		}
		return texts
	}
}

func (db *DB) vectorOf(s Synset, part glossPart) *glossVector {
	index := db.glosses()
	return cached(index.vectors, vectorKey{s, part}, dimensions, func() *glossVector {
		words := db.joinCompounds(glossTokens(strings.Join(db.textsOf(s, part), " ")))
		slices.Sort(words)
		var sum [dimensions]float64
		for _, word := range slices.Compact(words) {
			for _, c := range index.rows()[word] {
				sum[c.dimension] += float64(c.count)
			}
		}
		largest := max(1, slices.Max(sum[:]), -slices.Min(sum[:]))
		var v glossVector
		for i, value := range &sum {
			scaled := math.Round(value / largest * math.MaxInt8)
			v.values[i] = int8(scaled)
			v.length += scaled * scaled
		}
		v.length = math.Sqrt(v.length)
		return &v
	})
}

// joinCompounds makes one token of two words that WordNet lists together.
func (db *DB) joinCompounds(words []string) []string {
	joined := words[:0]
	for i := 0; i < len(words); i++ {
		word := words[i]
		if i+1 < len(words) {
			if _, ok := db.lemmas[word+"_"+words[i+1]]; ok {
				word += "_" + words[i+1]
				i++
			}
		}
		joined = append(joined, word)
	}
	return joined
}

// stem returns a word's base form where there is little doubt of it.
func (db *DB) stem(word string) string {
	if _, ok := db.lemmas[word]; !ok {
		for pos := range POS(posCount) {
			if bases := db.BaseForms(word, pos); len(bases) == 1 {
				return bases[0]
			}
		}
	}
	return word
}

func (db *DB) cooccurrences() map[string][]cell {
	stems := map[string]string{}
	for _, word := range stopWords {
		stems[word] = ""
	}
	glosses := make([][]string, len(db.synsets))
	occurrences := map[string][]int32{}
	for id, s := range db.synsets {
		for _, word := range db.joinCompounds(glossTokens(s.gloss)) {
			stem, ok := stems[word]
			if !ok {
				stem = db.stem(word)
				stems[word] = stem
			}
			if stem != "" {
				glosses[id] = append(glosses[id], stem)
				occurrences[stem] = append(occurrences[stem], int32(id))
			}
		}
	}
	columns := make([][]cell, len(glosses))
	for id, words := range glosses {
		for _, word := range words {
			if n := len(occurrences[word]); n >= minColumnCount && n <= maxColumnCount {
				hash := extendHash(emptyHash, word)
				columns[id] = append(columns[id], cell{uint16(hash >> 8 % dimensions), 1 - 2*int16(hash>>31)})
			}
		}
	}
	rows := make(map[string][]cell, len(occurrences))
	for word, ids := range occurrences {
		var row [dimensions]int16
		for _, id := range ids {
			for _, c := range columns[id] {
				row[c.dimension] += c.count
			}
		}
		var cells []cell
		for dimension, count := range &row {
			if count != 0 {
				cells = append(cells, cell{uint16(dimension), count})
			}
		}
		rows[word] = cells
	}
	return rows
}

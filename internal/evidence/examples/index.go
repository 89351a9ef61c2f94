package examples

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"gonum.org/v1/gonum/floats"
)

// index holds texts as TF-IDF vectors of their words' runs of 3 to 5 letters.
type index struct {
	size, postings int
	documents      float64
	grams          map[uint32]gram
}

type gram struct {
	documents int32
	postings  []posting
}

type posting struct {
	text   int32
	weight float32
}

// gramsOf returns a hash of each run, sorted, so that sums have one order.
func gramsOf(text string) (hashes []uint32) {
	const shortest, longest = 3, 5
	separates := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`.,;:!?"()`, r) }
	for _, word := range strings.FieldsFunc(strings.ToLower(text), separates) {
		letters := []rune(" " + word + " ")
		for start := range letters {
			hash := uint32(2166136261)
			for n, letter := range letters[start:min(len(letters), start+longest)] {
				hash = (hash ^ uint32(letter)) * 16777619
				if n+1 >= shortest {
					hashes = append(hashes, hash)
				}
			}
		}
	}
	slices.Sort(hashes)
	return hashes
}

func newIndex(texts, background []string) *index {
	x := &index{len(texts), 0, float64(len(texts) + len(background)), map[uint32]gram{}}
	for _, text := range slices.Concat(texts, background) {
		for _, hash := range slices.Compact(gramsOf(text)) {
			x.grams[hash] = gram{documents: x.grams[hash].documents + 1}
		}
	}
	for i, text := range texts {
		hashes, weights := x.vector(text)
		x.postings += len(hashes)
		for n, hash := range hashes {
			g := x.grams[hash]
			g.postings = append(g.postings, posting{int32(i), float32(weights[n])})
			x.grams[hash] = g
		}
	}
	return x
}

// vector has length 1, unless the text has no letters.
func (x *index) vector(text string) (hashes []uint32, weights []float64) {
	for all := gramsOf(text); len(all) > 0; {
		count := 1
		for count < len(all) && all[count] == all[0] {
			count++
		}
		rarity := 1 + math.Log((1+x.documents)/(1+float64(x.grams[all[0]].documents)))
		hashes, weights, all = append(hashes, all[0]), append(weights, (1+math.Log(float64(count)))*rarity), all[count:]
	}
	length := floats.Norm(weights, 2)
	for i := range weights {
		weights[i] /= length
	}
	return hashes, weights
}

// compare returns a text's cosine with each text of the index, and how many runs it shares with each. Own is how many
// runs it has.
func (x *index) compare(text string) (cosines, shared []float64, own float64) {
	cosines, shared = make([]float64, x.size), make([]float64, x.size)
	hashes, weights := x.vector(text)
	for n, hash := range hashes {
		for _, p := range x.grams[hash].postings {
			cosines[p.text] += weights[n] * float64(p.weight)
			shared[p.text]++
		}
	}
	return cosines, shared, float64(len(hashes))
}

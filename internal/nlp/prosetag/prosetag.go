// Package prosetag gives the tags of prose's averaged-perceptron tagger, which
// was trained on news text, for tokens that are already split.
//
// It takes the tagger's weights from prose and adds them up here, because
// prose.NewDocument cannot keep this service's promises. It breaks ties by map
// order, so one text can get two answers. It also insists on its own tokeniser,
// which drops words, gives repeated words one tag, panics on some capitals and
// takes seconds over a run of punctuation. A test holds the tags to prose's.
//
// prose's special cases, such as for emoticons and names that begin with @, are left
// out. They account for about 1% of its tags.
package prosetag

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/jdkato/prose/v2"

	"github.com/paraphrased/paraphrased/internal/nlp/linear"
)

// Tagger is safe for concurrent use.
type Tagger struct {
	classes []string
	certain map[string]string // words that always have one tag
	rows    map[uint64][2]int32
	weights []weight
}

type weight struct {
	class       int32
	thousandths int32 // prose's weights have three decimals
}

const assets = "model/AveragedPerceptron/"

// Load returns the one shared tagger.
var Load = sync.OnceValues(func() (*Tagger, error) {
	t := &Tagger{}
	asset, err := prose.Asset(assets + "weights.gob")
	if err := errors.Join(err, decode("classes", &t.classes), decode("tags", &t.certain)); err != nil {
		return nil, fmt.Errorf("prose's tagger: %w", err)
	}
	slices.Sort(t.classes)
	places := map[string]int32{}
	for class, tag := range t.classes {
		places[tag] = int32(class)
	}
	weights := newGobValues(string(asset)) // a map from features to maps from tags to weights
	features := weights.number()
	t.rows, t.weights = make(map[uint64][2]int32, features), make([]weight, 0, 4*features)
	for range features {
		feature, from := weights.text(), int32(len(t.weights))
		for range weights.number() {
			t.weights = append(t.weights, weight{places[weights.text()], int32(math.Round(weights.float() * 1000))})
		}
		t.rows[key(feature)] = [2]int32{from, int32(len(t.weights))}
	}
	return t, nil
})

func decode(name string, into any) error {
	asset, err := prose.Asset(assets + name + ".gob")
	if err != nil {
		return err
	}
	return gob.NewDecoder(bytes.NewReader(asset)).Decode(into)
}

// key hashes parts as if they were joined by spaces, as prose names features.
func key(parts ...string) uint64 {
	hash := uint64(14695981039346656037)
	for _, part := range parts {
		for i := range len(part) {
			hash = (hash ^ uint64(part[i])) * 1099511628211
		}
		hash = (hash ^ ' ') * 1099511628211
	}
	return hash
}

// Tag returns one Penn tag for each word. No word may be empty.
func (t *Tagger) Tag(words []string) []string {
	context := append(make([]string, 0, len(words)+4), "-START-", "-START2-")
	for _, word := range words {
		context = append(context, generalise(word))
	}
	context = append(context, "-END-", "-END2-")

	tags := make([]string, len(words))
	previous, beforeThat := "-START-", "-START2-"
	for i, word := range words {
		tag, ok := t.certain[word]
		if !ok {
			around := context[i : i+5]
			tag = t.predict(
				key("bias"), key("i suffix", suffix(word)), key("i pref1", word[:1]),
				key("i-1 tag", previous), key("i-2 tag", beforeThat), key("i tag+i-2 tag", previous, beforeThat),
				key("i word", around[2]), key("i-1 tag+i word", previous, around[2]),
				key("i-1 word", around[1]), key("i-1 suffix", suffix(around[1])), key("i-2 word", around[0]),
				key("i+1 word", around[3]), key("i+1 suffix", suffix(around[3])), key("i+2 word", around[4]))
		}
		tags[i], previous, beforeThat = tag, tag, previous
	}
	return tags
}

func (t *Tagger) predict(features ...uint64) string {
	var scores linear.Scores
	for _, feature := range features {
		row := t.rows[feature]
		for _, w := range t.weights[row[0]:row[1]] {
			scores[w.class] += w.thousandths
		}
	}
	best, _ := scores.Best(len(t.classes))
	return t.classes[best]
}

func suffix(word string) string { return word[max(0, len(word)-3):] }

// generalise gives the form in which prose's model knows a word.
func generalise(word string) string {
	switch {
	case strings.IndexByte(word, '-') > 0:
		return "!HYPHEN"
	case len(word) == 4 && strings.Trim(word, "0123456789") == "":
		return "!YEAR"
	case word[0] >= '0' && word[0] <= '9':
		return "!DIGITS"
	}
	return strings.ToLower(word)
}

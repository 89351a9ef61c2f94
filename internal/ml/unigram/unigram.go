// Package unigram is SentencePiece's unigram tokeniser, read from a tokenizer.json.
// No text gives a special token: a typed "[SEP]" is five characters.
package unigram

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

// wordStart stands for the space before a word.
const wordStart = "▁"

// unknownPenalty is how much less likely an unknown character is than the rarest piece.
const unknownPenalty = 10

// Tokenizer is safe for concurrent use.
type Tokenizer struct {
	normalizer   charMap
	ids          map[string]int32
	scores       []float64
	longest      int // piece, in bytes
	unknown      int32
	unknownScore float64
}

// Parse reads the content of a tokenizer.json.
func Parse(content []byte) (*Tokenizer, error) {
	var file struct {
		AddedTokens []struct{ Content string } `json:"added_tokens"`
		Normalizer  struct {
			Normalizers []struct {
				CharMap []byte `json:"precompiled_charsmap"`
			}
		}
		Model struct {
			Type    string
			Unknown int32 `json:"unk_id"`
			Vocab   [][2]any
		}
	}
	if err := json.Unmarshal(content, &file); err != nil {
		return nil, err
	}
	vocab := file.Model.Vocab
	if file.Model.Type != "Unigram" || file.Model.Unknown < 0 || int(file.Model.Unknown) >= len(vocab) {
		return nil, errors.New("not a unigram model")
	}
	t := &Tokenizer{
		ids:     make(map[string]int32, len(vocab)),
		scores:  make([]float64, len(vocab)),
		unknown: file.Model.Unknown,
	}
	for id, entry := range vocab {
		piece, isText := entry[0].(string)
		score, isNumber := entry[1].(float64)
		if !isText || !isNumber {
			return nil, fmt.Errorf("piece %d is not a text and a score", id)
		}
		t.ids[piece], t.scores[id], t.longest = int32(id), score, max(t.longest, len(piece))
	}
	t.unknownScore = slices.Min(t.scores) - unknownPenalty
	for _, special := range file.AddedTokens {
		delete(t.ids, special.Content)
	}
	for _, step := range file.Normalizer.Normalizers {
		if step.CharMap != nil {
			var err error
			if t.normalizer, err = parseCharMap(step.CharMap); err != nil {
				return nil, err
			}
		}
	}
	return t, nil
}

// Encode returns a text's token ids.
func (t *Tokenizer) Encode(text string) (ids []int32) {
	normal := t.normalizer.apply(strings.TrimSpace(strings.ToValidUTF8(text, "\ufffd")))
	for strings.Contains(normal, "  ") {
		normal = strings.ReplaceAll(normal, "  ", " ")
	}
	if normal == "" {
		return nil
	}
	normal = strings.TrimPrefix(strings.ReplaceAll(normal, " ", wordStart), wordStart)
	for word := range strings.SplitSeq(normal, wordStart) {
		ids = t.appendWord(ids, wordStart+word)
	}
	return ids
}

// appendWord finds the likeliest pieces by Viterbi's algorithm.
func (t *Tokenizer) appendWord(ids []int32, word string) []int32 {
	type step struct {
		score float64
		from  int
		id    int32
	}
	best := slices.Repeat([]step{{score: math.Inf(-1)}}, len(word)+1)
	best[0].score = 0
	offer := func(from, to int, id int32, score float64) {
		if total := best[from].score + score; total > best[to].score {
			best[to] = step{total, from, id}
		}
	}
	for from := range word {
		_, size := utf8.DecodeRuneInString(word[from:])
		if _, known := t.ids[word[from:from+size]]; !known {
			offer(from, from+size, t.unknown, t.unknownScore)
		}
		for to := from + size; to <= min(len(word), from+t.longest); to++ {
			if to < len(word) && !utf8.RuneStart(word[to]) {
				continue
			}
			if id, known := t.ids[word[from:to]]; known {
				offer(from, to, id, t.scores[id])
			}
		}
	}
	first := len(ids)
	for at := len(word); at > 0; at = best[at].from {
		// A run of unknown characters is one token.
		if id := best[at].id; id != t.unknown || len(ids) == first || ids[len(ids)-1] != id {
			ids = append(ids, id)
		}
	}
	slices.Reverse(ids[first:])
	return ids
}

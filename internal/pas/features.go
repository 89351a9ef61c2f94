package pas

import (
	"slices"

	"github.com/paraphrased/paraphrased/internal/wordlist"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// FeatureNames are those of the paper's Table II. Where there is a pair, 1 is
// for the first text and 2 for the second.
var FeatureNames = [...]string{
	"word_overlap", "word_similarity", "entity_match", "unpaired_length_1", "unpaired_length_2",
	"positive_cue_1", "positive_cue_2", "negative_cue_1", "negative_cue_2",
	"alternation_1", "alternation_2", "speech_action_1", "speech_action_2",
}

// Features holds a value in [0, 1] for each of FeatureNames.
type Features [len(FeatureNames)]float64

// firstCue is where the yes-or-no features begin.
const firstCue = 5

// cueWords are in the order of their features. The paper gives three of each.
var cueWords = [...]map[string]bool{
	wordlist.Set(`rise gain win increase grow climb jump advance improve up high surge soar rally boost profit
		succeed success approve accept raise strong`),
	wordlist.Set(`fall loss lose loose decrease drop decline shrink slip slide down low plunge tumble sink cut fail
		failure reject deny weak not no never`),
	wordlist.Set("but despite although though however yet whereas while unless instead except nevertheless otherwise"),
	wordlist.Set(`say report announce tell state add claim declare comment note write explain accord insist confirm
		statement spokesman spokeswoman`),
}

func (c *comparison) features() (f Features) {
	f[0], f[1], f[2] = c.wordOverlap(), c.wordSimilarity(), c.entityMatch()
	unpairedA, unpairedB := c.unpairedWords()
	for i, s := range [...]*side{&c.a, &c.b} {
		unpaired := [...][]int{unpairedA, unpairedB}[i]
		f[3+i] = float64(len(unpaired)) / float64(max(1, len(s.words)))
		for k, cues := range cueWords {
			if slices.ContainsFunc(unpaired, func(t int) bool { return cues[s.Tokens[t].Lemma] }) {
				f[firstCue+2*k+i] = 1
			}
		}
	}
	return f
}

// sequence returns the text's words, with each rewritten phrase as one.
func (s *side) sequence() []int {
	ids := make([]int, 0, len(s.words))
	for _, t := range s.words {
		if id := s.ids[t]; id >= 0 || len(ids) == 0 || ids[len(ids)-1] != id {
			ids = append(ids, id)
		}
	}
	return ids
}

// wordOverlap is the share of the first text's runs of three words that the second
// has too. Single words are left to wordSimilarity.
func (c *comparison) wordOverlap() float64 {
	type run [3]int
	a, b := c.a.sequence(), c.b.sequence()
	length := min(len(run{}), len(a), len(b))
	if length == 0 {
		return 0
	}
	runAt := func(ids []int) (r run) {
		copy(r[:], ids[:length])
		return r
	}
	unspent, shared := make(map[run]int, len(b)), 0
	for i := range len(b) - length + 1 {
		unspent[runAt(b[i:])]++
	}
	for i := range len(a) - length + 1 {
		if r := runAt(a[i:]); unspent[r] > 0 {
			unspent[r]--
			shared++
		}
	}
	return float64(shared) / float64(len(a)-length+1)
}

// wordSimilarity is the mean of each word's best WordNet match in the other text.
// Rarer words count for more, and so does the text that is less well matched.
func (c *comparison) wordSimilarity() float64 {
	const worseShare = 0.7
	if len(c.a.words) == 0 || len(c.b.words) == 0 {
		return 0
	}
	mean := func(s *side, best []float64) float64 {
		var sum, total float64
		for i, t := range s.words {
			weight := s.specificity(t)
			sum, total = sum+weight*best[i], total+weight
		}
		return sum / total
	}
	best := c.bestMatches(c.a.words, c.b.words)
	a, b := mean(&c.a, best), mean(&c.b, best[len(c.a.words):])
	return worseShare*min(a, b) + (1-worseShare)*max(a, b)
}

// entities are the text's names and, as in MUC's definition, its numbers.
func (s *side) entities() []syntax.Range {
	entities := slices.Clone(s.Entities)
	for _, t := range s.content {
		if s.Tokens[t].Tag == "CD" {
			entities = append(entities, syntax.Range{Start: t, End: t + 1})
		}
	}
	return entities
}

// entityMatch is the number of entities that the other text mentions too, over
// the larger number of entities. Two texts with none agree.
func (c *comparison) entityMatch() float64 {
	mentioned := func(s, other *side) (found, all int) {
		present := make(map[int]bool, len(other.ids))
		for _, id := range other.ids {
			present[id] = true
		}
		entities := s.entities()
		for _, entity := range entities {
			if slices.ContainsFunc(s.significant(entity), func(t int) bool { return present[s.ids[t]] }) {
				found++
			}
		}
		return found, len(entities)
	}
	foundA, allA := mentioned(&c.a, &c.b)
	foundB, allB := mentioned(&c.b, &c.a)
	if max(allA, allB) == 0 {
		return 1
	}
	return float64(foundA+foundB) / 2 / float64(max(allA, allB))
}

// unpairedWords returns each text's words that lie in no paired or loosely
// paired phrase. A word outside every phrase, such as "but", is a phrase by itself.
func (c *comparison) unpairedWords() (a, b []int) {
	inA, inB := c.a.phrases(), c.b.phrases()
	keyA, keyB := c.a.keyWords(inA), c.b.keyWords(inB)
	matchesA, matchesB := matchAll(len(inA), len(inB), func(i, j int) float64 { return c.overlap(keyA[i], keyB[j]) })
	unpaired := func(s *side, phrases []syntax.Range, matches []Match) (words []int) {
		for i, match := range matches {
			if match.Status() == Unpaired {
				words = append(words, within(s.words, phrases[i])...)
			}
		}
		return words
	}
	return unpaired(&c.a, inA, matchesA), unpaired(&c.b, inB, matchesB)
}

func (s *side) phrases() []syntax.Range {
	var ranges []syntax.Range
	next := 0
	loose := func(end int) {
		for _, t := range within(s.words, syntax.Range{Start: next, End: end}) {
			ranges = append(ranges, syntax.Range{Start: t, End: t + 1})
		}
	}
	for _, phrase := range s.Phrases {
		loose(phrase.Start)
		ranges, next = append(ranges, phrase.Range), phrase.End
	}
	loose(len(s.Tokens))
	return ranges
}

func (s *side) keyWords(phrases []syntax.Range) [][]int {
	words := make([][]int, len(phrases))
	for i, phrase := range phrases {
		words[i] = s.significant(phrase)
	}
	return words
}

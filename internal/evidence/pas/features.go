package pas

import (
	"slices"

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
	wordLists.Set("positiveCues"),
	wordLists.Set("negativeCues"),
	wordLists.Set("contrastCues"),
	wordLists.Set("speechCues"),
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
		if id := s.ids[t]; !isRewritten(id) || len(ids) == 0 || ids[len(ids)-1] != id {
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

// wordSimilarity is the mean, over the first text's content words, of each one's
// best WordNet match in the second. Rarer words count for more.
func (c *comparison) wordSimilarity() float64 {
	a, b := c.a.significant(c.a.whole()), c.b.significant(c.b.whole())
	if len(a) == 0 {
		return 0
	}
	var sum, total float64
	known := map[[2]int]float64{}
	for _, x := range a {
		word, weight := [2]int{c.a.ids[x], c.a.WordIndex[x]}, c.a.specificity(x)
		best, seen := known[word]
		for j := 0; j < len(b) && best < 1 && !seen; j++ {
			best = max(best, c.similarity(x, b[j]))
		}
		known[word], sum, total = best, sum+weight*best, total+weight
	}
	return sum / total
}

func (s *side) whole() syntax.Range { return syntax.Range{End: len(s.Tokens)} }

// counts says how often the text has each word.
func (s *side) counts() map[int]int {
	counts := make(map[int]int, len(s.words))
	for _, t := range s.words {
		counts[s.ids[t]]++
	}
	return counts
}

// entityWords are the words of the text's names and, as in MUC's definition, its numbers.
func (s *side) entityWords() map[int]bool {
	words := map[int]bool{}
	for _, entity := range s.Entities {
		for _, t := range s.significant(entity) {
			words[s.ids[t]] = true
		}
	}
	for _, t := range s.content {
		if s.Tokens[t].Tag == "CD" {
			words[s.ids[t]] = true
		}
	}
	return words
}

// entityMatch is the number of entity words that the other text has too, over the
// larger number of them. Two texts with none agree.
func (c *comparison) entityMatch() float64 {
	found, most := 0, 0
	for _, sides := range [...][2]*side{{&c.a, &c.b}, {&c.b, &c.a}} {
		words, opposite := sides[0].entityWords(), sides[1].counts()
		most = max(most, len(words))
		for id := range words {
			found += min(opposite[id], 1)
		}
	}
	if most == 0 {
		return 1
	}
	return float64(found) / 2 / float64(most)
}

// unpairedWords returns each text's unpaired portion. A word outside every phrase,
// such as "but", is a phrase by itself.
func (c *comparison) unpairedWords() (a, b []int) {
	inA, inB := c.a.phrases(), c.b.phrases()
	keyA, keyB := c.a.keyWords(inA), c.b.keyWords(inB)
	matchesA, matchesB := matchAll(len(inA), len(inB), func(i, j int) float64 { return c.overlap(keyA[i], keyB[j]) })
	return c.a.unpaired(inA, matchesA, c.b.counts()), c.b.unpaired(inB, matchesB, c.a.counts())
}

// unpaired returns the words of unpaired phrases, and those of the rest for which
// the other text has no word to spare.
func (s *side) unpaired(phrases []syntax.Range, matches []Match, spare map[int]int) (words []int) {
	for i, match := range matches {
		for _, t := range within(s.words, phrases[i]) {
			if id := s.ids[t]; match.Status() != Unpaired && (spare[id] > 0 || isRewritten(id)) {
				spare[id]--
			} else {
				words = append(words, t)
			}
		}
	}
	return words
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

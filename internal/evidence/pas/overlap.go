package pas

import (
	"math"
	"slices"

	"github.com/paraphrased/paraphrased/internal/lexical/equivalents"
	"github.com/paraphrased/paraphrased/internal/nlp/analysis"
	"github.com/paraphrased/paraphrased/internal/nlp/lexicon"
	"github.com/paraphrased/paraphrased/internal/nlp/token"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// side is one text, with its equivalent phrases rewritten.
type side struct {
	*analysis.Text
	// ids gives equal words one number. All the words of two equivalent phrases
	// share one, which rewrites each into the other without a second parse.
	ids     []int
	words   []int // the tokens that are not punctuation
	content []int // the nouns, verbs, adjectives, adverbs and numbers
}

type comparison struct {
	*Params
	pair *analysis.Pair
	a, b side
	best []float64 // scratch space for overlap
}

func newComparison(p *Params, pair *analysis.Pair, phrases []equivalents.Match) *comparison {
	ids := make(map[string]int, len(pair.A.Tokens)+len(pair.B.Tokens))
	c := &comparison{Params: p, pair: pair, a: newSide(pair.A, ids), b: newSide(pair.B, ids)}
	for i, match := range phrases {
		for t := match.A.Start; t < match.A.End; t++ {
			c.a.ids[t] = -1 - i
		}
		for t := match.B.Start; t < match.B.End; t++ {
			c.b.ids[t] = -1 - i
		}
	}
	return c
}

func isRewritten(id int) bool { return id < 0 }

func newSide(text *analysis.Text, ids map[string]int) side {
	n := len(text.Tokens)
	s := side{text, make([]int, n), make([]int, 0, n), make([]int, 0, n)}
	for i := range text.Tokens {
		t := &text.Tokens[i]
		if _, ok := ids[t.Lemma]; !ok {
			ids[t.Lemma] = len(ids)
		}
		s.ids[i] = ids[t.Lemma]
		if !token.IsWord(t.Norm) {
			continue
		}
		s.words = append(s.words, i)
		if _, open := lexicon.POS(t.Tag); (open || t.Tag == "CD") && t.Lemma != "be" && t.BaseRelation() != "aux" {
			s.content = append(s.content, i)
		}
	}
	return s
}

func within(tokens []int, r syntax.Range) []int {
	from, _ := slices.BinarySearch(tokens, r.Start)
	to, _ := slices.BinarySearch(tokens, r.End)
	return tokens[from:to]
}

// significant returns the content words in a range, or all its words if it has none.
func (s *side) significant(r syntax.Range) []int {
	if content := within(s.content, r); len(content) > 0 {
		return content
	}
	return within(s.words, r)
}

func (c *comparison) similarity(a, b int) float64 {
	if c.a.ids[a] == c.b.ids[b] {
		return 1
	}
	return c.pair.Similarity(a, b)
}

// bestMatches returns, for each token of a and then of b, its highest similarity
// to a token of the other. The result is valid until the next call.
func (c *comparison) bestMatches(a, b []int) []float64 {
	c.best = append(c.best[:0], make([]float64, len(a)+len(b))...)
	bestB := c.best[len(a):]
	for i, x := range a {
		for j, y := range b {
			if similarity := c.similarity(x, y); similarity >= c.MinWordSimilarity {
				c.best[i], bestB[j] = max(c.best[i], similarity), max(bestB[j], similarity)
			}
		}
	}
	return c.best
}

// overlap is the similarity of two phrases: the mean, over the words of both, of
// each word's best match in the other.
func (c *comparison) overlap(a, b []int) (mean float64) {
	if len(a) == 0 || len(b) == 0 {
		return 0
	}
	for _, best := range c.bestMatches(a, b) {
		mean += best
	}
	return mean / float64(len(a)+len(b))
}

// specificity is higher for rarer words, and 1 for one that was never counted.
func (s *side) specificity(i int) float64 {
	word := s.Word(i)
	if word.Known && len(word.Senses) == 0 && s.Tokens[i].Tag != "CD" {
		return 0.5 // a function word
	}
	return 1 - math.Log1p(float64(word.Frequency()))/12
}

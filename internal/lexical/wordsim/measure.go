package wordsim

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/pkg/wordnet"
)

// Measure names a way to compare words.
type Measure string

// Two measures that the code names. The rest are WordNet's, by their names.
const (
	Lin Measure = "lin"
	// Exact is the paper's "no word semantics": 1 for the same lemma, or else 0.
	Exact Measure = "none"
)

// scales bring each of WordNet's measures into [0, 1]. The unbounded ones reach
// one half at about the score of two siblings.
var scales = map[Measure]func(score float64) float64{
	Exact: nil, Lin: nil, "path": nil, "wup": nil, "vector": nil, "vector_pairs": nil,
	"lch":  func(score float64) float64 { return score / math.Log(40) },
	"jcn":  func(score float64) float64 { return score / (score + 0.2) },
	"lesk": func(score float64) float64 { return score / (score + 200) },
}

// Validate returns an error if m is no measure.
func (m Measure) Validate() error {
	if _, ok := scales[m]; !ok {
		return fmt.Errorf("measure %q is none of %s", m, strings.Trim(fmt.Sprint(slices.Sorted(maps.Keys(scales))), "[]"))
	}
	return nil
}

// Slow reports whether one comparison can take long enough that a caller
// should watch its deadline between them.
func (m Measure) Slow() bool { return m != Lin && m != Exact }

// linkedScore is the similarity of words that WordNet links outside its hierarchy.
const linkedScore = 0.8

// Similarity compares two words.
func (m Measure) Similarity(a, b *Word) float64 {
	switch {
	case a.Lemma == b.Lemma:
		return 1
	case m == Exact || len(a.Senses) == 0 || len(b.Senses) == 0:
		return 0
	case shareSense(a, b):
		return 1
	case a.Proper || b.Proper:
		return 0 // two cities are siblings, and not at all the same
	case a.POS != b.POS && ShareStem(a.Lemma, b.Lemma) && (a.Has(Derived, b) || b.Has(Derived, a)),
		a.POS == wordnet.Adjective && b.POS == a.POS && (a.Has(Similar, b) || b.Has(Similar, a)):
		return linkedScore
	case m == Lin:
		return lin(a.ancestors, b.ancestors)
	}
	measure := wordnet.Measure(m)
	score, _ := a.db.Similarity(measure, a.Senses, b.Senses)
	if measure == wordnet.VectorPairs {
		reverse, _ := a.db.Similarity(measure, b.Senses, a.Senses)
		score = (score + reverse) / 2
	}
	if scale := scales[m]; scale != nil {
		return min(1, scale(score))
	}
	return score
}

func lin(a, b []ancestor) float64 {
	var best float32
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch x, y := &a[i], &b[j]; {
		case x.synset < y.synset:
			i++
		case x.synset > y.synset:
			j++
		default:
			best = max(best, 2*x.content/(x.from+y.from))
			i, j = i+1, j+1
		}
	}
	return float64(min(best, 1))
}

package evidence

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/lexical/wordsim"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// This file finds, by words alone and in about linear time, which sentences of one text are like those of another.

// sense is something that two terms have in common if they are alike: a spelling, a value or a WordNet synset.
type sense struct {
	text   string
	synset int
}

// eachSense calls visit with each of a term's senses, and how much it shows to share that one.
func eachSense(t *align.Term, visit func(s sense, strength float64)) {
	const stem, commonSenses = 5, 3
	if amount := t.Amount(); amount != nil {
		visit(sense{text: strconv.FormatFloat(amount.Number, 'g', -1, 64)}, 1)
		visit(sense{text: "#" + amount.Dimension}, 0.5) // An amount that has been changed must find its sentence too.
		return
	}
	visit(sense{text: t.Key}, 1)
	if len(t.Key) >= stem {
		visit(sense{text: t.Key[:stem-1] + "…"}, 0.6)
	}
	for _, link := range t.Word.Links {
		if link.Rank < commonSenses && link.Relation == wordsim.Synonym {
			visit(sense{synset: 1 + int(link.Synset)}, 0.7)
		} else if link.Rank < commonSenses-1 {
			visit(sense{synset: 1 + int(link.Synset)}, 0.45)
		}
	}
}

// posting is a sentence that has a sense, with its strength there.
type posting struct {
	sentence int
	strength float64
}

// senseIndex has the sentences of a text by their senses.
type senseIndex map[sense][]posting

func indexSenses(t *align.Text, all []*Sentence, sentences []int) senseIndex {
	index := senseIndex{}
	for _, sentence := range sentences {
		for i, end := t.TermsIn(all[sentence].Range); i < end; i++ {
			eachSense(&t.Terms[i], func(s sense, strength float64) {
				if known := index[s]; len(known) > 0 && known[len(known)-1].sentence == sentence {
					known[len(known)-1].strength = max(known[len(known)-1].strength, strength)
				} else {
					index[s] = append(known, posting{sentence, strength})
				}
			})
		}
	}
	return index
}

// likeness has how far some sentences of another text state each term of one sentence.
type likeness struct {
	// weights has that of each term. One that several sentences of its own text have says less of where it belongs.
	weights   []float64
	strengths map[int][]float64
}

func likenessOf(t *align.Text, sentence syntax.Range, own, other senseIndex) likeness {
	const common = 12 // A sense that so many sentences have shows nothing.
	first, end := t.TermsIn(sentence)
	l := likeness{make([]float64, end-first), map[int][]float64{}}
	for i := range l.weights {
		term := &t.Terms[first+i]
		if term.Kind == align.Pronoun {
			continue
		}
		l.weights[i] = term.Weight / float64(max(1, len(own[sense{text: term.Key}])))
		eachSense(term, func(s sense, strength float64) {
			for n := 0; n < len(other[s]) && len(other[s]) < common; n++ {
				p := other[s][n]
				if l.strengths[p.sentence] == nil {
					l.strengths[p.sentence] = make([]float64, len(l.weights))
				}
				l.strengths[p.sentence][i] = max(l.strengths[p.sentence][i], min(strength, p.strength))
			}
		})
	}
	return l
}

// share returns how much of the sentence some others state between them, from 0 to 1.
func (l likeness) share(others ...int) float64 {
	var stated, all float64
	for i, weight := range l.weights {
		best := 0.0
		for _, other := range others {
			if strengths := l.strengths[other]; strengths != nil {
				best = max(best, strengths[i])
			}
		}
		stated, all = stated+weight*best, all+weight
	}
	return stated / max(all, 1e-9)
}

// best returns the one of some sentences that adds most to those that are chosen, and how much, or -1. Ties go to the
// earlier in the list.
func (l likeness) best(among, chosen []int) (sentence int, gain float64) {
	among = slices.DeleteFunc(slices.Clone(among), func(other int) bool { return l.strengths[other] == nil || slices.Contains(chosen, other) })
	if len(among) == 0 {
		return -1, 0
	}
	with := func(other int) float64 { return l.share(append(slices.Clip(chosen), other)...) }
	sentence = slices.MaxFunc(among, func(a, b int) int { return cmp.Compare(with(a), with(b)) })
	return sentence, with(sentence) - l.share(chosen...)
}

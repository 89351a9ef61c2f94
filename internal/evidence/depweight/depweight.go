// Package depweight is the method of Lintean and Rus, "Paraphrase Identification
// Using Weighted Dependencies and Word Semantics" (Informatica 34, 2010).
//
// It pairs the two texts' dependencies. S sums the pairs' similarities, D sums
// the weights of those left over, and the texts are paraphrases if S > T·D.
// docs/papers.md lists where it departs from the paper.
package depweight

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/nlp/analysis"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// Paired is a dependency of each text, and how alike they are.
type Paired struct {
	A, B       Dependency
	Similarity float64
}

// Unpaired is a dependency with no partner, and what it adds to D.
type Unpaired struct {
	Dependency
	Weight float64
}

// Result is the method's account of a pair.
type Result struct {
	Similarity, Dissimilarity float64
	// Penalty is the part of Dissimilarity that is for extra information.
	Penalty              float64
	Paired               []Paired
	UnpairedA, UnpairedB []Unpaired
}

// Score is S/(S+D), or 0 if neither text has a word.
func (r *Result) Score() float64 {
	if r.Similarity == 0 {
		return 0
	}
	return r.Similarity / (r.Similarity + r.Dissimilarity)
}

// Paraphrase is the paper's test.
func (p *Params) Paraphrase(r *Result) bool { return r.Similarity > p.Threshold*r.Dissimilarity }

// Cut is the threshold on the scale of Score.
func (p *Params) Cut() float64 { return p.Threshold / (1 + p.Threshold) }

// Compare scores a pair.
func (p *Params) Compare(pair *analysis.Pair) Result {
	r := p.pair(pair.With(p.Measure))
	p.Weigh(&r, pair.A, pair.B)
	return r
}

func (p *Params) pair(pair *analysis.Pair) (r Result) {
	inA, inB := Collapse(pair.A), Collapse(pair.B)
	free := make(map[string][]Dependency, len(inB))
	for _, d := range inB {
		family := p.family(d.Relation)
		free[family] = append(free[family], d)
	}
	taken := make([]bool, len(pair.B.Tokens))
	// Perfect matches go first, so that a near one cannot take their partner.
	for _, cut := range [...]float64{max(p.PairAbove, perfect), p.PairAbove} {
		// No later dependency of the same words can do better than the last one did, so a
		// text that repeats itself is not searched again and again.
		rest, ceilings := inA[:0], map[shape]float64{}
		for _, a := range inA {
			s := shape{p.family(a.Relation), syntax.Root, pair.A.WordIndex[a.Modifier]}
			if a.Head != syntax.Root {
				s.head = pair.A.WordIndex[a.Head]
			}
			ceiling, known := ceilings[s]
			at, similarity := -1, cut
			if !known || ceiling > cut {
				at, similarity = p.bestPartner(pair, a, free[s.family], cut,
					min(cmp.Or(ceiling, 1), math.Nextafter(perfect, 1)))
			}
			if ceilings[s] = similarity; at < 0 {
				rest = append(rest, a)
				continue
			}
			b := free[s.family][at]
			taken[b.Modifier], free[s.family] = true, slices.Delete(free[s.family], at, at+1)
			r.Paired = append(r.Paired, Paired{A: a, B: b, Similarity: similarity})
		}
		inA = rest
	}
	for _, d := range inA {
		r.UnpairedA = append(r.UnpairedA, Unpaired{Dependency: d})
	}
	for _, d := range inB {
		if !taken[d.Modifier] {
			r.UnpairedB = append(r.UnpairedB, Unpaired{Dependency: d})
		}
	}
	return r
}

const perfect = 0.999

// shape is all that a dependency's similarity to another rests on.
type shape struct {
	family         string
	head, modifier int
}

// bestPartner returns the first of the most similar above cut, or -1. It stops at one that is enough.
func (p *Params) bestPartner(
	pair *analysis.Pair,
	a Dependency,
	free []Dependency,
	cut, enough float64,
) (at int, best float64) {
	at, best = -1, cut
	for i, b := range free {
		if similarity := p.similarity(pair, a, b); similarity > best {
			at, best = i, similarity
		}
		if at >= 0 && best >= enough {
			break
		}
	}
	return at, best
}

func (p *Params) family(relation string) string {
	class, _, _ := strings.Cut(relation, "_")
	return cmp.Or(p.PairAs[class], relation)
}

// similarity is the paper's d2dSim.
func (p *Params) similarity(pair *analysis.Pair, a, b Dependency) float64 {
	modifiers := pair.Similarity(a.Modifier, b.Modifier)
	if a.Head == syntax.Root || b.Head == syntax.Root {
		return modifiers
	}
	heads := pair.Similarity(a.Head, b.Head)
	if p.Combine == Minimum {
		return min(heads, modifiers)
	}
	return p.HeadWeight*heads + (1-p.HeadWeight)*modifiers
}

// Weigh sets the weights and sums of a result. Fitting calls it again with other
// weights, which needs no new pairing.
func (p *Params) Weigh(r *Result, a, b *analysis.Text) {
	r.Similarity, r.Dissimilarity, r.Penalty = 0, 0, 0
	for _, pair := range r.Paired {
		weight := 1.0
		if p.IDF == IDFBoth {
			weight = (p.meanIDF(a, pair.A) + p.meanIDF(b, pair.B)) / 2
		}
		r.Similarity += weight * pair.Similarity
	}
	for side, unpaired := range [...][]Unpaired{r.UnpairedA, r.UnpairedB} {
		for i := range unpaired {
			unpaired[i].Weight = p.weight([...]*analysis.Text{a, b}[side], unpaired[i].Dependency)
			r.Dissimilarity += unpaired[i].Weight
		}
	}
	if extra := len(r.UnpairedA) - len(r.UnpairedB); max(extra, -extra) > p.ExtraAllowed {
		r.Penalty = p.ExtraPenalty
	}
	r.Dissimilarity += r.Penalty
}

// class returns the key of Importance that a relation comes under.
func (p *Params) class(relation string) string {
	class, _, _ := strings.Cut(relation, "_")
	if _, ok := p.Importance[class]; !ok {
		return "dep"
	}
	return class
}

func (p *Params) weight(text *analysis.Text, d Dependency) float64 {
	weight := 1.0
	if p.Weighting {
		weight = p.Importance[p.class(d.Relation)] * max(0, 1-p.DepthPenalty*float64(d.Depth))
	}
	if p.IDF != IDFOff {
		weight *= p.meanIDF(text, d)
	}
	return weight
}

func (p *Params) meanIDF(text *analysis.Text, d Dependency) float64 {
	idf := func(i int) float64 {
		// A word that WordNet's corpus has often is common too.
		const common = 50
		t, word := &text.Tokens[i], text.Word(i)
		return p.idf(t.Norm, t.Lemma, word.Known && len(word.Senses) == 0 && t.Tag != "CD" || word.Frequency() > common)
	}
	if d.Head == syntax.Root {
		return idf(d.Modifier)
	}
	return (idf(d.Head) + idf(d.Modifier)) / 2
}

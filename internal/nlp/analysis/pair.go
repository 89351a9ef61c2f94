package analysis

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/lexical/wordsim"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// Compare gives texts a canonical order, the shorter first. Both papers' methods
// depend on which text comes first, and a verdict must not.
func Compare(a, b *Text) int {
	return cmp.Or(cmp.Compare(len(a.Tokens), len(b.Tokens)),
		slices.CompareFunc(a.Tokens, b.Tokens, func(x, y syntax.Token) int { return strings.Compare(x.Norm, y.Norm) }),
		slices.CompareFunc(a.Tokens, b.Tokens, func(x, y syntax.Token) int { return strings.Compare(x.Text, y.Text) }))
}

// Pair compares the words of two texts, each two words at most once. It belongs
// to one request and one goroutine.
type Pair struct {
	A, B    *Text
	ctx     context.Context
	measure wordsim.Measure
	known   []float32 // a similarity plus 1, so that 0 is "not yet known"
}

// NewPair returns a pair that compares words by measure. Once ctx ends, a slow
// measure gives 0 for every word, so the caller must check ctx before it uses
// a result.
func NewPair(ctx context.Context, a, b *Text, measure wordsim.Measure) *Pair {
	return &Pair{a, b, ctx, measure, make([]float32, len(a.Words)*len(b.Words))}
}

// With returns the same pair under a measure.
func (p *Pair) With(measure wordsim.Measure) *Pair {
	if measure == p.measure {
		return p
	}
	return NewPair(p.ctx, p.A, p.B, measure)
}

// Similarity compares token a of A with token b of B.
func (p *Pair) Similarity(a, b int) float64 {
	x, y := p.A.WordIndex[a], p.B.WordIndex[b]
	known := &p.known[x*len(p.B.Words)+y]
	if *known == 0 {
		if p.measure.Slow() && p.ctx.Err() != nil {
			return 0
		}
		*known = 1 + float32(p.measure.Similarity(p.A.Words[x], p.B.Words[y]))
	}
	return float64(*known - 1)
}

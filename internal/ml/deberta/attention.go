package deberta

import (
	"math"

	"github.com/paraphrased/paraphrased/internal/ml/kernel"
)

// relativeColumns is how many distances a tile of rows has to so many tokens.
func relativeColumns(tokens int) int {
	return kernel.RoundUp(tokens+kernel.TileRows-1, kernel.FloatColumns)
}

// attend fills one head's part of so many rows of the context. A score has three
// terms: the query against the key, and each against the other's relative position.
func (p *pass) attend(l *layer, head, rows int) {
	width, stride := p.Hidden/p.Heads, relativeColumns(p.tokens)
	first, columns := head*width, kernel.RoundUp(p.tokens, kernel.FloatColumns)
	queries := view(p.queries, p.Hidden).From(0, first)
	keys := view(p.keyValues, 2*p.Hidden).From(0, first)
	values := keys.From(0, p.Hidden)

	for j := range p.tokens {
		for i, value := range keys.From(j, 0).Data[:width] {
			p.keys[i*stride+j] = value
		}
	}
	p.Kernels.MultiplyFloats(view(p.scores, stride), queries, view(p.keys, stride), rows, width, columns)
	p.againstPositions(view(p.byQuery, stride), queries, rows, view(l.positionKeys, tableColumns).From(first, 0), p.tokens)
	p.againstPositions(view(p.byKey, stride), keys, p.tokens, view(l.positionQueries, tableColumns).From(first, 0), rows)

	var keyStarts [MaxTokens]int32
	for j := range p.tokens {
		keyStarts[j] = int32(j*stride + skew(j))
	}
	scale := float32(1 / math.Sqrt(3*float64(width)))
	for i := range rows {
		scores := p.scores[i*stride:][:columns]
		byQuery, byKey := p.byQuery[i*stride+skew(i):][:p.tokens], p.byKey[i:]
		for j, start := range keyStarts[:p.tokens] {
			scores[j] = (scores[j] + byQuery[j] + byKey[start]) * scale
		}
		for j := p.tokens; j < columns; j++ {
			scores[j] = kernel.Masked
		}
		p.Kernels.Softmax(scores)
	}
	p.Kernels.MultiplyFloats(view(p.context, p.Hidden).From(0, first), view(p.scores, stride), values, rows, p.tokens, width)
}

// againstPositions multiplies each row by only those distances that its tile has to
// so many other tokens. The product for row r and token t lands in column skew(r) + t.
func (p *pass) againstPositions(out, in kernel.View, rows int, table kernel.View, others int) {
	for row := 0; row < rows; row += kernel.TileRows {
		distances := table.From(0, tableCentre-row-(kernel.TileRows-1))
		p.Kernels.MultiplyFloats(out.From(row, 0), in.From(row, 0), distances, kernel.TileRows, p.Hidden/p.Heads,
			relativeColumns(others))
	}
}

func skew(row int) int { return kernel.TileRows - 1 - row%kernel.TileRows }

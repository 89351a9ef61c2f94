package deberta

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/paraphrased/paraphrased/internal/ml/kernel"
	"github.com/paraphrased/paraphrased/internal/ml/safetensors"
)

// pass is the memory of one forward pass. Nothing that an earlier pass left in it affects a result.
type pass struct {
	*Model
	tokens    int
	quantized kernel.Quantized

	x, queries, keyValues, context, update, wide []float32
	keys, scores, byQuery, byKey                 []float32
}

var passes = sync.Pool{New: func() any { return &pass{} }}

// Logits classifies from 1 to MaxTokens tokens.
func (m *Model) Logits(ctx context.Context, ids []int32) ([]float32, error) {
	p := passes.Get().(*pass)
	defer passes.Put(p)
	last := len(m.layers) - 1
	if err := p.forward(ctx, m, ids, last); err != nil {
		return nil, err
	}
	p.run(m.layers[last], 1) // The head reads only the first token.
	pooled := m.pooler.apply(p.x[:m.Hidden])
	m.Kernels.GELU(pooled)
	return m.head.apply(pooled), nil
}

// AddStates runs the lowest layers over some tokens, and adds the hidden state of each token from first up to end
// to sum, which has Hidden values.
func (m *Model) AddStates(ctx context.Context, sum []float32, ids []int32, layers, first, end int) error {
	p := passes.Get().(*pass)
	defer passes.Put(p)
	if err := p.forward(ctx, m, ids, layers); err != nil {
		return err
	}
	for state := range slices.Chunk(p.x[first*m.Hidden:end*m.Hidden], m.Hidden) {
		for i, value := range state {
			sum[i] += value
		}
	}
	return nil
}

// forward leaves in x the tokens' hidden states after so many layers.
func (p *pass) forward(ctx context.Context, m *Model, ids []int32, layers int) error {
	if len(ids) == 0 || len(ids) > MaxTokens {
		return fmt.Errorf("%d tokens do not fit one pass", len(ids))
	}
	p.start(m, len(ids))
	if err := p.embed(ids); err != nil {
		return err
	}
	for _, l := range m.layers[:layers] {
		if err := ctx.Err(); err != nil {
			return err
		}
		p.run(l, p.tokens)
	}
	return nil
}

func (p *pass) start(m *Model, tokens int) {
	p.Model, p.tokens = m, tokens
	rows, columns := kernel.RoundUp(tokens, kernel.TileRows), relativeColumns(tokens)
	for buffer, width := range map[*[]float32]int{
		&p.x: m.Hidden, &p.queries: m.Hidden, &p.keyValues: 2 * m.Hidden, &p.context: m.Hidden, &p.update: m.Hidden,
		&p.wide: m.Intermediate, &p.scores: columns, &p.byQuery: columns, &p.byKey: columns,
	} {
		*buffer = kernel.Resize(*buffer, rows*width)
	}
	p.keys = kernel.Resize(p.keys, m.Hidden/m.Heads*columns)
	clear(p.keys)
}

func (p *pass) embed(ids []int32) error {
	for i, id := range ids {
		if err := p.weights.ReadPart(p.x[i*p.Hidden:][:p.Hidden], embeddingsName, int(id)*p.Hidden); err != nil {
			return err
		}
	}
	if !p.Float {
		safetensors.RoundToHalf(p.x[:len(ids)*p.Hidden])
	}
	clear(p.update)
	p.addNorm(p.embeddingNorm, len(ids))
	return nil
}

// run updates so many rows of x by one layer.
func (p *pass) run(l *layer, rows int) {
	p.multiply(p.keyValues, p.x, p.Hidden, p.tokens, l.keyValue)
	p.multiply(p.queries, p.x, p.Hidden, rows, l.query)
	for head := range p.Heads {
		p.attend(l, head, rows)
	}
	p.multiply(p.update, p.context, p.Hidden, rows, l.attended)
	p.addNorm(l.attentionNorm, rows)

	p.multiply(p.wide, p.x, p.Hidden, rows, l.widen)
	p.Kernels.GELU(p.wide[:rows*p.Intermediate])
	p.multiply(p.update, p.wide, p.Intermediate, rows, l.narrow)
	p.addNorm(l.outputNorm, rows)
}

func (p *pass) addNorm(n norm, rows int) {
	for at := 0; at < rows*p.Hidden; at += p.Hidden {
		p.Kernels.AddNorm(p.x[at:][:p.Hidden], p.update[at:], n.gain, n.bias, p.Epsilon)
	}
}

func (p *pass) multiply(out, in []float32, width, rows int, l linear) {
	if l.int8 != nil {
		p.Kernels.Quantize(&p.quantized, in, rows, width)
		p.Kernels.Multiply(out, &p.quantized, l.int8)
		return
	}
	bias := l.transposed.bias
	p.Kernels.MultiplyFloats(view(out, len(bias)), view(in, width), view(l.transposed.weights, len(bias)), rows, width,
		len(bias))
	for i := range out[:rows*len(bias)] {
		out[i] += bias[i%len(bias)]
	}
}

func (d dense) apply(x []float32) []float32 {
	out := make([]float32, len(d.bias))
	for o, sum := range d.bias {
		for i, weight := range d.weights[o*len(x):][:len(x)] {
			sum += weight * x[i]
		}
		out[o] = sum
	}
	return out
}

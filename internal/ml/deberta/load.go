package deberta

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/paraphrased/paraphrased/internal/ml/kernel"
	"github.com/paraphrased/paraphrased/internal/ml/safetensors"
)

// dense is a linear layer in floating point, with a row of weights for each output.
type dense struct{ weights, bias []float32 }

// linear is a layer that is ready to multiply: in int8, or transposed in floating point.
type linear struct {
	int8       *kernel.Matrix
	transposed dense
}

type norm struct{ gain, bias []float32 }

type layer struct {
	query, keyValue, attended, widen, narrow linear
	attentionNorm, outputNorm                norm
	// These are the projections of Base.reversed and Base.positions, which never change.
	positionKeys, positionQueries []float32
}

func layerName(i int) string { return "deberta.encoder.layer." + strconv.Itoa(i) }

// loader keeps its first error. After one, it returns nothing.
type loader struct {
	*Base
	adapter *safetensors.File
	err     error
}

func (l *loader) read(file *safetensors.File, name string, shape ...int) []float32 {
	values, err := file.Read(name, shape...)
	l.err = cmp.Or(l.err, err)
	if file == l.weights && !file.IsHalf(name) {
		safetensors.RoundToHalf(values)
	}
	return values
}

func (l *loader) norm(name string) norm {
	return norm{
		l.read(l.weights, name+".LayerNorm.weight", l.Hidden),
		l.read(l.weights, name+".LayerNorm.bias", l.Hidden),
	}
}

func (l *loader) dense(name string, out, in int) dense {
	d := dense{l.read(l.weights, name+".weight", out, in), l.read(l.weights, name+".bias", out)}
	if l.adapter == nil || len(l.adapter.Shape(name+".down")) == 0 {
		return d
	}
	rank := l.adapter.Shape(name + ".down")[0]
	up, down := l.read(l.adapter, name+".up", out, rank), l.read(l.adapter, name+".down", rank, in)
	d.bias = l.read(l.adapter, name+".bias", out)
	if l.err == nil {
		for i, change := range l.product(up, down, rank) {
			d.weights[i] += change
		}
	}
	return d
}

// product multiplies two matrices that have depth as their inner size.
func (l *loader) product(a, b []float32, depth int) []float32 {
	rows, columns := len(a)/depth, len(b)/depth
	padded := kernel.RoundUp(rows, kernel.TileRows)
	a = slices.Grow(a, (padded-rows)*depth)[:padded*depth]
	out := make([]float32, padded*columns)
	l.Kernels.MultiplyFloats(view(out, columns), view(a, depth), view(b, columns), rows, depth, columns)
	return out[:rows*columns]
}

func view(data []float32, stride int) kernel.View { return kernel.View{Data: data, Stride: stride} }

func (l *loader) linear(d dense) linear {
	if !l.Float {
		return linear{int8: l.Kernels.NewMatrix(d.weights, d.bias)}
	}
	out, in := len(d.bias), len(d.weights)/len(d.bias)
	transposed := make([]float32, len(d.weights))
	for i, weight := range d.weights {
		transposed[i%in*out+i/in] = weight
	}
	return linear{transposed: dense{transposed, d.bias}}
}

func (l *loader) layer(i int) (*layer, error) {
	name, hidden := layerName(i), l.Hidden
	query := l.dense(name+".attention.self.query_proj", hidden, hidden)
	key := l.dense(name+".attention.self.key_proj", hidden, hidden)
	value := l.dense(name+".attention.self.value_proj", hidden, hidden)
	attended := l.dense(name+".attention.output.dense", hidden, hidden)
	widen := l.dense(name+".intermediate.dense", l.Intermediate, hidden)
	narrow := l.dense(name+".output.dense", hidden, l.Intermediate)
	attentionNorm, outputNorm := l.norm(name+".attention.output"), l.norm(name+".output")
	if l.err != nil {
		return nil, l.err
	}
	return &layer{
		query:    l.linear(query),
		keyValue: l.linear(dense{slices.Concat(key.weights, value.weights), slices.Concat(key.bias, value.bias)}),
		attended: l.linear(attended), widen: l.linear(widen), narrow: l.linear(narrow),
		attentionNorm: attentionNorm, outputNorm: outputNorm,
		positionKeys: l.project(key, l.reversed), positionQueries: l.project(query, l.positions),
	}, nil
}

func (l *loader) project(d dense, table []float32) []float32 {
	projected := l.product(d.weights, table, l.Hidden)
	for i := range projected {
		projected[i] += d.bias[i/tableColumns]
	}
	return projected
}

// A table of positions has distance 0 in column tableCentre. It is wide enough
// for a tile of rows at either end of the longest input.
const (
	tableCentre  = MaxTokens + kernel.TileRows
	tableColumns = 2*MaxTokens + 2*kernel.FloatColumns
)

// positionTables lays the relative embeddings out by distance, one in each column.
func (l *loader) positionTables() (forward, reversed []float32) {
	embeddings := l.read(l.weights, "deberta.encoder.rel_embeddings.weight", 2*l.Buckets, l.Hidden)
	n := l.norm("deberta.encoder")
	if l.err != nil {
		return nil, nil
	}
	zeros := make([]float32, l.Hidden)
	for row := range slices.Chunk(embeddings, l.Hidden) {
		l.Kernels.AddNorm(row, zeros, n.gain, n.bias, l.Epsilon)
	}
	forward, reversed = make([]float32, l.Hidden*tableColumns), make([]float32, l.Hidden*tableColumns)
	for column := range tableColumns {
		ahead, behind := l.bucket(column-tableCentre), l.bucket(tableCentre-column)
		for h := range l.Hidden {
			forward[h*tableColumns+column] = embeddings[ahead*l.Hidden+h]
			reversed[h*tableColumns+column] = embeddings[behind*l.Hidden+h]
		}
	}
	return forward, reversed
}

// bucket returns the embedding for a query's position minus a key's. Near
// distances have one each, and far ones share on a logarithmic scale.
func (c Config) bucket(distance int) int {
	half, far := float64(c.Buckets/2), math.Abs(float64(distance))
	if far > half {
		far = math.Ceil(math.Log(far/half)/math.Log(float64(c.MaxPositions-1)/half)*(half-1)) + half
	}
	return min(max(c.Buckets+int(math.Copysign(far, float64(distance))), 0), 2*c.Buckets-1)
}

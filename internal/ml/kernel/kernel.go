// Package kernel is the arithmetic of a transformer: matrix products and the
// functions between them. Each has a plain Go reference, and assembly that is
// chosen at run time.
//
// Integer products are exact. Results still differ a little from one Set to
// another, since floating point does, and since some round their weights more.
package kernel

import (
	"math"
	"slices"
)

//go:generate go run ./gen

const (
	// TileRows is how many rows a product works on at once. Its operands must have
	// room for a multiple of that.
	TileRows = 6
	// PanelColumns divides both sizes of a Matrix, and the length of a row that is
	// quantised, normalised or passed through GELU.
	PanelColumns = 64
	// FloatColumns divides the width of a floating-point product, and the length of a softmax.
	FloatColumns = 32
)

// Set is the kernels for one kind of processor.
type Set struct {
	Name string
	// flip is XORed into each activation. The x86 instructions want one operand unsigned.
	flip uint32
	// strip is how many outputs lie side by side in a Matrix, which is as many as the int8 tile works on at once.
	strip int
	// addsIn16Bits marks a set whose int8 tile needs smaller weights, as mostInGroup says.
	addsIn16Bits bool

	int8Tile  func(t *int8Tile)
	floatTile func(t *floatTile)
	quantize  func(dst []int8, src []float32, flip uint32) (scale float32)
	addNorm   func(x, residual, gain, bias []float32, epsilon float32)
	gelu      func(x []float32)
	softmax   func(x []float32)
}

// Available lists the sets that this processor can run, the fastest first. The last is the reference.
func Available() []*Set { return append(assembly(), &reference) }

// RoundUp returns the least multiple of step that is at least n.
func RoundUp(n, step int) int { return (n + step - 1) / step * step }

// The assembly reads these structs' fields by name, through go_asm.h. Strides are in bytes.

// int8Tile is TileRows rows of activations against one panel of weights.
type int8Tile struct {
	out         []float32
	outStride   int
	activations []int8
	depth       int
	panel       []int8
	upcoming    []int8 // weights that will soon be needed
	start       []int32
	rowScale    []float32
	columnScale []float32
	bias        []float32
}

// floatTile is TileRows rows of a against columns of b.
type floatTile struct {
	out, a, b                   []float32
	outStride, aStride, bStride int
	depth, columns              int
}

// Matrix is a linear layer with int8 weights, scaled by output.
type Matrix struct {
	in, out int
	// packed is by strip of outputs, then by four inputs, then by output.
	packed []int8
	// start undoes the set's flip of the activations.
	start       []int32
	scale, bias []float32
}

// NewMatrix quantises weights that have a row for each output. Only s may use the result.
func (s *Set) NewMatrix(weights, bias []float32) *Matrix {
	out := len(bias)
	in := len(weights) / out
	m := &Matrix{in, out, make([]int8, in*out), make([]int32, out), make([]float32, out), bias}
	// A value after the row's own can make the scale coarser, by being the largest.
	row, bounded := make([]int8, in+PanelColumns), make([]float32, in+PanelColumns)
	for o := range out {
		copy(bounded, weights[o*in:][:in])
		if s.addsIn16Bits {
			bounded[in] = largestSum(bounded[:in]) * 127 / mostInGroup
		}
		m.scale[o] = s.quantize(row, bounded, 0)
		packed := m.packed[o/s.strip*s.strip*in+o%s.strip*4:]
		var sum int32
		for i := 0; i < in; i += 4 {
			four := [4]int8(row[i:])
			*(*[4]int8)(packed[i*s.strip:]) = four
			sum += int32(four[0]) + int32(four[1]) + int32(four[2]) + int32(four[3])
		}
		m.start[o] = -int32(s.flip&0xff) * sum
	}
	return m
}

// mostInGroup bounds the sum of a group's weights of one sign, before they are rounded. After that it is at most 128,
// so four products with activations of up to 255 fit in 16 bits. That costs about half a bit of each weight.
const mostInGroup = 126

// largestSum returns the largest sum of weights of one sign in any group. Of each eight inputs, a group is those that
// processors without VNNI add up in 16 bits: 0, 1, 4 and 5, or else 2, 3, 6 and 7.
func largestSum(weights []float32) (largest float32) {
	size := func(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
	for eight := range slices.Chunk(weights, 8) {
		for _, w := range [...]*[6]float32{(*[6]float32)(eight), (*[6]float32)(eight[2:])} {
			if twice := size(w[0]) + size(w[1]) + size(w[4]) + size(w[5]) + size(w[0]+w[1]+w[4]+w[5]); twice > 2*largest {
				largest = twice / 2
			}
		}
	}
	return largest
}

// Quantized is rows of activations, each with a scale of its own. One scale for
// them all would lose most of a token to another's outliers.
type Quantized struct {
	rows, width int
	values      []int8
	scales      []float32
}

// Quantize fills q from the rows of x, and reuses its memory.
func (s *Set) Quantize(q *Quantized, x []float32, rows, width int) {
	padded := RoundUp(rows, TileRows)
	q.rows, q.width, q.values, q.scales = rows, width, Resize(q.values, padded*width), Resize(q.scales, padded)
	for r := range rows {
		q.scales[r] = s.quantize(q.values[r*width:][:width], x[r*width:][:width], s.flip)
	}
	clear(q.scales[rows:])
}

// Resize returns a slice of n items, with any content. It is buffer if that is large enough.
func Resize[T any](buffer []T, n int) []T {
	if cap(buffer) < n {
		return make([]T, n)
	}
	return buffer[:n]
}

// Multiply sets each row of out to m applied to that row of q.
func (s *Set) Multiply(out []float32, q *Quantized, m *Matrix) {
	t := &int8Tile{outStride: 4 * m.out, depth: m.in}
	for column := 0; column < m.out; column += PanelColumns {
		t.panel = m.packed[column*m.in:][:PanelColumns*m.in]
		t.start, t.columnScale, t.bias = m.start[column:], m.scale[column:], m.bias[column:]
		quarter, fetched := len(t.panel)/4, (column+PanelColumns)*m.in
		for row := 0; row < q.rows; row += TileRows {
			t.out = out[row*m.out+column:][:(TileRows-1)*m.out+PanelColumns]
			t.activations, t.rowScale = q.values[row*m.in:][:TileRows*m.in], q.scales[row:]
			t.upcoming = m.packed[min(fetched, len(m.packed)-quarter):]
			fetched = min(fetched+quarter, (column+2*PanelColumns)*m.in-quarter)
			s.int8Tile(t)
		}
	}
}

// View is a matrix whose rows lie Stride values apart.
type View struct {
	Data   []float32
	Stride int
}

// From returns the part of v that starts at a row and a column.
func (v View) From(row, column int) View { return View{v.Data[row*v.Stride+column:], v.Stride} }

func (v View) block(row, rows, columns int) []float32 {
	return v.Data[row*v.Stride:][:(rows-1)*v.Stride+columns]
}

// MultiplyFloats sets out to a·b, where a is rows by depth and b is depth by columns.
func (s *Set) MultiplyFloats(out, a, b View, rows, depth, columns int) {
	t := floatTile{
		b: b.block(0, depth, columns), depth: depth, columns: columns,
		outStride: 4 * out.Stride, aStride: 4 * a.Stride, bStride: 4 * b.Stride,
	}
	for row := 0; row < rows; row += TileRows {
		t.out, t.a = out.block(row, TileRows, columns), a.block(row, TileRows, depth)
		s.floatTile(&t)
	}
}

// AddNorm sets x to the layer norm of x + residual.
func (s *Set) AddNorm(x, residual, gain, bias []float32, epsilon float32) {
	s.addNorm(x, residual[:len(x)], gain[:len(x)], bias[:len(x)], epsilon)
}

// GELU works in place.
func (s *Set) GELU(x []float32) { s.gelu(x) }

// Masked is a score to which Softmax gives no weight.
const Masked = -math.MaxFloat32 / 4

// Softmax works in place.
func (s *Set) Softmax(x []float32) { s.softmax(x) }

package kernel

import (
	"math"
	"slices"
)

var reference = Set{
	Name: "go", strip: PanelColumns, int8Tile: int8TileGo, floatTile: floatTileGo,
	quantize: quantizeGo, addNorm: addNormGo, gelu: geluGo, softmax: softmaxGo,
}

func int8TileGo(t *int8Tile) {
	for row := range TileRows {
		sums := [PanelColumns]int32(t.start)
		for i := 0; i < t.depth; i += 4 {
			a, w := t.activations[row*t.depth+i:][:4], (*[4 * PanelColumns]int8)(t.panel[i*PanelColumns:])
			a0, a1, a2, a3 := int32(a[0]), int32(a[1]), int32(a[2]), int32(a[3])
			for c := range sums {
				sums[c] += a0*int32(w[4*c]) + a1*int32(w[4*c+1]) + a2*int32(w[4*c+2]) + a3*int32(w[4*c+3])
			}
		}
		for c, sum := range sums {
			t.out[row*t.outStride/4+c] = float32(sum)*t.rowScale[row]*t.columnScale[c] + t.bias[c]
		}
	}
}

func floatTileGo(t *floatTile) {
	for row := range TileRows {
		out := t.out[row*t.outStride/4:][:t.columns]
		clear(out)
		for i, a := range t.a[row*t.aStride/4:][:t.depth] {
			for c, b := range t.b[i*t.bStride/4:][:len(out)] {
				out[c] += a * b
			}
		}
	}
}

// leastMagnitude keeps the scale of a row of zeros finite.
const leastMagnitude = 1e-20

func quantizeGo(dst []int8, src []float32, flip uint32) float32 {
	largest := math.Float32bits(leastMagnitude) // magnitudes order as their bits do
	for _, x := range src {
		largest = max(largest, math.Float32bits(x)&^(1<<31))
	}
	magnitude := math.Float32frombits(largest)
	factor := 127 / magnitude
	for i, x := range src {
		dst[i] = int8(math.RoundToEven(float64(x*factor))) ^ int8(flip)
	}
	return magnitude / 127
}

func addNormGo(x, residual, gain, bias []float32, epsilon float32) {
	var mean, variance float32
	for i := range x {
		x[i] += residual[i]
		mean += x[i]
	}
	mean /= float32(len(x))
	for _, value := range x {
		variance += (value - mean) * (value - mean)
	}
	factor := 1 / float32(math.Sqrt(float64(variance/float32(len(x))+epsilon)))
	for i := range x {
		x[i] = (x[i]-mean)*factor*gain[i] + bias[i]
	}
}

func geluGo(x []float32) {
	for i, value := range x {
		x[i] = value / 2 * float32(1+math.Erf(float64(value)/math.Sqrt2))
	}
}

func softmaxGo(x []float32) {
	var sum float32
	largest := slices.Max(x)
	for i := range x {
		x[i] = float32(math.Exp(float64(x[i] - largest)))
		sum += x[i]
	}
	for i := range x {
		x[i] /= sum
	}
}

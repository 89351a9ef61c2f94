package kernel

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func normal(seed uint64, n int, spread float64) []float32 {
	random, values := rand.New(rand.NewPCG(seed, 1)), make([]float32, n)
	for i := range values {
		values[i] = float32(spread * random.NormFloat64())
	}
	return values
}

func near(t *testing.T, got, want []float32, tolerance float64) {
	t.Helper()
	for i := range want {
		if !(math.Abs(float64(got[i]-want[i])) <= tolerance*(1+math.Abs(float64(want[i])))) {
			t.Fatalf("value %d is %v, want %v", i, got[i], want[i])
		}
	}
}

func eachSet(t *testing.T, test func(*testing.T, *Set)) {
	for _, s := range Available() {
		t.Run(s.Name, func(t *testing.T) { test(t, s) })
	}
}

func product(s *Set, x, weights, bias []float32, rows int) []float32 {
	var q Quantized
	s.Quantize(&q, x, rows, len(x)/rows)
	out := make([]float32, RoundUp(rows, TileRows)*len(bias))
	s.Multiply(out, &q, s.NewMatrix(weights, bias))
	return out[:rows*len(bias)]
}

func TestInt8Products(t *testing.T) {
	eachSet(t, func(t *testing.T, s *Set) {
		for _, size := range [][3]int{{1, 64, 64}, {7, 128, 192}, {25, 1536, 128}} {
			rows, in, out := size[0], size[1], size[2]
			x, weights, bias := normal(1, rows*in, 1), normal(2, out*in, 1/math.Sqrt(float64(in))), normal(3, out, 1)
			exact := make([]float32, rows*out)
			for i := range exact {
				exact[i] = bias[i%out]
				for k := range in {
					exact[i] += x[i/out*in+k] * weights[i%out*in+k]
				}
			}
			got := product(s, x, weights, bias, rows)
			plain := reference
			plain.addsIn16Bits = s.addsIn16Bits
			near(t, got, product(&plain, x, weights, bias, rows), 1e-6)
			near(t, got, exact, 0.07)
		}
	})
}

func TestTheLargestProductsDoNotSaturate(t *testing.T) {
	eachSet(t, func(t *testing.T, s *Set) {
		for _, signs := range [][2]float32{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}, {0, 1}} {
			got := product(s, slices.Repeat(signs[:1], 1536), slices.Repeat(signs[1:], 64*1536), make([]float32, 64), 1)
			near(t, got, slices.Repeat([]float32{1536 * signs[0] * signs[1]}, 64), 0.02) // Saturation would lose half.
		}
	})
}

func TestFloatProductsKeepToTheirViews(t *testing.T) {
	const rows, depth, columns, stride = 12, 37, 96, 101
	a, b := View{normal(1, rows*stride, 1), stride}, View{normal(2, depth*stride, 1), stride}
	want := slices.Repeat([]float32{7}, rows*stride)
	for i := range rows * columns {
		sum := &want[i/columns*stride+i%columns]
		*sum = 0
		for k := range depth {
			*sum += a.Data[i/columns*stride+k] * b.Data[k*stride+1+i%columns]
		}
	}
	eachSet(t, func(t *testing.T, s *Set) {
		got := slices.Repeat([]float32{7}, rows*stride)
		s.MultiplyFloats(View{got, stride}, a, b.From(0, 1), rows, depth, columns)
		near(t, got, want, 1e-5)
	})
}

func TestRowFunctionsMatchTheReference(t *testing.T) {
	input := append(normal(1, 380, 3), 0, -40, 40, 900)
	for name, apply := range map[string]func(*Set, []float32){
		"gelu":    (*Set).GELU,
		"softmax": func(s *Set, x []float32) { x[5] = Masked; s.Softmax(x[:96]) },
		"norm": func(s *Set, x []float32) {
			s.AddNorm(x, normal(2, 384, 1), normal(3, 384, 1), normal(4, 384, 1),
				1e-7)
		},
	} {
		t.Run(name, func(t *testing.T) {
			want := slices.Clone(input)
			apply(&reference, want)
			eachSet(t, func(t *testing.T, s *Set) {
				got := slices.Clone(input)
				apply(s, got)
				near(t, got, want, 5e-5)
			})
		})
	}
}

func BenchmarkMultiply(b *testing.B) {
	const in, out = 384, 1536
	for _, s := range Available() {
		for _, rows := range []int{24, 54} {
			var q Quantized
			s.Quantize(&q, normal(1, rows*in, 1), rows, in)
			m, result := s.NewMatrix(normal(2, in*out, 1), make([]float32, out)), make([]float32, rows*out)
			b.Run(fmt.Sprint(s.Name, "/", rows, " rows"), func(b *testing.B) {
				for b.Loop() {
					s.Multiply(result, &q, m)
				}
				b.ReportMetric(2*float64(b.N*rows*in*out)/float64(b.Elapsed().Nanoseconds()), "Gop/s")
			})
		}
	}
}

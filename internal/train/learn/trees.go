package learn

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/paraphrased/paraphrased/internal/ml/ensemble"
)

const maxBins = 48

// column is a feature, with its values sorted into bins.
type column struct {
	name      string
	direction int
	edges     []float64 // bin b holds the values from edges[b-1] to below edges[b]
	bins      []uint8   // by example
}

func newColumn(name string, values []float64, direction int) column {
	c := column{name: name, direction: direction, bins: make([]uint8, len(values))}
	sorted := slices.Sorted(slices.Values(values))
	// A count that is mostly 0 has few distinct values, and each deserves a bin.
	if distinct := slices.Compact(slices.Clone(sorted)); len(distinct) <= maxBins ||
		sorted[0] == sorted[len(sorted)/2] {
		sorted = distinct
	}
	for b := range maxBins - 1 {
		value := sorted[b*len(sorted)/(maxBins-1)]
		if next, _ := slices.BinarySearch(sorted, math.Nextafter(value, math.Inf(1))); next < len(sorted) {
			c.edges = append(c.edges, Round((value+sorted[next])/2))
		}
	}
	c.edges = slices.Compact(c.edges)
	for i, value := range values {
		bin, _ := slices.BinarySearch(c.edges, math.Nextafter(value, math.Inf(1)))
		c.bins[i] = uint8(bin)
	}
	return c
}

// sums are the first and second derivatives of the loss over some examples.
type sums struct{ gradient, hessian float64 }

// booster grows gradient-boosted trees on the logistic loss, with Newton steps
// and binned features (Friedman, 2001; Chen and Guestrin, 2016).
type booster struct {
	Settings
	columns     []*column // those that the tree in hand may use
	derivatives []sums
}

func (d *dataset) boost(rows []int, s Settings) []*ensemble.Tree {
	const rowShare, columnShare = 0.7, 0.4
	random := rand.New(rand.NewPCG(1, uint64(len(rows))))
	b := booster{Settings: s, derivatives: make([]sums, len(d.examples))}
	logOdds := slices.Clone(d.offsets)
	trees := make([]*ensemble.Tree, s.Trees)
	for t := range trees {
		var sample []int
		for _, i := range rows {
			if random.Float64() < rowShare {
				p, e := ensemble.Sigmoid(logOdds[i]), &d.examples[i]
				sample, b.derivatives[i] = append(sample, i), sums{e.Weight * (p - e.target()), e.Weight * p * (1 - p)}
			}
		}
		b.columns = b.columns[:0]
		for c := range d.columns {
			if random.Float64() < columnShare {
				b.columns = append(b.columns, &d.columns[c])
			}
		}
		var predict func(int) float64
		trees[t], predict = b.grow(sample, s.Depth, math.Inf(-1), math.Inf(1))
		for _, i := range rows {
			logOdds[i] += predict(i)
		}
	}
	return trees
}

// grow returns a tree whose Newton steps lie between low and high. Narrowing
// those bounds below a split is what keeps a feature to its direction.
func (b *booster) grow(rows []int, depth int, low, high float64) (*ensemble.Tree, func(example int) float64) {
	var all sums
	for _, i := range rows {
		all.gradient, all.hessian = all.gradient+b.derivatives[i].gradient, all.hessian+b.derivatives[i].hessian
	}
	step := func(s sums) float64 { return min(max(-s.gradient/(s.hessian+b.LeafPenalty), low), high) }
	gain := func(s sums) float64 {
		w := step(s)
		return -2*s.gradient*w - (s.hessian+b.LeafPenalty)*w*w
	}
	var best *column
	var bestBin int
	var middle float64
	bestGain := gain(all) + b.MinGain
	for c := 0; c < len(b.columns) && depth > 0; c++ {
		col := b.columns[c]
		var histogram [maxBins]sums
		for _, i := range rows {
			h := &histogram[col.bins[i]]
			h.gradient, h.hessian = h.gradient+b.derivatives[i].gradient, h.hessian+b.derivatives[i].hessian
		}
		var below sums
		for bin := range col.edges {
			below = sums{below.gradient + histogram[bin].gradient, below.hessian + histogram[bin].hessian}
			above := sums{all.gradient - below.gradient, all.hessian - below.hessian}
			if g := gain(below) + gain(above); g > bestGain && min(below.hessian, above.hessian) >= b.MinLeaf &&
				float64(col.direction)*(step(above)-step(below)) >= 0 {
				best, bestBin, bestGain, middle = col, bin, g, (step(below)+step(above))/2
			}
		}
	}
	if best == nil {
		value := b.Rate * step(all)
		return &ensemble.Tree{Value: value}, func(int) float64 { return value }
	}

	cut := 0
	for k, i := range rows {
		if int(best.bins[i]) <= bestBin {
			rows[cut], rows[k], cut = i, rows[cut], cut+1
		}
	}
	bounds := [...][4]float64{{middle, high, low, middle}, {low, high, low, high},
		{low, middle, middle, high}}[best.direction+1]
	below, predictBelow := b.grow(rows[:cut], depth-1, bounds[0], bounds[1])
	above, predictAbove := b.grow(rows[cut:], depth-1, bounds[2], bounds[3])
	return &ensemble.Tree{
			Feature: best.name,
			Value:   best.edges[bestBin],
			Below:   below,
			Above:   above,
		}, func(i int) float64 {
			if int(best.bins[i]) <= bestBin {
				return predictBelow(i)
			}
			return predictAbove(i)
		}
}

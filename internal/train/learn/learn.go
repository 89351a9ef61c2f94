// Package learn fits the model package's classifiers.
//
// Boosted trees and a logistic regression are fitted to the common features, and
// averaged. A second regression, on their held-out output, then calibrates them
// and adds weights for the rare features that stand for single words.
package learn

import (
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/paraphrased/paraphrased/internal/base/parallel"
	"github.com/paraphrased/paraphrased/internal/ml/ensemble"
)

// Example is a labelled case.
type Example struct {
	Features ensemble.Features
	Positive bool
	Weight   float64
	// Group keeps examples that are not independent in one fold.
	Group int
}

func (e *Example) target() float64 {
	if e.Positive {
		return 1
	}
	return 0
}

// Settings control a fit.
type Settings struct {
	Trees, Depth int
	Rate         float64
	// LeafPenalty shrinks leaves. A split needs MinGain, and a Hessian of MinLeaf on each side.
	LeafPenalty, MinGain, MinLeaf float64
	// LinearShare is the regression's part in the average with the trees.
	LinearShare float64
	// The penalties are on squared weights; the common features are standardised.
	LinearPenalty, WordPenalty float64

	IsWord    func(feature string) bool
	Direction func(feature string) int

	// Prior, if set, is a model to start from. Its log-odds count PriorShare times.
	Prior      *ensemble.Model
	PriorShare float64
}

// Round keeps four significant digits, which is all that a saved model needs.
func Round(x float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', 4, 64), 64)
	return rounded
}

// dataset is the examples' common features.
type dataset struct {
	examples     []Example
	offsets      []float64
	columns      []column
	standardised [][]entry // with a last column of 1, for the bias
	means, sizes []float64
}

func newDataset(examples []Example, s Settings) *dataset {
	d := &dataset{
		examples:     examples,
		offsets:      make([]float64, len(examples)),
		standardised: make([][]entry, len(examples)),
	}
	values := map[string][]float64{}
	for i, e := range examples {
		if s.Prior != nil {
			d.offsets[i] = s.PriorShare * s.Prior.LogOdds(e.Features)
		}
		for _, f := range e.Features {
			if s.IsWord(f.Name) {
				continue
			}
			if values[f.Name] == nil {
				values[f.Name] = make([]float64, len(examples))
			}
			values[f.Name][i] = f.Value
		}
	}
	for c, name := range slices.Sorted(maps.Keys(values)) {
		var mean, variance float64
		for _, v := range values[name] {
			mean += v / float64(len(examples))
		}
		for _, v := range values[name] {
			variance += (v - mean) * (v - mean) / float64(len(examples))
		}
		// The floor keeps a feature that is seldom set from getting a huge weight.
		size := max(math.Sqrt(variance), 0.15)
		for i, v := range values[name] {
			d.standardised[i] = append(d.standardised[i], entry{int32(c), float32((v - mean) / size)})
		}
		d.columns = append(d.columns, newColumn(name, values[name], s.Direction(name)))
		d.means, d.sizes = append(d.means, mean), append(d.sizes, size)
	}
	for i := range examples {
		d.standardised[i] = append(d.standardised[i], entry{int32(len(d.columns)), 1})
	}
	return d
}

// biasPenalty only matters for a handful of examples.
const biasPenalty = 2

// pinned is a penalty under which a weight cannot move.
const pinned = 1e12

func (d *dataset) fit(rows []int, s Settings) *ensemble.Model {
	r := regression{penalties: append(slices.Repeat([]float64{s.LinearPenalty}, len(d.columns)), biasPenalty)}
	for _, i := range rows {
		r.add(d.standardised[i], &d.examples[i], d.offsets[i])
	}
	w := r.solve()
	// A weight that goes against its feature's direction is held at 0.
	for wrong := true; wrong; {
		wrong = false
		for c, col := range d.columns {
			if r.penalties[c] == pinned {
				w[c] = 0
			} else if w[c]*float64(col.direction) < 0 {
				r.penalties[c], wrong = pinned, true
			}
		}
		if wrong {
			w = r.solve()
		}
	}
	linear := &ensemble.Model{Bias: w[len(d.columns)], Weights: map[string]float64{}}
	for c, col := range d.columns {
		linear.Weights[col.name] = w[c] / d.sizes[c]
		linear.Bias -= d.means[c] * w[c] / d.sizes[c]
	}
	return sum(part{linear, s.LinearShare}, part{&ensemble.Model{Trees: d.boost(rows, s)}, 1 - s.LinearShare})
}

func (r *regression) add(row []entry, e *Example, offset float64) {
	r.rows, r.targets = append(r.rows, row), append(r.targets, e.target())
	r.weights, r.offsets = append(r.weights, e.Weight), append(r.offsets, offset)
}

// Fit returns a model for examples. The same examples give the same model.
func Fit(examples []Example, s Settings) *ensemble.Model {
	const folds = 4
	d := newDataset(examples, s)
	fitted := parallel.Map(folds+1, func(heldOut int) *ensemble.Model {
		var rows []int
		for i, e := range examples {
			if e.Group%folds != heldOut {
				rows = append(rows, i)
			}
		}
		return d.fit(rows, s)
	})

	// Column 0 is a bias, and column 1 a change to the scale of the log-odds.
	const scalePenalty = 50
	words := commonWords(examples, s)
	r := regression{
		penalties: append([]float64{biasPenalty, scalePenalty}, slices.Repeat([]float64{s.WordPenalty}, len(words))...),
	}
	for i := range examples {
		e := &examples[i]
		logOdds := d.offsets[i] + fitted[e.Group%folds].LogOdds(e.Features)
		row := []entry{{0, 1}, {1, float32(logOdds)}}
		for _, f := range e.Features {
			if c, ok := slices.BinarySearch(words, f.Name); ok {
				row = append(row, entry{int32(2 + c), float32(f.Value)})
			}
		}
		r.add(row, e, logOdds)
	}
	w := r.solve()
	const negligible = 0.01
	lexical := &ensemble.Model{Bias: w[0], Weights: map[string]float64{}}
	for c, word := range words {
		if math.Abs(w[2+c]) >= negligible {
			lexical.Weights[word] = w[2+c]
		}
	}
	scale := 1 + w[1]
	return sum(part{s.Prior, scale * s.PriorShare}, part{fitted[folds], scale}, part{lexical, 1})
}

// commonWords leaves out words that only a few examples have. Little can be
// learned of them, and they might identify a student.
func commonWords(examples []Example, s Settings) (words []string) {
	const fewest = 5
	counts := map[string]int{}
	for _, e := range examples {
		for _, f := range e.Features {
			if counts[f.Name]++; counts[f.Name] == fewest && s.IsWord(f.Name) {
				words = append(words, f.Name)
			}
		}
	}
	slices.Sort(words)
	return words
}

type part struct {
	model *ensemble.Model
	share float64
}

// sum returns the model whose log-odds are the weighted sum of the parts'.
func sum(parts ...part) *ensemble.Model {
	total := &ensemble.Model{Weights: map[string]float64{}}
	for _, p := range parts {
		if p.model == nil || p.share == 0 {
			continue
		}
		total.Bias = Round(total.Bias + p.share*p.model.Bias)
		for name, weight := range p.model.Weights {
			total.Weights[name] = Round(total.Weights[name] + p.share*weight)
		}
		for _, tree := range p.model.Trees {
			total.Trees = append(total.Trees, scaled(tree, p.share))
		}
	}
	return total
}

func scaled(t *ensemble.Tree, factor float64) *ensemble.Tree {
	if t.Feature == "" {
		return &ensemble.Tree{Value: math.Round(t.Value*factor*1e5) / 1e5}
	}
	return &ensemble.Tree{
		Feature: t.Feature,
		Value:   t.Value,
		Below:   scaled(t.Below, factor),
		Above:   scaled(t.Above, factor),
	}
}

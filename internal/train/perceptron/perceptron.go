// Package perceptron trains the linear package's models: an averaged perceptron
// (Collins, 2002) with a margin and feature dropout.
package perceptron

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/paraphrased/paraphrased/internal/nlp/linear"
)

// Perceptron is a linear.Scorer that learns.
type Perceptron struct {
	classes []string
	bits    int
	weights []int32
	// timed is the sum of each change times the step that made it, from which
	// the average follows without touching every weight at every step.
	timed []int64
	step  int64

	random        *rand.Rand
	salt, dropped uint32
}

// New returns an untrained model that hides a share of the features from each
// example, so that it cannot lean on the rare ones.
func New(classes []string, bits int, dropout float64, random *rand.Rand) *Perceptron {
	size := linear.TableSize(bits)
	return &Perceptron{
		classes: classes, bits: bits, weights: make([]int32, size), timed: make([]int64, size),
		random: random, dropped: uint32(dropout * math.MaxUint32),
	}
}

// NextExample moves time on, and picks other features to hide. They stay the
// same within an example, so that rival parses are scored alike.
func (p *Perceptron) NextExample() {
	p.step++
	p.salt = p.random.Uint32()
}

func (p *Perceptron) hidden(feature uint32) bool { return (feature^p.salt)*0x9e3779b1 < p.dropped }

// Classes implements linear.Scorer.
func (p *Perceptron) Classes() []string { return p.classes }

// Score implements linear.Scorer.
func (p *Perceptron) Score(features []uint32, scores *linear.Scores) {
	// Working out the rows first lets the loads below overlap.
	var buffer [256]uint32
	rows := buffer[:0]
	for _, feature := range features {
		if !p.hidden(feature) {
			rows = append(rows, feature>>(32-p.bits))
		}
	}
	for first := 0; first < len(p.classes); first += 8 {
		var s0, s1, s2, s3, s4, s5, s6, s7 int32
		weights := p.weights[first:]
		for _, row := range rows {
			w := weights[row:][:8]
			s0, s1, s2, s3, s4, s5, s6, s7 = s0+w[0], s1+w[1], s2+w[2], s3+w[3], s4+w[4], s5+w[5], s6+w[6], s7+w[7]
		}
		copy(scores[first:], []int32{s0, s1, s2, s3, s4, s5, s6, s7})
	}
}

// Update adds delta to the weights of features for a class.
func (p *Perceptron) Update(features []uint32, class int, delta int32) {
	for _, feature := range features {
		if !p.hidden(feature) {
			i := int(feature>>(32-p.bits)) + class
			p.weights[i] += delta
			p.timed[i] += int64(delta) * p.step
		}
	}
}

// Correct updates the model unless gold leads every other class by margin.
func (p *Perceptron) Correct(features []uint32, scores *linear.Scores, gold int, margin int32) {
	rival, second := scores.Best(len(p.classes))
	if rival == gold {
		rival = second
	}
	if scores[gold]-scores[rival] < margin {
		p.Update(features, gold, 1)
		p.Update(features, rival, -1)
	}
}

// Model returns the averaged weights, scaled to bytes. The few largest are
// clipped, which leaves finer steps for the rest.
func (p *Perceptron) Model() *linear.Model {
	const clipped = 40
	average := func(i int) float64 { return float64(p.weights[i]) - float64(p.timed[i])/float64(p.step) }
	var sizes []float64
	for i := range p.weights {
		if size := math.Abs(average(i)); size >= 1 {
			sizes = append(sizes, size)
		}
	}
	slices.Sort(sizes)
	scale := 1.0
	if len(sizes) > clipped {
		// Steps finer than half an update would only make the file larger.
		scale = min(2, math.MaxInt8/sizes[len(sizes)-clipped])
	}
	weights := make([]int8, len(p.weights))
	for i := range weights {
		weights[i] = int8(max(-math.MaxInt8, min(math.MaxInt8, math.Round(average(i)*scale))))
	}
	return linear.New(p.classes, p.bits, weights)
}

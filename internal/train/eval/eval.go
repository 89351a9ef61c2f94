// Package eval sums up predictions against labels.
package eval

import (
	"fmt"
	"maps"
	"math"
	"slices"
)

// Binary is a two-way confusion matrix.
type Binary struct {
	TruePositives  int `json:"true_positives"`
	FalsePositives int `json:"false_positives"`
	FalseNegatives int `json:"false_negatives"`
	TrueNegatives  int `json:"true_negatives"`
}

// Add counts one prediction.
func (b *Binary) Add(predicted, actual bool) {
	switch {
	case predicted && actual:
		b.TruePositives++
	case predicted:
		b.FalsePositives++
	case actual:
		b.FalseNegatives++
	default:
		b.TrueNegatives++
	}
}

func share(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }

// Count returns the number of predictions.
func (b Binary) Count() int {
	return b.TruePositives + b.FalsePositives + b.FalseNegatives + b.TrueNegatives
}

// Accuracy is the share of predictions that are right.
func (b Binary) Accuracy() float64 { return share(b.TruePositives+b.TrueNegatives, b.Count()) }

// Precision is the share of positive predictions that are right.
func (b Binary) Precision() float64 { return share(b.TruePositives, b.TruePositives+b.FalsePositives) }

// Recall is the share of positive cases that are found.
func (b Binary) Recall() float64 { return share(b.TruePositives, b.TruePositives+b.FalseNegatives) }

// F1 is that of the positive class.
func (b Binary) F1() float64 {
	return share(2*b.TruePositives, 2*b.TruePositives+b.FalsePositives+b.FalseNegatives)
}

// MacroF1 is the mean F1 of the two classes.
func (b Binary) MacroF1() float64 {
	return (b.F1() + Binary{b.TrueNegatives, b.FalseNegatives, b.FalsePositives, b.TruePositives}.F1()) / 2
}

// Kappa is Cohen's: how far agreement with the labels is from chance toward the whole.
func (b Binary) Kappa() float64 {
	predicted := share(b.TruePositives+b.FalsePositives, b.Count())
	actual := share(b.TruePositives+b.FalseNegatives, b.Count())
	chance := predicted*actual + (1-predicted)*(1-actual)
	if chance == 1 {
		return 0
	}
	return (b.Accuracy() - chance) / (1 - chance)
}

// StandardError is that of a share that was measured on so many cases.
func StandardError(value float64, cases int) float64 {
	return math.Sqrt(value * (1 - value) / float64(cases))
}

// Interval is Wilson's 95% interval for the accuracy.
func (b Binary) Interval() (low, high float64) {
	const z = 1.96
	n, p := float64(max(b.Count(), 1)), b.Accuracy()
	centre, half := p+z*z/(2*n), z*math.Sqrt(p*(1-p)/n+z*z/(4*n*n))
	return (centre - half) / (1 + z*z/n), (centre + half) / (1 + z*z/n)
}

// String returns the accuracy as a percentage, with its interval.
func (b Binary) String() string {
	low, high := b.Interval()
	return fmt.Sprintf("%.1f (%.1f–%.1f)", 100*b.Accuracy(), 100*low, 100*high)
}

// Confusion counts predictions by actual class and then by predicted class.
type Confusion map[string]map[string]int

// Add counts one prediction.
func (c Confusion) Add(predicted, actual string) {
	if c[actual] == nil {
		c[actual] = map[string]int{}
	}
	c[actual][predicted]++
}

// Class returns one class against the rest.
func (c Confusion) Class(class string) (b Binary) {
	for actual, row := range c {
		for predicted, count := range row {
			for range count {
				b.Add(predicted == class, actual == class)
			}
		}
	}
	return b
}

// Accuracy is the share of predictions that are right.
func (c Confusion) Accuracy() float64 {
	right := 0
	for class, row := range c {
		right += row[class]
	}
	return share(right, c.Class("").Count())
}

// WeightedF1 is the mean F1 of the classes, each by its number of cases.
func (c Confusion) WeightedF1() (mean float64) {
	for _, class := range slices.Sorted(maps.Keys(c)) {
		b := c.Class(class)
		mean += b.F1() * share(b.TruePositives+b.FalseNegatives, b.Count())
	}
	return mean
}

// Scored sums up verdicts that come with a probability.
type Scored struct {
	// All has every verdict, and Certain those that were not marked uncertain.
	All, Certain Binary
	excess       [10]float64 // of probability over outcome, in bins of equal width
	loss         float64
}

// Add counts one verdict.
func (s *Scored) Add(probability float64, predicted, uncertain, actual bool) {
	s.All.Add(predicted, actual)
	if !uncertain {
		s.Certain.Add(predicted, actual)
	}
	bin := min(int(probability*float64(len(s.excess))), len(s.excess)-1)
	if s.excess[bin] += probability; actual {
		s.excess[bin], probability = s.excess[bin]-1, 1-probability
	}
	s.loss -= math.Log(max(1-probability, 1e-4))
}

// CalibrationError is the expected calibration error, over ten bins of probability.
func (s *Scored) CalibrationError() (sum float64) {
	for _, excess := range s.excess {
		sum += math.Abs(excess)
	}
	return sum / float64(max(s.All.Count(), 1))
}

// LogLoss is the mean negative log of the probability given to the right class.
func (s *Scored) LogLoss() float64 { return s.loss / float64(max(s.All.Count(), 1)) }

// UncertainShare is the share of verdicts that were marked uncertain.
func (s *Scored) UncertainShare() float64 {
	return share(s.All.Count()-s.Certain.Count(), s.All.Count())
}

// Errors counts the wrong verdicts.
func (b Binary) Errors() int { return b.FalsePositives + b.FalseNegatives }

// ErrorsFlagged is the share of the wrong verdicts that were uncertain.
func (s *Scored) ErrorsFlagged() float64 { return 1 - share(s.Certain.Errors(), s.All.Errors()) }

package examples

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// Tally estimates how many of some unread marks are wrong, from their confidences and from a sample of like marks that
// the teacher has checked.
type Tally struct {
	students, squares, doubts float64
	// These are of the sample: its size, how many were wrong, and how many the confidences expected to be.
	checked, wrong, expected float64
}

// AddUnread counts an answer that so many students gave.
func (t *Tally) AddUnread(students int, confidence float64) {
	n := float64(students)
	t.students, t.squares, t.doubts = t.students+n, t.squares+n*n, t.doubts+n*(1-confidence)
}

// AddChecked counts one of the sample.
func (t *Tally) AddChecked(confidence float64, right bool) {
	if t.checked, t.expected = t.checked+1, t.expected+1-confidence; !right {
		t.wrong++
	}
}

// Likely returns what the confidences expect, corrected by how true they proved on the sample.
func (t *Tally) Likely() float64 {
	const inertia = 2 // The confidences count for as much as a sample in which they rightly expected so many errors.
	corrected := t.doubts * (inertia + t.wrong) / (inertia + t.expected)
	// Many errors in the sample show that the confidences are false, and not merely a little off.
	return min(max(corrected, t.students*(t.wrong-1)/(t.checked+2)), t.students)
}

// AtMost returns a number that holds nine times in ten. It goes by the sample alone, so it holds even if the
// confidences are false. With no sample it is therefore nearly all of the marks.
func (t *Tally) AtMost() float64 {
	const holds, leastConcentration = 0.92, 0.05 // A little over nine tenths makes up for the prior.
	if t.students == 0 {
		return 0
	}
	// The rate of errors has a uniform prior. The share of the students whom they reach then has this mean and spread,
	// which is the wider where many students gave one answer.
	mean, lumpiness := (t.wrong+1)/(t.checked+2), t.squares/(t.students*t.students)
	concentration := max(1/(lumpiness+(1-lumpiness)/(t.checked+3))-1, leastConcentration)
	share := distuv.Beta{Alpha: mean * concentration, Beta: (1 - mean) * concentration}.Quantile(holds)
	return math.Max(share*t.students, t.Likely())
}

package quantity

import (
	"math"

	"github.com/paraphrased/paraphrased/internal/lexical/unit"
)

// Agreement is how one quantity stands to another.
type Agreement int

// The agreements.
const (
	Different Agreement = iota
	Same
	// Compatible is a date and its year, or a date that can be read two ways of which one fits.
	Compatible
)

// Equal reports whether two quantities may state the same amount.
func (q Quantity) Equal(other Quantity) bool { return q.Compare(other) != Different }

// Compare is symmetric. A bare number is the same as that number of any unit, as
// an answer often leaves the unit out.
func (q Quantity) Compare(other Quantity) Agreement {
	if q.Dimension == date || other.Dimension == date {
		return compareDates(q, other)
	}
	if q.sameAmount(other) {
		return Same
	}
	return Different
}

const exact = 1e-9

func near(a, b, tolerance float64) bool { return math.Abs(a-b) <= tolerance*math.Abs(a+b)/2 }

// InCalendar reports whether a quantity is a date, a time of day or a place in an order, and so no measure.
func (q Quantity) InCalendar() bool {
	return q.Dimension != "" && !q.Unit.Given() && q.Dimension != proportion
}

// IsClock reports whether a quantity is a time of day.
func (q Quantity) IsClock() bool { return q.Dimension == clock }

func (q Quantity) sameAmount(other Quantity) bool {
	switch both := q.Dimension + other.Dimension; {
	case q.Dimension == "" || other.Dimension == "" || q.Unit.Given() && other.Unit.Given():
		return unit.Same(q.Number, q.Unit, other.Number, other.Unit)
	case both == clock+clock && (q.eitherHalf || other.eitherHalf):
		return math.Mod(q.Value-other.Value, halfDay) == 0
	case both == rank+century || both == century+rank:
		return q.Number == other.Number
	}
	return q.Dimension == other.Dimension && near(q.Value, other.Value, exact)
}

// Rounds reports whether one of two different numbers is the other with fewer decimals.
func (q Quantity) Rounds(other Quantity) bool {
	if q.Dimension != other.Dimension && q.Dimension != "" && other.Dimension != "" ||
		!near(q.Number, other.Number, 0.05) {
		return false
	}
	for scale := 10.0; scale <= 1e6; scale *= 10 {
		if math.Round(q.Number*scale)/scale == other.Number || math.Round(other.Number*scale)/scale == q.Number {
			return q.Number != other.Number
		}
	}
	return false
}

// Within reports whether q lies from low to high, which are in one unit.
func (q Quantity) Within(low, high Quantity) bool {
	value, from, to := q.Value, low.Value, high.Value
	if q.Dimension == "" || high.Dimension == "" {
		value, from, to = q.Number, low.Number, high.Number
	} else if q.Dimension != high.Dimension {
		return false
	}
	return (value >= from || near(value, from, exact)) && (value <= to || near(value, to, exact))
}

// WithNumber returns another amount of q's unit.
func (q Quantity) WithNumber(number float64) Quantity {
	q.Number, q.Value = number, q.Value+q.Unit.Value(number)-q.Unit.Value(q.Number)
	return q
}

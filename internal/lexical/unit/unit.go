// Package unit reads units of measure as dimensions and a scale, so that W is J/s and
// 36 km/h is 10 m/s. gonum's package of this name has no reader, prefixes or offsets,
// and those are nearly all of the work.
package unit

import "math"

// The base dimensions. Months are not a fixed time, and nor is one currency another.
const (
	length = iota
	mass
	time
	current
	temperature
	substance
	bytes
	bits
	months
	dollars
	euros
	pounds
	percentage
	bases
)

// Dimension has the power of each base.
type Dimension [bases]int8

// Unit turns a number into base units: number·scale + offset. The zero Unit stands for none.
type Unit struct {
	Dimension
	scale, offset float64
	// homonym is what else the name may stand for, as "pound" and "C" do.
	homonym *Unit
}

// Given reports whether a unit was written. Degrees of no stated scale are one, with no dimension.
func (u Unit) Given() bool { return u.scale != 0 }

// IsBare reports whether a number of this unit has no dimension.
func (u Unit) IsBare() bool { return u.Dimension == Dimension{} }

// IsPercent reports whether a unit is hundredths.
func (u Unit) IsPercent() bool { return u.Dimension == Dimension{percentage: 1} }

// IsMoney reports whether a unit is a currency, or one of its coins.
func (u Unit) IsMoney() bool {
	return u.Dimension == Dimension{dollars: 1} || u.Dimension == Dimension{euros: 1} ||
		u.Dimension == Dimension{pounds: 1}
}

// Value returns a number of this unit in base units.
func (u Unit) Value(number float64) float64 {
	if !u.Given() {
		return number
	}
	return number*u.scale + u.offset
}

// Readings returns a unit, and any other that has its name.
func (u Unit) Readings() []Unit {
	if u.homonym == nil {
		return []Unit{u}
	}
	return append([]Unit{u}, u.homonym.Readings()...)
}

// Per returns one unit divided by another.
func (u Unit) Per(other Unit) Unit { return u.times(other, -1) }

func (u Unit) times(other Unit, power int) Unit {
	product := Unit{Dimension: u.Dimension, scale: u.scale * math.Pow(other.scale, float64(power))}
	for i, n := range other.Dimension {
		product.Dimension[i] += n * int8(power)
	}
	return product
}

// Conversion is a number in another unit.
type Conversion struct {
	Number float64
	// Rounded is set unless the units differ by a power of ten. Whoever makes such a conversion rounds it.
	Rounded bool
}

// Convert returns what a number of one unit may be in another: nothing, if their dimensions differ.
// A bare number stands for that number of any unit, since an answer often leaves the unit out.
func Convert(number float64, from, to Unit) (all []Conversion) {
	switch {
	case from.IsPercent() && to.IsBare():
		return []Conversion{{Number: number}, {Number: number / 100}}
	case from.IsBare() && to.IsPercent():
		return []Conversion{{Number: number}, {Number: number * 100}}
	case from.IsBare() || to.IsBare():
		return []Conversion{{Number: number}}
	}
	for i, a := range from.Readings() {
		for j, b := range to.Readings() {
			if a.Dimension == b.Dimension && (i == 0 || j == 0) {
				digits := math.Log10(a.scale / b.scale)
				rounded := math.Abs(digits-math.Round(digits)) > exact || a.offset != b.offset
				all = append(all, Conversion{(a.Value(number) - b.offset) / b.scale, rounded})
			}
		}
	}
	return all
}

// exact allows for the error of floating point.
const exact = 1e-12

// Same reports whether two numbers with units are one amount. It is symmetric.
func Same(a float64, unitA Unit, b float64, unitB Unit) bool {
	const converted = 2e-3
	near := func(x, y, tolerance float64) bool {
		if tolerance == exact && x == math.Trunc(x) && y == math.Trunc(y) && max(x, y, -x, -y) < 1<<53 {
			return x == y
		}
		return x == y || math.Abs(x-y) <= tolerance*math.Abs(x+y)/2 && !math.IsInf(x+y, 0)
	}
	if unitA == unitB {
		return near(a, b, exact)
	}
	for _, c := range Convert(a, unitA, unitB) {
		if near(c.Number, b, exact) || c.Rounded && near(unitB.Value(c.Number), unitB.Value(b), converted) {
			return true
		}
	}
	return false
}

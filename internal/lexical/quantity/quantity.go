// Package quantity reads numbers with their units, so that "2 m", "200 cm" and
// "two metres" can be compared by value and not by spelling.
package quantity

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// Quantity is a number, perhaps with a unit.
type Quantity struct {
	// Number is as it was written, and Value is in the dimension's base unit.
	Number, Value float64
	// Dimension is empty for a bare number.
	Dimension string
}

// Equal reports whether two quantities state the same amount. A bare number
// equals that number of any unit, as an answer often leaves the unit out.
func (q Quantity) Equal(other Quantity) bool {
	near := func(a, b, tolerance float64) bool { return math.Abs(a-b) <= tolerance*math.Abs(a+b)/2 }
	const exact, converted = 1e-9, 2e-3
	switch {
	case q.Dimension == "" || other.Dimension == "":
		return near(q.Number, other.Number, exact) || q.Dimension+other.Dimension == ratio && near(q.Value, other.Value, exact)
	case q.Dimension != other.Dimension:
		return false
	}
	// A conversion other than by a power of ten is rounded by whoever makes it.
	if scale := math.Log10(q.Value / q.Number * other.Number / other.Value); math.Abs(scale-math.Round(scale)) > exact {
		return near(q.Value, other.Value, converted)
	}
	return near(q.Value, other.Value, exact)
}

var (
	cardinals = strings.Fields(`zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
		fifteen sixteen seventeen eighteen nineteen`)
	tens     = strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety")
	ordinals = strings.Fields(`first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
		thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth`)

	repetitions = strings.Fields("once twice thrice")
	multipliers = map[string]float64{"dozen": 12, "hundred": 100, "thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12}
	fractions   = map[string]float64{"half": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "eighth": 8, "tenth": 10}
)

// reader walks over tokens. Past their end it reads empty words.
type reader struct {
	tokens []syntax.Token
	at     int
}

func (r *reader) peek(ahead int) string {
	if r.at+ahead >= len(r.tokens) {
		return ""
	}
	return r.tokens[r.at+ahead].Norm
}

func (r *reader) accept(words ...string) bool {
	if !slices.Contains(words, r.peek(0)) {
		return false
	}
	r.at++
	return true
}

// Read returns the quantity that tokens begin with and how many it takes up,
// which is 0 if they begin with none.
func Read(tokens []syntax.Token) (q Quantity, length int) {
	r := reader{tokens: tokens}
	if rank := r.ordinal(); rank > 0 {
		return Quantity{rank, rank, "rank"}, 1
	}
	currency, isMoney := currencies[r.peek(0)]
	if isMoney {
		r.at++
	}
	sign := 1.0
	if r.accept("minus", "negative") {
		sign = -1
	}
	number, ok := r.number()
	number = sign * (number + r.andAHalf())
	if !ok || math.IsInf(number, 0) || math.IsNaN(number) {
		return Quantity{}, 0
	}
	if isMoney {
		return Quantity{number, number, currency}, r.at
	}
	u := r.units()
	number += sign * r.andAHalf()
	return Quantity{number, number*u.factor + u.offset, u.dimension}, r.at
}

func (r *reader) isAndAHalf(ahead int) bool {
	return r.peek(ahead) == "and" && r.peek(ahead+1) == "a" && r.peek(ahead+2) == "half"
}

func (r *reader) andAHalf() float64 {
	if !r.isAndAHalf(0) {
		return 0
	}
	r.at += 3
	return 0.5
}

func (r *reader) ordinal() float64 {
	word := r.peek(0)
	if rank := slices.Index(ordinals, word); rank >= 0 && r.tokens[r.at].Tag == "JJ" || rank > 0 && r.tokens[r.at].Tag == "RB" {
		return float64(rank + 1)
	}
	if n := len(word) - 2; n > 0 && word[0] <= '9' && slices.Contains([]string{"st", "nd", "rd", "th"}, word[n:]) {
		rank, _ := strconv.Atoi(word[:n])
		return float64(rank)
	}
	return 0
}

func (r *reader) number() (value float64, ok bool) {
	switch value, ok = digits(r.peek(0)); {
	case ok:
		r.at++
		value = r.afterDigits(value)
	case r.accept("half"):
		r.accept("a", "an")
		return 0.5, true
	case slices.Contains(repetitions, r.peek(0)) && r.tokens[r.at].Relation != "mark":
		r.at++
		return float64(1 + slices.Index(repetitions, r.peek(-1))), true
	case r.isArticleForOne():
		r.at, value = r.at+1, 1
	default:
		if value, ok = r.belowHundred(); !ok {
			return 0, false
		}
	}
	return r.scaled(value), true
}

// isArticleForOne finds "a dozen", "a third of" and "an hour and a half".
func (r *reader) isArticleForOne() bool {
	next := r.peek(1)
	return (r.peek(0) == "a" || r.peek(0) == "an") &&
		(multipliers[next] > 0 || next == "half" || next == "quarter" || fractions[next] > 0 && r.peek(2) == "of" || r.isAndAHalf(2))
}

func digits(word string) (float64, bool) {
	if trimmed := strings.TrimLeft(word, "-."); trimmed == "" || trimmed[0] < '0' || trimmed[0] > '9' {
		return 0, false
	}
	word = strings.ReplaceAll(strings.ReplaceAll(word, ",", ""), "⁄", "/")
	above, below, isFraction := strings.Cut(word, "/")
	value, err := strconv.ParseFloat(above, 64)
	if err != nil || !isFraction {
		return value, err == nil
	}
	divisor, err := strconv.ParseFloat(below, 64)
	return value / divisor, err == nil
}

// afterDigits reads the rest of "1 1/2" and of "3 x 10^8".
func (r *reader) afterDigits(value float64) float64 {
	if part, ok := digits(r.peek(0)); ok && part > 0 && part < 1 && strings.ContainsAny(r.peek(0), "/⁄") {
		r.at++
		return value + part
	}
	start := r.at
	if r.accept("x", "×", "*") && r.accept("10") && r.accept("^") {
		sign := 1.0
		if r.accept("-") {
			sign = -1
		}
		if exponent, ok := digits(r.peek(0)); ok {
			r.at++
			return value * math.Pow(10, sign*exponent)
		}
	}
	r.at = start
	return value
}

func (r *reader) belowHundred() (float64, bool) {
	if n := slices.Index(cardinals, r.peek(0)); n >= 0 {
		r.at++
		return float64(n), true
	}
	n := slices.Index(tens, r.peek(0))
	if n < 0 {
		return 0, false
	}
	r.at++
	value, start := 20+10*n, r.at
	r.accept("-")
	if units := slices.Index(cardinals[:10], r.peek(0)); units > 0 {
		r.at++
		return float64(value + units), true
	}
	r.at = start
	return float64(value), true
}

// scaled reads the rest of "two thirds", "one point five" and "two hundred and six".
func (r *reader) scaled(value float64) float64 {
	start := r.at
	r.accept("-")
	if divisor := fractions[strings.TrimSuffix(r.peek(0), "s")]; divisor > 0 && value < divisor {
		r.at++
		return value / divisor
	}
	r.at = start
	if digit := slices.Index(cardinals[:10], r.peek(1)); r.peek(0) == "point" && digit >= 0 {
		r.at, value = r.at+2, value+float64(digit)/10
	}
	total := 0.0
	for multiplier := multipliers[r.peek(0)]; multiplier > 0; multiplier = multipliers[r.peek(0)] {
		if r.at, value = r.at+1, value*multiplier; multiplier >= 1000 {
			total, value = total+value, 0
		}
		start = r.at
		r.accept("and")
		if rest, ok := r.belowHundred(); ok {
			value += rest
		} else {
			r.at = start
		}
	}
	return total + value
}

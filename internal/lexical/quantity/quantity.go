// Package quantity reads numbers with their units, dates and times, so that "2 m",
// "200 cm" and "two metres" can be compared by value and not by spelling.
package quantity

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/paraphrased/paraphrased/internal/lexical/unit"
	"github.com/paraphrased/paraphrased/internal/lexical/wordlist"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// Quantity is a number, perhaps with a unit.
type Quantity struct {
	// Number is as it was written, and Value is in the dimension's base unit.
	Number, Value float64
	// Dimension is empty for a bare number.
	Dimension string

	// Unit is the zero one for a bare number, a date or a time.
	Unit unit.Unit

	eitherHalf bool // a time with no a.m. or p.m.
	day        day
}

var (
	cardinals = strings.Fields(`zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
		fifteen sixteen seventeen eighteen nineteen`)
	tens     = strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety")
	ordinals = strings.Fields(`first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
		thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth`)

	repetitions = strings.Fields("once twice thrice")
	multipliers = map[string]float64{
		"dozen":    12,
		"hundred":  100,
		"thousand": 1e3,
		"million":  1e6,
		"billion":  1e9,
		"trillion": 1e12,
	}
	fractions = map[string]float64{
		"half":    2,
		"third":   3,
		"quarter": 4,
		"fourth":  4,
		"fifth":   5,
		"eighth":  8,
		"tenth":   10,
	}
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
	if first := tokens[0].Norm; first[0] > '9' && first[0] < utf8.RuneSelf && !openers()[first] {
		return Quantity{}, 0
	}
	for _, read := range readers {
		r := reader{tokens: tokens}
		if q, ok := read(&r); ok {
			return q, r.at
		}
	}
	return Quantity{}, 0
}

var readers = [...]func(*reader) (Quantity, bool){
	(*reader).numericDate, (*reader).writtenDate, (*reader).clockTime, (*reader).namedTime, (*reader).period,
	(*reader).proportion, (*reader).rank, (*reader).measure,
}

// openers holds the words that a quantity can begin with, since most words begin none.
var openers = sync.OnceValue(func() map[string]bool {
	words := wordlist.Set("a an half quarter noon midday midnight minus negative ad a.d. sept sept.")
	for _, word := range slices.Concat(cardinals, tens, ordinals, repetitions, months) {
		words[word] = true
	}
	for _, month := range months {
		words[month[:3]], words[month[:3]+"."] = true, true
	}
	return words
})

const rank, proportion = "rank", "proportion"

func (r *reader) rank() (Quantity, bool) {
	n := r.ordinal(r.peek(1) == "" || r.peek(1) == ".")
	r.at++
	return Quantity{Number: n, Value: n, Dimension: rank}, n > 0
}

// proportion reads "3:1".
func (r *reader) proportion() (Quantity, bool) {
	first, second, _ := strings.Cut(r.peek(0), ":")
	r.at++
	if whole(first) == 0 || whole(second) == 0 {
		return Quantity{}, false
	}
	n := float64(whole(first)) / float64(whole(second))
	return Quantity{Number: n, Value: n, Dimension: proportion}, true
}

func (r *reader) measure() (Quantity, bool) {
	money, isMoney := currency(r.peek(0))
	if isMoney {
		r.at++
	}
	sign := 1.0
	if r.accept("minus", "negative") {
		sign = -1
	}
	number, ok := r.number()
	if half := r.andAHalf(); half > 0 {
		number = r.scaled(number + math.Copysign(half, number))
	}
	number *= sign * r.thousands()
	if !ok || math.IsInf(number, 0) || math.IsNaN(number) {
		return Quantity{}, false
	}
	if isMoney {
		return measured(number, money), true
	}
	number = r.outOf(number)
	u := r.unit()
	number += sign * r.andAHalf()
	for _, reading := range u.Readings() { // "two pounds and ten pence" is no weight
		if rest := r.smallerUnit(reading); rest > 0 {
			return measured(number+sign*rest, reading), true
		}
	}
	return measured(number, u), true
}

// thousands reads the k of "4.7k ohms" and "$20k". By itself it may be kelvins.
func (r *reader) thousands() float64 {
	if r.peek(0) != "k" || r.at == 0 {
		return 1
	}
	if _, isMoney := currency(r.tokens[0].Norm); !isMoney && !r.hasUnitAt(1) {
		return 1
	}
	r.at++
	return 1000
}

// outOf reads the rest of "8 out of 10" and "one in six".
func (r *reader) outOf(part float64) float64 {
	start, most := r.at, 1e6
	if r.accept("in") {
		most = 1000 // a year may follow
	} else if !r.accept("out") || !r.accept("of") {
		most = 0
	}
	if all, ok := r.number(); ok && part <= all && all <= most && all > 0 {
		return part / all
	}
	r.at = start
	return part
}

// smallerUnit reads the rest of "4 dollars and 50 cents" and "1 h 30 min", in the first unit.
func (r *reader) smallerUnit(first unit.Unit) float64 {
	start := r.at
	isMoney := first.IsMoney() && first.Value(1) == 1
	if isMoney && len(r.peek(0)) == 2 && whole(r.peek(0)) > 0 && (r.peek(1) == "" || r.peek(1) == ".") {
		r.at++
		return float64(whole(r.peek(-1))) / 100 // "2 euros 50"
	}
	r.accept("and")
	if number, ok := r.number(); ok && !first.IsBare() && first.Value(0) == 0 {
		u := r.unit()
		if part := u.Value(number) / first.Value(1); u.Dimension == first.Dimension && part < min(1, number) &&
			part > 0 {
			return part
		}
	}
	r.at = start
	return 0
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

// ordinal looks at the next word, and leaves it. "Second" goes by its tag, unless the caller is sure.
func (r *reader) ordinal(sure bool) float64 {
	word := r.peek(0)
	if i := slices.Index(ordinals, word); i >= 0 &&
		(r.tokens[r.at].Tag == "JJ" || sure && (i > 0 || r.tokens[r.at].Tag != "RB")) ||
		i > 0 && r.tokens[r.at].Tag == "RB" {
		return float64(i + 1)
	}
	if n := len(word) - 2; n > 0 && word[0] <= '9' && slices.Contains([]string{"st", "nd", "rd", "th"}, word[n:]) {
		return float64(whole(word[:n]))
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
		value = r.spokenYear(value)
	}
	return r.scaled(value), true
}

// spokenYear reads the rest of "ten sixty six" and "nineteen oh five".
func (r *reader) spokenYear(hundreds float64) float64 {
	start := r.at
	oh := r.accept("oh", "o")
	if rest, ok := r.belowHundred(); ok && hundreds >= 10 && hundreds <= 20 && oh == (rest < 10) {
		return 100*hundreds + rest
	}
	r.at = start
	return hundreds
}

// isArticleForOne finds "a dozen", "a third of" and "an hour and a half".
func (r *reader) isArticleForOne() bool {
	next := r.peek(1)
	return (r.peek(0) == "a" || r.peek(0) == "an") &&
		(multipliers[next] > 0 || next == "half" || next == "quarter" || fractions[next] > 0 && r.peek(2) == "of" ||
			r.isAndAHalf(2))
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

// afterDigits reads the rest of "10 000", "1 1/2" and "3 x 10^8".
func (r *reader) afterDigits(value float64) float64 {
	isGroup := func(word string) bool { return len(word) == 3 && strings.Trim(word, "0123456789") == "" }
	// "100 200 300" is a list.
	if first := r.peek(-1); len(first) <= 3 && whole(first) > 0 && isGroup(r.peek(0)) &&
		(len(first) < 3 || r.peek(0)[0] == '0') {
		for ; isGroup(r.peek(0)); r.at++ {
			value = 1000*value + float64(whole(r.peek(0)))
		}
	}
	value += r.decimalComma()
	if part, ok := digits(r.peek(0)); ok && part > 0 && part < 1 && strings.ContainsAny(r.peek(0), "/⁄") {
		r.at++
		return value + math.Copysign(part, value)
	}
	start := r.at
	if r.peek(-1) == "10" && r.peek(0) == "^" {
		if exponent, ok := digits(r.peek(1)); ok {
			r.at += 2
			return math.Pow(10, exponent)
		}
	}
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

// decimalComma reads the rest of "1,5 km". With no unit, "1,5" may be a list.
func (r *reader) decimalComma() float64 {
	decimals := r.peek(1)
	if r.peek(0) != "," || len(decimals) > 2 || whole(decimals) == 0 ||
		r.tokens[r.at-1].End != r.tokens[r.at+1].Start-1 {
		return 0
	}
	if !r.hasUnitAt(2) {
		return 0
	}
	r.at += 2
	return float64(whole(decimals)) / math.Pow(10, float64(len(decimals)))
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
	if r.peek(0) == "point" && slices.Contains(cardinals[:10], r.peek(1)) {
		r.at++
		for place := 10.0; slices.Contains(cardinals[:10], r.peek(0)); place *= 10 {
			value += float64(slices.Index(cardinals, r.peek(0))) / place
			r.at++
		}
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

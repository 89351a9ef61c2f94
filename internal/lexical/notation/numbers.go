package notation

import (
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

const repeatMarks = "\u0304\u0305\u0307"

var (
	// "100 200 300" is a list, but "10 000" is not.
	grouped   = regexp.MustCompile(`^(?:[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d?(?: \d{3})+|[1-9]\d\d 0\d\d(?: \d{3})*)(?:\.\d+)?\b`)
	decimal   = regexp.MustCompile(`^(?:\d+(?:\.\d+)?|\.\d+)`)
	exponent  = regexp.MustCompile(`^[eE]([+-]?\d\b|[+-]?\d{2,3})`)
	fraction  = regexp.MustCompile(`^(?: | and )(\d+)/(\d+)\b`)
	otherBase = regexp.MustCompile(`^0(?:[xX][[:xdigit:]]+|[bB][01]+)\b`)
	choices   = regexp.MustCompile(`^([CP])(\d+)\b`) // as in 5C2
	marked    = regexp.MustCompile(`^(\d*\.\d*?)(\d[` + repeatMarks + `](?:\d*[` + repeatMarks + `])*|\(\d+\))`)
	recurring = regexp.MustCompile(`^(?: ?(\.\.\.+|…)| ?\(?(?i:recurring|repeating|repeated)\)?)`)
)

// readNumber returns the number that a text begins with, and its length. Inside brackets a comma separates values.
func readNumber(runes []rune, inBrackets bool) (*node, int) {
	if part := vulgarFraction(runes[0]); part != nil {
		return part, 1
	} else if runes[0] != '.' && !unicode.IsDigit(runes[0]) {
		return nil, 0
	}
	text := string(runes)
	if found := otherBase.FindString(text); found != "" {
		value, _ := new(big.Int).SetString(found, 0) // The pattern matches only numbers.
		return literal(value.String()), len(found)
	}
	if found := marked.FindStringSubmatch(text); found != nil {
		period := strings.Map(func(r rune) rune {
			if !unicode.IsDigit(r) {
				return -1
			}
			return r
		}, found[2])
		return constant(repeating(found[1], period)), utf8.RuneCountInString(found[0])
	}
	digits := grouped.FindString(text)
	if digits == "" || inBrackets {
		digits = decimal.FindString(text)
	}
	if digits == "" {
		return nil, 0
	}
	n, rest := afterDigits(strings.NewReplacer(",", "", " ", "").Replace(digits), text[len(digits):])
	return n, len(runes) - utf8.RuneCountInString(rest)
}

// afterDigits reads an exponent, a fraction, a count of choices or a sign of repetition, and returns the text that is left.
func afterDigits(digits, text string) (n *node, rest string) {
	n = literal(digits)
	if found := exponent.FindStringSubmatch(text); found != nil {
		return apply("*", n, apply("^", constant(10), literal(found[1]))), text[len(found[0]):]
	}
	if strings.Contains(digits, ".") {
		if found := recurring.FindStringSubmatch(text); found != nil {
			return recurringDecimal(digits, found[1] == ""), text[len(found[0]):]
		}
		return n, text
	}
	if found := choices.FindStringSubmatch(text); found != nil {
		chosen := literal(found[2])
		orders := apply("!", constant(n.value-chosen.value))
		if found[1] == "C" {
			orders = apply("*", orders, apply("!", chosen))
		}
		return apply("/", apply("!", n), orders), text[len(found[0]):]
	}
	if found := fraction.FindStringSubmatch(text); found != nil && literal(found[1]).value < literal(found[2]).value {
		return apply("mixed", n, apply("/", literal(found[1]), literal(found[2]))), text[len(found[0]):]
	}
	unspaced := strings.TrimPrefix(text, " ")
	if r, size := utf8.DecodeRuneInString(unspaced); vulgarFraction(r) != nil {
		return apply("mixed", n, vulgarFraction(r)), unspaced[size:]
	}
	return n, text
}

func vulgarFraction(r rune) *node {
	if !unicode.Is(unicode.No, r) {
		return nil
	}
	above, below, _ := strings.Cut(norm.NFKD.String(string(r)), "⁄")
	if below == "" {
		return nil
	}
	return apply("/", literal(above), literal(below))
}

// literal remembers how far a decimal's digits go.
func literal(digits string) *node {
	value, _ := strconv.ParseFloat(digits, 64) // the patterns match only numbers
	n := constant(value)
	n.written = digits
	if _, decimals, ok := strings.Cut(digits, "."); ok {
		n.step = math.Pow(10, -float64(len(decimals)))
		n.digits = len(strings.TrimLeft(strings.ReplaceAll(digits, ".", ""), "0"))
	}
	return n
}

func repeating(start, period string) float64 {
	const enough = 40 // digits, to fill a float64
	return literal(start + strings.Repeat(period, enough/len(period)+1)).value
}

// recurringDecimal reads "0.1666..." by the digits that come twice. With none, "3.14159..." is an ordinary
// decimal, and "0.45 recurring" may repeat one digit or both.
func recurringDecimal(digits string, saidSo bool) *node {
	_, decimals, _ := strings.Cut(digits, ".")
	for length := 1; 2*length <= len(decimals); length++ {
		if period := decimals[len(decimals)-length:]; strings.HasSuffix(decimals, period+period) {
			return constant(repeating(digits, period))
		}
	}
	if !saidSo && len(decimals) > 1 {
		return literal(digits)
	}
	return apply("either", constant(repeating(digits, decimals)), constant(repeating(digits, decimals[len(decimals)-1:])))
}

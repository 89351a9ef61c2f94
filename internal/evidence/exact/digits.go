package exact

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/nlp/markup"
)

const soManyDigits = `\b(\d|one|two|three|four)[ -]?` +
	`(?:(decimal (?:places?|points?)\b|d\.? ?p\b)|sig(?:nificant|\.)? ?(?:fig(?:ure)?s?|digits?)\b|s\.? ?f\b)`

var (
	precision = regexp.MustCompile(`(?i)(at least |minimum of )?` + soManyDigits)
	numeral   = regexp.MustCompile(`\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d*\.\d+|\d+`)
)

// hasDigits reports whether a numeral has so many decimal places or significant figures. The zeros that end a whole
// number may or may not count.
func hasDigits(numeral string, wanted int, places bool) bool {
	whole, decimals, pointed := strings.Cut(strings.ReplaceAll(numeral, ",", ""), ".")
	figures := strings.TrimLeft(whole+decimals, "0")
	switch {
	case places:
		return len(decimals) == wanted
	case pointed:
		return len(figures) == wanted
	}
	return len(strings.TrimRight(figures, "0")) <= wanted && wanted <= len(figures)
}

// compareDigits rules where the question asks for decimal places or significant figures, and the answer has the key's
// value with other digits.
func (c *Case) compareDigits() Ruling {
	asked := precision.FindStringSubmatch(c.Question.Source.String())
	if asked == nil || asked[1] != "" {
		return Ruling{}
	}
	wanted, _ := strconv.Atoi(asked[2])
	wanted, places := max(wanted, counts[strings.ToLower(asked[2])]), asked[3] != ""
	valueOf := func(numeral string) float64 {
		value, _ := strconv.ParseFloat(strings.ReplaceAll(numeral, ",", ""), 64)
		return value
	}
	key := ""
	for _, own := range numeral.FindAllString(precision.ReplaceAllString(c.A.Source.String(), ""), -1) {
		if hasDigits(own, wanted, places) && (key == "" || own != "10") {
			key = own
		}
	}
	if key == "" {
		return Ruling{}
	}
	_, decimals, _ := strings.Cut(key, ".")
	halfStep, other := math.Pow(10, -float64(len(decimals)))/2, false
	for _, said := range numeral.FindAllString(precision.ReplaceAllString(c.B.Source.String(), ""), -1) {
		if valueOf(said) == valueOf(key) && hasDigits(said, wanted, places) {
			return Ruling{}
		}
		other = other || math.Abs(valueOf(said)-valueOf(key)) <= halfStep
	}
	if !other {
		return Ruling{}
	}
	return contradiction(align.Quantity, c.A.All(), c.B.All()).because(Rounded)
}

var precisionRemark = regexp.MustCompile(`(?i)\d.*?([\s,]*\(?(?:(?:correct |rounded )?to )?` + soManyDigits + `\.?\)?)$`)

// WithoutPrecision returns an answer without a closing remark such as "(2 d.p.)", whose number is no part of it.
func WithoutPrecision(answer markup.Text) markup.Text {
	text := answer.String()
	if !strings.ContainsAny(text, "0123456789") {
		return answer
	}
	if found := precisionRemark.FindStringSubmatchIndex(text); found != nil {
		return answer.Slice(0, utf8.RuneCountInString(text[:found[2]]))
	}
	return answer
}

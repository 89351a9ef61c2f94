package quantity

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// The dimensions of points in time.
const (
	date    = "date"
	clock   = "clock" // Value is in minutes from midnight
	year    = "year"  // with its era
	century = "century"

	halfDay = 12 * 60
)

// day is a date. A part that was not given is 0.
type day struct {
	year, month, day int
	// eitherOrder marks 03/04/2020, which is in March or in April.
	eitherOrder bool
}

func (d day) quantity() (Quantity, bool) {
	number := float64(d.year*10000 + d.month*100 + d.day)
	return Quantity{
			Number:    number,
			Value:     number,
			Dimension: date,
			day:       d,
		}, d.month >= 1 && d.month <= 12 &&
			d.day <= 31
}

func compareDates(p, q Quantity) Agreement {
	if p.Dimension != date {
		p, q = q, p
	}
	a, b := p.day, q.day
	fits := func(x, y int) bool { return x == y || x == 0 || y == 0 }
	switch {
	case q.Dimension != date && a.year != 0 && q.Value == float64(a.year) && (q.Dimension == "" || q.Dimension == year):
		return Compatible
	case q.Dimension != date || !fits(a.year, b.year):
		return Different
	case a == b:
		return Same
	case a.month == b.month && fits(a.day, b.day),
		(a.eitherOrder || b.eitherOrder) && a.month == b.day && a.day == b.month:
		return Compatible
	}
	return Different
}

var (
	months      = strings.Fields("january february march april may june july august september october november december")
	numericDate = regexp.MustCompile(`^(\d{1,4})[-/.](\d\d?)[-/.](\d{4}|\d\d?)$`)
	clockDigits = regexp.MustCompile(`^([01]?\d|2[0-4]):([0-5]\d)$`)
)

func whole(word string) int {
	n, _ := strconv.Atoi(word) // 0 stands for no number
	return n
}

func (r *reader) month() int {
	word := strings.TrimSuffix(r.peek(0), ".")
	i := slices.IndexFunc(months,
		func(name string) bool { return word == name || word == name[:3] || word == "sept" && name[0] == 's' })
	if i >= 0 {
		r.at++
	}
	return i + 1
}

func (r *reader) dayOfMonth() int {
	n := cmp.Or(int(r.ordinal(true)), whole(r.peek(0)))
	if n < 1 || n > 31 {
		return 0
	}
	r.at++
	return n
}

func (r *reader) fullYear() int {
	start := r.at
	r.accept(",", "of")
	if n := whole(r.peek(0)); n > 99 && n < 3000 {
		r.at++
		return n
	}
	r.at = start
	return 0
}

// writtenDate reads "14th of July 1789", "July 14" and "July 1789".
func (r *reader) writtenDate() (Quantity, bool) {
	var d day
	if d.day = r.dayOfMonth(); d.day > 0 {
		r.accept("of")
	}
	d.month = r.month()
	if d.month == 0 || d.day > 0 && (r.tokens[r.at-1].Tag == "MD" || r.tokens[r.at-1].Tag == "VBP") { // "5 may be"
		return Quantity{}, false
	}
	if start := r.at; d.day == 0 {
		r.accept("the")
		if d.day = r.dayOfMonth(); d.day == 0 {
			r.at = start
		}
	}
	d.year = r.fullYear()
	q, valid := d.quantity()
	return q, valid && d.day+d.year > 0
}

// numericDate reads 1918-11-11, 14/07/1789 and 7.14.1789.
func (r *reader) numericDate() (Quantity, bool) {
	text := r.peek(0)
	if r.at++; r.peek(0) == "-" && r.peek(2) == "-" {
		text += "-" + r.peek(1) + "-" + r.peek(3)
		r.at += 4
	}
	if len(text) < len("1/1/2000") || text[0] > '9' {
		return Quantity{}, false
	}
	parts := numericDate.FindStringSubmatch(text)
	if parts == nil {
		return Quantity{}, false
	}
	switch first, second, third := whole(parts[1]), whole(parts[2]), whole(parts[3]); {
	case len(parts[1]) == 4:
		return day{first, second, third, false}.quantity()
	case len(parts[3]) != 4:
		return Quantity{}, false
	case second > 12:
		return day{third, first, second, false}.quantity()
	default:
		return day{third, second, first, first <= 12 && first != second}.quantity()
	}
}

// dotted reads one of some abbreviations, with or without full stops, and returns it without.
func (r *reader) dotted(names ...string) string {
	word := strings.ReplaceAll(r.peek(0), ".", "")
	if !slices.Contains(names, word) {
		return ""
	}
	r.at++
	return word
}

// clockTime reads "15:45", "9 a.m.", "four o'clock" and "quarter to three".
func (r *reader) clockTime() (Quantity, bool) {
	var hour, minutes int
	marked := true
	if word := r.peek(0); strings.Contains(word, ":") && clockDigits.MatchString(word) {
		hours, rest, _ := strings.Cut(word, ":")
		hour, minutes = whole(hours), whole(rest)
		r.at++
	} else {
		minutes, marked = r.minutesFromHour()
		if hour = r.smallNumber(); hour < 1 || hour > 12 {
			return Quantity{}, false
		}
		marked = r.accept("o'clock", "oclock") || marked
	}
	half := r.dotted("am", "pm")
	if half != "" {
		hour %= 12
	}
	if half == "pm" {
		hour += 12
	}
	value := float64((hour*60 + minutes + 2*halfDay) % (2 * halfDay))
	number := float64(hour) + float64(minutes)/100
	if half == "pm" && hour > 12 {
		number -= 12
	}
	return Quantity{
			Number:     number,
			Value:      value,
			Dimension:  clock,
			eitherHalf: half == "" && hour >= 1 && hour <= 12,
		}, marked ||
			half != ""
}

// minutesFromHour reads "half past" and "quarter to". "Five to ten" is more often a range.
func (r *reader) minutesFromHour() (minutes int, ok bool) {
	start := r.at
	r.accept("a")
	switch {
	case r.accept("half"):
		minutes = 30
	case r.accept("quarter"):
		minutes = 15
		if r.accept("to") {
			return -minutes, true
		}
	default:
		minutes = r.smallNumber()
		if r.accept("minutes") && r.accept("to") {
			return -minutes, true
		}
	}
	if minutes > 0 && r.accept("past") {
		return minutes, true
	}
	r.at = start
	return 0, false
}

func (r *reader) smallNumber() int {
	if n := whole(r.peek(0)); n > 0 && n < 60 {
		r.at++
		return n
	}
	n, _ := r.belowHundred()
	return int(n)
}

// period reads "44 BC", "AD 43", "19th century" and "1800s".
func (r *reader) period() (Quantity, bool) {
	if n := r.ordinal(true); n > 0 {
		r.at++
		r.accept("-")
		return Quantity{Number: n, Value: n, Dimension: century}, r.accept("century")
	}
	if hundreds, ok := strings.CutSuffix(r.peek(0), "00s"); ok && whole(hundreds) > 0 {
		r.at++
		n := float64(whole(hundreds) + 1)
		return Quantity{Number: n, Value: n, Dimension: century}, true
	}
	era := r.dotted("ad")
	n := float64(whole(r.peek(0)))
	r.at++
	if era == "" {
		era = r.dotted("ad", "ce", "bc", "bce")
	}
	q := Quantity{Number: n, Value: n, Dimension: year}
	if strings.HasPrefix(era, "b") {
		q.Value = -n
	}
	return q, era != "" && n > 0
}

// Roman reads a numeral up to XXXIX, as a rank. Whether it is one is for the caller to say.
func Roman(word string) (Quantity, bool) {
	ones := strings.TrimLeft(word, "x")
	units := slices.Index([]string{"", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"}, ones)
	n := float64(10*(len(word)-len(ones)) + units)
	return Quantity{Number: n, Value: n, Dimension: rank}, units >= 0 && n > 0 && n < 40
}

func (r *reader) namedTime() (Quantity, bool) {
	r.accept("12", "twelve")
	if r.accept("midnight") {
		return Quantity{Number: 12, Dimension: clock}, true
	}
	return Quantity{Number: 12, Value: halfDay, Dimension: clock}, r.accept("noon", "midday")
}

package quantity

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// unit converts to the base unit of its dimension: number·factor + offset.
type unit struct {
	dimension      string
	factor, offset float64
}

const ratio, sterling = "ratio", "sterling"

var currencies = map[string]string{"$": "dollars", "€": "euros", "£": sterling}

// coins have the names of other units too.
var coins = map[string]unit{"pound": {sterling, 1, 0}, "c": {"dollars", 0.01, 0}}

var units = func() map[string]unit {
	table := map[string]unit{}
	add := func(dimension string, factor, offset float64, names string) {
		for name := range strings.FieldsSeq(names) {
			table[name] = unit{dimension, factor, offset}
		}
	}
	prefixes := []struct {
		name, symbol string
		factor       float64
	}{
		{"giga", "g", 1e9}, {"mega", "M", 1e6}, {"kilo", "k", 1e3}, {"centi", "c", 1e-2},
		{"milli", "m", 1e-3}, {"micro", "μ", 1e-6}, {"micro", "u", 1e-6}, {"micro", "mc", 1e-6},
		{"nano", "n", 1e-9}, {"pico", "p", 1e-12}, {"", "", 1},
	}
	for _, metric := range []struct{ dimension, symbol, names string }{
		{"length", "m", "meter metre"}, {"mass", "g", "gram gramme"}, {"time", "s", "second"},
		{"volume", "l", "liter litre"}, {"voltage", "v", "volt"}, {"current", "a", "amp ampere"},
		{"resistance", "ω", "ohm"}, {"force", "n", "newton"}, {"energy", "j", "joule"}, {"power", "w", "watt"},
		{"frequency", "hz", "hertz"}, {"pressure", "pa", "pascal"}, {"amount", "mol", "mole"}, {"data", "b", "byte"},
		{"capacitance", "f", "farad"}, {"bits", "bit", "bit"},
	} {
		for _, prefix := range prefixes {
			add(metric.dimension, prefix.factor, 0, prefix.symbol+metric.symbol)
			for name := range strings.FieldsSeq(metric.names) {
				add(metric.dimension, prefix.factor, 0, prefix.name+name)
			}
		}
	}
	for names, u := range map[string]unit{
		"inch inches": {"length", 0.0254, 0}, "foot feet ft": {"length", 0.3048, 0}, "yard": {"length", 0.9144, 0},
		"mile mi": {"length", 1609.344, 0}, "kilo": {"mass", 1e3, 0}, "tonne ton": {"mass", 1e6, 0},
		"pound lb": {"mass", 453.592, 0}, "ounce oz": {"mass", 28.3495, 0}, "cc": {"volume", 1e-3, 0},
		"gallon": {"volume", 3.78541, 0}, "sec": {"time", 1, 0}, "minute min": {"time", 60, 0},
		"hour hr h": {"time", 3600, 0}, "day": {"time", 86400, 0}, "week": {"time", 604800, 0},
		"month": {"calendar", 1, 0}, "year yr": {"calendar", 12, 0}, "decade": {"calendar", 120, 0},
		"century centuries": {"calendar", 1200, 0}, "calorie cal": {"energy", 4.184, 0}, "kcal": {"energy", 4184, 0},
		"mhz": {"frequency", 1e6, 0}, "mb": {"data", 1e6, 0}, "atm atmosphere": {"pressure", 101325, 0},
		"mph": {"length/time", 0.44704, 0}, "kph kmh": {"length/time", 1 / 3.6, 0}, "% percent pct": {ratio, 0.01, 0},
		"dollar": {"dollars", 1, 0}, "cent ¢": {"dollars", 0.01, 0}, "euro €": {"euros", 1, 0},
		"p pence penny": {sterling, 0.01, 0}, "quid": {sterling, 1, 0}, "micron": {"length", 1e-6, 0}, "tb terabyte": {"data", 1e12, 0},
		"c celsius centigrade": {"temperature", 1, 273.15}, "k kelvin": {"temperature", 1, 0},
		"f fahrenheit": {"temperature", 5.0 / 9, 459.67 * 5 / 9},
	} {
		add(u.dimension, u.factor, u.offset, names)
	}
	for _, word := range []string{"us", "pm", "pa", "ps"} { // no picoamps
		delete(table, word)
	}
	add("pressure", 1, 0, "pa")
	return table
}()

// RivalUnits reports whether two words name different units of one dimension.
func RivalUnits(a, b string) bool {
	x, y := units[a], units[b]
	return min(len(a), len(b)) > 2 && x.dimension != "" && x.dimension == y.dimension && x != y
}

// units reads a unit, or a quotient of units, if one comes next.
func (r *reader) units() unit {
	start := r.at
	if r.accept("per") && r.accept("cent") {
		return units["%"]
	}
	r.at = start
	if r.accept("°", "degree", "degrees", "deg") {
		start = r.at // degrees of no stated scale are a bare number
	} else {
		r.accept("-")
	}
	u, ok := r.unit()
	if !ok {
		r.at = start
		return unit{factor: 1}
	}
	for start = r.at; r.accept("/", "per", "an"); start = r.at {
		divisor, ok := r.unit()
		if !ok {
			break
		}
		u = unit{u.dimension + "/" + divisor.dimension, u.factor / divisor.factor, 0}
	}
	r.at = start
	u.dimension = strings.Replace(u.dimension, "/time/time", "/time2", 1)
	return u
}

// unit reads one unit with its power: "m", "square metres", "s^2", "cm3".
func (r *reader) unit() (unit, bool) {
	power := 1
	if r.accept("square") {
		power = 2
	} else if r.accept("cubic") {
		power = 3
	}
	name := r.peek(0)
	if name == "" {
		return unit{}, false
	}
	text := r.tokens[r.at].Text
	if name == "a" && text != "A" && r.tokens[r.at-1].End != r.tokens[r.at].Start {
		return unit{}, false // the article
	}
	if last := len(name) - 1; last > 0 && (name[last] == '2' || name[last] == '3') {
		name, power = name[:last], int(name[last]-'0')
	}
	// Only these are met in both mega and milli. A small b after a capital is bits.
	if text == "Kb" || text == "Mb" || text == "Gb" {
		name += "it"
	}
	if text[0] == 'M' && slices.Contains([]string{"mw", "mj", "mpa", "mω", "mbit"}, name) {
		name = "M" + name[1:]
	}
	if prefix, perSecond := strings.CutSuffix(name, "bps"); perSecond && units[prefix+"b"].dimension == "data" {
		r.at++
		return unit{map[bool]string{true: "data", false: "bits"}[strings.Contains(text, "Bps")] + "/time", units[prefix+"b"].factor, 0}, true
	}
	u, ok := units[name]
	if !ok && len(name) > 2 {
		u, ok = units[strings.TrimSuffix(name, "s")]
	}
	if !ok {
		return unit{}, false
	}
	r.at++
	switch {
	case r.accept("squared"):
		power = 2
	case r.peek(0) == "^" && (r.peek(1) == "2" || r.peek(1) == "3"):
		r.at, power = r.at+2, int(r.peek(1)[0]-'0')
	}
	if power > 1 {
		u = unit{u.dimension + strconv.Itoa(power), math.Pow(u.factor, float64(power)), 0}
	}
	if u.dimension == "length3" {
		u = unit{"volume", 1e3 * u.factor, 0} // in litres
	}
	return u, true
}

package unit

import (
	_ "embed"
	"slices"
	"strconv"
	"strings"
	"sync"
)

//go:embed units.txt
var definitions string

var baseNames = strings.Fields(
	"LENGTH MASS TIME CURRENT TEMPERATURE SUBSTANCE BYTES BITS MONTHS DOLLARS EUROS POUNDS PERCENTAGE",
)

var prefixes = []struct {
	name, symbol string
	factor       float64
}{
	{"", "", 1}, {"tera", "t", 1e12}, {"giga", "g", 1e9}, {"mega", "M", 1e6}, {"kilo", "k", 1e3}, {"deci", "d", 1e-1},
	{"centi", "c", 1e-2}, {"milli", "m", 1e-3}, {"micro", "μ", 1e-6}, {"micro", "u", 1e-6}, {"micro", "mc", 1e-6},
	{"nano", "n", 1e-9}, {"pico", "p", 1e-12},
}

// table is by name in lower case, but for the M of mega.
var table = sync.OnceValue(func() map[string]Unit {
	units := map[string]Unit{}
	for line := range strings.Lines(definitions) {
		if names, definition, ok := strings.Cut(line, " = "); ok && line[0] != '#' {
			u := define(units, strings.Fields(definition))
			for name := range strings.FieldsSeq(names) {
				addNames(units, name, u)
			}
		}
	}
	// These are words, or other abbreviations, far more often than they are units.
	for name := range strings.FieldsSeq("us pm ps ca da ga ta na tv tm tl dc pc uc tc gc db pb dev uv gm nb mc") {
		delete(units, name)
	}
	units["pa"] = units["pascal"]
	for _, name := range []string{"b", "bit", "bps", "hz"} { // these are never met in thousandths
		units["m"+name] = units["M"+name]
	}
	return units
})

// define panics on a fault in units.txt, which any test finds.
func define(units map[string]Unit, fields []string) Unit {
	number := func(text string) float64 {
		n, err := strconv.ParseFloat(text, 64)
		if err != nil {
			panic(err)
		}
		return n
	}
	u := Unit{scale: number(fields[0])}
	for i, field := range fields[1:] {
		name, power, _ := strings.Cut(field+"^1", "^")
		switch base := slices.Index(baseNames, name); {
		case field == "+":
			u.offset = number(fields[i+2])
			return u
		case base >= 0:
			u.Dimension[base] = 1
		default:
			u = u.times(units[name], int(number(strings.TrimSuffix(power, "^1"))))
		}
	}
	return u
}

func addNames(units map[string]Unit, name string, u Unit) {
	add := func(name string, u Unit) {
		if first, taken := units[name]; !taken {
			units[name] = u
		} else if first.Dimension != u.Dimension {
			u.homonym, first.homonym = first.homonym, &u
			units[name] = first
		}
	}
	if name[0] != '*' && name[0] != '~' {
		add(name, u)
		return
	}
	for _, prefix := range prefixes {
		start := prefix.name
		if name[0] == '*' {
			start = prefix.symbol
		}
		add(start+name[1:], Unit{Dimension: u.Dimension, scale: u.scale * prefix.factor})
	}
}

// Named returns the unit that one word names, as it was typed.
func Named(typed string) (Unit, bool) {
	units, name := table(), strings.ReplaceAll(strings.ToLower(typed), "µ", "μ")
	switch {
	case typed == "Nm" || typed == "Ns":
		return units["n"].times(units[name[1:]], 1), true
	case typed == "mHz":
		return Unit{Dimension: units["hz"].Dimension, scale: 1e-3}, true
	case typed == "Mm" || typed == "Ms":
		name = typed
	case typed == "Kb" || typed == "Mb" || typed == "Gb":
		name += "it"
	case strings.HasSuffix(typed, "Bps"):
		return units[strings.TrimSuffix(name, "ps")].times(units["s"], -1), units[name].Given()
	case len(name) > 1 && typed[0] == 'M' && slices.Contains([]string{"w", "j", "pa", "ω", "ev", "wh", "v", "n"}, name[1:]):
		name = "M" + name[1:] // The others, such as ML, are milli typed in capitals.
	}
	u, ok := units[name]
	if !ok && len(name) > 2 {
		u, ok = units[strings.TrimSuffix(name, "s")]
	}
	return u, ok
}

// Rivals reports whether two words name different units of one dimension.
func Rivals(a, b string) bool {
	x, y := table()[a], table()[b]
	return min(len(a), len(b)) > 2 && x.Given() && x.Dimension == y.Dimension &&
		(x.scale != y.scale || x.offset != y.offset)
}

package unit_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/lexical/unit"
)

// amount reads a number and a unit whose words have spaces between them.
func amount(t *testing.T, text string) (float64, unit.Unit) {
	fields := strings.Fields(text)
	var words []unit.Word
	for _, field := range fields[1:] {
		words = append(words, unit.Word{Text: field})
	}
	u, length := unit.Read(words)
	if length != len(words) {
		t.Errorf("%q: the unit takes %d of %d words", text, length, len(words))
	}
	return testenv.Must(strconv.ParseFloat(fields[0], 64)), u
}

func TestAmountsAreComparedAcrossUnits(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"2 m", "200 cm"}: true, {"2 m", "201 cm"}: false, {"2 m", "2 kg"}: false, {"2 m", "2"}: true,
		{"5 MW", "5 mW"}: false, {"5 MW", "5000 kW"}: true, {"1 mile", "1.609 km"}: true,
		{"36 km per hour", "10 metres per second"}: true, {"100 celsius", "212 fahrenheit"}: true,
		{"25 per cent", "0.25"}: true, {"8 Mb", "8 MB"}: false, {"90 minutes", "1.5 hours"}: true,
	} {
		a, unitA := amount(t, pair[0])
		b, unitB := amount(t, pair[1])
		if unit.Same(a, unitA, b, unitB) != want || unit.Same(b, unitB, a, unitA) != want {
			t.Errorf("%q: want %t in both orders", pair, want)
		}
	}
}

func TestOrdinaryWordsAreNoUnits(t *testing.T) {
	for _, word := range []string{"apples", "because", "per"} {
		if _, length := unit.Read([]unit.Word{{Text: word}}); length != 0 {
			t.Errorf("%q is read as a unit", word)
		}
	}
}

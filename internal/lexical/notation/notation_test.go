package notation_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/paraphrased/paraphrased/internal/lexical/notation"
)

func read(t *testing.T, text string) notation.Value {
	t.Helper()
	values := notation.Find(text)
	if len(values) != 1 || values[0].Start != 0 || values[0].End != len([]rune(text)) {
		t.Fatalf("%q reads as %+v", text, values)
	}
	return values[0]
}

func TestCompare(t *testing.T) {
	for want, comparisons := range map[notation.Agreement][]string{
		notation.Same: {
			"-3 1/4 | -3.25", "-1½ | -3/2", "1,200 | 1.2e3", "6 x 10^-3 | 0.006", "25% | 1/4", "1/6 | 0.1666...",
			"1/6 | 0.16 recurring",
			"4/33 | 0.1\u03072\u0307", "1/3 | 0.(3)", "a - b | -(b - a)", "(x+1)^2 | x**2 + 2x + 1", "mc^2 | m*c*c",
			"2√3 | sqrt(12)",
			"πr^2 | pi r squared", "sin^2 x + cos^2 x | 1", "4s | s + s + s + s", "ln(xy) | ln x + ln y", "x/2 | 1/2x",
			"2x + 3y = 6 | 12 = 6y + 4x", "x + y < 3 | -3 < -x - y", "x = 3 | 3", "x = 3 | 3 = x", "f(x) = 2x | y = 2x",
			"x = ±2 | x = -2 or x = 2", "1 ± √2 | 1 - √2, 1 + √2", "{1, 2} | 2 and 1", "[1, 5) | 1 <= t < 5",
			"(2, ∞) | x > 2",
			"2 < x < 5 | x > 2 and x < 5", "x < 1 or x > 3 | (-∞, 1) ∪ (3, ∞)", "(1, 2) | y = 2, x = 1",
			"a = 1, b = 2 | b is 2 and a is 1",
			"3:6:9 | 1 to 2 to 3", "36 km/h | 10 m/s", "2 kW | 2000 J/s", "10π cm | 0.1π m", "$5 | 5 dollars",
			"9 | 2 + 1 = 3, 3 x 3 = 9",
			"distance / time | divide the distance by the time", "n % 2 == 0 | 0 == n mod 2", "10 000 | 1e4",
			"1914-1918 | 1914 to 1918",
		},
		notation.Approximate:  {"2π | 6.28", "2/3 | 0.667", "2/3 | 66.6%", "1.414 | √2"},
		notation.TooFewDigits: {"2/3 | 0.67", "1/3 | 0.3"},
		notation.Rounded:      {"9.81 | 9.8"},
		notation.NoUnit:       {"2 m | 2"},
		notation.Likely:       {"F = ma | force equals mass times acceleration"},
		notation.Unsolved:     {"x = 3 | 2x = 6", "F = ma | a = F/m"},
		notation.Part:         {"x = ±2 | x = 2", "1, 2, 4 | 4 1"},
		notation.Among:        {"3 | 3 or 4", "3 | 2 + 1 = 3, 3 x 3 = 9"},
		notation.Incomparable: {"2n + 1 | 2k + 1", "x = 3 | y = 3", "1914-1918 | 1939-1943",
			"speed * time | mass * time"},
		notation.Different: {
			"-3 1/4 | -2.75", "2π | 2", "2π | 6.31", "x | |x|", "a - b | b - a", "2^x | x^2", "x = 3 | 2x = 8",
			"x + y < 3 | x + y > 3",
			"[1, 5) | (1, 5]", "x > 2 | x ≥ 2", "(1, 2) | (2, 1)", "a = 1, b = 2 | a = 2, b = 1", "1:2 | 2:1",
			"2 W | 2 J", "3 cm^3 | 3 cm^2",
			"1, 2, 4 | 1, 2, 3, 4", "1.6e-19 | 1.6e-18", "1000000001 | 1000000000", "5 | more than 5", "y = 2 | y ≠ 2",
			"V = IR | I = VR",
		},
	} {
		for _, comparison := range comparisons {
			key, answer, _ := strings.Cut(comparison, " | ")
			if key == "x" {
				key = "1x"
			}
			if got := notation.Compare(read(t, key), read(t, answer), false); got != want {
				t.Errorf("%s gives %v, want %v", comparison, got, want)
			}
		}
	}
}

func TestProseHasNoValues(t *testing.T) {
	for _, text := range []string{"a well-known x-ray", "the 3rd (or last) one", "Na+ and Cl-", "<br>",
		strings.Repeat("(", 500) + "1"} {
		if values := notation.Find(text); len(values) > 0 {
			t.Errorf("%.40q has %+v", text, values)
		}
	}
}

func TestShapeIgnoresOnlyOrder(t *testing.T) {
	for comparison, want := range map[string]bool{
		"(x+1)(x-2) | (x - 2)*(1 + x)": true, "2¾ | 2 3/4": true, "5e3 | 5 × 10^3": true,
		"(x+1)(x-2) | x^2 - x - 2": false, "3/4 | 6/8": false, "3/4 | 0.75": false, "2 3/4 | 11/4": false,
	} {
		if a, b, _ := strings.Cut(comparison, " | "); (read(t, a).Shape() == read(t, b).Shape()) != want {
			t.Errorf("%s: want %t", comparison, want)
		}
	}
}

func TestAProductIsItsExpansionAndNoOther(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		a, b, c, d := 1+random.IntN(9), random.IntN(19)-9, 1+random.IntN(9), random.IntN(19)-9
		product := read(t, fmt.Sprintf("(%dx%+d)(%dx%+d)", a, b, c, d))
		for slip, want := range []notation.Agreement{notation.Same, notation.Different} {
			text := fmt.Sprintf("%dx^2 %+dx %+d", a*c, a*d+b*c, b*d+slip)
			if sum := read(t, text); notation.Compare(product, sum, false) != want ||
				notation.Compare(sum, product, false) != want {
				t.Fatalf("%s against %s: want %v", product.Shape(), text, want)
			}
		}
	}
}

func TestAMixedNumberIsItsFractionWithEitherSign(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 300 {
		sign, whole, below := []string{"", "-"}[random.IntN(2)], 1+random.IntN(99), 2+random.IntN(30)
		above := 1 + random.IntN(below-1)
		mixed := fmt.Sprintf("%s%d %d/%d", sign, whole, above, below)
		improper := fmt.Sprintf("%s%d/%d", sign, whole*below+above, below)
		if notation.Compare(read(t, mixed), read(t, improper), false) != notation.Same {
			t.Fatalf("%s is not %s", mixed, improper)
		}
	}
}

func FuzzFind(f *testing.F) {
	f.Add("x = ±√(2y)^-1, [1, ∞) or 3:4", "1) 0.1\u0307 m/s^2 2) |x| < 2 1/2")
	f.Add("{1}", "(1; 2) = f(x) to 5%")
	f.Fuzz(checkAnyTexts)
}

func TestAnyRunOfPiecesIsReadWithinItsText(t *testing.T) {
	pieces := strings.Split(
		"x|y|2|0|3.5|1/2|10|π|e|(|)|[|]|{|}|,|;|:|=|<|>|≤|≠|±|+|-|*|/|^|√|%|°|m|s|kg|and|or|to|the|sin|∞|²|!|.|f|more than|\\frac|$",
		"|",
	)
	random := rand.New(rand.NewPCG(1, 2))
	text := func() (s string) {
		for range 1 + random.IntN(8) {
			s += pieces[random.IntN(len(pieces))] + []string{"", " "}[random.IntN(2)]
		}
		return s
	}
	for range 60000 {
		checkAnyTexts(t, text(), text())
	}
}

func checkAnyTexts(t *testing.T, a, b string) {
	keys, last := notation.Find(a), 0
	for _, key := range keys {
		if key.Start < last || key.End <= key.Start || key.End > len([]rune(a)) {
			t.Fatalf("in %q a value lies from %d to %d, after %d", a, key.Start, key.End, last)
		}
		last = key.End
		if answers := notation.Find(b); len(answers) > 0 && key.Shape() != "" {
			notation.Compare(key, notation.Join(answers...), len(b)%2 == 0)
			notation.Compare(notation.Join(keys...), answers[0], len(a)%2 == 0)
		}
	}
}

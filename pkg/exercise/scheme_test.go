package exercise_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/paraphrased/paraphrased/pkg/exercise"
)

// keyOf takes references between bars, and any marking notes after "##".
func keyOf(question, key string) (e exercise.Exercise) {
	key, e.MarkingNotes, _ = strings.Cut(key, " ## ")
	for text := range strings.SplitSeq(key, " | ") {
		e.Question, e.References = question, append(e.References, exercise.Reference{Text: text})
	}
	return e
}

func describe(e exercise.Exercise) string {
	var all []string
	for _, r := range e.References {
		if all = append(all, strings.Join(append([]string{r.Text}, r.Notes()...), " > ")); r.Points != 0 {
			all[len(all)-1] += fmt.Sprintf(" =%g", r.Points)
		}
	}
	if e.Require > 1 {
		all = append(all, fmt.Sprint("require ", e.Require))
	}
	return strings.TrimSuffix(strings.Join(all, " | ")+" ## "+e.MarkingNotes, " ## ")
}

var schemes = [][3]string{
	{"", "thin walls (allow one cell thick; do not accept thin cell walls)", "thin walls > allow: one cell thick > do not accept: thin cell walls"},
	{"", "A gas escapes. Allow CO2 is lost. Ignore references to bubbles.", "A gas escapes. > allow: CO2 is lost > ignore: bubbles"},
	{"", "Ankara (not Istanbul)", "Ankara > do not accept: Istanbul"},
	{"", "osmosis NOT diffusion", "osmosis > do not accept: diffusion"},
	{"", "large area [do not accept area alone]", "large area > ignore: area"},
	{"", "It rains more (accept snows for rains) owtte", "It rains more > allow: It snows more"},
	{"", "Melting; accept fusion", "Melting > allow: fusion"},
	{"", "84 cao", "84"},
	{"", "It is reversible (2 marks)", "It is reversible =2"},
	{"", "The longer the wire, the greater the resistance ORA", "The longer the wire, the greater the resistance > allow: The shorter the wire, the smaller the resistance"},
	{"", "iron is heavier than tin (ora)", "iron is heavier than tin > allow: tin is lighter than iron"},
	{"", "a mammal (accept any named mammal)", "a mammal ## For “a mammal”: accept any named mammal"},
	{"", "2. Rome", "2. Rome > allow: Rome"},
	{"", "(Jane) Austen", "(Jane) Austen > allow: Austen"},
	{"", "femur (thigh bone)", "femur (thigh bone) > allow: femur; thigh bone"},
	{"", "Fluorine, chlorine or bromine", "Fluorine, chlorine or bromine > allow: Fluorine; chlorine; bromine"},
	{"", "it no longer fits / binds", "it no longer fits / binds > allow: it no longer fits; it no longer binds"},
	{"", "fire / decay gives off gas", "fire / decay gives off gas > allow: fire gives off gas; decay gives off gas"},
	{"", "drain ponds / stop breeding", "drain ponds / stop breeding > allow: drain ponds; stop breeding"},
	{"", "cannot fit / bind to it", "cannot fit / bind to it > allow: cannot fit"},
	{"", "40k", "40k > allow: 40 thousand"},
	{"", "4.7 kΩ", "4.7 kΩ"},
	{"Which? A) tin B) lead C) zinc", "B", "B > allow: lead"},
	{"", "Any two from: wind, solar (allow sun), tidal. Ignore cheap.", "wind > ignore: cheap | solar > allow: sun > ignore: cheap | tidal > ignore: cheap | require 2"},
	{"", "any 2 of\n- red; allow scarlet\n- green\n- blue\nAllow violet", "red > allow: scarlet | green | blue | violet | require 2"},
	{"", "it melts (2) it flows (1)", "it melts =2 | it flows | require 2"},
	{"", "1 mark each (max 2): tin; lead; zinc", "tin | lead | zinc | require 2"},
	{"", "tin, lead, zinc ## One mark each.", "tin | lead | zinc | require 3"},
	{"", "thin walls | moist | warm ## Any two from. Do not accept cell walls. Reject dry. Be kind.",
		"thin walls > do not accept: cell walls > ignore: dry | moist > ignore: dry | warm > ignore: dry | require 2 ## Be kind."},
	{"", "melts | flows ## Do not accept burns for the second mark. Ignore spelling.", "melts | flows > do not accept: burns"},
}

func TestASchemeIsRead(t *testing.T) {
	for _, test := range schemes {
		if got := describe(keyOf(test[0], test[1]).ReadScheme()); got != test[2] {
			t.Errorf("%q\nis read as %q\n      want %q", test[1], got, test[2])
		}
	}
}

func TestProseAndFormulasAreLeftAlone(t *testing.T) {
	for _, key := range []string{
		"Acids accept electrons", "Noble gases do not accept electrons.", "Heat it. Allow it to cool.", "Bases donate electrons, accept protons",
		"It is under 0.05. Reject the null hypothesis.", "They open, allow gas in and lose water.", "Ignore the outlier.", "Rita Ora", "It is NOT soluble",
		"distance / time", "60 km/h", "f(x) = (x + 1) / 2", "A AND (NOT B)", "add equation (1) to equation (2)", "DO NOT ALLOW PETS",
		"Two of the sides are equal, and one is not.", "x ## Accept any fifth-degree polynomial. Be kind.",
	} {
		if got := describe(keyOf("", key).ReadScheme()); got != key {
			t.Errorf("%q is read as %q", key, got)
		}
	}
	exact := exercise.Exercise{References: []exercise.Reference{{ID: "1", Text: "a / b (accept c)", Match: exercise.MatchExact}}}
	if got := exact.ReadScheme(); !reflect.DeepEqual(got, exact) {
		t.Errorf("got %+v", got)
	}
}

func TestASchemeInHTMLStaysHTML(t *testing.T) {
	e := keyOf("", "<p>x &lt; 3 <b>(accept</b> x &lt;= 2)</p>")
	e.Format = exercise.HTML
	if got := describe(e.ReadScheme()); got != "x &lt; 3 > allow: x &lt;= 2" {
		t.Errorf("got %q", got)
	}
}

func TestReadingASchemeAgainChangesNothing(t *testing.T) {
	for _, test := range schemes {
		written := keyOf(test[0], test[1])
		once := written.ReadScheme()
		if again := once.ReadScheme(); !reflect.DeepEqual(once, again) || !reflect.DeepEqual(written, keyOf(test[0], test[1])) {
			t.Errorf("%q becomes %q and then %q", test[1], describe(once), describe(again))
		}
	}
}

func TestAnyJumbleOfNotationStaysAValidExercise(t *testing.T) {
	pieces := strings.Split("tin|hot gas|(|)|[|]| / |/|; |, |. |\n| |allow |do not accept |ignore |NOT | ORA|oe|any two from |any 0 of |(1)| (2 marks)|"+
		"1 mark each: |- | for |the first mark|40k|é|\"| or | ## | | ", "|")
	rapid.Check(t, func(t *rapid.T) {
		key := "x" + strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 14).Draw(t, "pieces"), "")
		if written := keyOf("A) tin B) gas", key[len(key)%2:]); written.Validate() == nil {
			if err := written.ReadScheme().ReadScheme().Validate(); err != nil {
				t.Errorf("%q: %v", key, err)
			}
		}
	})
}

package pipeline_test

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/embedded"
	"github.com/paraphrased/paraphrased/internal/profile"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

func TestConflictSpansCountCodePoints(t *testing.T) {
	got := score("🙂 Copper conducts heat.", "Copper does not conduct heat.").Conflicts
	want := []pipeline.Conflict{
		{
			Kind: "negation",
			A:    pipeline.Span{Start: 9, End: 17, Text: "conducts"},
			B:    pipeline.Span{Start: 7, End: 23, Text: "does not conduct"},
		},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestConflictsAndTheirLookalikes(t *testing.T) {
	for _, test := range [][3]string{
		{"Bats lay eggs.", "It is false that bats lay eggs.", "negation"},
		{"Divide the mass by the volume.", "Divide the volume by the mass.", "swapped_roles"},
		{"Multiply the base by the height.", "Multiply the height by the base.", ""},
		{"Phosphorus glows.", "fosforus glows", ""},
	} {
		r, kinds := score(test[0], test[1]), ""
		for _, conflict := range r.Conflicts {
			kinds += conflict.Kind
		}
		if kinds != test[2] || r.Paraphrase != (kinds == "") {
			t.Errorf("%q gives %t with %v", test, r.Paraphrase, r.Conflicts)
		}
	}
}

func TestCoverageAndVerbatim(t *testing.T) {
	r := score("The heart pumps blood.", "The heart pumps blood and lungs absorb oxygen.")
	if r.Coverage != (pipeline.Coverage{A: 1, B: 0.5}) || r.Verbatim != 0.5 {
		t.Errorf("coverage %v and verbatim %v, want {1 0.5} and 0.5", r.Coverage, r.Verbatim)
	}
	if r := score("Owls hunt mice at night.", "At night, mice are hunted by owls."); r.Verbatim != 0 {
		t.Errorf("a student's own wording has verbatim %v", r.Verbatim)
	}
}

func TestNotices(t *testing.T) {
	for text, want := range map[string]string{
		" \n": "empty", "asdfkjh qwpoe": "gibberish", "???": "gibberish", "🙂": "gibberish",
		"el cobre conduce el calor": "not_english", "Медь проводит тепло": "not_english", "铜导热": "not_english",
		"Kupfer leitet die Wärme": "not_english", "coper conducts haet": "spelling_corrected",
		"NADPH reduces RuBisCO": "", "42": "", "ΔT = 5": "", "idk": "", "Zhang met Okonkwo": "",
	} {
		r := score("Copper conducts heat.", text)
		if got := fmt.Sprint(r.Notices); got != "[{"+want+" text_b}]" && (want != "" || got != "[]") {
			t.Errorf("%q gets %s, want %q", text, got, want)
		}
	}
	if r := score("", ""); r.Paraphrase || r.Score+r.Dependency.Score+r.PAS.Score != 0 || len(r.Notices) != 2 {
		t.Errorf("two empty texts give %+v", r)
	}
}

func TestNoCreditWithoutAStatement(t *testing.T) {
	const question, reference = "How does a thermostat work?", "A metal strip bends when it is heated and breaks " +
		"the circuit."
	for answer, want := range map[string]pipeline.Verdict{
		"how does a thermostat work": pipeline.NoAnswer, "I'm really not sure, sorry": pipeline.NoAnswer,
		"when heated a metal strip bends, and it breaks the circuit": pipeline.Correct,
	} {
		if got := assess(question, reference, answer).Verdict; got != want {
			t.Errorf("%q is %s, want %s", answer, got, want)
		}
	}
	for _, heap := range []string{"circuit heated metal breaks bends strip",
		"metal, strip, bends, heated, breaks, circuit"} {
		if a := assess(question, reference, heap); a.Verdict == pipeline.Correct {
			t.Errorf("%q is correct, with %.2f", heap, a.Score)
		}
	}
}

func TestAnHonestListIsNeverSurelyWrong(t *testing.T) {
	for _, test := range []struct{ question, reference, answer string }{
		{"Which steps does a baker follow to make bread?",
			"The baker follows these steps: mixing the dough, kneading it, letting it rise and baking it.",
			"mixing, kneading, rise, baking"},
		{"Name some renewable sources of energy.",
			"Some renewable sources are wind, solar, tidal and hydroelectric.", "Solar Wind Hydroelectric Tidal"},
		{"Which organs does food pass through?",
			"Food goes from the mouth through the oesophagus into the stomach and then to the intestines.",
			"mouth, oesophagus, stomach, intestines"},
	} {
		if a := assess(test.question, test.reference, test.answer); a.Verdict != pipeline.Correct && !a.Uncertain {
			t.Errorf("%q is surely %s: %+v", test.answer, a.Verdict, a.Reasons)
		}
	}
}

func TestAMisconceptionIsJudgedByItsOwnWords(t *testing.T) {
	exercise := pipeline.Exercise{
		Question: "Why does a puddle disappear on a sunny day?",
		References: []pipeline.Reference{
			{
				Text: "The sun heats the water and the water evaporates.",
			}, {Text: "The sun absorbs the water.", Misconception: true},
		},
	}
	for answer, want := range map[string]pipeline.Status{"the sun heats the water": pipeline.Absent,
		"the sun absorbs it": pipeline.Stated} {
		if got := testenv.Must(loaded().Assess(t.Context(), exercise, answer,
			pipeline.Options{})).References[1].Status; got != want {
			t.Errorf("%q leaves it %s, want %s", answer, got, want)
		}
	}
}

func TestShortAnswers(t *testing.T) {
	for _, test := range [][4]string{
		{"Does glass conduct electricity?", "Glass does not conduct electricity.", "No.", "correct"},
		{"Does glass conduct electricity?", "Glass does not conduct electricity.", "yes", "contradictory"},
		{"Is salt soluble?", "Salt is soluble.", "yes", "correct"},
		{"Is salt soluble?", "Salt is soluble.", "Is salt soluble?", "no_answer"},
		{"Is salt soluble?", "Salt is soluble.", "i dont knwo", "no_answer"},
		{"Which is denser, oil or water?", "Water is denser.", "water", "correct"},
		{"Where does the Rhine end?", "The Rhine flows into the North Sea.", "the north sea", "correct"},
		{"Where does the Rhine end?", "The Rhine flows into the North Sea.", "can u give me a hint", "no_answer"},
	} {
		if got := assess(test[0], test[1], test[2]).Verdict; string(got) != test[3] {
			t.Errorf("%q is %s", test, got)
		}
	}
}

func TestEquivalentsOfARequest(t *testing.T) {
	const a, b = "Cells store ATP.", "Cells store fuel."
	phrases := testenv.Must(pipeline.NewEquivalents([][]string{{"atp", "fuel"}}))
	with := testenv.Must(loaded().Score(t.Context(), a, b, pipeline.Options{Pair: pipeline.PairOptions{Equivalents: phrases}, Explain: true}))
	if without := score(a, b); without.Paraphrase || !with.Paraphrase || with.Dependency != without.Dependency {
		t.Errorf("without %+v\nwith %+v", without, with)
	}
	if !strings.Contains(string(with.Explanation), `"word_overlap":1,`) {
		t.Errorf("the PAS method did not rewrite the phrase: %s", with.Explanation)
	}
}

func TestErrors(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	_, tooLong := loaded().Score(t.Context(), "", strings.Repeat("é", 5001), pipeline.Options{})
	_, unknown := loaded().Score(t.Context(), "", "", pipeline.Options{Profile: "physics"})
	_, stopped := loaded().Score(ended, "a", "b", pipeline.Options{})
	_, invalid := loaded().Assess(t.Context(), pipeline.Exercise{}, "", pipeline.Options{})
	for got, want := range map[error]error{tooLong: pipeline.ErrTooLong, unknown: pipeline.ErrUnknownProfile,
		stopped: context.Canceled, invalid: pipeline.ErrInvalid} {
		if !errors.Is(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestProfileFolder(t *testing.T) {
	whole := string(testenv.Must(testenv.Must(profile.Open("")).Encode()))
	stale := strings.Replace(whole, embedded.Models().Digest(), "000000000000", 1)
	dir := filepath.Dir(testenv.WriteFile(t, "default.json", stale))
	for name, content := range map[string]string{"biology.json.gz": testenv.Gzip(embedded.DefaultProfile),
		".backup.json": "x", "notes.txt": "x"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	got, embedded := testenv.Must(pipeline.Load(pipeline.Config{ProfileDir: dir})).Profiles(), loaded().Profiles()[0]
	if len(got) != 2 || got[0] != (pipeline.ProfileInfo{Name: "biology", Version: embedded.Version}) || !got[1].Stale ||
		got[1].Version == embedded.Version {
		t.Errorf("got %+v beside the embedded %+v", got, embedded)
	}
}

func TestShippedProfilesFitTheEmbeddedModels(t *testing.T) {
	for _, p := range testenv.Must(pipeline.Load(pipeline.Config{ProfileDir: filepath.Join(testenv.Root(),
		"profiles")})).Profiles() {
		if p.Stale {
			t.Errorf("%s is stale: run go run ./cmd/train profiles", p.Name)
		}
	}
}

func TestAProfilesNameAndEndingMayBeInAnyCase(t *testing.T) {
	dir := filepath.Dir(testenv.WriteFile(t, "Default.JSON", string(testenv.Must(testenv.Must(profile.Open("")).Encode()))+"\n"))
	for _, p := range testenv.Must(pipeline.Load(pipeline.Config{ProfileDir: dir})).Profiles() {
		if p.Version == loaded().Profiles()[0].Version {
			t.Errorf("%s is still the embedded profile", p.Name)
		}
	}
}

func TestAnotherWordNetGivesAnotherVersion(t *testing.T) {
	packed := testenv.Must(zip.OpenReader(filepath.Join(testenv.Root(), "pkg", "wordnet", "wordnet-3.0.zip")))
	dir := t.TempDir()
	defer packed.Close()
	if err := errors.Join(os.CopyFS(dir, packed),
		os.WriteFile(filepath.Join(dir, "noun.exc"), []byte("mice mouse\n"), 0o600)); err != nil {
		t.Fatal(err)
	}
	if got := testenv.Must(pipeline.Load(pipeline.Config{WordNetDir: dir})).Profiles()[0].Version; got == loaded().Profiles()[0].Version {
		t.Errorf("both are %s", got)
	}
}

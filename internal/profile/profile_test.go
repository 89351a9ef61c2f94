package profile_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/evidence/pas"
	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/internal/ml/ensemble"
	"github.com/paraphrased/paraphrased/internal/profile"
)

// This file stands for every profile that users have saved in format 1. Never change it.
const format1 = "testdata/format-1.json"

func fixture() string { return string(testenv.Must(os.ReadFile(format1))) }

// wantWhole checks that each line of an old file is in what is saved now, in order, and that this opens again.
func wantWhole(t *testing.T, old string, p *profile.Profile) {
	t.Helper()
	saved := testenv.Must(p.Encode())
	rest := string(saved)
	// A request's min_confidence has replaced the bands of doubt for answers.
	old = regexp.MustCompile(`("assess": \{\s*)"uncertain": \{[^}]*\},|"uncertain_with_examples": \{[^}]*\}`).ReplaceAllString(old, "$1")
	for line := range strings.Lines(old) {
		line = strings.Trim(line, " ,\n")
		var found bool
		if strings.HasPrefix(line, `"format"`) || strings.HasPrefix(line, `"models": "`) {
			continue
		} else if _, rest, found = strings.Cut(rest, line); !found {
			t.Fatalf("saving it again loses %s", line)
		}
	}
	if again := testenv.Must(testenv.Must(profile.Decode(saved)).Encode()); string(again) != string(saved) ||
		p.Format != profile.Format {
		t.Errorf("saved in format %d, it does not open as it was", p.Format)
	}
}

func TestFormat1LoadsWhole(t *testing.T) {
	p := testenv.Must(profile.Open(format1))
	wantWhole(t, fixture(), p)
	features := ensemble.Features{
		{Name: "coverage_least", Value: 0.9},
		{Name: "only:not", Value: 1},
		{Name: "added_later", Value: 5},
	}
	for name, got := range map[string][2]float64{
		"dependency cut": {p.Dependency.Cut(), 0.8 / 1.8},
		"combined":       {p.Combined.Model.LogOdds(features), -3 + 4*0.9 - 1.5 + 0.5},
		"stated":         {p.Assess.Stated.Model.LogOdds(features), -2 + 0.25},
		"category II": {p.PAS.Probability(&pas.Result{Category: "II", Features: pas.Features{1}}),
			ensemble.Sigmoid(2*(0.1+1-math.Exp(-0.5)) - 0.3)},
		"pooled": {p.PAS.Probability(&pas.Result{Category: "V", Features: pas.Features{1, 1}}),
			ensemble.Sigmoid(1.5)},
	} {
		if math.Abs(got[0]-got[1]) > 1e-9 {
			t.Errorf("%s gives %v, want %v", name, got[0], got[1])
		}
	}
}

// And this for format 2.
const format2 = "testdata/format-2.json"

func TestFormat2LoadsWhole(t *testing.T) {
	p, content := testenv.Must(profile.Open(format2)), string(testenv.Must(os.ReadFile(format2)))
	wantWhole(t, content, p)
	if got := p.Encoder.Combined.Model.LogOdds(ensemble.Features{{Name: "encoder_stated",
		Value: 2}}); got != 0.5+0.75*2 {
		t.Errorf("the judge that reads the encoder gives %v", got)
	}
	for old, changed := range map[string]string{`"pairs-open"`: `"triples"`, `"encoder_stated"`: `"coverage_least"`,
		`deberta-v3-xsmall`: `roberta`} {
		if _, err := profile.Decode([]byte(strings.Replace(content, old, changed, 1))); err == nil ||
			!strings.Contains(err.Error(), changed) {
			t.Errorf("with %s: got %v", changed, err)
		}
	}
}

func TestFormat3LoadsWhole(t *testing.T) {
	path := filepath.Join(testenv.Root(), "pkg", "pipeline", "testdata", "format-3-course.json.gz")
	packed := testenv.Must(gzip.NewReader(bytes.NewReader(testenv.Must(os.ReadFile(path)))))
	wantWhole(t, string(testenv.Must(io.ReadAll(packed))), testenv.Must(profile.Open(path)))
}

func TestEachSectionIsStaleByItself(t *testing.T) {
	p := testenv.Must(profile.Open(format2))
	p.Models, p.Encoder.PairAdapter = profile.Models{Pairs: "now", Answers: "now"}, profile.CurrentAdapter("pairs")
	if words, encoder := p.Stale("now", judge.Words), p.Stale("now", judge.Small); words != nil ||
		!slices.Equal(encoder, []string{"answers"}) {
		t.Errorf("with an old adapter for answers: %v by words, and %v with the encoder", words, encoder)
	}
	p.Models.Pairs = "before"
	if got := p.Stale("now", judge.Words); !slices.Equal(got, []string{"pairs"}) {
		t.Errorf("with old models for pairs: %v", got)
	}
}

func TestAProfileThatUnpacksPastTheLimitIsRefused(t *testing.T) {
	if _, err := profile.Open(testenv.WriteFile(t, "big.json.gz",
		strings.Repeat(testenv.Gzip(strings.Repeat(" ", 1<<20)), 4000))); err == nil ||
		!strings.Contains(err.Error(), "limit of 64 MiB") {
		t.Errorf("got %v", err)
	}
}

func TestAWindowsEditorChangesNothing(t *testing.T) {
	edited := testenv.Must(profile.Decode([]byte("\ufeff" + strings.ReplaceAll(fixture(), "\n", "\r\n"))))
	if want := testenv.Must(profile.Open(format1)).Digest; edited.Digest != want {
		t.Errorf("the digest is %s, want %s", edited.Digest, want)
	}
}

func TestDamageIsRefusedByName(t *testing.T) {
	for _, test := range [][3]string{
		{`"format": 1`, `"format": 9, "new": 1`, "format 9 is newer than this program"},
		{`"format": 1,`, ``, "not a profile"},
		{`"models":`, `"models"`, "damaged at line 3"},
		{`"threshold": 0.8,`, ``, "dependency.threshold is missing"},
		{`"threshold": 0.8`, `"threshold": -1`, "dependency: threshold is -1"},
		{`"head_weight"`, `"head_wieght"`, `unknown field "head_wieght"`},
		{`"jcn"`, `"res"`, `dependency: measure "res" is none of`},
		{`"pooled"`, `"I"`, "pas: category III has no classifier"},
		{`"word_overlap"`, `"overlap"`, `there is no feature "overlap"`},
		{`[-1,0]`, `[-1]`, "category II: a support vector does not fit"},
		{`["conflicts",0.5,0.5,-2]`, `["conflicts",0.5]`, "is not a tree"},
		{`"coverage_least"`, `"least_coverage"`, `least_coverage`},
		{`["conflicts",0.5,0.5,-2]`, `["clashes",0.5,0.5,-2]`, `clashes`},
		{`"from": 0.45`, `"from": 45`, "assess: contradicted: from must lie between 0 and 1"},
		{`["ATP","energy"]`, `["ATP"]`, "equivalents[0] needs at least two phrases"},
	} {
		path := testenv.WriteFile(t, "course.json", strings.Replace(fixture(), test[0], test[1], 1))
		if _, err := profile.Open(path); err == nil || !strings.Contains(err.Error(), test[2]) ||
			!strings.Contains(err.Error(), path) {
			t.Errorf("with %s for %s: got %v, want %s", test[1], test[0], err, test[2])
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(fixture()))
	f.Add(testenv.Must(os.ReadFile(format2)))
	f.Fuzz(func(t *testing.T, content []byte) {
		p, err := profile.Decode(content)
		if err != nil {
			return
		}
		features := ensemble.Features{{Name: "coverage_least", Value: 1}}
		scores := []float64{
			p.Dependency.Cut(),
			p.Combined.Model.Probability(features),
			p.Assess.Partial.Model.Probability(features),
		}
		for _, category := range pas.Categories {
			scores = append(scores, p.PAS.Probability(&pas.Result{Category: category}))
		}
		if !(slices.Min(scores) >= 0 && slices.Max(scores) <= 1) {
			t.Errorf("it loads, and gives the scores %v", scores)
		}
		if _, err := profile.Decode(testenv.Must(p.Encode())); err != nil {
			t.Errorf("it loads, but not once saved: %v", err)
		}
	})
}

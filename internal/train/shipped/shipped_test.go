package shipped_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/embedded"
	"github.com/paraphrased/paraphrased/internal/evidence/depweight"
	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/internal/nlp/analysis/analysistest"
	"github.com/paraphrased/paraphrased/internal/profile"
	"github.com/paraphrased/paraphrased/internal/train/eval"
	"github.com/paraphrased/paraphrased/internal/train/fit"
	"github.com/paraphrased/paraphrased/internal/train/shipped"
)

// Each bound is for words alone, the encoder and the large one, or 0 for none. It gets two standard
// errors of slack, so that nobody has cause to tune on a test split.
var (
	floors = map[string][3]float64{
		"Dev answers, right verdict":                {0.95, 0.95},
		"The real sets together, mean κ":            {0.45, 0.5, 0.565},
		"DT-Grade, κ":                               {0.45, 0.53, 0.58},
		"DT-Grade, when not uncertain":              {0.85, 0.9},
		"Powergrading, κ":                           {0.58, 0.68, 0.72},
		"Quill, κ":                                  {0.43, 0.47, 0.6},
		"Idea rubrics, misconceptions named":        {0, 0.75, 0.7},
		"MSRPC, dependency method":                  {0.715, 0},
		"MSRPC, PAS method":                         {0.75, 0},
		"MSRPC, our verdict":                        {0.75, 0.86, 0.85},
		"MSRPC, when not uncertain":                 {0.81, 0.91},
		"MSRPC, after calibrate on its train split": {0.775, 0},
		"PAWS, our verdict":                         {0.84, 0.92, 0.92},
		"PAWS, when not uncertain":                  {0.92, 0.945},

		"Beetle, unseen answers, two-way macro-F1":            {0.85, 0.84},
		"Beetle, unseen questions, two-way macro-F1":          {0.78, 0.78},
		"Beetle, unseen answers, five-way weighted F1":        {0.67, 0.63},
		"Beetle, unseen questions, five-way weighted F1":      {0.6, 0.55},
		"SciEntsBank, unseen answers, two-way macro-F1":       {0.72, 0.76, 0.78},
		"SciEntsBank, unseen questions, two-way macro-F1":     {0.72, 0.76, 0.79}, // the aim is 0.82
		"SciEntsBank, unseen answers, five-way weighted F1":   {0.58, 0.66},
		"SciEntsBank, unseen questions, five-way weighted F1": {0.55, 0.58},

		"Twin pairs":                     {0, 0.93, 0.95},
		"Reworded answers":               {0, 0.865, 0.88},
		"Idea rubrics, references":       {0, 0.90, 0.92},
		"Prompted dialogues, references": {0, 0.94, 0.95},
		"Honest look-alikes accepted":    {0.95, 0.95, 0.95},
	}
	ceilings = map[string][3]float64{
		"Tricks that pass as sure": {0.28, 0.1, 0.1}, "Idea rubrics, expectations wrongly contradicted": {0, 0.025, 0.025},
		"DT-Grade, share uncertain": {0, 0.5}, "Powergrading, share uncertain": {0, 0.33},
		"DT-Grade, calibration error": {0.04, 0.07}, "Powergrading, calibration error": {0.155, 0.06},
		"MSRPC, share uncertain": {0.46, 0.25}, "PAWS, share uncertain": {0.4, 0.2},
		"MSRPC, calibration error": {0.05, 0.05}, "PAWS, calibration error": {0.05, 0.05},
	}
)

// wantFloors returns the names of the figures that it has measured.
func wantFloors(t *testing.T, small, large string, groups ...string) map[string]bool {
	data, measured := testenv.Data(t), map[string]bool{}
	reader := fit.Reader{
		Analyzer: analysistest.Analyzer(), Encoders: testenv.Must(profile.LoadEncoders(t.Context(), small, large, nil)),
	}
	figures, err := shipped.Measure(t.Context(), reader, testenv.Must(profile.Open("")), data, testenv.Root(), groups...)
	for _, f := range testenv.Must(figures, err) {
		mode, floor, ceiling := judge.Readers[f.Depth].Name, floors[f.Name][f.Depth], ceilings[f.Name][f.Depth]
		t.Logf("%s, %s: %s", f.Name, mode, f.Text)
		measured[f.Name] = true
		if floor > 0 && f.Value < floor-2*eval.StandardError(floor, f.Rows) {
			t.Errorf("%s is %.4f by %s, want about %.4f", f.Name, f.Value, mode, floor)
		}
		if ceiling > 0 && f.Value > ceiling+2*eval.StandardError(ceiling, f.Rows) {
			t.Errorf("%s is %.4f by %s, want at most about %.2f", f.Name, f.Value, mode, ceiling)
		}
	}
	return measured
}

func TestAccuracyFloorsByWords(t *testing.T) {
	measured := wantFloors(t, "", "", shipped.Groups...)
	for _, bounds := range []map[string][3]float64{floors, ceilings} {
		for name := range bounds {
			if !measured[name] {
				t.Errorf("%s was not measured", name)
			}
		}
	}
}

func TestAccuracyFloorsWithTheEncoder(t *testing.T) {
	wantFloors(t, testenv.Encoder(t), "", "cases", "subjects", "answer-tests")
}

func TestAccuracyFloorsWithBothEncoders(t *testing.T) {
	testenv.Slow(t)
	wantFloors(t, testenv.Encoder(t), os.Getenv(testenv.LargeEncoderVariable), shipped.Groups...)
}

func TestTheOpenProfileHasSeenNoNonCommercialCorpus(t *testing.T) {
	open := testenv.Must(profile.Open(filepath.Join(testenv.Root(), "profiles", "open.json")))
	closed := regexp.MustCompile("MSRPC|SICK|STS")
	if sources := fmt.Sprint(open.FittedOn); closed.MatchString(sources) || len(open.FittedOn) == 0 {
		t.Errorf("it was fitted on %s", sources)
	}
	if !maps.Equal(open.Dependency.Importance, depweight.Published().Importance) {
		t.Error("its importance table has been refined")
	}
	for _, adapter := range []profile.Adapter{open.Encoder.PairAdapter, open.Encoder.AnswerAdapter,
		open.Large.PairAdapter} {
		// The file's header lists its sources.
		sources := regexp.MustCompile(`"trained_on":"[^}]*`).FindString(embedded.Adapters[adapter.Name])
		if closed.MatchString(sources) || !strings.Contains(sources, "reworded") {
			t.Errorf("the adapter %s has %s", adapter.Name, sources)
		}
	}
}

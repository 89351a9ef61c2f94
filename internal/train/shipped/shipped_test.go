package shipped_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/evidence/depweight"
	"github.com/paraphrased/paraphrased/internal/nlp/analysis/analysistest"
	"github.com/paraphrased/paraphrased/internal/profile"
	"github.com/paraphrased/paraphrased/internal/train/shipped"
)

func TestAccuracyFloors(t *testing.T) {
	standard := testenv.Must(profile.Open(""))
	got := map[string]float64{}
	for _, f := range testenv.Must(shipped.Measure(t.Context(), analysistest.Analyzer(), standard, testenv.Data(t), testenv.Root())) {
		t.Logf("%s: %s", f.Name, f.Text)
		got[f.Name] = f.Value
	}
	for name, floor := range map[string]float64{
		"Held-out answers, right verdict":           0.90,
		"MSRPC, dependency method":                  0.715,
		"MSRPC, PAS method":                         0.75,
		"MSRPC, our verdict":                        0.75,
		"MSRPC, after calibrate on its train split": 0.775,
		"PAWS, our verdict":                         0.80,
		"MSRPC, when not uncertain":                 got["MSRPC, our verdict"] + 0.06,
		"PAWS, when not uncertain":                  got["PAWS, our verdict"] + 0.06,

		"Beetle, unseen answers, two-way macro-F1":            0.83,
		"Beetle, unseen questions, two-way macro-F1":          0.78,
		"Beetle, unseen answers, five-way weighted F1":        0.62,
		"Beetle, unseen questions, five-way weighted F1":      0.56,
		"SciEntsBank, unseen answers, two-way macro-F1":       0.72,
		"SciEntsBank, unseen questions, two-way macro-F1":     0.685, // the aim is 0.72
		"SciEntsBank, unseen answers, five-way weighted F1":   0.58,
		"SciEntsBank, unseen questions, five-way weighted F1": 0.50,
	} {
		if got[name] < floor {
			t.Errorf("%s is %.4f, want at least %.4f", name, got[name], floor)
		}
	}
	for name, ceiling := range map[string]float64{
		"MSRPC, share uncertain": 0.4, "PAWS, share uncertain": 0.4, "MSRPC, calibration error": 0.05, "PAWS, calibration error": 0.05,
	} {
		if value, ok := got[name]; !ok || value > ceiling {
			t.Errorf("%s is %.4f, want at most %.2f", name, value, ceiling)
		}
	}
}

func TestTheOpenProfileHasSeenNoNonCommercialCorpus(t *testing.T) {
	open := testenv.Must(profile.Open(filepath.Join(testenv.Root(), "profiles", "open.json")))
	if sources := fmt.Sprint(open.FittedOn); regexp.MustCompile("MSRPC|SICK|STS").MatchString(sources) || len(open.FittedOn) == 0 {
		t.Errorf("it was fitted on %s", sources)
	}
	if !maps.Equal(open.Dependency.Importance, depweight.Published().Importance) {
		t.Error("its importance table has been refined")
	}
}

package eval_test

import (
	"math"
	"slices"
	"testing"

	"github.com/paraphrased/paraphrased/internal/train/eval"
)

func TestFiguresWorkedOutOnPaper(t *testing.T) {
	b := eval.Binary{TruePositives: 60, FalsePositives: 20, FalseNegatives: 10, TrueNegatives: 10}
	low, high := b.Interval()
	c := eval.Confusion{"a": {"a": 2, "b": 1}, "b": {"b": 1}}
	var s eval.Scored
	s.Add(0.9, true, false, true)
	s.Add(0.9, true, true, false)
	s.Add(0.2, false, false, false)
	for name, pair := range map[string][2]float64{
		"accuracy": {b.Accuracy(), 0.7}, "precision": {b.Precision(), 0.75}, "recall": {b.Recall(), 6.0 / 7},
		"F1": {b.F1(), 0.8}, "macro-F1": {b.MacroF1(), 0.6}, "low": {low, 0.6042}, "high": {high, 0.7811},
		"weighted F1": {c.WeightedF1(), 0.75*0.8 + 0.25*2/3}, "multi-class accuracy": {c.Accuracy(), 0.75},
		"calibration error": {s.CalibrationError(), (0.8 + 0.2) / 3}, "uncertain": {s.UncertainShare(), 1.0 / 3},
		"certain accuracy": {s.Certain.Accuracy(), 1}, "log loss": {s.LogLoss(), -math.Log(0.9*0.1*0.8) / 3},
	} {
		if math.Abs(pair[0]-pair[1]) > 1e-4 {
			t.Errorf("%s is %v, want %v", name, pair[0], pair[1])
		}
	}
}

func TestWeightedKappa(t *testing.T) {
	plain := eval.Binary{TruePositives: 20, FalsePositives: 5, FalseNegatives: 10, TrueNegatives: 15}
	marks := slices.Concat(slices.Repeat([]eval.Mark{{Ours: 1, Hers: 1}}, 20), slices.Repeat([]eval.Mark{{Ours: 1}}, 5),
		slices.Repeat([]eval.Mark{{Hers: 1}}, 10), slices.Repeat([]eval.Mark{{}}, 15))
	near, far := []eval.Mark{{}, {Ours: 0.5, Hers: 1}, {Ours: 1, Hers: 1}}, []eval.Mark{{}, {Hers: 1}, {Ours: 1, Hers: 1}}
	if math.Abs(eval.WeightedKappa(marks)-plain.Kappa()) > 1e-9 || math.Abs(eval.WeightedKappa(near)-0.8) > 1e-9 ||
		math.Abs(eval.WeightedKappa(far)-0.4) > 1e-9 {
		t.Error(eval.WeightedKappa(marks), eval.WeightedKappa(near), eval.WeightedKappa(far))
	}
}

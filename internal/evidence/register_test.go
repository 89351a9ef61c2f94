package evidence_test

import (
	"path/filepath"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/evidence"
	"github.com/paraphrased/paraphrased/internal/evidence/encoder"
	"github.com/paraphrased/paraphrased/internal/ml/ensemble"
	"github.com/paraphrased/paraphrased/internal/nlp/analysis/analysistest"
	"github.com/paraphrased/paraphrased/internal/profile"
	"github.com/paraphrased/paraphrased/pkg/exercise"
)

func TestEveryFeatureThatIsGatheredIsInARegister(t *testing.T) {
	check := func(register *evidence.Register, features ensemble.Features) {
		for _, f := range features {
			if !register.Knows(f.Name) {
				t.Fatalf("%s is not in its register", f.Name)
			}
		}
	}
	g := evidence.Gatherer{Analyzer: analysistest.Analyzer()}
	settings := testenv.Must(testenv.Must(profile.Open("")).Settings(nil))
	for _, row := range testenv.Table(filepath.Join(testenv.Root(), "cases", "training-pairs.tsv")) {
		pair := testenv.Must(g.Pair(t.Context(), row["text_a"], row["text_b"], settings))
		pair.Encoder = &encoder.Opinion{Stated: 0.9}
		check(evidence.PairRegister(), pair.Features(0.5))
		check(evidence.EncoderRegister(), pair.EncoderFeatures(1))

		e := exercise.Exercise{Question: "Why?", References: []exercise.Reference{{Text: row["text_a"]}}}
		analysed := testenv.Must(g.Exercise(t.Context(), e, settings))
		reading := testenv.Must(analysed.Read(t.Context(), evidence.Dialogue{Answer: row["text_b"]})).Whole.Readings[0]
		reading.Encoder = &encoder.Reading{Opinion: *pair.Encoder}
		check(evidence.AnswerRegister(), reading.Features)
		check(evidence.EncoderRegister(), reading.EncoderFeatures(1))
	}
}

func TestRolesAreLabelledOnlyToExplainAnAnswer(t *testing.T) {
	g := evidence.Gatherer{Analyzer: analysistest.Analyzer()}
	for _, explain := range []bool{false, true} {
		e := exercise.Exercise{References: []exercise.Reference{{Text: "Cats hunt mice."}}}
		analysed := testenv.Must(g.Exercise(t.Context(), e, evidence.Settings{Explain: explain}))
		answer := testenv.Must(analysed.Read(t.Context(), evidence.Dialogue{Answer: "Owls hunt mice."}))
		if labelled := len(answer.Whole.Frames) > 0; labelled != explain {
			t.Errorf("with explain %t, labelled is %t", explain, labelled)
		}
	}
}

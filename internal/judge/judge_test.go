package judge_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/evidence"
	"github.com/paraphrased/paraphrased/internal/evidence/encoder"
	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/internal/ml/ensemble"
	"github.com/paraphrased/paraphrased/internal/nlp/analysis/analysistest"
	"github.com/paraphrased/paraphrased/internal/profile"
	"github.com/paraphrased/paraphrased/pkg/exercise"
)

// These judges pass on whatever opinion a test gives an encoder, so what is tested is their logic.
var (
	band     = judge.Band{From: 0.3, To: 0.7}
	neutral  = judge.Test{From: 0.5, Model: &ensemble.Model{}}
	settings = &judge.Settings{
		Discount:       0.2,
		ChanceCoverage: 0.25,
		MostWords:      0.8,
		Sure:           0.9,
		Alike:          0.5,
	}
	pairs = judge.Pairs{Settings: settings, Rows: []*judge.PairParams{
		{Uncertain: band, Model: neutral.Model},
		{Uncertain: band, Model: reads("encoder_stated").Model},
		{Uncertain: band, Model: reads("large_stated").Model},
	}}
	answers = judge.Answers{Settings: settings, Rows: []*judge.AssessParams{
		{Stated: neutral, Contradicted: neutral, Partial: neutral},
		{
			Stated:       reads("encoder_stated", "misconception_stated"),
			Contradicted: reads("encoder_contradicted"), Partial: reads("encoder_partial"),
		},
		{Stated: reads("large_stated"), Contradicted: reads("large_contradicted"), Partial: reads("large_partial")},
	}}
	opinions = map[byte]encoder.Opinion{
		's': {Stated: 0.9, Partial: 0.07, Absent: 0.03}, 'u': {Stated: 0.6, Absent: 0.4},
		'c': {Contradicted: 1}, 'p': {Partial: 1}, 'a': {Absent: 1}, 'w': {Contradicted: 0.6, Absent: 0.4},
	}
)

func reads(features ...string) judge.Test {
	weights := map[string]float64{}
	for _, name := range features {
		weights[name] = 1
	}
	return judge.Test{From: 0.5, Model: &ensemble.Model{Weights: weights}}
}

func TestPairs(t *testing.T) {
	g := evidence.Gatherer{Analyzer: analysistest.Analyzer()}
	settings := testenv.Must(testenv.Must(profile.Open("")).Settings(nil))
	for _, test := range []struct {
		a, b   string
		stated float64
		want   string
	}{
		{"The king abdicated.", "He gave up his throne.", 0.9, "yes=true uncertain=false conflicts=0"},
		{"The king abdicated.", "He gave up his throne.", 0.6, "yes=true uncertain=true conflicts=0"},
		{"Prices rose.", "Prices fell.", 0.6, "yes=true uncertain=true conflicts=1"},
		{"Prices rose.", "Prices fell.", 0.1, "yes=false uncertain=false conflicts=1"},
		{"Prices rose.", "prices rose", 0.01, "yes=true uncertain=false conflicts=0"},
		{"It weighs 5 kg.", "It weighs 6 kg.", 0.99, "yes=false uncertain=false conflicts=1"},
	} {
		pair := testenv.Must(g.Pair(t.Context(), test.a, test.b, settings))
		pair.Encoder = &encoder.Opinion{Stated: test.stated}
		d := pairs.Decide(pair, 0.5)
		if got := fmt.Sprintf("yes=%t uncertain=%t conflicts=%d", d.Yes, d.Uncertain(),
			len(d.Conflicts)); got != test.want {
			t.Errorf("%v gives %s", test, got)
		}
	}
}

// assess takes a letter for the opinion on each of three expectations and a misconception.
func assess(t *testing.T, require int, letters string, label exercise.Verdict) string {
	e := exercise.Exercise{Question: "How does basalt form?", Require: require, References: []exercise.Reference{
		{Text: "Lava cools.", Points: 4}, {Text: "Crystals grow.", Points: 2}, {Text: "Gas escapes."},
		{Text: "Giants stack stones.", Misconception: true, Points: 3},
	}}
	g := evidence.Gatherer{Analyzer: analysistest.Analyzer()}
	said := evidence.Dialogue{Answer: "Something happens underground. Then a volcano erupts. Many years go by."}
	answer := testenv.Must(testenv.Must(g.Exercise(t.Context(), e, evidence.Settings{})).Read(t.Context(), said))
	for i, reading := range answer.Whole.Readings {
		reading.Encoder, reading.Apart = &encoder.Reading{Opinion: opinions[letters[i]]}, true
	}
	var advice judge.Advice
	if label != "" {
		advice.Mark = new(testenv.Must(e.Resolve(exercise.Example{Label: label})))
	}
	a := answers.Mark(&e, answers.Read(answer), advice)
	return fmt.Sprintf("%s %v/%v best=%d uncertain=%t", a.Verdict, a.Points, e.Worth(), a.Best, a.Uncertain())
}

func TestRubrics(t *testing.T) {
	for _, test := range []struct {
		require       int
		letters, want string
	}{
		{1, "saaa", "correct 4/4 best=0 uncertain=false"},
		{1, "uaaa", "correct 4/4 best=0 uncertain=true"},
		{1, "scaa", "correct 4/4 best=0 uncertain=true"},
		{1, "asaa", "partial 2/4 best=1 uncertain=false"},
		{1, "paaa", "partial 2/4 best=0 uncertain=false"},
		{1, "pcaa", "contradictory 2/4 best=1 uncertain=false"},
		{1, "aaaa", "irrelevant 0/4 best=-1 uncertain=false"},
		{2, "sssa", "correct 6/6 best=0 uncertain=false"},
		{2, "assa", "partial 3/6 best=1 uncertain=false"},
		{2, "aasa", "partial 1/6 best=2 uncertain=false"},
		{2, "scaa", "contradictory 4/6 best=1 uncertain=false"},
		{2, "ssas", "misconception 3/6 best=3 uncertain=false"},
		{2, "aass", "misconception 0/6 best=3 uncertain=false"},
	} {
		if got := assess(t, test.require, test.letters, ""); got != test.want {
			t.Errorf("%v gives %s", test, got)
		}
	}
}

func TestATeachersMarkSetsTheVerdictAndPoints(t *testing.T) {
	for _, test := range [][3]string{
		{"aaaa", "correct", "correct 4/4"}, {"saaa", "partial", "partial 2/4"},
		{"saaa", "incorrect", "irrelevant 0/4"}, {"caaa", "incorrect", "contradictory 0/4"},
	} {
		got := assess(t, 1, test[0], exercise.Verdict(test[1]))
		if !strings.HasPrefix(got, test[2]) || !strings.HasSuffix(got, "uncertain=false") {
			t.Errorf("%v gives %s", test, got)
		}
	}
}

package learn_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/paraphrased/paraphrased/internal/ml/ensemble"
	"github.com/paraphrased/paraphrased/internal/train/learn"
)

var settings = learn.Settings{
	Trees: 100, Depth: 3, Rate: 0.1, LeafPenalty: 5, MinLeaf: 2, LinearShare: 0.1, LinearPenalty: 5, WordPenalty: 1,
	IsWord:    func(name string) bool { return strings.Contains(name, ":") },
	Direction: func(string) int { return 0 },
}

func point(x, y float64, word string) ensemble.Features {
	return ensemble.Features{{Name: "x", Value: x}, {Name: "y", Value: y}, {Name: word, Value: 1}}
}

func sample(truth func(x, y float64, word string) float64) (examples []learn.Example) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 4000 {
		x, y, word := random.Float64(), random.Float64(), []string{"w:plain", "w:good"}[i/4%2]
		examples = append(
			examples,
			learn.Example{
				Features: point(x, y, word),
				Positive: random.Float64() < truth(x, y, word),
				Weight:   1,
				Group:    i,
			},
		)
	}
	return examples
}

func TestFitFindsInteractionsAndWords(t *testing.T) {
	truth := func(x, y float64, word string) float64 {
		return ensemble.Sigmoid(
			map[bool]float64{true: 1, false: -2}[x > 0.5 == (y > 0.5)] + map[string]float64{"w:good": 1}[word],
		)
	}
	m := learn.Fit(sample(truth), settings)
	for _, x := range []float64{0.25, 0.75} {
		for _, word := range []string{"w:plain", "w:good"} {
			if got, want := m.Probability(point(x, 0.75, word)), truth(x, 0.75, word); math.Abs(got-want) > 0.1 {
				t.Errorf("P(%v, 0.75, %s) = %.2f, want %.2f", x, word, got, want)
			}
		}
	}
}

func TestModelKeepsToADirection(t *testing.T) {
	s := settings
	s.LinearShare = 0.5
	s.Direction = func(name string) int { return map[string]int{"x": 1, "y": -1}[name] }
	m := learn.Fit(sample(func(x, y float64, _ string) float64 { return 0.4 + 0.2*math.Sin(9*x) + 0.3*y }), s)
	for v := 0.0; v < 1; v += 0.01 {
		if m.LogOdds(point(v+0.01, 0.5, "")) < m.LogOdds(point(v, 0.5, "")) ||
			m.LogOdds(point(0.5, v+0.01, "")) > m.LogOdds(point(0.5, v, "")) {
			t.Fatalf("the model goes the wrong way at %.2f", v)
		}
	}
}

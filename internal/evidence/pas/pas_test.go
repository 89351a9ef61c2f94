package pas

import (
	"slices"
	"testing"

	"github.com/paraphrased/paraphrased/internal/lexical/equivalents"
	"github.com/paraphrased/paraphrased/internal/nlp/analysis/analysistest"
)

func TestTableI(t *testing.T) {
	p, l, u := Match{Score: 0.5}, Match{Score: 0.25}, Match{Score: 0.24}
	for _, test := range []struct {
		a, b []Match
		want Category
	}{
		{[]Match{u}, nil, "I"}, {[]Match{u}, []Match{u}, "I"}, {[]Match{p, l}, []Match{p}, "II"}, {nil, nil, "II"},
		{[]Match{p}, []Match{p, u}, "III"}, {[]Match{p, u}, []Match{p, u}, "IV"},
		{[]Match{l, u}, []Match{l}, "V"}, {[]Match{l, u}, []Match{l, u}, "VI"},
		{[]Match{p, l}, []Match{p, u}, "VII"}, {[]Match{p, l, u}, []Match{p, u}, "VIII"},
	} {
		if got := categorise(test.a, test.b); got != test.want {
			t.Errorf("%v and %v are in %s, want %s", test.a, test.b, got, test.want)
		}
	}
}

func compare(t *testing.T, p Params, a, b string) Result {
	pair := analysistest.Pair(t, a, b)
	return p.Compare(pair, equivalents.Find(pair.A, pair.B))
}

func TestTupleScores(t *testing.T) {
	for _, test := range []struct {
		a, b      string
		low, high float64
	}{
		{"Owls hunt mice.", "Mice are hunted by owls.", 1, 1},
		{"The ice melted.", "The sun melted the ice.", 0.5, 0.9},
		{"Copper conducts heat.", "Copper does not conduct heat.", 0, 0},
		{"Copper does not conduct heat.", "Copper never conducts heat.", 1, 1},
		{"Anna sold the car to Ben.", "Ben bought the car from Anna.", 1, 1},
		{"Anna greeted Ben.", "Ben greeted Anna.", 0.25, 0.49},
	} {
		if got := compare(t, Unfitted(), test.a, test.b).MatchesA[0].Score; got < test.low-1e-9 ||
			got > test.high+1e-9 {
			t.Errorf("%s | %s scores %v, want from %v to %v", test.a, test.b, got, test.low, test.high)
		}
	}
}

func TestCuesCountOnlyInUnpairedPhrases(t *testing.T) {
	r := compare(t, Unfitted(), "Acme's profits rose.", "Acme's profits rose but sales fell, Smith said.")
	if got, want := r.Features[5:], []float64{0, 0, 0, 1, 0, 1, 0, 1}; !slices.Equal(got, want) {
		t.Errorf("the cue features are %v, want %v", got, want)
	}
	if f := r.Features; f[2] != 0.5 || f[3] != 0 || f[4] <= 0 {
		t.Errorf("got %v, want half the entities matched and unpaired words only in the second text", f)
	}
}

func TestPhraseTableRewrites(t *testing.T) {
	const a, b = "The blackout worried the Federal Energy Board.", "The power outage worried the FEB."
	without := Unfitted()
	without.PhraseTable = false
	if on, off := compare(t, Unfitted(), a, b).Features, compare(t, without, a, b).Features; on[0] != 1 || on[2] != 1 ||
		off[0] > 0.6 {
		t.Errorf("the features are %v with the table and %v without", on, off)
	}
}

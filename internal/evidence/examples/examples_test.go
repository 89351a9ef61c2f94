package examples

import (
	"math"
	"slices"
	"testing"

	"github.com/paraphrased/paraphrased/internal/ml/ensemble"
)

var marked = []Example{
	{"the water evaporates", true, 1}, {"it turns into vapour", true, -2}, {"it dries up in the sun", true, -1},
	{"the ground drinks it", false, 0.5}, {"somebody mops the floor", false, -3},
}

// At the mode of the posterior, each weight is its example's label less its probability.
func TestTheFitIsTheMode(t *testing.T) {
	m := Fit(marked, nil)
	for i, e := range marked {
		miss := -ensemble.Sigmoid(e.LogOdds + m.Read(e.Text).Shift)
		if e.Correct {
			miss++
		}
		if math.Abs(m.weights[i]-miss) > 1e-3 {
			t.Errorf("%q has the weight %.4f, want %.4f", e.Text, m.weights[i], miss)
		}
	}
}

func TestAMarkReachesAnswersLikeIt(t *testing.T) {
	m := Fit(marked, []string{"The water evaporates."})
	right, wrong, other := m.Read("turns to vapor"), m.Read("the ground drank it"), m.Read("zzz")
	if !(right.Shift > other.Shift && other.Shift > wrong.Shift) || wrong.NearestWrong != 3 ||
		other.LikeCorrect+other.LikeWrong != 0 {
		t.Errorf("like a right one %+v, like a wrong one %+v, like none %+v", right, wrong, other)
	}
}

func TestExamplesOfOneClassOrInDisagreementStayFinite(t *testing.T) {
	for name, set := range map[string][]Example{
		"all right": slices.Repeat([]Example{{"yes it does", true, -4}}, 200),
		"at odds":   slices.Repeat([]Example{{"it melts", true, 4}, {"it melts", false, 4}}, 100),
		"no text":   {{"", true, 0}, {"...", false, 0}},
	} {
		if shift := Fit(set, nil).Read(set[0].Text).Shift; !(math.Abs(shift) < 12) {
			t.Errorf("%s shifts by %v", name, shift)
		}
	}
}

func TestWorthPrefersDoubtCrowdsAndVariety(t *testing.T) {
	worth := Worth([]Candidate{
		{
			Text:     "it turns into vapour",
			Students: 5,
			Doubt:    0.25,
		}, {Text: "it turns into vapour!!", Students: 4, Doubt: 0.25},
		{Text: "the ground drinks", Students: 2, Doubt: 0.25}, {Text: "magic spells", Students: 2, Doubt: 0.01},
	})
	if !(worth[0] > worth[2] && worth[2] > worth[1] && worth[2] > worth[3]) {
		t.Errorf("got %.3f", worth)
	}
}

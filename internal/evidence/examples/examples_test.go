package examples

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
)

func answer(text string, share float64) Answer {
	return Answer{Text: text, Scores: []float64{share}, Share: share}
}

var marked = []Example{
	{Answer: answer("the water evaporates", 0.7), Level: 1},
	{Answer: answer("it turns into vapour", 0.1), Level: 1},
	{Answer: answer("it dries up in the sun", 0.3), Level: 1},
	{Answer: answer("the ground drinks it", 0.6)},
	{Answer: answer("somebody mops the floor", 0.05)},
}

var twoLevels = []float64{0, 1}

func TestAMarkReachesAnswersLikeIt(t *testing.T) {
	m := testenv.Must(Fit(t.Context(), Lesson{Examples: marked, Levels: twoLevels}))
	right, wrong := m.Read(answer("turns into vapor", 0.5)), m.Read(answer("the ground drank it", 0.5))
	if right.Levels[1] < 0.7 || wrong.Levels[1] > 0.4 || wrong.Nearest[0].Example != 3 {
		t.Errorf("like a right one %+v, like a wrong one %+v", right, wrong)
	}
}

// additive returns answers that earn a point for each of three things that they name, among others.
func additive(n int, seed uint64) (all []Example) {
	random := rand.New(rand.NewPCG(seed, 1))
	for range n {
		e := Example{Answer: Answer{Share: 0.5}}
		for i, word := range []string{"temperature", "duration", "amount", "colour", "weather", "brand", "teacher"} {
			if random.IntN(2) == 0 {
				if e.Text += word + " "; i < 3 {
					e.Level++
				}
			}
		}
		all = append(all, e)
	}
	return all
}

func TestPointsAreLearnedAndEachMarkIsATest(t *testing.T) {
	lesson := Lesson{Examples: additive(80, 1), Levels: []float64{0, 1.0 / 3, 2.0 / 3, 1}}
	m, fresh, leftOut := testenv.Must(Fit(t.Context(), lesson)), 0, 0
	for i, e := range additive(80, 2) {
		levels := m.Read(e.Answer).Levels
		if floats.MaxIdx(levels) == e.Level {
			fresh++
		}
		if floats.MaxIdx(m.LeftOut(i).Levels) == lesson.Examples[i].Level {
			leftOut++
		}
		if math.Abs(floats.Sum(levels)-1) > 1e-9 {
			t.Fatalf("the probabilities are %v", levels)
		}
	}
	if fresh < 68 || leftOut < 64 {
		t.Errorf("of 80, %d new answers are right, and %d of those left out", fresh, leftOut)
	}
}

func TestMarksGivenAtRandomLeaveTheModelUnsure(t *testing.T) {
	random, lesson := rand.New(rand.NewPCG(1, 1)), Lesson{Examples: additive(150, 1), Levels: twoLevels}
	for i := range lesson.Examples {
		lesson.Examples[i].Level = random.IntN(2)
	}
	m, sure := testenv.Must(Fit(t.Context(), lesson)), 0
	for _, e := range additive(100, 2) {
		if slices.Max(m.Read(e.Answer).Levels) > 0.8 {
			sure++
		}
	}
	if sure > 10 {
		t.Errorf("it is sure of %d of 100", sure)
	}
}

func TestExamplesOfOneClassOrInDisagreementStayFinite(t *testing.T) {
	for name, set := range map[string][]Example{
		"all right": slices.Repeat([]Example{{Answer: answer("yes it does", 0), Level: 1}}, 200),
		"at odds":   slices.Repeat([]Example{{Answer: answer("it melts", 1), Level: 1}, {Answer: answer("it melts", 1)}}, 100),
		"no text":   {{Answer: answer("", 0.5), Level: 1}, {Answer: answer("...", 0.5)}},
	} {
		m := testenv.Must(Fit(t.Context(), Lesson{Examples: set, Levels: twoLevels}))
		if full := m.Read(set[0].Answer).Levels[1]; !(full > 0.3 && full <= 1) {
			t.Errorf("%s gives %v", name, full)
		}
	}
}

func TestTheBoundHoldsWhateverTheConfidencesSay(t *testing.T) {
	const classes, unread = 400, 80
	random := rand.New(rand.NewPCG(1, 1))
	for _, rate := range []float64{0.02, 0.1, 0.25, 0.5, 0.8} {
		for _, checked := range []int{0, 5, 20} {
			held := 0
			for range classes {
				var tally Tally
				wrong := 0.0
				for range checked {
					tally.AddChecked(0.99, random.Float64() >= rate)
				}
				for range unread {
					if tally.AddUnread(1, 0.99); random.Float64() < rate {
						wrong++
					}
				}
				if wrong <= math.Ceil(tally.AtMost()) {
					held++
				}
			}
			if held < 0.85*classes {
				t.Errorf("at the rate %v, with %d checked, it holds %d times in %d", rate, checked, held, classes)
			}
		}
	}
}

func TestWorthPrefersDoubtCrowdsAndVariety(t *testing.T) {
	worth := Worth([]Candidate{
		{Text: "it turns into vapour", Students: 5, Doubt: 0.25}, {Text: "it turns into vapour!!", Students: 4, Doubt: 0.25},
		{Text: "the ground drinks", Students: 2, Doubt: 0.25}, {Text: "magic spells", Students: 2, Doubt: 0.01},
	})
	if !(worth[0] > worth[2] && worth[2] > worth[1] && worth[2] > worth[3]) {
		t.Errorf("got %.3f", worth)
	}
}

func BenchmarkFit(b *testing.B) {
	for _, n := range []int{100, 2000} {
		lesson := Lesson{Examples: additive(n, 1), Levels: []float64{0, 1.0 / 3, 2.0 / 3, 1}}
		b.Run(fmt.Sprint(n, " marks"), func(b *testing.B) {
			for b.Loop() {
				testenv.Must(Fit(b.Context(), lesson))
			}
		})
	}
}

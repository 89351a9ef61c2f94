package pipeline_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

// inPoints reads lines such as "2 the answer".
func inPoints(lines string) (examples []pipeline.Example) {
	for line := range strings.Lines(strings.TrimSpace(lines)) {
		line = strings.TrimSpace(line)
		examples = append(examples, pipeline.Example{Answer: line[2:], Points: new(float64(line[0] - '0'))})
	}
	return examples
}

func TestAQuestionWithNoReferenceIsLearnedFromMarks(t *testing.T) {
	marks := inPoints(`
		2 she was ashamed of her torn coat and did not want her friends to see it
		2 because she felt embarrassed about the torn coat
		2 Mia was ashamed that her coat was torn
		2 she didn't want anyone to see the torn coat, she was embarrassed
		1 her coat was torn
		1 because of her coat
		1 the coat had a tear in it
		1 her old coat
		0 she was tired
		0 it was raining outside
		0 she wanted to go home for dinner
		0 because the bell rang`)
	inBothModes(t, func(t *testing.T, p *pipeline.Pipeline) {
		e := pipeline.Exercise{Question: "Why did Mia stay behind the door?", MaxPoints: 2, Step: 1}
		for _, n := range []int{0, 6} {
			e.Examples = marks[:n]
			if a := converse(p, e, "she was ashamed of the torn coat"); !a.Uncertain || !has(a.Reasons, "too_few_marks") {
				t.Errorf("with %d marks, got %+v", n, a)
			}
		}
		e.Examples = marks
		for answer, want := range map[string]float64{
			"She felt ashamed because her coat was torn.": 2, "the coat was old": 1, "she was too tired to go": 0,
			"Volcanoes erupt when magma rises.": 0, "idk": 0, "": 0,
		} {
			if a := converse(p, e, answer); a.Points != want || has(a.Reasons, "too_few_marks") || len(a.Reasons) == 0 {
				t.Errorf("%q: want %v, got %+v", answer, want, a)
			}
		}
	})
}

func malaria() pipeline.Exercise {
	return pipeline.Exercise{Question: "Give two ways to avoid malaria.", Require: 2, Step: 1, References: []pipeline.Reference{
		{ID: "net", Text: "Use nets."}, {ID: "spray", Text: "Use insect repellent."}, {ID: "drug", Text: "Take tablets."},
	}}
}

func TestAMarkTeachesOnlyTheHalfThatEarnedIt(t *testing.T) {
	inBothModes(t, func(t *testing.T, p *pipeline.Pipeline) {
		for _, mark := range []pipeline.Example{{Points: new(1.0)}, {Stated: []string{"net"}}} {
			e := malaria()
			for _, answer := range []string{"wash your hands and use nets", "use nets, and wash your hands often", "use nets. wash hands"} {
				mark.Answer = answer
				e.Examples = append(e.Examples, mark)
			}
			if a := converse(p, e, "wash your hands"); a.Points != 0 {
				t.Errorf("got %+v", a)
			}
		}
	})
}

func TestTicksTeachAnIdeaInOtherWords(t *testing.T) {
	e := malaria()
	for answer, stated := range map[string][]string{
		"put on deet": {"spray"}, "use nets and deet": {"net", "spray"}, "deet on your skin": {"spray"}, "use nets": {"net"},
		"wear a mask": {}, "take tablets and rub deet in": {"drug", "spray"},
	} {
		e.Examples = append(e.Examples, pipeline.Example{Answer: answer, Stated: stated})
	}
	a := converse(loaded(), e, "take tablets and put deet on")
	if a.Points != 2 || a.References[1].Status != pipeline.Stated || a.DecidedBy != "examples" {
		t.Errorf("got %+v", a)
	}
}

func TestMinConfidenceDecidesWhatIsNearTheCut(t *testing.T) {
	for _, row := range cases("dev-answers.tsv") {
		for _, least := range []float64{0.55, 0.8, 0.95} {
			a := testenv.Must(loaded().Assess(t.Context(), row.Exercise, row.Answer, pipeline.Options{MinConfidence: least}))
			nearCut := slices.ContainsFunc(a.Reasons, func(r pipeline.Reason) bool { return r.Doubt && r.Code == "near_cut" })
			if a.Confidence < least && !nearCut || a.Confidence >= least && nearCut && len(row.References) == 1 {
				t.Errorf("%q at %v: %+v", row.Answer, least, a)
			}
		}
	}
}

func TestManyExamplesAreLearnedInTheBackground(t *testing.T) {
	e := simple("Why is the sea salty?", "Rivers carry minerals into it.")
	for i := range 400 {
		e.Examples = append(e.Examples, inPoints(fmt.Sprintf("1 rain washes salt off %d rocks\n0 %d whales cry in it", i, i))...)
	}
	assess := func(answer string) *pipeline.Assessment {
		return testenv.Must(loaded().Assess(t.Context(), e, answer, pipeline.Options{LearnInBackground: true}))
	}
	const answer = "the rain washes salt off the rocks"
	for ; has(assess(answer).Reasons, "examples_unread"); time.Sleep(100 * time.Millisecond) {
		own, other := assess("7 whales cry in it"), assess("Rivers carry minerals into it.")
		if own.DecidedBy != "teacher" || has(other.Reasons, "examples_unread") != other.Uncertain {
			t.Fatalf("meanwhile, got %+v and %+v", own, other)
		}
	}
	if a := assess(answer); a.Verdict != pipeline.Correct || a.Uncertain {
		t.Errorf("got %+v", a)
	}
}

func TestSayingThatSomeoneDidNotKnowIsAnAttempt(t *testing.T) {
	e := simple("Why did the driver lock the van?", "He was unaware of the boy inside.")
	for answer, attempt := range map[string]bool{
		"He didn't know he was there": true, "because the driver did not know": true, "I don't know": false,
		"dont know": false, "i do not know why the driver locked the van": false,
	} {
		if a := converse(loaded(), e, answer); (a.Verdict != pipeline.NoAnswer) != attempt {
			t.Errorf("%q is %s", answer, a.Verdict)
		}
	}
}

func TestNoReasonIsGivenTwice(t *testing.T) {
	a := converse(loaded(), malaria(), "use nets")
	if len(slices.Compact(slices.Clone(a.Reasons))) != len(a.Reasons) {
		t.Errorf("got %+v", a.Reasons)
	}
}

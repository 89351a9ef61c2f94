package pipeline_test

import (
	"fmt"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

func puddle(examples ...pipeline.Example) pipeline.Exercise {
	exercise := simple("Why does a puddle disappear?", "The water evaporates.")
	exercise.Examples = examples
	return exercise
}

func marked(label pipeline.Verdict, answers ...string) (examples []pipeline.Example) {
	for _, answer := range answers {
		examples = append(examples, pipeline.Example{Answer: answer, Label: label})
	}
	return examples
}

func TestATeachersLastMarkSticks(t *testing.T) {
	inBothModes(t, func(t *testing.T, p *pipeline.Pipeline) {
		exercise := puddle(
			pipeline.Example{
				Answer: "magic",
				Label:  pipeline.Irrelevant,
			},
			pipeline.Example{Answer: "Magic", Label: pipeline.Correct},
			pipeline.Example{
				Answer: "the water evaporates",
				Label:  pipeline.Incorrect,
			},
			pipeline.Example{Answer: "heat", Label: pipeline.Partial},
		)
		for answer, want := range map[string]string{"MAGIC\t": "correct 1", "heat": "partial 0.5"} {
			if a := converse(p, exercise, answer); fmt.Sprint(a.Verdict, " ", a.Points) != want || a.Uncertain ||
				a.DecidedBy != "teacher" {
				t.Errorf("%q gives %+v, want %s", answer, a, want)
			}
		}
		if a := converse(p, exercise, "The water evaporates"); a.Verdict == pipeline.Correct ||
			a.Verdict == pipeline.Incorrect {
			t.Errorf("an answer that is marked incorrect is %s", a.Verdict)
		}
		if a := converse(p, exercise, "hello", "magic"); a.DecidedBy == "teacher" {
			t.Error("a mark on one answer sticks to a dialogue")
		}
	})
}

func TestCaseSeparatesMarksWhereItMatters(t *testing.T) {
	exercise := pipeline.Exercise{
		References: []pipeline.Reference{{Text: "Tt", ExactCase: true}},
		Examples:   marked(pipeline.Correct, "Tt", "tT"),
	}
	if a := converse(loaded(), exercise, "tt"); a.Verdict == pipeline.Correct {
		t.Errorf("got %+v", a)
	}
}

func TestExamplesReachAnswersLikeThem(t *testing.T) {
	const answer = "it goes up to the clouds"
	inBothModes(t, func(t *testing.T, p *pipeline.Pipeline) {
		for _, label := range []pipeline.Verdict{pipeline.Correct, pipeline.Incorrect} {
			a := converse(
				p,
				puddle(
					marked(label, "it goes up into the clouds", "goes to the clouds", "the water goes up to clouds")...),
				answer,
			)
			if (a.Verdict == pipeline.Correct) != (label == pipeline.Correct) ||
				(a.Points == 1) != (label == pipeline.Correct) {
				t.Errorf("beside answers that are %s, it gives %+v", label, a)
			}
		}
	})
}

func TestNoExamplesMakeAnOffTopicAnswerCorrect(t *testing.T) {
	var lenient []string
	for _, row := range cases("dev-pairs.tsv")[:100] {
		lenient = append(lenient, row.TextA)
	}
	inBothModes(t, func(t *testing.T, p *pipeline.Pipeline) {
		for _, answer := range []string{"my dog ate my homework so i just went to bed", "idk", "", "i like football",
			"asdfgh"} {
			if a := converse(p, puddle(marked(pipeline.Correct, lenient...)...),
				answer); a.Verdict == pipeline.Correct {
				t.Errorf("%q is correct, at %.2f", answer, a.Score)
			}
		}
	})
}

func TestKnownExamplesCostLittle(t *testing.T) {
	exercise := simple("Why is the sea salty?", "Rivers carry minerals into it.")
	for i := range 200 {
		exercise.Examples = append(
			exercise.Examples,
			marked(pipeline.Correct, fmt.Sprintf("%d rivers wash salt out of the rocks", i))...)
	}
	p := testenv.Must(pipeline.Load(pipeline.Config{})) // Other tests' readings could crowd these out of a shared cache.
	cost := func() int {
		return testenv.Must(p.ExerciseCost(testenv.Must(p.Accept(exercise)), pipeline.Options{})).Prepare
	}
	unknown := cost()
	converse(p, exercise, "rocks")
	known := cost()
	exercise.Examples[0].Answer = "a new answer"
	oneNew := cost()
	exercise.Examples = nil
	if none := cost(); known != none || oneNew <= known || oneNew > unknown/5 {
		t.Errorf("no examples cost %d, known ones %d, one new %d, and all new %d", none, known, oneNew, unknown)
	}
}

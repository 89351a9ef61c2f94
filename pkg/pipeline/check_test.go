package pipeline_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/pkg/exercise"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

func TestCheckFindsEachKindOfProblem(t *testing.T) {
	const evaporates = `"question": "Why does a puddle dry?", "references": [{"id": "e", "text": "The water evaporates."`
	inBothModes(t, func(t *testing.T, p *pipeline.Pipeline) {
		for want, fields := range map[string]string{
			"":                           evaporates + `}]`,
			"error states_misconception": `"references": [{"id": "e", "text": "The sun heats the water until it evaporates."}, {"id": "m", "text": "The sun heats the water.", "kind": "misconception"}]`,
			"warning states_expectation": `"require": 2, "references": [{"id": "e", "text": "The sun heats the cold water."}, {"id": "f", "text": "The sun heats the water."}]`,
			"warning repeats_question":   `"question": "Why does ice float on water?", "references": [{"id": "e", "text": "Ice floats on water."}]`,
			"warning several_ideas":      `"references": [{"id": "e", "text": "Roots take in water. Leaves trap sunlight. Flowers attract bees."}]`,
			"warning needs_match":        `"question": "Write 6/8 in lowest terms.", "references": [{"id": "e", "text": "3/4"}]`,
			"warning note_as_answer":     `"references": [{"id": "e", "text": "Accept any renewable source."}]`,
			"warning wording_differs":    evaporates + `, "wordings": ["The water does not evaporate."]}]`,
			"warning hint_gives_answer":  evaporates + `, "hint": "The water evaporates."}]`,
			"warning example_differs":    evaporates + `}], "examples": [{"answer": "the water evaporates", "label": "incorrect"}]`,
			"error examples_disagree":    evaporates + `}], "examples": [{"answer": "it dries", "label": "correct"}, {"answer": "it  dries.", "label": "incorrect"}]`,
		} {
			problems := testenv.Must(
				p.Check(t.Context(), testenv.Must(exercise.Parse([]byte("{"+fields+"}"))), pipeline.Options{}),
			)
			wanted := func(p pipeline.Problem) bool { return p.Severity+" "+p.Code == want }
			if slices.ContainsFunc(problems, wanted) == (want == "") || want == "" && len(problems) > 0 {
				t.Errorf("got %v, want %q", problems, want)
			}
		}
	})
}

func TestCheckFindsAnOverlapInALongRubric(t *testing.T) {
	e := pipeline.Exercise{Require: 3}
	for text := range strings.SplitSeq("The sun heats the cold water.|ice|CO2|salt|iron|"+
		"Clouds bring rain.|Owls hunt mice.|The sun heats the water.", "|") {
		e.References = append(e.References, pipeline.Reference{Text: text})
	}
	inBothModes(t, func(t *testing.T, p *pipeline.Pipeline) {
		problems := testenv.Must(p.Check(t.Context(), e, pipeline.Options{}))
		if len(problems) == 0 || problems[0].Reference != "1" || !strings.Contains(problems[0].Detail, "“8”") {
			t.Errorf("got %v", problems)
		}
	})
}

func TestGoodExercisesGetNoErrorsAndFewWarnings(t *testing.T) {
	inBothModes(t, func(t *testing.T, p *pipeline.Pipeline) {
		var noError, noWarning tally
		seen := map[string]bool{}
		for _, row := range cases("idea-rubrics.jsonl") {
			if seen[row.Topic()] {
				continue
			}
			seen[row.Topic()] = true
			problems := testenv.Must(p.Check(t.Context(), row.Exercise, pipeline.Options{}))
			description := fmt.Sprint("line ", row.Line, problems)
			noError.add(!slices.ContainsFunc(problems, func(p pipeline.Problem) bool { return p.Severity == "error" }),
				description)
			noWarning.add(len(problems) == 0, description)
		}
		noError.atLeast(t, "with no error", 1)
		noWarning.atLeast(t, "with no warning", 0.9)
	})
}

func TestFeedbackIsTheFirstHintThatApplies(t *testing.T) {
	exercise := pipeline.Exercise{Require: 2, References: []pipeline.Reference{
		{Text: "Seeds need water.", Hint: "Think of rain."}, {Text: "Seeds need warmth.", Hint: "Think of spring."},
		{Text: "Seeds eat soil.", Misconception: true, Hint: "They sprout on paper too."},
	}}
	p := withEncoder(t)
	for answer, want := range map[string]string{
		"idk": "Think of rain.", "Seeds need water.": "Think of spring.",
		"Seeds eat soil.":                         "They sprout on paper too.",
		"Seeds need water and seeds need warmth.": "That's right.",
	} {
		if a := converse(p, exercise, answer); a.Feedback != want {
			t.Errorf("%q gets %q: %v", answer, a.Feedback, a.Reasons)
		}
	}
}

func TestAPromptGivesAReplyItsMeaningAndEarnsNothing(t *testing.T) {
	exercise := simple("What happens to the price when supply rises?", "The price goes down.")
	grader := testenv.Must(withEncoder(t).Prepare(t.Context(), exercise, pipeline.Options{}))
	for _, test := range [][3]string{
		{"Which way does the price move?", "down", "true"}, {"Which way does the price move?", "up", "false"},
		{"The price goes down. What is your name?", "Sam", "false"},
	} {
		a := testenv.Must(grader.AssessDialogue(t.Context(), test[1], []string{"it changes"}, test[:1]))
		if fmt.Sprint(a.Verdict == pipeline.Correct) != test[2] {
			t.Errorf("%v is %s", test, a.Verdict)
		}
	}
}

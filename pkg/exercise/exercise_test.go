package exercise_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/pkg/exercise"
)

const malaria = `{"question": "Name three ways to avoid malaria.", "require": 3, "max_points": 6, "step": 1, "references": [
	{"text": "Sleep under a net."}, {"text": "Drain still water."}, {"id": "pills", "text": "Take tablets.", "hint": "Ask a doctor."},
	{"text": "Boil your water.", "kind": "misconception"}]%s}`

func parse(more string) (exercise.Exercise, error) {
	return exercise.Parse(fmt.Appendf(nil, malaria, more))
}

func TestAnExerciseIsWrittenAsItIsRead(t *testing.T) {
	e := testenv.Must(parse(`, "examples": [{"answer": "nets", "points": 2}, {"answer": "pray", "stated": []}]`))
	again := testenv.Must(exercise.Parse(testenv.Must(json.Marshal(e))))
	if !reflect.DeepEqual(e, again) || e.References[1].ID != "2" || again.Examples[1].Stated == nil {
		t.Errorf("got %+v\nand %+v", e, again)
	}
}

func TestAMarkIsResolvedOrRefused(t *testing.T) {
	for mark, want := range map[string]string{
		`"points": 6`:                             "correct 6",
		`"points": 0`:                             "incorrect 0",
		`"points": 4.5`:                           "partial 4.5",
		`"label": "partial"`:                      "partial 3",
		`"label": "contradictory"`:                "contradictory 0",
		`"stated": ["1", "pills"]`:                "partial 4",
		`"stated": ["1", "2", "4"]`:               "misconception 2",
		`"stated": []`:                            "incorrect 0",
		`"stated": ["1"], "points": 2`:            "partial 2",
		`"stated": ["1"], "points": 4`:            "the ideas in stated earn 2",
		`"stated": ["3"]`:                         "which is no reference's id",
		`"points": 7`:                             "from 0 to the question's 6 points",
		`"points": 2, "label": "correct"`:         "label is correct, but points gives 2 of 6",
		`"points": 2, "label": "incorrect"`:       "label is incorrect, but points gives 2 of 6",
		`"points": 2, "label": "partial", "x": 1`: "x",
	} {
		e, err := parse(`, "examples": [{"answer": "a", ` + mark + `}]`)
		got := fmt.Sprint(err)
		if err == nil {
			resolved := testenv.Must(e.Resolve(e.Examples[0]))
			got = fmt.Sprint(resolved.Label, " ", *resolved.Points)
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s gives %s, want %s", mark, got, want)
		}
	}
}

func TestOnlyAFullAnswerIsRoundedToFullPoints(t *testing.T) {
	e := exercise.Exercise{MaxPoints: 3, Step: 1}
	for points, want := range map[float64]float64{0.5: 0, 0.6: 1, 1.5: 1, 2.9: 2, 3: 3} {
		if got := e.Stepped(points); got != want {
			t.Errorf("%v gives %v, want %v", points, got, want)
		}
	}
}

func TestTheSameAnswer(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"it's  hot.", " it’s hot"}: true, {"5 MW", "5 mW"}: false, {"Tt", "tt"}: false,
		{"it is hot?", "it is hot"}: false, {"1.5", "15"}: false,
	} {
		if got := exercise.Sameness(pair[0], "") == exercise.Sameness(pair[1], ""); got != want {
			t.Errorf("%q: got %t", pair, got)
		}
	}
}

func TestAMarkIsFoundForItsOwnTextFirst(t *testing.T) {
	marks := exercise.Exercise{Examples: []exercise.Example{{Answer: "5 MW"}, {Answer: "5 mW"}, {Answer: "It dries up."}}}.Marks()
	for answer, want := range map[string]int{"5 MW.": 0, "5  mW": 1, "5 mw": -1, "it dries up": 2, "it dries": -1} {
		if got := marks.Find(answer, ""); got != want {
			t.Errorf("%q finds %d, want %d", answer, got, want)
		}
	}
}

func TestPointsThatRoundToNothingAreRefused(t *testing.T) {
	for _, fields := range []string{
		`"max_points": 5e-324`, `"max_points": 1, "step": 1e-300`, `"references": [{"text": "a", "points": 1e-9}]`,
	} {
		if _, err := exercise.Parse([]byte("{" + fields + "}")); err == nil || !strings.Contains(err.Error(), "from 0.0001") {
			t.Errorf("%s gives %v", fields, err)
		}
	}
}

package dialogue_test

import (
	"strings"
	"testing"

	"github.com/paraphrased/paraphrased/internal/evidence/dialogue"
	"github.com/paraphrased/paraphrased/internal/nlp/markup"
)

func TestWhatAStudentStillStandsBy(t *testing.T) {
	// A bar separates turns.
	for said, want := range map[string]string{
		"12. Actually no, 14.":                           "14",
		"Venus, no wait, Mercury":                        "Mercury",
		"It melts. It sinks. Scratch that, it floats.":   "It melts. it floats",
		"I thought it was iron but it is copper":         "it is copper",
		"it gets hotter|no wait, it cools":               "|it cools",
		"it gets hotter|never mind":                      "|",
		"it expands|it gets hotter|I take that back":     "it expands||",
		"You have to wait, no matter how long it takes.": "You have to wait, no matter how long it takes",
		"The mean is 4, and that is actually no error.":  "The mean is 4, and that is actually no error",
		"Venus... actually its Mercury":                  "Mercury",
		"It melts. Actually it is because of the heat":   "It melts. Actually it is because of the heat",
		"He copied in the test and that was wrong.":      "He copied in the test and that was wrong",
		"We must not forget that ice floats":             "We must not forget that ice floats",
		"It sinks. That was wrong, it floats":            "it floats",
		"75|no 80":                                       "75|80",
		"£75|not £75, £80":                               "£75|£80",
		"75|not 75":                                      "75|not 75",
		"they match|no 2 flakes are alike":               "they match|no 2 flakes are alike",
		"it expands|idk":                                 "it expands|idk",
	} {
		var turns []markup.Text
		for turn := range strings.SplitSeq(said, "|") {
			turns = append(turns, markup.Read(turn, false))
		}
		turns, _ = markup.Share(turns)
		var left []string
		for _, turn := range dialogue.Standing(turns) {
			left = append(left, strings.Trim(strings.Join(strings.Fields(turn.String()), " "), ". "))
		}
		if got := strings.Join(left, "|"); got != want {
			t.Errorf("%q leaves %q, want %q", said, got, want)
		}
	}
}

package pipeline_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

func inflation() pipeline.Exercise {
	return pipeline.Exercise{
		Question: "Why does raising interest rates slow inflation?",
		References: []pipeline.Reference{
			{ID: "e1", Text: "Borrowing becomes more expensive.", Points: 2, Wordings: []string{"Loans cost more."}},
			{ID: "e2", Text: "People spend less."},
			{ID: "m1", Text: "The bank sets shop prices.", Misconception: true},
		},
		Require: 2,
	}
}

func TestPointsAndVerdictsOfARubric(t *testing.T) {
	inBothModes(t, func(t *testing.T, p *pipeline.Pipeline) {
		for said, want := range map[string]string{
			"Loans cost more, so people spend less.":                            "correct 3/3",
			"Loans cost more. Borrowing becomes more expensive.":                "partial 2/3",
			"People spend less.":                                                "partial 1/3",
			"Loans cost more. People do not spend less.":                        "contradictory 2/3",
			"Loans cost more and people spend less. The bank sets shop prices.": "misconception 2/3",
			"The bank sets shop prices.":                                        "misconception 0/3",
			"idk":                                                               "no_answer 0/3",
			// A bar separates turns.
			"loans cost more|people spend less":                          "correct 3/3",
			"loans cost more|people spend less|idk":                      "correct 3/3",
			"loans cost more|people spend more|people spend less":        "correct 3/3",
			"loans cost more|people spend less|people do not spend less": "contradictory 2/3",
			"loans cost more|people spend less|sorry, I take that back":  "partial 2/3",
			"the bank sets shop prices|scratch that. people spend less":  "partial 1/3",
		} {
			a := converse(p, inflation(), strings.Split(said, "|")...)
			if got := fmt.Sprintf("%s %v/%v", a.Verdict, a.Points, a.MaxPoints); got != want {
				t.Errorf("%q is %s, want %s", said, got, want)
			}
		}
	})
}

func TestAnotherWordingNeverLowersAScore(t *testing.T) {
	inBothModes(t, func(t *testing.T, p *pipeline.Pipeline) {
		exercise := simple("Why does a puddle disappear?", "The water evaporates.")
		before := converse(p, exercise, "the water dries up").Score
		exercise.References[0].Wordings = []string{"The water boils away.", "The water turns to vapour."}
		if after := converse(p, exercise, "the water dries up").Score; after < before {
			t.Errorf("it falls from %.3f to %.3f", before, after)
		}
	})
}

func TestEnoughIdeasAndOneContradictedIsUncertain(t *testing.T) {
	inBothModes(t, func(t *testing.T, p *pipeline.Pipeline) {
		exercise := inflation()
		exercise.Require, exercise.References[0].Points = 1, 1
		a := converse(p, exercise, "People spend less. Borrowing does not become more expensive.")
		if a.Verdict != pipeline.Correct || !a.Uncertain || a.Points != 1 {
			t.Errorf("got %+v", a)
		}
	})
}

func TestARightAnswerWithAMisconceptionIsAMisconception(t *testing.T) {
	inBothModes(t, func(t *testing.T, p *pipeline.Pipeline) {
		exercise := simple("What do you do for a diabetic with low blood sugar?", "Give sugar.")
		exercise.References = append(exercise.References, pipeline.Reference{Text: "Give insulin.", Misconception: true})
		for answer, want := range map[string]pipeline.Verdict{"give sugar and a shot of insulin": pipeline.Misconception, "give sugar, never insulin": pipeline.Correct} {
			if a := converse(p, exercise, answer); a.Verdict != want {
				t.Errorf("%q is %s, want %s", answer, a.Verdict, want)
			}
		}
	})
}

func TestTwoTurnsCanStateOneIdea(t *testing.T) {
	if a := converse(withEncoder(t), inflation(), "it affects borrowing",
		"it gets more expensive"); a.References[0].Status != pipeline.Stated {
		t.Errorf("got %+v", a.References[0])
	}
}

func TestEvidenceAndExtraIndexTheirTurns(t *testing.T) {
	inBothModes(t, func(t *testing.T, p *pipeline.Pipeline) {
		a := converse(p, inflation(), "hi", "🙂, loans cost more", "People spend less. My uncle keeps bees.")
		earlier, latest := a.References[0].Evidence, a.References[1].Evidence
		if len(earlier) != 1 || earlier[0].Turn == nil || *earlier[0].Turn != 1 ||
			earlier[0].Span != (pipeline.Span{Start: 3, End: 18, Text: "loans cost more"}) {
			t.Errorf("the earlier evidence is %+v", earlier)
		}
		if !slices.Equal(latest, []pipeline.Evidence{{Span: pipeline.Span{End: 17, Text: "People spend less"}}}) {
			t.Errorf("the latest evidence is %+v", latest)
		}
		if !slices.Equal(a.Extra, []pipeline.Span{{Start: 19, End: 38, Text: "My uncle keeps bees"}}) {
			t.Errorf("the extra claims are %+v", a.Extra)
		}
	})
}

func TestAnExerciseThatMakesNoSenseIsRefused(t *testing.T) {
	for want, change := range map[string]func(*pipeline.Exercise){
		"require is 3":            func(e *pipeline.Exercise) { e.Require = 3 },
		"references[0].points":    func(e *pipeline.Exercise) { e.References[0].Points = -1 },
		"wordings[0] is blank":    func(e *pipeline.Exercise) { e.References[1].Wordings = []string{" "} },
		"which is no reference's": func(e *pipeline.Exercise) { e.Examples = []pipeline.Example{{Stated: []string{"e9"}}} },
		"examples[0].label must b": func(e *pipeline.Exercise) {
			e.Examples = []pipeline.Example{{Answer: "x",
				Label: "good"}}
		},
	} {
		exercise := inflation()
		change(&exercise)
		_, err := loaded().Prepare(t.Context(), exercise, pipeline.Options{})
		if !errors.Is(err, pipeline.ErrInvalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestHTML(t *testing.T) {
	const answer = "<p>Glass <b>doesn&#39;t</b> conduct</p>"
	exercise := simple("", "<p>Glass conducts.</p>")
	a := testenv.Must(loaded().Assess(t.Context(), exercise, answer, pipeline.Options{Format: "html"}))
	if conflicts := a.References[0].Conflicts; len(conflicts) != 1 ||
		conflicts[0].B.Text != "doesn&#39;t</b> conduct" ||
		answer[conflicts[0].B.Start:conflicts[0].B.End] != conflicts[0].B.Text {
		t.Errorf("as HTML it gives %+v", a)
	}
	if a := assess("", "Glass conducts.", "<p>Glass conducts.</p>"); !a.Uncertain ||
		!slices.Contains(a.Notices, pipeline.Notice{Code: "markup", Field: "answer"}) {
		t.Errorf("as text it gives %+v", a)
	}
	if a := assess("Which tag starts a paragraph?", "<p>", "<p>"); a.Verdict != pipeline.Correct || a.Uncertain {
		t.Errorf("a tag that is the answer gives %+v", a)
	}
}

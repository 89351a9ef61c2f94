package pipeline_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

func TestSchemesOptionsShortFormsAndQuestions(t *testing.T) {
	inBothModes(t, func(t *testing.T, p *pipeline.Pipeline) {
		var right, notSurelyWrong tally
		for _, row := range slices.Concat(cases("scheme-answers.jsonl"), cases("dev-schemes.jsonl")) {
			a, description := assessRow(t, p, &row)
			isRight := (a.Verdict == pipeline.Correct) == row.Positive && (row.Verdict != pipeline.NoAnswer || has(a.Reasons, "asks"))
			right.add(isRight, description)
			notSurelyWrong.add(isRight || a.Uncertain, description)
		}
		right.atLeast(t, "right", byMode(p, 0.92, 0.95))
		notSurelyWrong.atLeast(t, "not both sure and wrong", byMode(p, 0.96, 0.98))
	})
}

func TestARejectedPhraseCostsOnlyItsOwnIdeaAndAnIgnoredOneNothing(t *testing.T) {
	e := pipeline.Exercise{Require: 2, References: []pipeline.Reference{
		{Text: "thin walls", Reject: []string{"thin cell walls"}}, {Text: "large surface area", Ignore: []string{"small", "surface area"}},
	}}
	inBothModes(t, func(t *testing.T, p *pipeline.Pipeline) {
		for answer, want := range map[string]float64{
			"thin cell walls": 0, "thin cell walls and a large surface area": 1, "small": 0,
			"small, large surface area, thin walls": 2, "thin walls, one cell thick": 1, "surface area and thin walls": 1,
		} {
			if a := converse(p, e, answer); a.Points != want {
				t.Errorf("%q earns %v: %+v", answer, a.Points, a.Reasons)
			}
		}
		if a := converse(p, e, "thin walls, not thin cell walls"); has(a.Reasons, "rejected") {
			t.Errorf("a phrase that is denied gives %+v", a.Reasons)
		}
	})
}

func TestHintsAreGivenInTurn(t *testing.T) {
	e := pipeline.Exercise{Require: 2, References: []pipeline.Reference{
		{Text: "Loans cost more.", Hint: "one", Hints: []string{"two", "three"}}, {Text: "People spend less.", Hints: []string{"four", "five"}},
	}}
	grader := testenv.Must(loaded().Prepare(t.Context(), e, pipeline.Options{}))
	for _, withPrompts := range []bool{true, false} {
		var history, given []string
		for _, turn := range []string{"idk", "what is a loan?", "help", "idk", "loans cost more", "can I have a hint?"} {
			prompts := given
			if !withPrompts {
				prompts = nil
			}
			a := testenv.Must(grader.AssessDialogue(t.Context(), turn, history, prompts))
			if history, given = append(history, turn), append(given, a.Feedback); has(a.Reasons, "asks") != strings.HasSuffix(turn, "?") {
				t.Errorf("%q has the reasons %+v", turn, a.Reasons)
			}
		}
		got := strings.ReplaceAll(strings.Join(given, " "), "That may be part of it. Can you say more, in other words? ", "")
		if got != "one two three three four five" {
			t.Errorf("with prompts %t, the hints are %q", withPrompts, got)
		}
	}
}

func TestANoWithNoCommaDoesNotSurelyHoldAStudentToAMisconception(t *testing.T) {
	inBothModes(t, func(t *testing.T, p *pipeline.Pipeline) {
		reply := func(right, wrong, turn string) *pipeline.Assessment {
			references := []pipeline.Reference{{Text: right}, {Text: wrong, Misconception: true}}
			return converse(p, pipeline.Exercise{References: references}, wrong, turn)
		}
		for _, turn := range []string{"no 60 km/h", "not 135, 60 km/h"} {
			if a := reply("60 km/h", "135 km/h", turn); a.Verdict != pipeline.Correct || a.Uncertain {
				t.Errorf("%q is %s: %+v", turn, a.Verdict, a.Reasons)
			}
		}
		if a := reply("People buy less.", "People buy more.", "no people buy less"); !a.Uncertain {
			t.Errorf("a turn that may mean either thing is surely %s: %+v", a.Verdict, a.Reasons)
		}
		if a := reply("People buy less.", "People buy more.", "people do not buy less"); a.Uncertain || a.Verdict == pipeline.Correct {
			t.Errorf("a plain denial is %s: %+v", a.Verdict, a.Reasons)
		}
	})
}

func TestAPartInBracketsMayBeLeftOutButNotChanged(t *testing.T) {
	inBothModes(t, func(t *testing.T, p *pipeline.Pipeline) {
		for _, test := range []struct{ key, shorter, changed string }{
			{"copper (II) sulfate", "copper sulfate", "copper (I) sulfate"},
			{"(aerobic) respiration", "respiration", "anaerobic respiration"},
			{"the (left) ventricle", "the ventricle", "the right ventricle"},
		} {
			e := pipeline.Exercise{References: []pipeline.Reference{{Text: test.key}}}
			for _, answer := range []string{test.shorter, test.changed} {
				if a := converse(p, e, answer); (a.Verdict == pipeline.Correct) != (answer == test.shorter) {
					t.Errorf("%q is %s: %+v", answer, a.Verdict, a.Reasons)
				}
			}
		}
	})
}

func TestAnAnswerMayOpenWithAQuestionWord(t *testing.T) {
	e := pipeline.Exercise{References: []pipeline.Reference{{Text: "What you think will happen"}}}
	for answer, asks := range map[string]bool{"what we think will happen?": false, "what will happen?": true} {
		if a := converse(loaded(), e, answer); has(a.Reasons, "asks") != asks {
			t.Errorf("%q is %s: %+v", answer, a.Verdict, a.Reasons)
		}
	}
}

func TestAReplyToAPromptIsNotReadAsTheMisconceptionBeforeIt(t *testing.T) {
	giraffes := pipeline.Exercise{Question: "Why do giraffes have long necks?", Require: 2, References: []pipeline.Reference{
		{Text: "Giraffes with longer necks reached more food."}, {Text: "They survived and passed on their genes."},
		{Text: "Giraffes stretched their necks to make them longer.", Misconception: true},
	}}
	ball := pipeline.Exercise{Question: "Why does a ball slow down on grass?", References: []pipeline.Reference{
		{Text: "Friction acts against its motion."}, {Text: "The ball runs out of force.", Misconception: true},
	}}
	p := withEncoder(t)
	reply := func(e pipeline.Exercise, before, prompt, answer string) *pipeline.Assessment {
		grader := testenv.Must(p.Prepare(t.Context(), e, pipeline.Options{}))
		return testenv.Must(grader.AssessDialogue(t.Context(), answer, []string{before}, []string{prompt}))
	}
	for answer, want := range map[string]pipeline.Verdict{
		"the ones with longer necks got more food so they survived and passed on their genes":                         pipeline.Correct,
		"longer necks reach more food and they pass on genes, because they stretched their necks to make them longer": pipeline.Misconception,
	} {
		a := reply(giraffes, "they stretched them and they got longer", "Stretching is not inherited. Which giraffes lived to breed?", answer)
		if a.Verdict != want {
			t.Errorf("%q is %s: %+v", answer, a.Verdict, a.Reasons)
		}
	}
	a := reply(ball, "it runs out of force", "A ball does not carry force. What acts on it?", "the force of friction pushes against it as it runs along")
	if a.Verdict != pipeline.Correct && !a.Uncertain {
		t.Errorf("a reply that has the misconception's words by chance is surely %s: %+v", a.Verdict, a.Reasons)
	}
}

func TestAQuestionIsAnAnswerWhereOneIsAskedFor(t *testing.T) {
	for question, asks := range map[string]bool{
		"What question does a thermometer answer?":                   false,
		"What would you ask to find out about the weather?":          false,
		"Read the question below. What does a thermometer tell you?": true,
	} {
		if a := assess(question, "what the temperature is", "what is the temperature?"); has(a.Reasons, "asks") != asks {
			t.Errorf("under %q, the reasons are %+v", question, a.Reasons)
		}
	}
}

func TestWhatIsPutAroundAnAnswerChangesNothing(t *testing.T) {
	for _, c := range []struct{ question, key, wrong string }{
		{"What is the symbol for sodium?", "Na", "Cl"},
		{"What is the resistance?", "4 Ω", "3 Ω"},
		{"Name the inner planets.", "Mercury and Venus", "Mars and Venus"},
	} {
		for _, wrapped := range []string{"Hi Miss, %s. Thanks!", "Q3) %s", "Question 12: %s", "%s :)", "idk maybe %s", "I don't know, is it %s?", "%s, right?"} {
			answer := fmt.Sprintf(wrapped, c.key)
			if a := assess(c.question, c.key, answer); a.Verdict != pipeline.Correct {
				t.Errorf("%q is %s: %+v", answer, a.Verdict, a.Reasons)
			}
			if answer = fmt.Sprintf(wrapped, c.wrong); assess(c.question, c.key, answer).Verdict == pipeline.Correct {
				t.Errorf("%q passes for %q", answer, c.key)
			}
		}
	}
	a := assess("What do plants need?", "light and water", "Hello, light and water :)")
	if found := a.References[0].Evidence; len(found) != 1 || found[0].Start != 7 || found[0].Text != "light and water" {
		t.Errorf("the evidence is %+v", found)
	}
	for _, key := range []string{"Hello, how are you?", "No, thank you.", "Q3: 12"} {
		if a := assess("Write it in English.", key, key); !has(a.Reasons, "same_text") {
			t.Errorf("the key %q has the reasons %+v", key, a.Reasons)
		}
	}
}

func TestADashThatMayBeABulletIsNotSurelyAMinus(t *testing.T) {
	for answer, uncertain := range map[string]bool{"- 14": true, "-14": false, "- 15": false} {
		if a := assess("How many neutrons?", "14", answer); a.Verdict == pipeline.Correct || a.Uncertain != uncertain {
			t.Errorf("%q is %s: %+v", answer, a.Verdict, a.Reasons)
		}
	}
}

func TestADefinitionThatOpensLikeAQuestionIsAnAnswer(t *testing.T) {
	for answer, asks := range map[string]bool{
		"when spending is more than income?": false, "how big it is?": false, "where plants grow?": false,
		"when is spending more than income?": true, "how is it measured?": true, "how big is it?": true, "which one is it?": true,
	} {
		if a := assess("What is a deficit?", "Spending is more than income.", answer); has(a.Reasons, "asks") != asks {
			t.Errorf("%q has the reasons %+v", answer, a.Reasons)
		}
	}
}

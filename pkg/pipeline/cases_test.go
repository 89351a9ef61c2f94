package pipeline_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/pkg/exercise"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

func TestPairCases(t *testing.T) {
	const conflictColumn = 2
	inBothModes(t, func(t *testing.T, p *pipeline.Pipeline) {
		for name, floor := range map[string]float64{"acceptance-pairs.tsv": 0.97, "dev-pairs.tsv": 0.95,
			"faults-pairs.tsv": 0.9} {
			var right tally
			for _, row := range cases(name) {
				r := testenv.Must(p.Score(t.Context(), row.TextA, row.TextB, pipeline.Options{}))
				kind := row.Cells[conflictColumn]
				reported := kind == "-" ||
					slices.ContainsFunc(r.Conflicts, func(c pipeline.Conflict) bool { return c.Kind == kind })
				right.add(r.Paraphrase == row.Positive && reported && (!row.Positive || len(r.Conflicts) == 0),
					fmt.Sprintf("%q scores %.2f with %v", row.Texts(), r.Score, r.Conflicts))
			}
			right.atLeast(t, name, floor)
		}
	})
}

func assessRow(t *testing.T, p *pipeline.Pipeline, row *sheet.Row) (a *pipeline.Assessment, description string) {
	grader := testenv.Must(
		p.Prepare(t.Context(), row.Exercise, pipeline.Options{Format: row.Format, LLM: pipeline.LLMUse(row.LLM)}),
	)
	a = testenv.Must(grader.AssessDialogue(t.Context(), row.Answer, row.History, row.Prompts))
	if doubted := slices.ContainsFunc(a.Reasons,
		func(r pipeline.Reason) bool { return r.Doubt }); doubted != a.Uncertain ||
		len(a.Reasons) == 0 {
		t.Errorf("line %d: uncertain is %t, with the reasons %v", row.Line, a.Uncertain, a.Reasons)
	}
	return a, fmt.Sprintf("line %d: %q is %s at %.2f, want %s", row.Line, row.Answer, a.Verdict, a.Score, row.Label())
}

func TestAnswerCases(t *testing.T) {
	inBothModes(t, func(t *testing.T, p *pipeline.Pipeline) {
		var right tally
		for _, row := range cases("acceptance-answers.jsonl") {
			a, description := assessRow(t, p, &row)
			right.add(string(a.Verdict) == string(row.Verdict), description)
		}
		right.atLeast(t, "verdicts", 0.97)
	})
}

func TestGuessesListsSymbolsNumbersAndMarkup(t *testing.T) {
	inBothModes(t, func(t *testing.T, p *pipeline.Pipeline) {
		var right, notPassed tally
		for _, row := range slices.Concat(cases("faults-answers.jsonl"), cases("dev-faults.jsonl")) {
			a, description := assessRow(t, p, &row)
			right.add((a.Verdict == pipeline.Correct) == row.Positive, description)
			if !row.Positive {
				notPassed.add(a.Verdict != pipeline.Correct || a.Uncertain, description)
			}
		}
		right.atLeast(t, "rightly accepted or rejected", byMode(p, 0.94, 0.95))
		notPassed.atLeast(t, "wrong answers that are not correct and sure", 0.96)
	})
}

func TestRubricCases(t *testing.T) {
	p, labels := withEncoder(t), testenv.JSONLines[struct{ Stated []string }](casesFile("rubrics.jsonl"))
	var references, verdicts, misconceptions tally
	for i, row := range cases("rubrics.jsonl") {
		a, description := assessRow(t, p, &row)
		verdicts.add((a.Verdict == pipeline.Correct) == row.Positive, description)
		for j, r := range a.References {
			if row.References[j].Misconception && slices.Contains(labels[i].Stated, r.ID) {
				misconceptions.add(r.Status == pipeline.Stated, description)
			}
			references.add((r.Status == pipeline.Stated) == slices.Contains(labels[i].Stated, r.ID),
				fmt.Sprintf("%s, and %s is %s", description, r.ID, r.Status))
		}
	}
	references.atLeast(t, "references", 0.88)
	verdicts.atLeast(t, "verdicts", 0.85)
	misconceptions.atLeast(t, "misconceptions found", 0.9)
}

func TestNotationCases(t *testing.T) {
	kinds := testenv.JSONLines[struct{ Kind string }](casesFile("notation-answers.jsonl"))
	needMatch := []string{"word_form", "required_form", "unit_missing_or_wrong", "tag_is_the_answer"}
	inBothModes(t, func(t *testing.T, p *pipeline.Pipeline) {
		var right, notPassed tally
		for i, row := range cases("notation-answers.jsonl") {
			a, description := assessRow(t, p, &row)
			if !slices.Contains(needMatch, kinds[i].Kind) {
				right.add((a.Verdict == pipeline.Correct) == row.Positive, description)
			}
			if !row.Positive {
				notPassed.add(a.Verdict != pipeline.Correct || a.Uncertain, description)
			}
		}
		right.atLeast(t, "rightly accepted or rejected", 0.95)
		notPassed.atLeast(t, "wrong answers that are not correct and sure", 0.95)
	})
}

func TestAConflictOfAmountsOrSymbolsIsNeverErased(t *testing.T) {
	inBothModes(t, func(t *testing.T, p *pipeline.Pipeline) {
		for _, texts := range [][2]string{
			{"A week has 7 days.", "There are 8 days in a week."},
			{"Plants take in CO2 from the air.", "CO is absorbed from the air by plants."},
			{"The war ended in 1945.", "It was in 1944 that the fighting stopped."},
			{"Marie Curie discovered radium.", "Radium was found by Lise Meitner."},
		} {
			exercise := simple("", texts[0])
			exercise.Examples = []pipeline.Example{{Answer: texts[1] + " I am sure of it.", Label: pipeline.Correct}}
			if r := testenv.Must(p.Score(t.Context(), texts[0], texts[1], pipeline.Options{})); r.Paraphrase &&
				(!r.Uncertain || len(r.Conflicts) == 0) {
				t.Errorf("%q: %v", texts, r.Reasons)
			}
			for _, a := range []*pipeline.Assessment{converse(p, simple("", texts[0]), texts[1]),
				converse(p, exercise, texts[1])} {
				if a.Verdict == pipeline.Correct && (!a.Uncertain || len(a.References[0].Conflicts) == 0) {
					t.Errorf("%q as an answer: %v", texts, a.Reasons)
				}
			}
		}
	})
}

func TestMatchAsksForAUnitOrAnExactForm(t *testing.T) {
	for _, test := range [][4]string{
		{"unit", "2 m", "200 cm", "correct"}, {"unit", "2 m", "2", "partial"}, {"meaning", "2 m", "2", "correct"},
		{"exact", "3/4", "3 / 4.", "correct"}, {"exact", "3/4", "6/8", "contradictory"},
		{"exact", "</p>", "<p>", "contradictory"},
	} {
		exercise := pipeline.Exercise{References: []pipeline.Reference{{Text: test[1], Match: exercise.Match(test[0])}}}
		if a := converse(loaded(), exercise, test[2]); string(a.Verdict) != test[3] || a.Uncertain {
			t.Errorf("%v is %s: %v", test, a.Verdict, a.Reasons)
		}
	}
}

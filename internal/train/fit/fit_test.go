package fit_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/internal/nlp/analysis/analysistest"
	"github.com/paraphrased/paraphrased/internal/profile"
	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/internal/train/fit"
	"github.com/paraphrased/paraphrased/pkg/exercise"
)

func cases(name string) []sheet.Row {
	rows, _, err := sheet.ReadAll(filepath.Join(testenv.Root(), "cases", name), sheet.Options{Labelled: true})
	return testenv.Must(rows, err)
}

// byWords starts from the default profile, as if other models had made it.
func byWords() fit.Calibration {
	base := testenv.Must(profile.Open(""))
	base.Encoder, base.Models = nil, profile.Models{Pairs: "old", Answers: "old"}
	return fit.Calibration{
		Reader: fit.Reader{Analyzer: analysistest.Analyzer()},
		Base:   base,
		Start:  base,
		Step:   func() {},
	}
}

func TestNoQuestionIsInTwoFolds(t *testing.T) {
	c := byWords()
	answers := testenv.Must(c.Reader.Answers(t.Context(), c.Base, cases("dev-answers.tsv")))
	for fold := range fit.Folds {
		rest, heldOut := fit.Split(answers, fold)
		for _, a := range heldOut {
			if slices.ContainsFunc(rest, func(b *fit.Answer) bool { return b.Row.Topic() == a.Row.Topic() }) {
				t.Fatalf("%q is on both sides of fold %d", a.Row.Question, fold)
			}
		}
		if len(heldOut) == 0 || len(rest)+len(heldOut) != len(answers) {
			t.Errorf("fold %d has %d rows beside %d", fold, len(heldOut), len(rest))
		}
	}
}

func TestCalibrationLearnsACoursesOwnStandard(t *testing.T) {
	// This course accepts nothing but the same words.
	rows := cases("dev-pairs.tsv")
	for i := range rows {
		rows[i].Positive = i%4 == 0
		if rows[i].Positive {
			rows[i].TextB = "Well, " + rows[i].TextA
		}
	}
	c := byWords()
	var before, after fit.PairFigures
	p := testenv.Must(c.Pairs(t.Context(), rows, &before, &after))
	if was, is := before.Combined.All.Accuracy(), after.Combined.All.Accuracy(); is < was+0.05 {
		t.Errorf("accuracy went from %.2f to %.2f", was, is)
	}
	if stale := p.Stale(c.Analyzer.Digest, judge.Words); !slices.Equal(stale, []string{"answers"}) ||
		c.Base.Models.Pairs != "old" {
		t.Errorf("the stale sections are %v, and the base is now %v", stale, c.Base.Models)
	}
}

func TestCalibrationOnRewordingsDoesNotPassWhatIsOffTheTopic(t *testing.T) {
	all := cases("rewording-answers.jsonl")
	c, rows := byWords(), all[:288]
	var before, after fit.AnswerFigures
	p := testenv.Must(c.Answers(t.Context(), rows, &before, &after))
	if share := 1 - after.Foreign.Accuracy(); after.Foreign.Count() < 100 || share > fit.MostForeign {
		t.Errorf("it reports that %.3f of %d are accepted", share, after.Foreign.Count())
	}
	var offTopic []sheet.Row
	for i := 0; i < 1200; i += 12 {
		row := all[i]
		row.Answer, row.Positive, row.Verdict = []string{"my dog ate my homework so i just went to bed",
			all[len(all)-1-i].Answer}[i/12%2], false, exercise.Irrelevant
		offTopic = append(offTopic, row)
	}
	var unseen fit.AnswerFigures
	unseen.Add(p, judge.Words, testenv.Must(c.Reader.Answers(t.Context(), p, offTopic)))
	if share := 1 - unseen.Correct.All.Accuracy(); share > fit.MostForeign {
		t.Errorf("it accepts %.2f of other answers that are off the topic", share)
	}
}

func TestTooFewRowsPointToExamples(t *testing.T) {
	if err := fit.CheckLabels(cases("dev-answers.tsv")[:fit.FewestRows-1]); err == nil ||
		!strings.Contains(err.Error(), "examples") {
		t.Errorf("got %v", err)
	}
}

func TestFiguresByWordsOweNothingToTheEncoder(t *testing.T) {
	p, plain := testenv.Must(profile.Open("")), fit.Reader{Analyzer: analysistest.Analyzer()}
	both := plain
	both.Encoders = testenv.Must(profile.LoadEncoders(t.Context(), testenv.Encoder(t), "", nil))
	rows := []sheet.Row{{TextA: "The king abdicated. The town was silent.", TextB: "The monarch gave up his throne. Nobody there made a sound."}}
	j, _ := p.Judges(judge.Words)
	score := func(r fit.Reader) float64 {
		return j.Decide(testenv.Must(r.Pairs(t.Context(), p, rows))[0].Evidence(judge.Words), 0.5).Score
	}
	if got, want := score(both), score(plain); got != want {
		t.Errorf("the score is %v where the encoder is loaded, and %v where it is not", got, want)
	}
}

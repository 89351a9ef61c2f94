package class

import (
	"encoding/json"
	"fmt"
	"os"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

// The class in testdata/scheme is model-written and model-labelled.
func TestMarksFixMoreThanTheyBreak(t *testing.T) {
	const dir, marksEach = "testdata/scheme/", 10
	var right map[string]map[string]float64
	testenv.Must(0, json.Unmarshal(testenv.Must(os.ReadFile(dir+"right-points.json")), &right))
	p := testenv.Must(pipeline.Load(pipeline.Config{Encoder: testenv.Encoder(t)}))
	c := testenv.Must(Read(dir+"responses.csv", dir+"key.csv", sheet.Source{}, sheet.Source{}, ""))
	wasWrong := map[*Answer]bool{}
	for round := range 4 {
		testenv.Must(0, c.Grade(t.Context(), p, func() {}))
		fixed, broken, wrong, atMost, marked := 0, 0, 0, 0, map[*Question]int{}
		for _, a := range c.Review() {
			points, known := right[a.Question.Title][a.Text]
			if !known || a.Mark != "" {
				continue
			}
			isWrong := a.Points != points
			switch {
			case round > 0 && wasWrong[a] && !isWrong:
				fixed++
			case round > 0 && !wasWrong[a] && isWrong:
				broken++
			}
			if wasWrong[a] = isWrong; isWrong {
				wrong += a.Students
			}
			if marked[a.Question]++; marked[a.Question] <= marksEach {
				a.Mark = fmt.Sprint(points)
			}
		}
		for _, q := range c.Questions {
			atMost += q.Review.ExpectedWrong.AtMost
		}
		t.Logf("round %d fixed %d and broke %d; %d marks are wrong, of at most %d", round, fixed, broken, wrong, atMost)
		// After the first round few marks change, so one either way is chance.
		if broken > fixed+1 || round == 1 && fixed < 2*broken || wrong > atMost {
			t.Fail()
		}
	}
}

func TestAKeyAsASchemeMarksAsWellAsOneInSentences(t *testing.T) {
	const dir = "testdata/scheme/"
	var right map[string]map[string]float64
	testenv.Must(0, json.Unmarshal(testenv.Must(os.ReadFile(dir+"right-points.json")), &right))
	p, agreed := testenv.Must(pipeline.Load(pipeline.Config{Encoder: testenv.Encoder(t)})), map[string]int{}
	for _, key := range []string{"key.csv", "key-as-scheme.csv"} {
		c := testenv.Must(Read(dir+"responses.csv", dir+key, sheet.Source{}, sheet.Source{}, ""))
		testenv.Must(0, c.Grade(t.Context(), p, func() {}))
		for _, a := range c.Answers() {
			if a.Points == right[a.Question.Title][a.Text] {
				agreed[key] += a.Students
			}
		}
	}
	if t.Log(agreed); agreed["key-as-scheme.csv"] < agreed["key.csv"] {
		t.Fail()
	}
}

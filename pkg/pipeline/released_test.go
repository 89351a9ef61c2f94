package pipeline_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

// The first release calibrated this profile, and gave these verdicts with it. Never change either file.
const (
	releasedProfile  = "testdata/format-1-course.json.gz"
	releasedVerdicts = "testdata/format-1-verdicts.jsonl"
)

func TestAReleasedProfileGoesOnJudgingAlike(t *testing.T) {
	p := testenv.Must(pipeline.Load(pipeline.Config{DefaultProfileFile: releasedProfile}))
	var pairs, answers tally
	for line := range strings.Lines(string(testenv.Must(os.ReadFile(releasedVerdicts)))) {
		var was struct {
			TextA            string `json:"text_a"`
			TextB            string `json:"text_b"`
			Question, Answer string
			References       []struct{ Text, Kind string }
			Paraphrase       bool
			Verdict          pipeline.Verdict
		}
		if err := json.Unmarshal([]byte(line), &was); err != nil {
			t.Fatal(err)
		}
		if was.References == nil {
			r := testenv.Must(p.Score(t.Context(), was.TextA, was.TextB, pipeline.Options{}))
			pairs.add(r.Paraphrase == was.Paraphrase, line)
			continue
		}
		exercise := pipeline.Exercise{Question: was.Question}
		for _, r := range was.References {
			exercise.References = append(exercise.References, pipeline.Reference{Text: r.Text, Misconception: r.Kind != ""})
		}
		a := testenv.Must(p.Assess(t.Context(), exercise, was.Answer, pipeline.Options{}))
		answers.add(a.Verdict == was.Verdict, line)
	}
	pairs.atLeast(t, "pairs judged as released", 0.93)
	answers.atLeast(t, "answers judged as released", 0.90)
}

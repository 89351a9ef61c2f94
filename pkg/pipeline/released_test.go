package pipeline_test

import (
	"fmt"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

// A release calibrated each profile, and gave the verdicts beside it. Never change these files.

// releasedRow is a pair or an answer, with the release's verdict and perhaps the right one.
type releasedRow struct {
	TextA                   string `json:"text_a"`
	TextB                   string `json:"text_b"`
	Question, Answer, Label string
	References              []struct{ Text, Kind string }
	Paraphrase              bool
	Verdict                 pipeline.Verdict
}

// judge returns the verdict now, and the release's. That of a pair is correct or incorrect.
func (row *releasedRow) judge(t *testing.T, p *pipeline.Pipeline) (now, then pipeline.Verdict) {
	if row.References == nil {
		verdicts := map[bool]pipeline.Verdict{true: pipeline.Correct, false: pipeline.Incorrect}
		return verdicts[testenv.Must(p.Score(t.Context(), row.TextA, row.TextB, pipeline.Options{})).Paraphrase],
			verdicts[row.Paraphrase]
	}
	exercise := pipeline.Exercise{Question: row.Question}
	for _, r := range row.References {
		exercise.References = append(exercise.References,
			pipeline.Reference{Text: r.Text, Misconception: r.Kind == "misconception"})
	}
	return converse(p, exercise, row.Answer).Verdict, row.Verdict
}

func TestAProfileOfFormat1GoesOnJudgingAlike(t *testing.T) {
	p := testenv.Must(pipeline.Load(pipeline.Config{DefaultProfileFile: "testdata/format-1-course.json.gz"}))
	alike := map[bool]*tally{true: {}, false: {}}
	for _, row := range testenv.JSONLines[releasedRow]("testdata/format-1-verdicts.jsonl") {
		now, then := row.judge(t, p)
		alike[row.References == nil].add(now == then, fmt.Sprint(row))
	}
	alike[true].atLeast(t, "pairs judged as released", 0.98)
	alike[false].atLeast(t, "answers judged as released", 0.95)
}

func TestAProfileOfFormat2IsAboutAsAccurateAsInItsRelease(t *testing.T) {
	checkAboutAsAccurate(t, "format-2", 0.035) // Its judges were fitted to an adapter of two releases ago.
}

func TestAProfileOfFormat3IsAboutAsAccurateAsInItsRelease(t *testing.T) {
	checkAboutAsAccurate(t, "format-3", 0.01)
}

func checkAboutAsAccurate(t *testing.T, format string, slack float64) {
	config := pipeline.Config{DefaultProfileFile: "testdata/" + format + "-course.json.gz", Encoder: testenv.Encoder(t)}
	p := testenv.Must(pipeline.Load(config))
	var right, wasRight tally
	for _, row := range testenv.JSONLines[releasedRow]("testdata/" + format + "-verdicts.jsonl") {
		now, then := row.judge(t, p)
		right.add((now == pipeline.Correct) == (row.Label == "correct"), fmt.Sprint(row))
		wasRight.add((then == pipeline.Correct) == (row.Label == "correct"), "")
	}
	t.Logf("the release got %d of %d wrong", len(wasRight.faults), wasRight.all)
	right.atLeast(t, "right", 1-float64(len(wasRight.faults))/float64(wasRight.all)-slack)
}

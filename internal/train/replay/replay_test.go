package replay_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/internal/train/replay"
	"github.com/paraphrased/paraphrased/internal/train/shipped"
	"github.com/paraphrased/paraphrased/pkg/exercise"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

// replayAll adds up the curves of a set's first questions, once change has had each of their rows.
func replayAll(t *testing.T, p *pipeline.Pipeline, set shipped.RealSet, most int, change func(*sheet.Row)) (c replay.Curve, questions int) {
	classes := replay.Classes(testenv.Must(set.Read(testenv.Data(t))))
	for _, rows := range classes[:min(len(classes), most)] {
		for i := range rows {
			change(&rows[i])
		}
		c.Add(testenv.Must(replay.Question(t.Context(), p, rows, pipeline.Options{})))
		questions++
	}
	return c, questions
}

func TestAfterThreeTenthsFewMarksAreWrongAndSheIsToldHowMany(t *testing.T) {
	p := testenv.Must(pipeline.Load(pipeline.Config{Encoder: testenv.Encoder(t)}))
	for set, ceiling := range map[shipped.RealSet]float64{
		{Folder: "powergrading", Every: 1}: 0.04, {Folder: "quill", Every: 12}: 0.095, {Folder: "mind-ca", Every: 8}: 0.165,
	} {
		c, questions := replayAll(t, p, set, 6, func(*sheet.Row) {})
		at := c[3]
		t.Logf("%s: %+v of %d", set.Folder, at, c[0].Unread)
		if wrong := float64(at.Wrong); wrong > ceiling*float64(c[0].Unread) || at.Likely > 2.5*wrong || at.Likely < wrong/2 ||
			at.Held < questions-1 {
			t.Errorf("%s is past its bounds", set.Folder)
		}
	}
}

func TestTheBoundHoldsForATeacherWithAnotherKey(t *testing.T) {
	p := testenv.Must(pipeline.Load(pipeline.Config{}))
	for name, passes := range map[string]func(*sheet.Row) bool{
		"the opposite":             func(row *sheet.Row) bool { return !row.Positive },
		"one that no model learns": func(row *sheet.Row) bool { return row.Positive != (len(row.Answer)%4 == 0) },
		"one that fails only answers that we are sure of": func(row *sheet.Row) bool {
			return row.Positive && !slices.ContainsFunc(row.References, func(r exercise.Reference) bool {
				return strings.Contains(strings.ToLower(row.Answer), strings.ToLower(r.Text)) && len(row.Answer)%2 == 0
			})
		},
	} {
		c, questions := replayAll(t, p, shipped.RealSet{Folder: "powergrading", Every: 1}, 10, func(row *sheet.Row) {
			if row.Positive, row.Points, row.Verdict = passes(row), new(0.0), ""; row.Positive {
				row.Points, row.Verdict = new(1.0), exercise.Correct
			}
		})
		held := 0
		for _, point := range c {
			held += point.Held
		}
		if t.Logf("%s: it held %d times in %d", name, held, len(c)*questions); 10*held < 9*len(c)*questions {
			t.Errorf("%s: %+v", name, c)
		}
	}
}

package class

import (
	"math/rand/v2"
	"path/filepath"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

// classOf gathers labelled answers by question, and returns each one's right mark.
func classOf(rows []sheet.Row) (*Class, map[*Answer]string) {
	c, questions, marks := &Class{}, map[string]*Question{}, map[*Answer]string{}
	for _, row := range rows {
		if questions[row.Topic()] == nil {
			questions[row.Topic()] = &Question{Exercise: row.Exercise}
			c.add(questions[row.Topic()])
		}
		q := questions[row.Topic()]
		marks[q.answer(q.sameness(row.Answer), row.Answer)] = string(row.Example().Label)
	}
	return c, marks
}

func TestMarkingInReviewsOrderBeatsARandomOne(t *testing.T) {
	const randomOrders = 3
	data, p := testenv.Data(t), testenv.Must(pipeline.Load(pipeline.Config{}))
	for name, marksEach := range map[string]int{"powergrading": 10, "dt-grade": 4} {
		rows, _, err := sheet.ReadAll(filepath.Join(data, name, "answers.jsonl.gz"), sheet.Options{Labelled: true})
		c, right := classOf(testenv.Must(rows, err))
		// wrongAfter returns how many answers are graded wrongly once some are marked.
		wrongAfter := func(marked []*Answer) (wrong int) {
			for _, a := range marked {
				a.Mark = right[a]
			}
			if err := c.Grade(t.Context(), p, func() {}); err != nil {
				t.Fatal(err)
			}
			for _, a := range c.Answers() {
				a.Mark = ""
				if (a.Verdict == pipeline.Correct) != (right[a] == "correct") {
					wrong += a.Students
				}
			}
			return wrong
		}
		n, unmarked := marksEach*len(c.Questions), wrongAfter(nil)
		ordered, random, shuffler := wrongAfter(c.ReviewOrder()[:n]), 0, rand.New(rand.NewPCG(1, 1))
		for range randomOrders {
			answers := c.Answers()
			shuffler.Shuffle(len(answers), func(i, j int) { answers[i], answers[j] = answers[j], answers[i] })
			random += wrongAfter(answers[:n])
		}
		t.Logf(
			"%s: of %d answers, %d are wrong with no marks, %d after %d in Review's order, and %d after as "+
				"many at random",
			name,
			len(rows),
			unmarked,
			ordered,
			n,
			random/randomOrders,
		)
		if ordered >= random/randomOrders {
			t.Errorf("%s: a random order does as well", name)
		}
	}
}

func TestAfterMarksMostErrorsThatRemainAreDoubtful(t *testing.T) {
	testenv.Slow(t)
	p := testenv.Must(pipeline.Load(pipeline.Config{Encoder: testenv.Encoder(t)}))
	for name, marksEach := range map[string]int{"powergrading": 10, "dt-grade": 4} {
		rows, _, err := sheet.ReadAll(
			filepath.Join(testenv.Data(t), name, "answers.jsonl.gz"),
			sheet.Options{Labelled: true},
		)
		c, right := classOf(testenv.Must(rows, err))
		testenv.Must(0, c.Grade(t.Context(), p, func() {}))
		for _, a := range c.ReviewOrder()[:marksEach*len(c.Questions)] {
			a.Mark = right[a]
		}
		testenv.Must(0, c.Grade(t.Context(), p, func() {}))
		isWrong := func(a *Answer) bool { return (a.Verdict == pipeline.Correct) != (right[a] == "correct") }
		wrong, doubtful := students(c.Answers(), isWrong), students(c.Answers(), (*Answer).Doubtful)
		flagged := students(c.Answers(), func(a *Answer) bool { return isWrong(a) && a.Doubtful() })
		t.Logf(
			"%s: of %d answers, %g are doubtful and %g wrong, of which %g are doubtful",
			name,
			len(rows),
			doubtful,
			wrong,
			flagged,
		)
		if flagged < wrong/2 {
			t.Errorf("%s: most errors are not flagged", name)
		}
	}
}

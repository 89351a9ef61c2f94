package pipeline

import (
	"bytes"
	"math"
	"slices"

	"github.com/paraphrased/paraphrased/internal/evidence/examples"
	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/pkg/exercise"
)

// Nothing records which of a teacher's marks were spot checks. Instead each answer has a lot, which is a digest of its
// text, and answers are drawn in the order of their lots. Those that come before the first unmarked lots are then a
// random sample of the class, whichever program asked for them and whatever else she has marked.

// checks is what a teacher's marks show of how right the other marks are.
type checks struct {
	// The sure marks are tallied apart, since she sees few of them and only by lot.
	sure, doubtful examples.Tally
	unread         int
	// next has the places of the unmarked answers, in the order of their lots.
	next []int
	// done is the size of the random sample.
	done int
}

// check tallies some distinct answers, each of which has a result.
func (g *Grader) check(answers []Graded) (c checks) {
	const mostlyMarked = 0.8 // She may pass over a spot check now and then.
	order, lots := make([]int, len(answers)), make([]digest, len(answers))
	for i, a := range answers {
		order[i], lots[i] = i, digestOf(g.written.Question, exercise.Sameness(saidIn(a.dialogue()), g.options.Format))
	}
	slices.SortStableFunc(order, func(i, j int) int { return bytes.Compare(lots[i][:], lots[j][:]) })
	sampled := 0
	for n, i := range order {
		if answers[i].Result.DecidedBy != judge.ByTeacher {
			c.next = append(c.next, i)
		} else if float64(n+1-len(c.next)) >= mostlyMarked*float64(n+1) {
			sampled, c.done = n+1, n+1-len(c.next)
		}
	}
	tally := func(confidence float64) *examples.Tally {
		if isSure(confidence) {
			return &c.sure
		}
		return &c.doubtful
	}
	for n, i := range order {
		a := answers[i]
		if a.Result.DecidedBy != judge.ByTeacher {
			if c.unread += a.Students; a.Answer != "" || len(a.History) > 0 { // A blank cannot be marked wrongly.
				tally(a.Result.Confidence).AddUnread(a.Students, a.Result.Confidence)
			}
		} else if t, ok := g.testOf(a); ok && (n < sampled || !isSure(t.confidence)) {
			tally(t.confidence).AddChecked(t.confidence, t.right)
		}
	}
	return c
}

// testOf returns how the other examples would have marked one.
func (g *Grader) testOf(a Graded) (t test, ok bool) {
	if g.lesson == nil {
		return t, false
	}
	place := g.lesson.marks.FindDialogue(a.dialogue(), g.options.Format)
	if place < 0 {
		return t, false
	}
	return g.lesson.tests[place], true
}

func (c *checks) expectedWrong() ExpectedWrong {
	likely := math.Round(10*(c.sure.Likely()+c.doubtful.Likely())) / 10
	return ExpectedWrong{likely, min(int(math.Ceil(max(likely, c.sure.AtMost()+c.doubtful.AtMost()))), c.unread)}
}

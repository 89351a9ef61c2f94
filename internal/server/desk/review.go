package desk

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/paraphrased/paraphrased/internal/server/store"
	"github.com/paraphrased/paraphrased/pkg/exercise"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

// Tally is how the marking of an exercise stands.
type Tally struct {
	// These count distinct answers. Unconfirmed counts those of the marks that wait for the teacher's word.
	Marks       int `json:"marks"`
	Unconfirmed int `json:"unconfirmed"`
	Disputed    int `json:"disputed"`
	// Unread counts the students' marks that no teacher has read, and ExpectedWrong those of them that are wrong.
	Unread        int                    `json:"unread"`
	ExpectedWrong pipeline.ExpectedWrong `json:"expected_wrong"`
	// Enough is set when the teacher may stop.
	Enough bool `json:"enough"`
}

// Review is what a teacher should mark next.
type Review struct {
	Answers []Item `json:"answers"`
	Tally
	// Regrading counts the answers that are still counted as they stood before the latest marks.
	Regrading int `json:"regrading"`
	// Exercise has no examples. Its texts are plain.
	Exercise  exercise.Exercise `json:"exercise"`
	MaxPoints float64           `json:"max_points"`
	Choices   []float64         `json:"choices"`
}

// Item is an answer to mark.
type Item struct {
	ID string `json:"answer_id"`
	Turns
	Count  int                  `json:"count"`
	Why    Why                  `json:"why"`
	Result *pipeline.Assessment `json:"result"`
	// Mark is set if the answer is here again, because its mark is disputed or unconfirmed.
	Mark *Mark `json:"mark,omitempty"`
}

// Why is the reason to mark an answer.
type Why string

// The reasons.
const (
	Disputed  Why = "disputed"
	Doubt     Why = "doubt"
	SpotCheck Why = "spot_check"
)

// reviewing is one look at all the answers to an exercise.
type reviewing struct {
	Tally
	grader  *pipeline.Grader
	entries []*entry
	order   pipeline.Review
	// stale are the answers that there was no time to regrade.
	stale []*entry
}

// look regrades an exercise's answers until a time, and then puts them in order.
func (d *Desk) look(ctx context.Context, p Pipeline, name string, until time.Time, run Runner) (r reviewing, err error) {
	const slice = 50 * time.Millisecond
	accepted, _, err := d.exercise(p, name)
	if err != nil {
		return r, err
	}
	// Thousands of answers are regraded after each mark, so none goes to a language model.
	options := pipeline.Options{LLM: pipeline.LLMNever, LearnInBackground: true, Reviewing: true}
	if r.grader, err = p.PrepareAccepted(ctx, accepted, options); err != nil {
		return r, err
	}
	if r.entries, err = d.load(ctx, name, versionOf(accepted.Exercise())); err != nil {
		return r, err
	}
	work := regrading{r.grader, staleAmong(r.entries, r.grader), run}
	for len(work.stale) > 0 && !r.grader.Learning() && time.Now().Before(until) {
		done, err := work.step(ctx, d.sheets.of(name), slice)
		if err != nil {
			return r, err
		}
		work.stale = work.stale[len(done):]
	}
	r.stale = work.stale
	r.count()
	return r, nil
}

func (r *reviewing) count() {
	// A teacher may stop once few of the marks are likely to be wrong, and she has checked enough at random to show it.
	const fewWrong, leastSample = 0.05, 5
	graded, students := make([]pipeline.Graded, len(r.entries)), 0
	for i, e := range r.entries {
		standing := e.standing
		if e.isMarked() {
			standing = pipeline.Standing{Verdict: e.mark.Label, Points: e.mark.Points, Confidence: 1, Marked: true}
		}
		graded[i] = pipeline.Graded{Answer: e.Answer, History: e.History, Prompts: e.Prompts, Result: standing.Result(), Students: e.times}
		if students += e.times; e.disputedAt > 0 {
			r.Disputed++
		}
		if e.mark != nil {
			r.Marks++
		}
		if e.mark != nil && e.mark.Unconfirmed {
			r.Unconfirmed++
		}
	}
	r.order = r.grader.Review(graded)
	r.Unread, r.ExpectedWrong = r.order.Unread, r.order.ExpectedWrong
	r.Enough = r.Disputed == 0 && r.Unconfirmed == 0 && len(r.stale) == 0 &&
		(r.Unread == 0 || r.order.Sampled >= leastSample && r.ExpectedWrong.Likely <= fewWrong*float64(students))
}

// queue returns the places of the answers to mark: those in dispute, the oldest dispute first; then those whose marks
// are unconfirmed; and then the unmarked.
func (r *reviewing) queue() []int {
	var disputed, unconfirmed []int
	for i, e := range r.entries {
		if e.disputedAt > 0 {
			disputed = append(disputed, i)
		} else if e.mark != nil && e.mark.Unconfirmed {
			unconfirmed = append(unconfirmed, i)
		}
	}
	slices.SortStableFunc(disputed, func(i, j int) int { return cmp.Compare(r.entries[i].disputedAt, r.entries[j].disputedAt) })
	unmarked := slices.DeleteFunc(r.order.Order, func(i int) bool { return r.entries[i].disputedAt > 0 || r.entries[i].mark != nil })
	return slices.Concat(disputed, unconfirmed, unmarked)
}

// catchUp has the store take this replica's answers, and this replica the store's marks.
func (d *Desk) catchUp(ctx context.Context) error {
	return d.ask(ctx, func(ctx context.Context) error {
		if d.Up() { // A store that is full can still be read.
			_ = d.flush(ctx)
		}
		return d.poll(ctx)
	})
}

// Review returns up to so many answers to a named exercise, in the order in which to mark them.
func (d *Desk) Review(ctx context.Context, p Pipeline, name string, limit int, run Runner) (*Review, error) {
	const timeToRegrade = 300 * time.Millisecond
	until := time.Now().Add(timeToRegrade)
	file, err := p.Named(name)
	if err == nil {
		err = d.catchUp(ctx)
	}
	if err != nil {
		return nil, err
	}
	r, err := d.look(ctx, p, name, until, run)
	if err != nil {
		return nil, err
	}
	e := file.Exercise()
	review := &Review{[]Item{}, r.Tally, len(r.stale), e.Plain(), e.Worth(), e.Choices()}
	review.Exercise.Examples = nil
	queue := r.queue()
	for len(queue) > 0 && len(review.Answers) < limit && err == nil {
		err = run(ctx, func(ctx context.Context) error { return r.show(ctx, review, queue[0]) })
		queue = queue[1:]
	}
	d.leave(d.sheets.of(name), regrading{r.grader, r.stale, run})
	return review, err
}

// show adds an answer to a review, unless its result shows that a mark on another has settled it.
func (r *reviewing) show(ctx context.Context, review *Review, place int) error {
	e, why := r.entries[place], Doubt
	result, err := e.assess(ctx, r.grader)
	switch {
	case result == nil:
		return err
	case e.disputedAt > 0:
		why = Disputed
	case e.mark != nil:
	case result.Standing.Marked:
		return nil
	case r.order.SpotCheck[place] || !result.Uncertain && result.Confidence >= sure:
		why = SpotCheck
	}
	review.Answers = append(review.Answers, Item{e.ID, e.Turns, e.times, why, result, e.mark})
	return nil
}

// sure is the confidence from which an answer is not called a doubt, wherever it comes in the order.
const sure = 0.9

// Summary is what a list of the exercises says of each.
type Summary struct {
	// Answers counts the distinct ones.
	Answers int `json:"answers"`
	Tally
}

// Summaries returns one for each of some exercises. It works out as many as it has time for as a review would, those
// with most doubts first. The others go by their stored standings alone.
func (d *Desk) Summaries(ctx context.Context, p Pipeline, names []string, run Runner) (map[string]*Summary, error) {
	const timeToLook = time.Second
	until := time.Now().Add(timeToLook)
	var counts []store.Counts
	if err := d.catchUp(ctx); err != nil {
		return nil, err
	}
	err := d.ask(ctx, func(ctx context.Context) (err error) {
		counts, err = d.store.Counts(ctx)
		return err
	})
	if err != nil {
		return nil, err
	}
	summaries := map[string]*Summary{}
	for _, name := range names {
		summaries[name] = &Summary{Tally: Tally{Enough: true}}
	}
	slices.SortFunc(counts, func(a, b store.Counts) int { return cmp.Compare(b.Doubts, a.Doubts) })
	for _, c := range counts {
		s := summaries[c.Exercise]
		if s == nil {
			continue // Its file has gone. Its marks stay, in case it comes back.
		}
		_, unconfirmed, err := d.exercise(p, c.Exercise)
		wrong := pipeline.ExpectedWrong{Likely: math.Round(10*c.Doubts) / 10, AtMost: c.Unread}
		*s = Summary{c.Answers, Tally{c.Marks, unconfirmed, c.Disputed, c.Unread, wrong, false}}
		if err == nil && time.Now().Before(until) {
			var r reviewing
			if r, err = d.look(ctx, p, c.Exercise, time.Now().Add(time.Until(until)/4), run); err == nil {
				s.Tally = r.Tally
				d.leave(d.sheets.of(c.Exercise), regrading{r.grader, r.stale, run})
			}
		}
		if err != nil {
			return nil, err
		}
	}
	return summaries, nil
}

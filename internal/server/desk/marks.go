package desk

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/paraphrased/paraphrased/internal/server/store"
	"github.com/paraphrased/paraphrased/pkg/exercise"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

// ErrBadMark wraps the reason why a mark does not suit its exercise.
var ErrBadMark = errors.New("the mark cannot be used")

// markCopies is a replica's copy of all the marks, by which it goes on assessing while the store is down.
type markCopies struct {
	// polling is held while the copy is brought up to date, so that an older one never replaces a newer.
	polling    *semaphore.Weighted
	byExercise atomic.Pointer[map[string]*markCopy]
}

// markCopy is one revision of an exercise's marks.
type markCopy struct {
	revision string
	marked   []Stored

	// joined is file with those of the marks that hold for it. It is made again when the file changes.
	mu           sync.Mutex
	file, joined *pipeline.Accepted
	unconfirmed  int
}

// poll brings the copy of the marks up to date.
func (d *Desk) poll(ctx context.Context) error {
	if err := d.marks.polling.Acquire(ctx, 1); err != nil {
		return err
	}
	defer d.marks.polling.Release(1)
	revisions, err := d.store.Revisions(ctx)
	if err != nil {
		return err
	}
	old, next := *d.marks.byExercise.Load(), make(map[string]*markCopy, len(revisions))
	for name, revision := range revisions {
		if next[name] = old[name]; next[name] != nil && next[name].revision == revision {
			continue
		}
		next[name] = &markCopy{revision: revision}
		if next[name].marked, err = readMarked(ctx, d.store, name); err != nil {
			return err
		}
	}
	d.marks.byExercise.Store(&next)
	d.polled.Store(new(time.Now()))
	return nil
}

func readMarked(ctx context.Context, s *store.Store, name string) ([]Stored, error) {
	rows, err := s.Marked(ctx, name)
	marked := make([]Stored, len(rows))
	for i := 0; i < len(rows) && err == nil; i++ {
		marked[i], err = storedOf(rows[i])
	}
	return marked, err
}

// Refresh fetches any marks that this replica has yet to see.
func (d *Desk) Refresh(ctx context.Context) error { return d.ask(ctx, d.poll) }

// Exercise returns a named exercise with its stored marks as examples, after those in its file. It does not wait for
// the store.
func (d *Desk) Exercise(p Pipeline, name string) (*pipeline.Accepted, error) {
	joined, _, err := d.exercise(p, name)
	return joined, err
}

// exercise is Exercise, and also counts the marks that wait for the teacher's word.
func (d *Desk) exercise(p Pipeline, name string) (joined *pipeline.Accepted, unconfirmed int, err error) {
	file, err := p.Named(name)
	c := (*d.marks.byExercise.Load())[name]
	if err != nil || c == nil {
		return file, 0, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.file != file {
		var examples []exercise.Example
		examples, c.unconfirmed = versionOf(file.Exercise()).examples(c.marked)
		c.file, c.joined = file, file.WithMarks(examples)
	}
	return c.joined, c.unconfirmed, nil
}

// changeMarks makes a change that is durable once it returns, and that this replica's next request will see.
func (d *Desk) changeMarks(ctx context.Context, change func(context.Context) error) error {
	err := d.ask(ctx, change)
	if err == nil {
		_ = d.Refresh(ctx) // The change stands even if this fails, and a later poll will fetch it.
	}
	return err
}

// Mark gives an answer to an exercise a teacher's mark. With onlyFirst, it returns store.ErrMarked rather than replace
// a different one.
func (d *Desk) Mark(ctx context.Context, e exercise.Exercise, a Stored, mark exercise.Example, onlyFirst bool) (*Mark, error) {
	v := versionOf(e)
	given, err := v.give(mark)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrBadMark, err)
	}
	return v.show(given), d.changeMarks(ctx, func(ctx context.Context) error {
		return d.store.Mark(ctx, a.ID, encode(given), onlyFirst, time.Now())
	})
}

// Unmark takes away an answer's mark.
func (d *Desk) Unmark(ctx context.Context, a Stored) error {
	return d.changeMarks(ctx, func(ctx context.Context) error { return d.store.Unmark(ctx, a.ID, time.Now()) })
}

// Confirm says that all of an exercise's marks hold for it as it now is. It returns how many had been in question.
func (d *Desk) Confirm(ctx context.Context, name string, e exercise.Exercise) (int, error) {
	v, marks := versionOf(e), map[string]string{}
	err := d.changeMarks(ctx, func(ctx context.Context) error {
		rows, err := d.store.Marked(ctx, name)
		if err != nil {
			return err
		}
		var inQuestion []store.Answer
		for _, row := range rows {
			a, err := storedOf(row)
			if err != nil {
				return err
			}
			if mark, holds := v.carry(a.given); !holds {
				given, _ := v.give(mark) // Carry returns only what can be given.
				inQuestion, marks[a.ID] = append(inQuestion, row), encode(given)
			}
		}
		return d.store.Rewrite(ctx, name, inQuestion, marks)
	})
	return len(marks), err
}

// ReadMarks returns the stored marks that hold for an exercise, as its examples, and counts those that do not.
func ReadMarks(ctx context.Context, s *store.Store, name string, e exercise.Exercise) (marks []exercise.Example, unconfirmed int, err error) {
	marked, err := readMarked(ctx, s, name)
	if err != nil {
		return nil, 0, err
	}
	marks, unconfirmed = versionOf(e).examples(marked)
	return marks, unconfirmed, nil
}

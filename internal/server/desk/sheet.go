package desk

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/paraphrased/paraphrased/internal/base/worker"
	"github.com/paraphrased/paraphrased/internal/server/store"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

// Each answer is stored with its standing, which is all that a review needs of its result. A new mark puts every
// standing out of date. A review regrades as many as it has time for, the most doubtful first, and goes by the old
// standings of the rest while they are regraded in the background. Regrading reads an answer only if this replica has
// not kept its reading.

// sheets has the standings that this replica has worked out, for the exercises that teachers are marking.
type sheets struct {
	mu   sync.Mutex
	open map[string]*sheet
}

// sheet is the regrading of one exercise. Its fields are guarded by mu.
type sheet struct {
	mu sync.Mutex
	// standings has, by ID, those that are newer than the store's.
	standings map[string]pipeline.Standing
	// work is what the latest review left to do, and reviewed is when that was.
	work     regrading
	reviewed time.Time
	// busy is set while a goroutine does that work.
	busy bool
}

// regrading is some answers whose standings are out of date, the most pressing first.
type regrading struct {
	grader *pipeline.Grader
	stale  []*entry
	run    Runner
}

// Runner does a short piece of work in its turn among the server's requests. Its error says that it could not.
type Runner func(ctx context.Context, work func(context.Context) error) error

// entry is an answer as a review finds it.
type entry struct {
	Stored
	times      int
	disputedAt int64
	standing   pipeline.Standing
	// mark is nil if it has none.
	mark *Mark
}

func (s *sheets) of(name string) *sheet {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.open[name] == nil {
		s.open[name] = &sheet{standings: map[string]pipeline.Standing{}, reviewed: time.Now()}
	}
	return s.open[name]
}

func (s *sheets) dropIdle() {
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.DeleteFunc(s.open, func(_ string, one *sheet) bool {
		one.mu.Lock()
		defer one.mu.Unlock()
		return !one.busy && time.Since(one.reviewed) > time.Hour
	})
}

// load returns all the answers to an exercise, each with its newest standing.
func (d *Desk) load(ctx context.Context, name string, v version) (entries []*entry, err error) {
	var rows []store.Answer
	err = d.ask(ctx, func(ctx context.Context) (err error) {
		rows, err = d.store.Answers(ctx, name)
		return err
	})
	for i := 0; i < len(rows) && err == nil; i++ {
		e := &entry{times: rows[i].Times, disputedAt: rows[i].DisputedAt}
		if e.Stored, err = storedOf(rows[i]); err == nil {
			e.standing, err = decode[pipeline.Standing](rows[i], rows[i].Standing)
		}
		e.mark, entries = v.show(e.given), append(entries, e)
	}
	s := d.sheets.of(name)
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, e := range entries {
		if standing, newer := s.standings[e.ID]; newer {
			e.standing = standing
		}
	}
	return entries, err
}

func (e *entry) isMarked() bool { return e.mark != nil && !e.mark.Unconfirmed }

// staleAmong returns the answers whose standings are not a grader's, the most pressing first.
func staleAmong(entries []*entry, grader *pipeline.Grader) []*entry {
	stale := slices.DeleteFunc(slices.Clone(entries), func(e *entry) bool {
		return e.standing.Basis == grader.Basis() || e.isMarked()
	})
	urgency := func(e *entry) float64 {
		if e.standing.Marked { // The teacher's mark may have been taken away.
			return float64(e.times)
		}
		return float64(e.times) * (1 - e.standing.Confidence)
	}
	slices.SortStableFunc(stale, func(a, b *entry) int { return cmp.Compare(urgency(b), urgency(a)) })
	return stale
}

// assess returns an answer's result, or nil if it is longer than this server now allows.
func (e *entry) assess(ctx context.Context, grader *pipeline.Grader) (*pipeline.Assessment, error) {
	result, err := grader.AssessDialogue(ctx, e.Answer, e.History, e.Prompts)
	if errors.Is(err, pipeline.ErrTooLong) {
		return nil, nil
	}
	return result, err
}

// step regrades the first answers for about so long, and returns those that it has done.
func (r regrading) step(ctx context.Context, s *sheet, length time.Duration) (done []*entry, err error) {
	err = r.run(ctx, func(ctx context.Context) error {
		for start := time.Now(); len(done) < len(r.stale) && time.Since(start) < length; {
			e := r.stale[len(done)]
			result, err := e.assess(ctx, r.grader)
			if err != nil {
				return err
			}
			if e.standing.Basis = r.grader.Basis(); result != nil {
				e.standing = result.Standing
			}
			done = r.stale[:len(done)+1]
		}
		return nil
	})
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, e := range done {
		s.standings[e.ID] = e.standing
	}
	return done, err
}

// leave hands what a review has not regraded to the background, in place of any earlier work. It takes the entries.
func (d *Desk) leave(s *sheet, work regrading) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if work.grader.Learning() { // They would only have to be regraded again.
		work.stale = nil
	}
	s.work, s.reviewed = work, time.Now()
	if !s.busy && (len(work.stale) > 0 || len(s.standings) > 0) && d.life.Err() == nil {
		s.busy = true
		d.running.Go(func() { d.finish(s) })
	}
}

// finish does a sheet's work, a little at a time. Once the teacher has paused, it saves the standings, so that other
// replicas and later starts need not work them out again.
func (d *Desk) finish(s *sheet) {
	const slice, pause, quiet = 25 * time.Millisecond, 250 * time.Millisecond, 5 * time.Second
	for d.life.Err() == nil {
		s.mu.Lock()
		work, reviewed := s.work, s.reviewed
		if len(work.stale) == 0 && time.Since(reviewed) > quiet {
			standings := maps.Clone(s.standings)
			s.work, s.busy = regrading{}, false
			s.mu.Unlock()
			d.save(s, standings)
			return
		}
		s.mu.Unlock()
		var done []*entry
		if len(work.stale) > 0 {
			done, _ = work.step(d.life, s, slice) // The queue may be full. What is left is tried again.
		}
		s.mu.Lock()
		if s.reviewed.Equal(reviewed) {
			if s.work.stale = work.stale[len(done):]; len(done) == 0 && time.Since(reviewed) > time.Minute {
				s.work.stale = nil // The next review will try again.
			}
		}
		s.mu.Unlock()
		if len(done) == 0 {
			_ = worker.Sleep(d.life, pause) // The loop sees that the desk has closed.
		}
	}
}

// save writes some of a sheet's standings, a few at a time, so that no mark waits long for it. The sheet keeps those
// that it fails to write.
func (d *Desk) save(s *sheet, standings map[string]pipeline.Standing) {
	const atOnce = 500
	for ids := range slices.Chunk(slices.Collect(maps.Keys(standings)), atOnce) {
		var rows []store.Answer
		for _, id := range ids {
			rows = append(rows, withStanding(store.Answer{ID: id}, standings[id]))
		}
		if d.ask(d.life, func(ctx context.Context) error { return d.store.Restand(ctx, rows) }) != nil {
			return
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.busy { // Otherwise a review may have read the store just before this wrote to it.
		maps.DeleteFunc(s.standings, func(id string, now pipeline.Standing) bool { return now == standings[id] })
	}
}

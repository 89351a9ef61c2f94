// Package desk joins the store to the pipeline. It records students' answers without making them wait, keeps a
// replica's copy of the teachers' marks, and says which answers a teacher should mark next.
package desk

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/paraphrased/paraphrased/internal/base/worker"
	"github.com/paraphrased/paraphrased/internal/server/store"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

// ErrUnavailable wraps an error of the store's own: it is slow, full or down.
var ErrUnavailable = errors.New("the store is unavailable")

// DefaultLimit is what a zero Config.Limit stands for.
var DefaultLimit = store.Limit{Answers: 20000, Bytes: 32 << 20}

const (
	// patience is how long one call to the store may take.
	patience = 4 * time.Second
	// pollEvery is how often a replica looks for other replicas' marks.
	pollEvery = 500 * time.Millisecond
	// slow is how far behind the store may fall before answers are no longer recorded.
	slow = 2 * time.Second
)

// Pipeline is what a desk needs of one. Each call names its own, since a reload replaces it.
type Pipeline interface {
	Named(name string) (*pipeline.Accepted, error)
	PrepareAccepted(ctx context.Context, a *pipeline.Accepted, options pipeline.Options) (*pipeline.Grader, error)
}

// Config sets up a desk.
type Config struct {
	// Address is a file, or a postgres:// URL.
	Address string
	// Retain is how long an unmarked answer is kept after it was last given.
	Retain time.Duration
	Limit  store.Limit
	// OnChange, if set, is told when the store fails, and with nil when it works again.
	OnChange func(err error)
}

// Desk is safe for concurrent use.
type Desk struct {
	config Config
	store  *store.Store
	// secret is nil until the store has been reached.
	secret atomic.Pointer[[]byte]
	// polled is when the marks were last known to be up to date.
	polled atomic.Pointer[time.Time]

	recorder recorder
	marks    markCopies
	sheets   sheets

	// failing has the names of the background jobs whose last try failed.
	failingMu sync.Mutex
	failing   map[string]bool

	// life ends when the desk is closed.
	life    context.Context
	stop    context.CancelFunc
	running sync.WaitGroup
}

// Open opens the store, brings its schema up to date, and loads the marks. A database that cannot be reached is no
// error, since students must still be assessed: the desk is then down until it can be.
func Open(config Config) (*Desk, error) {
	const timeToMigrate, timeToConnect = 5 * time.Minute, 3 * time.Second
	s, err := store.Open(config.Address)
	if err != nil {
		return nil, err
	}
	if config.Limit == (store.Limit{}) {
		config.Limit = DefaultLimit
	}
	d := &Desk{config: config, store: s, failing: map[string]bool{}}
	d.recorder = recorder{
		waiting: map[string]store.Answer{}, flushing: semaphore.NewWeighted(1), added: map[string]store.Limit{},
	}
	d.marks.polling, d.sheets.open = semaphore.NewWeighted(1), map[string]*sheet{}
	d.marks.byExercise.Store(&map[string]*markCopy{})
	d.polled.Store(&time.Time{})
	d.life, d.stop = context.WithCancel(context.Background())
	ready := false
	poll := func(ctx context.Context) (err error) {
		if !ready { // After a failure, the database may be a new or a restored one.
			err = d.connect(ctx, timeToConnect)
		}
		if err == nil {
			err = d.poll(ctx)
		}
		ready = err == nil
		return err
	}
	if err = d.try(timeToMigrate, poll); err != nil && !store.IsUnreachable(err) {
		d.stop()
		return nil, errors.Join(err, s.Close())
	}
	d.report("poll", err)
	d.repeat("poll", pollEvery, poll)
	d.repeat("record", recordEvery, d.flush)
	d.repeat("expire", min(max(config.Retain/4, time.Second), time.Minute), d.expire)
	return d, nil
}

func (d *Desk) connect(ctx context.Context, timeToConnect time.Duration) error {
	reaching, cancel := context.WithTimeout(ctx, timeToConnect)
	defer cancel()
	if err := d.store.Ping(reaching); err != nil {
		return err
	}
	secret, err := d.store.Migrate(ctx)
	if err == nil {
		d.secret.Store(new([]byte(secret)))
	}
	return err
}

// Close writes the answers that are waiting, if it can.
func (d *Desk) Close() error {
	err := d.try(patience, d.flush)
	d.stop()
	d.running.Wait()
	return errors.Join(err, d.store.Close())
}

func (d *Desk) try(limit time.Duration, job func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(d.life, limit)
	defer cancel()
	return job(ctx)
}

// repeat does a job in the background, with a pause after each time, until the desk is closed.
func (d *Desk) repeat(name string, pause time.Duration, job func(context.Context) error) {
	const timeForEach = 15 * time.Second
	d.running.Go(func() {
		for wait := pause; worker.Sleep(d.life, wait) == nil; {
			err := d.try(timeForEach, job)
			if wait = pause; err != nil {
				wait = pollEvery
			}
			if d.life.Err() == nil {
				d.report(name, err)
			}
		}
	})
}

// report notes how a background job has ended.
func (d *Desk) report(job string, err error) {
	d.failingMu.Lock()
	defer d.failingMu.Unlock()
	failed := len(d.failing) > 0
	if delete(d.failing, job); err != nil {
		d.failing[job] = true
	}
	if failed != (len(d.failing) > 0) && d.config.OnChange != nil {
		d.config.OnChange(err)
	}
}

// Up reports whether the store is keeping up. While it is not, answers are not recorded.
func (d *Desk) Up() bool {
	d.failingMu.Lock()
	failing := len(d.failing) > 0
	d.failingMu.Unlock()
	return !failing && time.Since(*d.polled.Load()) < slow+pollEvery && d.recorder.keepsUp()
}

func (d *Desk) expire(ctx context.Context) error {
	d.sheets.dropIdle()
	_, err := d.store.Expire(ctx, time.Now().Add(-d.config.Retain))
	return err
}

// ask makes a call to the store for a request, which it does not keep waiting for long.
func (d *Desk) ask(ctx context.Context, call func(context.Context) error) error {
	if d.secret.Load() == nil {
		return fmt.Errorf("%w: it has not been reached yet", ErrUnavailable)
	}
	limited, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	err := call(limited)
	switch {
	case err == nil || errors.Is(err, store.ErrNotFound) || errors.Is(err, store.ErrMarked):
		return err
	case errors.Is(ctx.Err(), context.Canceled):
		return ctx.Err()
	}
	return fmt.Errorf("%w: %w", ErrUnavailable, err)
}

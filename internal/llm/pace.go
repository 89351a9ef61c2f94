package llm

import (
	"context"
	"errors"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
)

const (
	// After so many failures in a row the model is left alone for a while.
	failuresInARow = 5
	pause          = 30 * time.Second
	// longestWait bounds what Retry-After can ask for.
	longestWait = 15 * time.Minute
	// room is shared among the calls in flight. Each takes as much of it as lets the right number in.
	room = 1 << 20
)

var (
	errPaused = errors.New("the model has failed repeatedly, or has asked us to wait")
	errBusy   = errors.New("too many are waiting for the model")
)

// pace decides when a call may start. A server such as Ollama takes many calls and runs them one after another, so each
// one in flight makes the others slower. Pace starts with one, and lets in as many as have been seen to end in time.
type pace struct {
	config *Config
	// turn is held by the call that is next, so that it asks for room by the latest limit.
	turn chan struct{}
	room *semaphore.Weighted

	mu             sync.Mutex
	limit, running int
	// quickest is about the least time that a call has lately taken.
	quickest time.Duration
	// failures and pauses are counted since the last success, which was at answered.
	failures, pauses int
	answered         time.Time
	// No call starts before either time. A caller waits for the second, if it has long enough.
	pausedUntil, retryAt time.Time
}

func newPace(config *Config) *pace {
	return &pace{config: config, turn: make(chan struct{}, 1), room: semaphore.NewWeighted(room), limit: 1}
}

// enter waits for room. The caller must then call leave with what became of its call.
func (p *pace) enter(ctx context.Context) (leave func(Call), err error) {
	select {
	case p.turn <- struct{}{}:
		defer func() { <-p.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	p.mu.Lock()
	share := int64(room / p.limit)
	p.mu.Unlock()
	if err := p.room.Acquire(ctx, share); err != nil {
		return nil, err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.running++
	among := p.running
	return func(result Call) {
		p.learn(result, among)
		p.room.Release(share)
	}, nil
}

// learn takes the result of a call that was one of so many in flight.
func (p *pace) learn(result Call, among int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.running--
	switch result.Outcome {
	case OK:
		p.failures, p.pauses, p.answered = 0, 0, time.Now()
		fit := float64(among) * p.inARow(result.Elapsed)
		if among > 1 { // It may have started just as the others ended.
			fit = min(fit, float64(p.limit+1))
		} else if fit >= 2 { // One that ran alone does not show that others would have slowed it.
			fit = max(fit, float64(p.limit))
		}
		p.setLimit(fit)
		if p.quickest == 0 || among == 1 || result.Elapsed < p.quickest {
			p.quickest = result.Elapsed
		}
	case TimedOut:
		p.limit = max(1, p.limit/2)
	}
	if _, own := errors.AsType[ownFault](result.Err); own || result.Outcome != Failed && result.Outcome != TimedOut && result.Outcome != Malformed {
		return
	}
	if p.failures++; p.failures >= failuresInARow && time.Now().After(p.pausedUntil) { // After a pause, one more failure brings another.
		p.pausedUntil, p.pauses = time.Now().Add(pause), p.pauses+1
	}
}

// inARow returns how many calls of some length could end in time, one after another.
func (p *pace) inARow(elapsed time.Duration) float64 {
	const usableShare = 0.8
	return usableShare * p.config.Timeout.Seconds() / max(elapsed.Seconds(), 1e-3)
}

func (p *pace) setLimit(fit float64) { p.limit = max(1, int(min(fit, float64(p.config.Concurrency)))) }

// warmed takes the time of a call that may have loaded the model too. That can only make the limit too low.
func (p *pace) warmed(elapsed time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.failures, p.answered, p.pausedUntil = 0, time.Now(), time.Time{}
	p.setLimit(p.inARow(elapsed))
}

// ownFault is a failure that comes of one question, and says nothing of how the model will do with others.
type ownFault struct{ error }

func (f ownFault) Unwrap() error { return f.error }

// isTooLate reports whether a call could not end before a deadline. It would only hold up those that can. Each such
// call lowers the estimate, so that one slow reply does not stop all others.
func (p *pace) isTooLate(deadline time.Time) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	late := !deadline.IsZero() && time.Until(deadline) < p.quickest
	if late {
		p.quickest -= p.quickest / 50
	}
	return late
}

// holdOff starts no call for a while.
func (p *pace) holdOff(wait time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if until := time.Now().Add(min(wait, longestWait)); until.After(p.retryAt) {
		p.retryAt = until
	}
}

// wait returns how long it is until a call may start, or an error if that is not worth waiting for. Even a patient
// client gives up on a model that fails after several pauses, or after one if it has never answered.
func (p *pace) wait() (time.Duration, error) {
	const mostPauses = 3
	p.mu.Lock()
	defer p.mu.Unlock()
	paused, wait := time.Until(p.pausedUntil), time.Until(p.retryAt)
	hopeless := p.pauses > mostPauses || p.pauses > 1 && p.answered.IsZero()
	if paused > 0 && (!p.config.Patient || hopeless) || wait > p.config.Timeout/2 && !p.config.Patient {
		return 0, errPaused
	}
	return max(paused, wait, 0), nil
}

// mayBeUnloaded reports whether the model has been idle so long that its server may have put it away.
func (p *pace) mayBeUnloaded() bool {
	const keptLoaded = 4 * time.Minute // Ollama's default is five.
	p.mu.Lock()
	defer p.mu.Unlock()
	return time.Since(p.answered) > keptLoaded
}

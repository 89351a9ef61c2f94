// Package worker lets work that a server has admitted ask for more time, or give up its place.
// With no server, it always has time.
package worker

import (
	"context"
	"time"
)

// Seat is a piece of work's hold on a worker.
type Seat interface {
	// Extend asks to do so much more work than was admitted.
	Extend(cost int) bool
	// Leave frees the worker for good, before a wait on the network.
	Leave()
}

type key struct{}

// With returns a context for the work that holds a seat.
func With(ctx context.Context, s Seat) context.Context { return context.WithValue(ctx, key{}, s) }

// Extend calls that of a context's seat.
func Extend(ctx context.Context, cost int) bool {
	s, seated := ctx.Value(key{}).(Seat)
	return !seated || s.Extend(cost)
}

// Leave calls that of a context's seat.
func Leave(ctx context.Context) {
	if s, seated := ctx.Value(key{}).(Seat); seated {
		s.Leave()
	}
}

// Early returns a context that ends a little before ctx does, which leaves time to answer without the work that it is
// for.
func Early(ctx context.Context) (context.Context, context.CancelFunc) {
	const share, most = 4, 500 * time.Millisecond
	deadline, ok := ctx.Deadline()
	if !ok {
		return context.WithCancel(ctx)
	}
	return context.WithDeadline(ctx, deadline.Add(-min(most, max(0, time.Until(deadline))/share)))
}

// Sleep waits for a time, or until a context ends. It then returns that context's error.
func Sleep(ctx context.Context, wait time.Duration) error {
	select {
	case <-time.After(wait):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

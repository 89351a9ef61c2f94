// Package admission bounds the work that a server takes on: how much may wait,
// and how many pieces run at once. Work is counted in bytes of prose that cost as much.
package admission

import (
	"context"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/semaphore"
)

// Budget counts something in use, up to a limit.
type Budget struct {
	Limit int

	mu   sync.Mutex
	used int
}

// Take reserves an amount if it fits. An unused budget takes any amount, so that
// no legal request is too large for an idle server.
func (b *Budget) Take(amount int) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.used > 0 && b.used+amount > b.Limit {
		return false
	}
	b.used += amount
	return true
}

// Return gives back an amount that was taken.
func (b *Budget) Return(amount int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.used -= amount
}

// Used returns the amount that is taken.
func (b *Budget) Used() int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.used
}

// Queue has two lanes, so that bulk requests cannot crowd out small ones. Each has
// its own budget. Workers are handed out in order of arrival, and the bulk
// lane never has more than one piece of work a worker in that line.
type Queue struct {
	Interactive, Bulk Budget

	size int
	// extended is the work that was added to pieces after they were admitted.
	extended         atomic.Int64
	workers, bulkers *semaphore.Weighted
}

// BulkFrom is the cost from which a request goes in the bulk lane.
const BulkFrom = 24 << 10

// NewQueue returns a queue with so many workers and such budgets.
func NewQueue(workers, interactive, bulk int) *Queue {
	return &Queue{
		Interactive: Budget{Limit: interactive}, Bulk: Budget{Limit: bulk},
		size: workers, workers: semaphore.NewWeighted(int64(workers)), bulkers: semaphore.NewWeighted(int64(workers)),
	}
}

// Ticket is a request's place in the queue.
type Ticket struct {
	queue *Queue
	lane  *Budget
	cost  int
}

// bulkSharers is how many bulk requests have room, however costly each is. They take turns piece by
// piece. Their memory is bounded where bodies are read and replies are made.
const bulkSharers = 8

// Admit returns a ticket for a cost, or false if its lane is full.
func (q *Queue) Admit(cost int) (Ticket, bool) {
	t := Ticket{q, &q.Interactive, cost}
	if cost >= BulkFrom {
		t.lane, t.cost = &q.Bulk, min(cost, max(q.Bulk.Limit/bulkSharers, BulkFrom))
	}
	return t, t.lane.Take(t.cost)
}

// Close gives up the place.
func (t Ticket) Close() { t.lane.Return(t.cost) }

// Run waits for a worker and does a piece of work, unless ctx ends first. Cost is that of this piece.
func (t Ticket) Run(ctx context.Context, cost int, work func(*Seat)) error {
	q, s := t.queue, &Seat{queue: t.queue}
	defer s.Leave()
	if t.lane == &q.Bulk {
		// Pieces that are bulky by themselves go one at a time, and so leave a worker free.
		share := int64(1)
		if cost >= BulkFrom {
			share = int64(q.size/2 + 1)
		}
		if err := q.bulkers.Acquire(ctx, share); err != nil {
			return err
		}
		s.bulkShare = share
	}
	if err := q.workers.Acquire(ctx, 1); err != nil {
		return err
	}
	s.working = true
	work(s)
	return nil
}

// Seat is a piece's hold on a worker. Only that piece's goroutine may use it.
type Seat struct {
	queue     *Queue
	working   bool
	bulkShare int64
	extended  int
}

// Extend adds to a piece's work, if a worker gets through that in room, with its share of the small requests that wait.
func (s *Seat) Extend(cost, room int) bool {
	q := s.queue
	if cost+(q.Interactive.Used()+int(q.extended.Load()))/q.size > room {
		return false
	}
	s.extended += cost
	q.extended.Add(int64(cost))
	return true
}

// Leave frees the worker, which Run does in any case.
func (s *Seat) Leave() {
	if s.working {
		s.queue.workers.Release(1)
	}
	s.queue.bulkers.Release(s.bulkShare)
	s.queue.extended.Add(-int64(s.extended))
	*s = Seat{queue: s.queue}
}

// Extended returns the work that is under way beyond what was admitted.
func (q *Queue) Extended() int { return int(q.extended.Load()) }

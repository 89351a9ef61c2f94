package server

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/paraphrased/paraphrased/internal/base/worker"
	"github.com/paraphrased/paraphrased/internal/server/admission"
)

// costPerSecond is about what one worker gets through.
const costPerSecond = 90_000

// job is a request that has been admitted. Its ticket is closed before the answer is written, so a
// client that is slow to read holds no place.
type job struct {
	server *Server
	ticket admission.Ticket
	close  func()
	// ahead is the cost of its pieces that have not started.
	ahead atomic.Int64
	// single is set if it has one result, and so needs no worker once that waits for the language model.
	single bool
}

func (s *Server) admit(cost int, single bool) (*job, error) {
	ticket, ok := s.queue.Admit(cost)
	if !ok {
		return nil, newProblem(overloaded, "the queue is full; try again shortly")
	}
	j := &job{server: s, ticket: ticket, close: sync.OnceFunc(ticket.Close), single: single}
	j.ahead.Store(int64(cost))
	return j, nil
}

// seat is a worker.Seat.
type seat struct {
	*admission.Seat
	job      *job
	deadline time.Time
	onLeave  func()
}

// Extend keeps time for the job's other pieces, so that a second reading never costs a later answer its first.
func (s seat) Extend(cost int) bool {
	const margin = 0.7
	room := margin * time.Until(s.deadline).Seconds() * costPerSecond
	return s.Seat.Extend(cost, int(room)-int(s.job.ahead.Load())/s.job.server.config.Workers)
}

func (s seat) Leave() {
	s.Seat.Leave()
	if s.job.single {
		s.job.close()
	}
	if s.onLeave != nil {
		s.onLeave()
	}
}

// piece is some of a job's work. If onLeave is set, it is called when the piece starts to wait for the language model.
type piece struct {
	cost    int
	onLeave func()
}

// run does one piece of work on a worker. A panic fails only that piece.
func (j *job) run(ctx context.Context, p piece, work func(context.Context) error) (err error) {
	defer j.server.recoverPanic(ctx, &err)
	lap := j.server.metrics.timeStage("queue")
	deadline, _ := ctx.Deadline() // every request has one
	waiting := j.ticket.Run(ctx, p.cost, func(held *admission.Seat) {
		lap()
		j.ahead.Add(-int64(p.cost))
		err = work(worker.With(ctx, seat{held, j, deadline, p.onLeave}))
	})
	if waiting != nil {
		return waiting
	}
	return err
}

// spread calls work with 0 to n−1, on as many at once as there are workers. One that calls
// stepAside lets the next start, while fewer than mostAside have done so.
func (s *Server) spread(n int, work func(i int, stepAside func())) {
	const mostAside = 32
	active, started := make(chan struct{}, s.config.Workers), make(chan struct{}, s.config.Workers+mostAside)
	var all sync.WaitGroup
	for i := range n {
		started <- struct{}{}
		active <- struct{}{}
		all.Go(func() {
			stepAside := sync.OnceFunc(func() { <-active })
			defer func() { stepAside(); <-started }()
			work(i, stepAside)
		})
	}
	all.Wait()
}

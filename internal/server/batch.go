package server

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/paraphrased/paraphrased/internal/server/admission"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

// item is one of a batch. It fails alone.
type item struct {
	id   *string
	cost int
	err  error
	work func(admission.Ticket) (result any, err error)
}

// readItems reads a list of objects, each with an optional id. It returns their total cost.
func (s *Server) readItems(body *object, name string, o options, read func(*object, *item)) (items []item, cost int) {
	raw := readList(body, name, s.config.Limits.BatchPairs, true)
	if o.Explain {
		body.atMost(len(raw), s.config.Limits.ExplainPairs, name, name+" to explain")
	}
	items = make([]item, len(raw))
	for i := range items {
		fields, id := parseObject(raw[i], fmt.Sprintf("%s[%d]", name, i)), ""
		if fields.optional("id", &id, "a string") {
			items[i].id = &id
		}
		read(fields, &items[i])
		if items[i].err = fields.finish(); items[i].err == nil {
			cost += items[i].cost
		}
	}
	return items, cost + o.phraseBytes
}

func (s *Server) scoreBatch(ctx context.Context, body *object) (reply, error) {
	o := s.readOptions(ctx, body)
	_, unmet := stateOf(ctx).ScoreCost("", "", o.Options)
	items, cost := s.readItems(body, "pairs", o, func(fields *object, it *item) {
		p := s.readPair(fields)
		it.cost, _ = stateOf(ctx).ScoreCost(p.a, p.b, o.Options) // its error is unmet
		it.work = func(ticket admission.Ticket) (any, error) { return s.scorePair(ctx, ticket, it.cost, p, o) }
	})
	if err := cmp.Or(body.finish(), unmet); err != nil {
		return nil, err
	}
	ticket, err := s.admit(cost)
	if err != nil {
		return nil, err
	}
	defer ticket.Close()
	return s.runItems(ctx, ticket, items)
}

func (s *Server) assessBatch(ctx context.Context, body *object) (reply, error) {
	var grader *pipeline.Grader
	var attempts []attempt
	exercise, o := s.readExercise(body), s.readOptions(ctx, body)
	items, cost := s.readItems(body, "answers", o, func(fields *object, it *item) {
		a := s.readAttempt(fields)
		attempts = append(attempts, a)
		it.work = func(ticket admission.Ticket) (any, error) { return s.assessAnswer(ctx, ticket, it.cost, grader, a) }
	})
	costs, err := s.exerciseCost(ctx, body, exercise, o)
	if err != nil {
		return nil, err
	}
	for i, a := range attempts {
		if items[i].err == nil {
			items[i].cost = costs.Assess(a.answer, a.history...)
			cost += items[i].cost
		}
	}
	ticket, err := s.admit(costs.Prepare + cost)
	if err != nil {
		return nil, err
	}
	defer ticket.Close()
	if grader, err = s.prepare(ctx, ticket, exercise, costs, o); err != nil {
		return nil, err
	}
	return s.runItems(ctx, ticket, items)
}

// spread calls work with 0 to n−1, on as many goroutines as there are workers.
func (s *Server) spread(n int, work func(i int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(s.config.Workers, n) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				work(i)
			}
		})
	}
	workers.Wait()
}

// maxBatchReply bounds the memory of one answer. Items past it fail alone.
const maxBatchReply = 48 << 20

// runItems encodes each result as it comes, so that a large answer is never in memory twice.
func (s *Server) runItems(ctx context.Context, ticket admission.Ticket, items []item) (reply, error) {
	encoded := make([][]byte, len(items))
	var size atomic.Int64
	s.spread(len(items), func(i int) {
		var result any
		err := items[i].err
		if err == nil && size.Load() > maxBatchReply {
			err = newProblem(tooLarge, "the results so far are over %d MiB; send the rest in another batch", maxBatchReply>>20)
		} else if err == nil {
			result, err = items[i].work(ticket)
		}
		s.metrics.items.Inc()
		if err != nil {
			s.metrics.itemErrors.WithLabelValues(string(problemOf(err).Code)).Inc()
			result = map[string]any{"error": problemOf(err)}
		}
		encoded[i] = withID(items[i].id, encode(result)[0])
		size.Add(int64(len(encoded[i])))
	})
	if err := ctx.Err(); errors.Is(err, context.Canceled) {
		return nil, err
	}
	parts := reply{[]byte(`{"results":[`)}
	for i, result := range encoded {
		if i > 0 {
			parts = append(parts, []byte(","))
		}
		parts = append(parts, result)
	}
	return append(parts, []byte("]}\n")), nil
}

// withID puts an id first in an encoded object.
func withID(id *string, object []byte) []byte {
	if id == nil {
		return object
	}
	quoted, _ := json.Marshal(*id) // a string always can be
	return slices.Concat([]byte(`{"id":`), quoted, []byte(","), object[1:])
}

package server

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"sync/atomic"

	"github.com/paraphrased/paraphrased/internal/base/strict"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

// item is one of a batch. It fails alone.
type item struct {
	id   *string
	cost int
	err  error
	work func(*job, piece) (result any, err error)
}

// readItems reads a list of objects, each with an optional id. It returns their total cost.
func (s *Server) readItems(
	body *strict.Object,
	name string,
	o options,
	read func(*strict.Object, *item),
) (items []item, cost int) {
	body.Need(name)
	raw := body.List(name, s.config.Limits.BatchPairs)
	if o.Explain {
		body.AtMost(len(raw), s.config.Limits.ExplainPairs, name, name+" to explain")
	}
	items = make([]item, len(raw))
	for i := range items {
		fields, id := body.Item(raw[i], name, i), ""
		if fields.Optional("id", &id, "a string") {
			items[i].id = &id
		}
		read(fields, &items[i])
		if items[i].err = fields.Finish(); items[i].err == nil {
			cost += items[i].cost
		}
	}
	return items, cost + o.phraseBytes
}

func (s *Server) scoreBatch(ctx context.Context, body *strict.Object) (reply, error) {
	o := s.readPairOptions(ctx, body)
	_, unmet := stateOf(ctx).ScoreCost("", "", o.Options)
	items, cost := s.readItems(body, "pairs", o, func(fields *strict.Object, it *item) {
		p := s.readPair(fields)
		it.cost, _ = stateOf(ctx).ScoreCost(p.a, p.b, o.Options) // its error is unmet
		it.work = func(j *job, work piece) (any, error) { return j.score(ctx, work, p, o) }
	})
	if err := cmp.Or(body.Finish(), unmet); err != nil {
		return nil, err
	}
	j, err := s.admit(cost, false)
	if err != nil {
		return nil, err
	}
	defer j.close()
	results, err := s.runItems(ctx, j, items)
	return batchReply(results, nil), err
}

func (s *Server) assessBatch(ctx context.Context, body *strict.Object) (reply, error) {
	var grader *pipeline.Grader
	var graded []pipeline.Graded
	exercise, o := s.readAnswered(ctx, body)
	items, cost := s.readItems(body, "answers", o, func(fields *strict.Object, it *item) {
		a, i := s.readAttempt(fields), len(graded)
		graded = append(graded, pipeline.Graded{Answer: a.Answer, History: a.History, Prompts: a.Prompts})
		it.work = func(j *job, work piece) (result any, err error) {
			if graded[i].Result, err = j.assess(ctx, work, grader, a); err != nil {
				return nil, err
			}
			return s.record(o, a, graded[i].Result), nil
		}
	})
	if err := body.Finish(); err != nil {
		return nil, err
	}
	costs, err := s.exerciseCost(ctx, exercise, o)
	if err != nil {
		return nil, err
	}
	for i, a := range graded {
		if items[i].err == nil {
			items[i].cost = costs.Assess(a.Answer, a.History, a.Prompts)
			cost += items[i].cost
		}
	}
	j, err := s.admit(costs.Prepare+cost, false)
	if err != nil {
		return nil, err
	}
	defer j.close()
	if grader, err = j.prepare(ctx, exercise, costs, o); err != nil {
		return nil, err
	}
	results, err := s.runItems(ctx, j, items)
	if err != nil {
		return nil, err
	}
	review := grader.Review(graded)
	for i, first := range review.SameAs {
		if first != i {
			results[i] = withField("same_as", first, results[i])
		}
	}
	fields := map[string]any{"review": review.Order, "expected_wrong": review.ExpectedWrong}
	if !o.HideReferences {
		fields["choices"] = exercise.Exercise().Choices()
	}
	return batchReply(results, fields), nil
}

// batchReply returns an object with some encoded results, and then any other fields.
func batchReply(results [][]byte, fields map[string]any) reply {
	parts := reply{[]byte(`{"results":[`)}
	for i, result := range results {
		if i > 0 {
			parts = append(parts, []byte(","))
		}
		parts = append(parts, result)
	}
	if len(fields) == 0 {
		return append(parts, []byte("]}\n"))
	}
	return append(parts, []byte("],"), encode(fields)[0][1:])
}

// maxBatchReply bounds the memory of the replies that are being made, all together, but for freeBatchReply
// of each. Items past it fail alone.
const maxBatchReply, freeBatchReply = 48 << 20, 2 << 20

// runItems encodes each result as it comes, so that a large answer is never in memory twice.
func (s *Server) runItems(ctx context.Context, j *job, items []item) ([][]byte, error) {
	encoded := make([][]byte, len(items))
	var size atomic.Int64
	defer func() { s.batchBytes.Add(-size.Load()) }()
	s.spread(len(items), func(i int, stepAside func()) {
		var result any
		err := items[i].err
		if err == nil && size.Load() > freeBatchReply && s.batchBytes.Load() > maxBatchReply {
			err = newProblem(tooLarge, "the results so far are over %d MiB; send the rest in another batch",
				maxBatchReply>>20)
		} else if err == nil {
			result, err = items[i].work(j, piece{items[i].cost, stepAside})
		}
		s.metrics.items.Inc()
		if err != nil {
			s.metrics.itemErrors.WithLabelValues(string(problemOf(err).Code)).Inc()
			if problemOf(err).Code == internal {
				s.logCause(ctx, err)
			}
			result = map[string]any{"error": problemOf(err)}
		}
		if encoded[i] = encode(result)[0]; items[i].id != nil {
			encoded[i] = withField("id", *items[i].id, encoded[i])
		}
		size.Add(int64(len(encoded[i])))
		s.batchBytes.Add(int64(len(encoded[i])))
	})
	if err := ctx.Err(); errors.Is(err, context.Canceled) {
		return nil, err
	}
	return encoded, nil
}

// withField puts a string or a number first in an encoded object.
func withField(name string, value any, object []byte) []byte {
	encoded, _ := json.Marshal(value) // Strings and numbers always can be.
	return slices.Concat([]byte(`{"`+name+`":`), encoded, []byte(","), object[1:])
}

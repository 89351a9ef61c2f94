package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/paraphrased/paraphrased/internal/base/version"
	"github.com/paraphrased/paraphrased/internal/server/admission"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

// admit checks that nothing is wrong with a body, and then queues its request.
func (s *Server) admit(body *object, cost int) (admission.Ticket, error) {
	if err := body.finish(); err != nil {
		return admission.Ticket{}, err
	}
	ticket, ok := s.queue.Admit(cost)
	if !ok {
		return ticket, newProblem(overloaded, "the queue is full; try again shortly")
	}
	return ticket, nil
}

// run does one piece of work on a worker. A panic fails only that piece.
func (s *Server) run(ctx context.Context, ticket admission.Ticket, cost int, work func() error) (err error) {
	defer s.recoverPanic(ctx, &err)
	lap := s.metrics.timeStage("queue")
	if waiting := ticket.Run(ctx, cost, func() { lap(); err = work() }); waiting != nil {
		return waiting
	}
	return err
}

func (s *Server) scorePair(ctx context.Context, ticket admission.Ticket, p pair, o options) (result *pipeline.Result, err error) {
	err = s.run(ctx, ticket, o.cost(len(p.a)+len(p.b)), func() (err error) {
		if result, err = s.scorer.Score(ctx, p.a, p.b, o.Options); err == nil {
			s.metrics.countPair(result)
		}
		return err
	})
	return result, err
}

func (s *Server) score(w http.ResponseWriter, r *http.Request, body *object) error {
	p, o := s.readPair(body), s.readOptions(body)
	ticket, err := s.admit(body, o.cost(len(p.a)+len(p.b))+o.phraseBytes)
	if err != nil {
		return err
	}
	defer ticket.Close()
	result, err := s.scorePair(r.Context(), ticket, p, o)
	if err == nil {
		writeJSON(w, result)
	}
	return err
}

type batchItem struct {
	ID *string `json:"id,omitempty"`
	*pipeline.Result
	Error *problem `json:"error,omitempty"`

	pair pair
}

func (s *Server) scoreBatch(w http.ResponseWriter, r *http.Request, body *object) error {
	o := s.readOptions(body)
	raw := readList(body, "pairs", s.config.Limits.BatchPairs)
	if o.Explain {
		body.atMost(len(raw), s.config.Limits.ExplainPairs, "pairs", "pairs to explain")
	}
	items, cost := make([]batchItem, len(raw)), o.phraseBytes
	for i := range items {
		item, id := parseObject(raw[i], fmt.Sprintf("pairs[%d]", i)), ""
		if item.optional("id", &id, "a string") {
			items[i].ID = &id
		}
		if items[i].pair = s.readPair(item); item.finish() != nil {
			items[i].Error = problemOf(item.err)
		}
		cost += o.cost(len(items[i].pair.a) + len(items[i].pair.b))
	}
	ticket, err := s.admit(body, cost)
	if err != nil {
		return err
	}
	defer ticket.Close()

	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(s.config.Workers, len(items)) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < len(items); i = int(next.Add(1)) - 1 {
				s.scoreItem(r.Context(), ticket, &items[i], o)
			}
		})
	}
	workers.Wait()
	if err := r.Context().Err(); errors.Is(err, context.Canceled) {
		return err
	}
	writeBatch(w, items)
	return nil
}

func (s *Server) scoreItem(ctx context.Context, ticket admission.Ticket, item *batchItem, o options) {
	if item.Error == nil {
		var err error
		if item.Result, err = s.scorePair(ctx, ticket, item.pair, o); err != nil {
			item.Error = problemOf(err)
		}
	}
	if item.Error != nil {
		s.metrics.itemErrors.WithLabelValues(string(item.Error.Code)).Inc()
	}
}

// writeBatch goes an item at a time, so that a large answer is never in memory twice.
func writeBatch(w http.ResponseWriter, items []batchItem) {
	w.Header().Set("Content-Type", "application/json")
	encoder := json.NewEncoder(w)
	_, err := io.WriteString(w, `{"results":[`)
	for i := 0; i < len(items) && err == nil; i++ {
		if i > 0 {
			_, _ = io.WriteString(w, ",") // the next write fails too
		}
		err, items[i] = encoder.Encode(items[i]), batchItem{}
	}
	_, _ = io.WriteString(w, "]}\n")
}

func (s *Server) assess(w http.ResponseWriter, r *http.Request, body *object) error {
	exercise, answer, o := s.readExercise(body), s.readText(body, "answer", true), s.readOptions(body)
	cost := o.phraseBytes + len(exercise.Question) + len(answer)
	for _, reference := range exercise.References {
		// Aligning takes a fraction of the time that analysing does.
		cost += o.cost(len(reference.Text) + len(answer)/4)
	}
	ticket, err := s.admit(body, cost)
	if err != nil {
		return err
	}
	defer ticket.Close()
	var result *pipeline.Assessment
	err = s.run(r.Context(), ticket, cost, func() (err error) {
		result, err = s.scorer.Assess(r.Context(), exercise, answer, o.Options)
		return err
	})
	if err == nil {
		s.metrics.countAssessment(result)
		writeJSON(w, result)
	}
	return err
}

func (s *Server) info(w http.ResponseWriter, _ *http.Request) error {
	type build struct {
		Version string `json:"version"`
		Go      string `json:"go"`
	}
	type limits struct {
		Limits
		TimeoutSeconds float64 `json:"timeout_seconds"`
	}
	writeJSON(w, struct {
		Build    build                  `json:"build"`
		Profiles []pipeline.ProfileInfo `json:"profiles"`
		Limits   limits                 `json:"limits"`
	}{build{version.String(), runtime.Version()}, s.profiles, limits{s.config.Limits, s.config.Timeout.Seconds()}})
	return nil
}

func (s *Server) health(w http.ResponseWriter, _ *http.Request) error {
	writeJSON(w, map[string]string{"status": "ok"})
	return nil
}

func (s *Server) ready(w http.ResponseWriter, r *http.Request) error {
	if s.draining.Load() {
		return newProblem(draining, "the server is shutting down")
	}
	return s.health(w, r)
}

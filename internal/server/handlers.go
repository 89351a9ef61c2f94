package server

import (
	"context"
	"net/http"
	"runtime"
	"slices"

	"github.com/paraphrased/paraphrased/internal/base/version"
	"github.com/paraphrased/paraphrased/internal/server/admission"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

// admit queues a request. The ticket is closed before the answer is written, so a
// client that is slow to read holds no place.
func (s *Server) admit(cost int) (admission.Ticket, error) {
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

func (s *Server) scorePair(ctx context.Context, ticket admission.Ticket, cost int, p pair, o options) (result *pipeline.Result, err error) {
	err = s.run(ctx, ticket, cost, func() (err error) {
		if result, err = stateOf(ctx).Score(ctx, p.a, p.b, o.Options); err == nil {
			s.metrics.countPair(result)
		}
		return err
	})
	return result, err
}

func (s *Server) score(ctx context.Context, body *object) (reply, error) {
	p, o := s.readPair(body), s.readOptions(ctx, body)
	if err := body.finish(); err != nil {
		return nil, err
	}
	cost, err := stateOf(ctx).ScoreCost(p.a, p.b, o.Options)
	if err != nil {
		return nil, err
	}
	ticket, err := s.admit(cost + o.phraseBytes)
	if err != nil {
		return nil, err
	}
	defer ticket.Close()
	result, err := s.scorePair(ctx, ticket, cost, p, o)
	if err != nil {
		return nil, err
	}
	return encode(result), nil
}

func (s *Server) assessAnswer(ctx context.Context, ticket admission.Ticket, cost int, g *pipeline.Grader, a attempt) (result *pipeline.Assessment, err error) {
	err = s.run(ctx, ticket, cost, func() (err error) {
		if result, err = g.Assess(ctx, a.answer, a.history...); err == nil {
			s.metrics.countAssessment(result)
		}
		return err
	})
	return result, err
}

func (s *Server) assess(ctx context.Context, body *object) (reply, error) {
	exercise, a, o := s.readExercise(body), s.readAttempt(body), s.readOptions(ctx, body)
	costs, err := s.exerciseCost(ctx, body, exercise, o)
	if err != nil {
		return nil, err
	}
	cost := costs.Assess(a.answer, a.history...)
	ticket, err := s.admit(costs.Prepare + cost + o.phraseBytes)
	if err != nil {
		return nil, err
	}
	defer ticket.Close()
	grader, err := s.prepare(ctx, ticket, exercise, costs, o)
	if err != nil {
		return nil, err
	}
	result, err := s.assessAnswer(ctx, ticket, cost, grader, a)
	if err != nil {
		return nil, err
	}
	return encode(result), nil
}

// costPerSecond is about what one worker gets through.
const costPerSecond = 90_000

// exerciseCost checks a body that has been read. It refuses examples that no deadline
// has room for, whether or not this replica has some of them in its cache.
func (s *Server) exerciseCost(ctx context.Context, body *object, exercise pipeline.Exercise, o options) (*pipeline.ExerciseCost, error) {
	if err := body.finish(); err != nil {
		return nil, err
	}
	costs, err := stateOf(ctx).ExerciseCost(exercise, o.Options)
	if err != nil {
		return nil, err
	}
	room := int(s.config.Timeout.Seconds() * costPerSecond)
	if s.config.Caches {
		room *= s.config.Workers // they share the examples
	}
	for fit, cost := range costs.Examples {
		if room -= cost; room < 0 {
			return nil, newProblem(tooLarge, "%d examples cannot be read within the deadline of %v; the first %d would fit",
				len(costs.Examples), s.config.Timeout, fit)
		}
	}
	return costs, nil
}

// prepare first reads costly examples into the cache a few at a time, so that they
// use every worker, and other requests get turns between them.
func (s *Server) prepare(ctx context.Context, ticket admission.Ticket, exercise pipeline.Exercise, costs *pipeline.ExerciseCost, o options) (g *pipeline.Grader, err error) {
	const few = 4
	cost := costs.Prepare
	if cost >= admission.BulkFrom && s.config.Caches && len(exercise.Examples) > few {
		parts := slices.Collect(slices.Chunk(exercise.Examples, few))
		s.spread(len(parts), func(i int) {
			part := exercise
			part.Examples = parts[i]
			_ = s.run(ctx, ticket, cost/len(parts), func() error { // what fails here fails again below
				_, err := stateOf(ctx).Prepare(ctx, part, o.Options)
				return err
			})
		})
		cost /= len(parts)
	}
	err = s.run(ctx, ticket, cost, func() (err error) {
		g, err = stateOf(ctx).Prepare(ctx, exercise, o.Options)
		return err
	})
	return g, err
}

func (s *Server) info(w http.ResponseWriter, r *http.Request) error {
	type build struct {
		Version string `json:"version"`
		Go      string `json:"go"`
	}
	type limits struct {
		Limits
		Examples       int     `json:"examples"`
		History        int     `json:"history"`
		TimeoutSeconds float64 `json:"timeout_seconds"`
	}
	type model struct {
		Encoder string `json:"encoder,omitempty"`
	}
	loaded := stateOf(r.Context())
	s.write(w, r, encode(struct {
		Build    build                  `json:"build"`
		Model    model                  `json:"model"`
		Profiles []pipeline.ProfileInfo `json:"profiles"`
		Limits   limits                 `json:"limits"`
	}{
		build{version.String(), runtime.Version()}, model{loaded.Encoder()}, loaded.profiles,
		limits{s.config.Limits, pipeline.MaxExamples, pipeline.MaxHistory, s.config.Timeout.Seconds()},
	}))
	return nil
}

func (s *Server) health(w http.ResponseWriter, r *http.Request) error {
	s.write(w, r, encode(map[string]string{"status": "ok"}))
	return nil
}

func (s *Server) ready(w http.ResponseWriter, r *http.Request) error {
	if s.draining.Load() {
		return newProblem(draining, "the server is shutting down")
	}
	return s.health(w, r)
}

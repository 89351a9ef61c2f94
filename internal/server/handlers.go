package server

import (
	"context"
	"slices"

	"github.com/paraphrased/paraphrased/internal/base/strict"
	"github.com/paraphrased/paraphrased/internal/server/admission"
	"github.com/paraphrased/paraphrased/internal/server/desk"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

func (j *job) score(ctx context.Context, work piece, p pair, o options) (result *pipeline.Result, err error) {
	err = j.run(ctx, work, func(ctx context.Context) (err error) {
		if result, err = stateOf(ctx).Score(ctx, p.a, p.b, o.Options); err == nil {
			j.server.metrics.countPair(result)
		}
		return err
	})
	return result, err
}

func (s *Server) score(ctx context.Context, body *strict.Object) (reply, error) {
	p, o := s.readPair(body), s.readPairOptions(ctx, body)
	if err := body.Finish(); err != nil {
		return nil, err
	}
	cost, err := stateOf(ctx).ScoreCost(p.a, p.b, o.Options)
	if err != nil {
		return nil, err
	}
	j, err := s.admit(cost+o.phraseBytes, true)
	if err != nil {
		return nil, err
	}
	defer j.close()
	result, err := j.score(ctx, piece{cost: cost}, p, o)
	if err != nil {
		return nil, err
	}
	return encode(result), nil
}

func (j *job) assess(
	ctx context.Context,
	work piece,
	g *pipeline.Grader,
	a desk.Turns,
) (result *pipeline.Assessment, err error) {
	err = j.run(ctx, work, func(ctx context.Context) (err error) {
		if result, err = g.AssessDialogue(ctx, a.Answer, a.History, a.Prompts); err == nil {
			j.server.metrics.countAssessment(result)
		}
		return err
	})
	return result, err
}

func (s *Server) assess(ctx context.Context, body *strict.Object) (reply, error) {
	exercise, o := s.readAnswered(ctx, body)
	a := s.readAttempt(body)
	if err := body.Finish(); err != nil {
		return nil, err
	}
	result, err := s.assessOne(ctx, exercise, o, a)
	if err != nil {
		return nil, err
	}
	return encode(s.record(o, a, result)), nil
}

func (s *Server) assessOne(ctx context.Context, exercise *pipeline.Accepted, o options, a desk.Turns) (*pipeline.Assessment, error) {
	costs, err := s.exerciseCost(ctx, exercise, o)
	if err != nil {
		return nil, err
	}
	cost := costs.Assess(a.Answer, a.History, a.Prompts)
	j, err := s.admit(costs.Prepare+cost+o.phraseBytes, true)
	if err != nil {
		return nil, err
	}
	defer j.close()
	grader, err := j.prepare(ctx, exercise, costs, o)
	if err != nil {
		return nil, err
	}
	return j.assess(ctx, piece{cost: cost}, grader, a)
}

func (s *Server) check(ctx context.Context, body *strict.Object) (reply, error) {
	exercise, o := s.readExercise(ctx, body)
	o.LearnInBackground = false // Check reads each example itself, and its cost must count that.
	if o.HideReferences {
		body.Invalid("exercise cannot be checked here, since its references are hidden; use paraphrase check on its file")
	}
	if err := body.Finish(); err != nil {
		return nil, err
	}
	if o.recordAs != "" { // The stored marks are no part of what the teacher wrote.
		exercise, _ = stateOf(ctx).Named(o.recordAs) // It has just been found.
	}
	costs, err := s.exerciseCost(ctx, exercise, o)
	if err != nil {
		return nil, err
	}
	cost := costs.Check()
	j, err := s.admit(cost, true)
	if err != nil {
		return nil, err
	}
	defer j.close()
	var problems []pipeline.Problem
	err = j.run(ctx, piece{cost: cost}, func(ctx context.Context) (err error) {
		problems, err = stateOf(ctx).Check(ctx, exercise.Exercise(), o.Options)
		return err
	})
	return encode(map[string]any{"problems": problems, "read_as": exercise.Exercise()}), err
}

// exerciseCost refuses examples that no deadline has room for, whether or not this replica has some of them in its
// cache.
func (s *Server) exerciseCost(ctx context.Context, exercise *pipeline.Accepted, o options) (*pipeline.ExerciseCost, error) {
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
func (j *job) prepare(
	ctx context.Context,
	exercise *pipeline.Accepted,
	costs *pipeline.ExerciseCost,
	o options,
) (g *pipeline.Grader, err error) {
	const few = 4
	cost := costs.Prepare
	if cost >= admission.BulkFrom && j.server.config.Caches && len(costs.Examples) > few {
		parts := slices.Collect(slices.Chunk(exercise.Exercise().Examples, few))
		cost /= len(parts) + 1
		j.server.spread(len(parts), func(i int, _ func()) {
			part := exercise.Exercise()
			part.Examples = parts[i]
			_ = j.run(ctx, piece{cost: cost}, func(ctx context.Context) error { // what fails here fails again below
				accepted, err := stateOf(ctx).Accept(part)
				if err == nil {
					_, err = stateOf(ctx).PrepareAccepted(ctx, accepted, o.Options)
				}
				return err
			})
		})
	}
	err = j.run(ctx, piece{cost: cost}, func(ctx context.Context) (err error) {
		g, err = stateOf(ctx).PrepareAccepted(ctx, exercise, o.Options)
		return err
	})
	return g, err
}

package server

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strconv"

	"github.com/go-chi/chi/v5"

	"github.com/paraphrased/paraphrased/internal/base/strict"
	"github.com/paraphrased/paraphrased/internal/server/admission"
	"github.com/paraphrased/paraphrased/internal/server/desk"
	"github.com/paraphrased/paraphrased/pkg/exercise"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

// These are the routes of the store.

func (s *Server) needStore(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if s.config.Desk == nil {
			writeProblem(w, r, newProblem(noStore, "this server keeps no answers; start it with --store"))
			return
		}
		next.ServeHTTP(w, r)
	})
}

// recorded is a result, with the ID of its answer if that has been recorded.
type recorded struct {
	ID string `json:"answer_id,omitempty"`
	*pipeline.Assessment
}

func (s *Server) record(o options, a desk.Turns, result *pipeline.Assessment) recorded {
	if s.config.Desk == nil || o.recordAs == "" {
		return recorded{"", result}
	}
	id, outcome := s.config.Desk.Record(o.recordAs, a, o.Format, result.Standing), "recorded"
	if id == "" {
		outcome = "skipped"
	}
	s.metrics.storedAnswers.WithLabelValues(outcome).Inc()
	return recorded{id, result}
}

// find returns the answer that a request's path names.
func (s *Server) find(r *http.Request) (desk.Stored, error) {
	a, err := s.config.Desk.Find(r.Context(), chi.URLParam(r, "id"))
	entryOf(r.Context()).exercise = a.Exercise
	return a, err
}

func (s *Server) answer(w http.ResponseWriter, r *http.Request) error {
	ctx := r.Context()
	a, err := s.find(r)
	if err == nil {
		err = s.config.Desk.Refresh(ctx) // The result must agree with the mark beside it.
	}
	if err != nil {
		return err
	}
	o := options{}
	accepted, err := s.named(ctx, a.Exercise, &o)
	if err != nil {
		return err
	}
	result, err := s.assessOne(ctx, accepted, o, a.Turns)
	if err != nil {
		return err
	}
	s.write(w, r, encode(struct {
		Result recorded   `json:"result"`
		Mark   *desk.Mark `json:"mark,omitempty"`
	}{recorded{a.ID, result}, a.MarkFor(accepted.Exercise())}))
	return nil
}

// changeAnswer serves a route that changes the answer which its path names, and has nothing to say.
func (s *Server) changeAnswer(change func(*desk.Desk, context.Context, desk.Stored) error) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		a, err := s.find(r)
		if err == nil {
			err = change(s.config.Desk, r.Context(), a)
		}
		if err == nil {
			w.WriteHeader(http.StatusNoContent)
		}
		return err
	}
}

func (s *Server) mark(w http.ResponseWriter, r *http.Request) error {
	return s.withBody(func(ctx context.Context, body *strict.Object) (reply, error) {
		mark := exercise.DecodeMark(body)
		if err := body.Finish(); err != nil {
			return nil, err
		}
		a, err := s.find(r)
		if err != nil {
			return nil, err
		}
		file, err := stateOf(ctx).Named(a.Exercise)
		if err != nil {
			return nil, err
		}
		given, err := s.config.Desk.Mark(ctx, file.Exercise(), a, mark, r.Header.Get("If-None-Match") == "*")
		if err != nil {
			return nil, err
		}
		s.metrics.marks.Inc()
		return encode(map[string]any{"mark": given}), nil
	})(w, r)
}

// exerciseIn returns the exercise that a request's path names.
func exerciseIn(r *http.Request) (name string, file *pipeline.Accepted, err error) {
	if name = chi.URLParam(r, "name"); r.URL.RawPath != "" { // The router has then matched the path as it was sent.
		name, _ = url.PathUnescape(name) // The server has done so once already.
	}
	if file, err = stateOf(r.Context()).Named(name); errors.Is(err, pipeline.ErrUnknownExercise) {
		return "", nil, newProblem(notFound, "%v; /v1/exercises lists them", err)
	}
	entryOf(r.Context()).exercise = name
	return name, file, err
}

func (s *Server) review(w http.ResponseWriter, r *http.Request) error {
	const defaultLimit, mostLimit = 20, 1000
	name, _, err := exerciseIn(r)
	if err != nil {
		return err
	}
	limit := defaultLimit
	if query := r.URL.Query(); query.Has("limit") {
		if limit, err = strconv.Atoi(query.Get("limit")); err != nil || limit < 0 || limit > mostLimit {
			return newProblem(invalidRequest, "limit must be a whole number from 0 to %d", mostLimit)
		}
	}
	review, err := s.config.Desk.Review(r.Context(), stateOf(r.Context()), name, limit, s.runForTeacher)
	if err == nil {
		s.write(w, r, encode(review))
	}
	return err
}

func (s *Server) confirm(w http.ResponseWriter, r *http.Request) error {
	name, file, err := exerciseIn(r)
	if err != nil {
		return err
	}
	confirmed, err := s.config.Desk.Confirm(r.Context(), name, file.Exercise())
	if err == nil {
		s.write(w, r, encode(map[string]int{"confirmed": confirmed}))
	}
	return err
}

// runForTeacher is a desk.Runner. It goes in the bulk lane, so that regrading holds up no student for long.
func (s *Server) runForTeacher(ctx context.Context, work func(context.Context) error) error {
	if ctx.Value(logEntryKey{}) == nil { // No request is waiting for this.
		ctx = context.WithValue(ctx, logEntryKey{}, &logEntry{id: "regrading"})
	}
	ctx, cancel := context.WithTimeout(ctx, s.config.Timeout)
	defer cancel()
	j, err := s.admit(admission.BulkFrom, true)
	if err != nil {
		return err
	}
	defer j.close()
	return j.run(ctx, piece{}, work)
}

// exercisesForTeacher lists the exercises with their true digests and, if there is a store, how their marking stands.
func (s *Server) exercisesForTeacher(ctx context.Context) (reply, error) {
	type listed struct {
		pipeline.ExerciseInfo
		*desk.Summary
	}
	var names []string
	var summaries map[string]*desk.Summary
	var err error
	infos := stateOf(ctx).Exercises()
	for _, info := range infos {
		names = append(names, info.Name)
	}
	if s.config.Desk != nil {
		summaries, err = s.config.Desk.Summaries(ctx, stateOf(ctx), names, s.runForTeacher)
	}
	list := []listed{}
	for _, info := range infos {
		list = append(list, listed{info, summaries[info.Name]})
	}
	return encode(map[string]any{"exercises": list}), err
}

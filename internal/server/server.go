// Package server serves the pipeline over HTTP, as api/openapi.yaml describes.
package server

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"
	"github.com/go-chi/cors"
	"github.com/rs/zerolog"

	"github.com/paraphrased/paraphrased/internal/server/admission"
	"github.com/paraphrased/paraphrased/internal/server/desk"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

// Scorer is what the server needs of a pipeline.
type Scorer interface {
	Score(ctx context.Context, textA, textB string, options pipeline.Options) (*pipeline.Result, error)
	ScoreCost(textA, textB string, options pipeline.Options) (int, error)
	desk.Pipeline
	Accept(exercise pipeline.Exercise) (*pipeline.Accepted, error)
	ExerciseCost(exercise *pipeline.Accepted, options pipeline.Options) (*pipeline.ExerciseCost, error)
	Profiles() []pipeline.ProfileInfo
	Readers() pipeline.Model
	EncoderWarning() string
	Exercises() []pipeline.ExerciseInfo
	Check(ctx context.Context, exercise pipeline.Exercise, options pipeline.Options) ([]pipeline.Problem, error)
	Healthy() error
}

// state is what a reload replaces. It never changes once made.
type state struct {
	Scorer
	profiles []pipeline.ProfileInfo
	// exercises is the list for a caller who is no teacher.
	exercises func() reply
}

type stateKey struct{}

func stateOf(ctx context.Context) *state { return ctx.Value(stateKey{}).(*state) }

// Config sets up a server. Only the keys, CORSOrigins and Desk may be left empty.
type Config struct {
	Limits  Limits
	Timeout time.Duration
	// Workers is how many pieces of work run at once, and QueueBytes how much
	// work, in bytes of prose, each may have waiting.
	Workers, QueueBytes int
	// Keys, if there are any, are needed for each route under /v1/. TeacherKeys open those and the teachers' too.
	Keys, TeacherKeys, CORSOrigins []string
	// Desk is nil for a server with no store.
	Desk *desk.Desk
	// Caches says whether the scorer keeps what it learns of examples.
	Caches bool
	// ShowReferences lets responses quote a named exercise's references and examples.
	ShowReferences bool
	Log            zerolog.Logger
}

// bodiesInFlight is how many of the largest bodies may be in memory at once.
const bodiesInFlight = 8

// Server is an http.Handler.
type Server struct {
	http.Handler

	config            Config
	state             atomic.Pointer[state]
	keys, teacherKeys keyring
	metrics           *Metrics
	queue             *admission.Queue
	bodies            admission.Budget
	replyBytes        atomic.Int64
	batchBytes        atomic.Int64
	draining          atomic.Bool
}

// New returns a server that reports to metrics, which no other server may use.
func New(scorer Scorer, metrics *Metrics, config Config) *Server {
	s := &Server{
		config: config, metrics: metrics,
		queue:  admission.NewQueue(config.Workers, config.Workers*config.QueueBytes, config.Limits.BodyBytes),
		bodies: admission.Budget{Limit: bodiesInFlight * config.Limits.BodyBytes},
	}
	metrics.describeQueue(s.queue, config.Workers)
	metrics.describeStore(config.Desk)
	s.SetKeys(config.Keys)
	s.SetTeacherKeys(config.TeacherKeys)
	s.Swap(scorer)
	s.SetReloadOK(true)
	s.Handler = s.routes()
	return s
}

// Swap gives new requests other profiles and exercises. Those under way keep the old.
func (s *Server) Swap(scorer Scorer) {
	next := &state{Scorer: scorer, profiles: scorer.Profiles()}
	next.exercises = sync.OnceValue(func() reply {
		listed := scorer.Exercises()
		if !s.config.ShowReferences {
			for i, info := range listed {
				listed[i] = info.Hidden()
			}
		}
		return encode(map[string]any{"exercises": listed})
	})
	s.state.Store(next)
	s.metrics.describeProfiles(next.profiles, scorer.Readers())
}

// SetReloadOK records whether every file of keys, profiles and exercises could be used as it now is.
func (s *Server) SetReloadOK(ok bool) {
	if ok {
		s.metrics.reloadOK.Set(1)
	} else {
		s.metrics.reloadOK.Set(0)
	}
}

// Drain makes /readyz fail and asks clients to reconnect. Requests are still served.
func (s *Server) Drain() { s.draining.Store(true) }

// handler is a route. If it returns an error, it must have written nothing.
type handler func(http.ResponseWriter, *http.Request) error

func (s *Server) serve(handle handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), s.config.Timeout)
		defer cancel()
		err := func() (err error) {
			defer s.recoverPanic(ctx, &err)
			return handle(w, r.WithContext(ctx))
		}()
		if err == nil {
			return
		} else if code := problemOf(err).Code; code == internal || code == storeUnavailable {
			s.logCause(ctx, err)
		}
		writeProblem(w, r, err)
	}
}

var routeMethods = []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodDelete}

func (s *Server) routes() http.Handler {
	router := chi.NewRouter()
	router.Use(s.observe, s.setHeaders, middleware.GetHead)
	if len(s.config.CORSOrigins) > 0 {
		router.Use(cors.Handler(cors.Options{
			AllowedOrigins: s.config.CORSOrigins, MaxAge: 3600,
			AllowedMethods: routeMethods,
			AllowedHeaders: []string{"Authorization", "Content-Type", "If-None-Match", requestIDHeader},
			ExposedHeaders: []string{"Retry-After", requestIDHeader},
		}))
	}

	guarded := router.With(s.authorize)
	guarded.Post("/v1/score", s.serve(s.withBody(s.score)))
	guarded.Post("/v1/score/batch", s.serve(s.withBody(s.scoreBatch)))
	guarded.Post("/v1/assess", s.serve(s.withBody(s.assess)))
	guarded.Post("/v1/assess/batch", s.serve(s.withBody(s.assessBatch)))
	guarded.Post("/v1/check", s.serve(s.withBody(s.check)))
	guarded.Get("/v1/exercises", s.serve(s.exercises))
	guarded.Get("/v1/info", s.serve(s.info))

	stored := guarded.With(s.needStore)
	stored.Get("/v1/answers/{id}", s.serve(s.answer))
	stored.Post("/v1/answers/{id}/dispute", s.serve(s.changeAnswer((*desk.Desk).Dispute)))
	teachers := stored.With(s.needTeacher)
	teachers.Delete("/v1/answers/{id}", s.serve(s.changeAnswer((*desk.Desk).Forget)))
	teachers.Put("/v1/answers/{id}/mark", s.serve(s.mark))
	teachers.Delete("/v1/answers/{id}/mark", s.serve(s.changeAnswer((*desk.Desk).Unmark)))
	teachers.Get("/v1/exercises/{name}/review", s.serve(s.review))
	teachers.Post("/v1/exercises/{name}/confirm", s.serve(s.confirm))

	router.Get("/healthz", s.serve(s.health))
	router.Get("/readyz", s.serve(s.ready))
	router.Method(http.MethodGet, "/metrics", s.metrics.handler())
	for path, page := range pages() {
		router.Get(path, s.serve(page))
	}
	for _, page := range []string{"docs", "review"} {
		router.Get("/"+page+"/", func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Location", "../"+page) // It is relative, for a server behind a proxy's prefix.
			w.WriteHeader(http.StatusMovedPermanently)
		})
	}

	router.NotFound(s.serve(func(http.ResponseWriter, *http.Request) error {
		return newProblem(notFound, "there is no such route; /docs lists them")
	}))
	router.MethodNotAllowed(s.serve(func(w http.ResponseWriter, r *http.Request) error {
		allowed := slices.DeleteFunc(slices.Clone(routeMethods), func(method string) bool {
			return !router.Match(chi.NewRouteContext(), method, cmp.Or(r.URL.RawPath, r.URL.Path))
		})
		takes := strings.Join(allowed, " or ")
		if slices.Contains(allowed, http.MethodGet) {
			allowed = append(allowed, http.MethodHead)
		}
		w.Header().Set("Allow", strings.Join(allowed, ", "))
		return newProblem(methodNotAllowed, "this route takes %s", takes)
	}))
	return router
}

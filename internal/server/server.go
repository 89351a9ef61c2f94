// Package server serves the pipeline over HTTP, as api/openapi.yaml describes.
package server

import (
	"context"
	"crypto/sha256"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"
	"github.com/go-chi/cors"
	"github.com/rs/zerolog"

	"github.com/paraphrased/paraphrased/internal/server/admission"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

// Scorer is what the server needs of a pipeline.
type Scorer interface {
	Score(ctx context.Context, textA, textB string, options pipeline.Options) (*pipeline.Result, error)
	ScoreCost(textA, textB string, options pipeline.Options) (int, error)
	Prepare(ctx context.Context, exercise pipeline.Exercise, options pipeline.Options) (*pipeline.Grader, error)
	ExerciseCost(exercise pipeline.Exercise, options pipeline.Options) (*pipeline.ExerciseCost, error)
	Profiles() []pipeline.ProfileInfo
	Readers() pipeline.Model
	EncoderWarning() string
	Exercise(name string) (pipeline.Exercise, error)
	Exercises() []pipeline.ExerciseInfo
	Check(ctx context.Context, exercise pipeline.Exercise, options pipeline.Options) ([]pipeline.Problem, error)
	Healthy() error
}

// state is what a reload replaces. It never changes once made.
type state struct {
	Scorer
	profiles  []pipeline.ProfileInfo
	exercises func() reply
}

type stateKey struct{}

func stateOf(ctx context.Context) *state { return ctx.Value(stateKey{}).(*state) }

// Config sets up a server. Only Keys and CORSOrigins may be left empty.
type Config struct {
	Limits  Limits
	Timeout time.Duration
	// Workers is how many pieces of work run at once, and QueueBytes how much
	// work, in bytes of prose, each may have waiting.
	Workers, QueueBytes int
	Keys, CORSOrigins   []string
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

	config     Config
	state      atomic.Pointer[state]
	keys       atomic.Pointer[[][sha256.Size]byte]
	metrics    *Metrics
	queue      *admission.Queue
	bodies     admission.Budget
	replyBytes atomic.Int64
	batchBytes atomic.Int64
	draining   atomic.Bool
}

// New returns a server that reports to metrics, which no other server may use.
func New(scorer Scorer, metrics *Metrics, config Config) *Server {
	s := &Server{
		config: config, metrics: metrics,
		queue:  admission.NewQueue(config.Workers, config.Workers*config.QueueBytes, config.Limits.BodyBytes),
		bodies: admission.Budget{Limit: bodiesInFlight * config.Limits.BodyBytes},
	}
	metrics.describeQueue(s.queue, config.Workers)
	s.SetKeys(config.Keys)
	s.Swap(scorer)
	s.SetReloadOK(true)
	s.Handler = s.routes()
	return s
}

// SetKeys changes the API keys that new requests need. A server that started with keys never becomes open: with
// none, it refuses every request.
func (s *Server) SetKeys(keys []string) {
	digests := make([][sha256.Size]byte, len(keys))
	for i, key := range keys {
		digests[i] = sha256.Sum256([]byte(key))
	}
	s.keys.Store(&digests)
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
		} else if problemOf(err).Code == internal {
			s.logCause(ctx, err)
		}
		writeProblem(w, r, err)
	}
}

func (s *Server) routes() http.Handler {
	router := chi.NewRouter()
	router.Use(s.observe, s.setHeaders, middleware.GetHead)
	if len(s.config.CORSOrigins) > 0 {
		router.Use(cors.Handler(cors.Options{
			AllowedOrigins: s.config.CORSOrigins, MaxAge: 3600,
			AllowedHeaders: []string{"Authorization", "Content-Type", requestIDHeader},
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

	router.Get("/healthz", s.serve(s.health))
	router.Get("/readyz", s.serve(s.ready))
	router.Method(http.MethodGet, "/metrics", s.metrics.handler())
	for path, page := range pages() {
		router.Get(path, s.serve(page))
	}
	router.Get("/docs/", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Location", "../docs") // relative, for a server behind a proxy's prefix
		w.WriteHeader(http.StatusMovedPermanently)
	})

	router.NotFound(s.serve(func(http.ResponseWriter, *http.Request) error {
		return newProblem(notFound, "there is no such route; /docs lists them")
	}))
	router.MethodNotAllowed(s.serve(func(w http.ResponseWriter, r *http.Request) error {
		allowed := []string{http.MethodGet, http.MethodHead}
		if router.Match(chi.NewRouteContext(), http.MethodPost, r.URL.Path) {
			allowed = []string{http.MethodPost}
		}
		w.Header().Set("Allow", strings.Join(allowed, ", "))
		return newProblem(methodNotAllowed, "this route takes %s", allowed[0])
	}))
	return router
}

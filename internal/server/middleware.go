package server

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"net/http"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"sync/atomic"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"
	"github.com/rs/zerolog"
)

const requestIDHeader = "X-Request-Id"

var wellFormedID = regexp.MustCompile(`^[A-Za-z0-9._:=+/-]{1,128}$`)

// logEntry is what handlers add to a request's line in the log.
type logEntry struct {
	id   string
	code code
	// exercise is the name of one that the server has, so it is no text of the caller's choosing.
	exercise string
	// caused is set once a cause has been logged. A batch's items would each repeat it.
	caused atomic.Bool
}

type logEntryKey struct{}

func entryOf(ctx context.Context) *logEntry { return ctx.Value(logEntryKey{}).(*logEntry) }

var (
	knownMethods = []string{"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}
	polledRoutes = []string{"/healthz", "/readyz", "/metrics"}
)

// observe gives a request its id, and logs and counts it. Both go by the route's
// pattern, so nothing that a caller types reaches either.
func (s *Server) observe(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		start, entry := time.Now(), &logEntry{id: r.Header.Get(requestIDHeader)}
		if !wellFormedID.MatchString(entry.id) {
			entry.id = rand.Text()
		}
		w.Header().Set(requestIDHeader, entry.id)
		recorded := middleware.NewWrapResponseWriter(w, r.ProtoMajor)
		next.ServeHTTP(recorded, r.WithContext(context.WithValue(r.Context(), logEntryKey{}, entry)))

		route := cmp.Or(chi.RouteContext(r.Context()).RoutePattern(), "unmatched")
		status, elapsed, method := cmp.Or(recorded.Status(), http.StatusOK), time.Since(start), "other"
		if slices.Contains(knownMethods, r.Method) {
			method = r.Method
		}
		s.metrics.countRequest(route, status, elapsed)
		level := zerolog.InfoLevel
		if slices.Contains(polledRoutes, route) {
			level = zerolog.DebugLevel
		} else if status >= http.StatusInternalServerError {
			level = zerolog.ErrorLevel
		}
		line := s.config.Log.WithLevel(level).Str("request_id", entry.id).Str("method", method).Str("route", route).
			Int("status", status).Int("bytes", recorded.BytesWritten()).Dur("duration_ms", elapsed)
		if entry.exercise != "" {
			line.Str("exercise", entry.exercise)
		}
		if entry.code != "" {
			line.Str("code", string(entry.code))
		}
		line.Msg("request")
	})
}

func (s *Server) setHeaders(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Content-Type-Options", "nosniff")
		// Closing idle connections would race with a proxy that is about to reuse one.
		if s.draining.Load() {
			w.Header().Set("Connection", "close")
		}
		next.ServeHTTP(w, r)
	})
}

// logCause logs an error of our own. No such error quotes a request.
func (s *Server) logCause(ctx context.Context, err error) {
	if entry := entryOf(ctx); !entry.caused.Swap(true) {
		s.config.Log.Error().Str("request_id", entry.id).Str("cause", err.Error()).Msg("failed")
	}
}

// recoverPanic, when deferred, turns a panic into an error. Only the runtime's own
// messages are logged, as any other might quote a student.
func (s *Server) recoverPanic(ctx context.Context, err *error) {
	value := recover()
	if value == nil {
		return
	}
	cause := fmt.Sprintf("%T", value)
	if fault, ok := value.(runtime.Error); ok {
		cause = fault.Error()
	}
	s.metrics.panics.Inc()
	entryOf(ctx).caused.Store(true)
	s.config.Log.Error().
		Str("request_id", entryOf(ctx).id).
		Str("cause", cause).
		Bytes("stack", debug.Stack()).
		Msg("panic")
	*err = fmt.Errorf("panic: %s", cause)
}

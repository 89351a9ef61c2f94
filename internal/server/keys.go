package server

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"net/http"
	"strings"
	"sync/atomic"
)

// keyring holds the digests of some keys. Comparing those takes a time that says nothing of a key, not even its length.
type keyring struct {
	digests atomic.Pointer[[][sha256.Size]byte]
}

func (k *keyring) set(keys []string) {
	digests := make([][sha256.Size]byte, len(keys))
	for i, key := range keys {
		digests[i] = sha256.Sum256([]byte(key))
	}
	k.digests.Store(&digests)
}

// opens reports whether a request bears one of the keys.
func (k *keyring) opens(r *http.Request) bool {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	offered, matches := sha256.Sum256([]byte(strings.TrimSpace(token))), 0
	for _, digest := range *k.digests.Load() {
		matches |= subtle.ConstantTimeCompare(offered[:], digest[:])
	}
	return matches == 1 && strings.EqualFold(scheme, "Bearer")
}

// SetKeys changes the API keys that new requests need. A server that started with keys never becomes open: with
// none, it refuses every request but a teacher's.
func (s *Server) SetKeys(keys []string) { s.keys.set(keys) }

// SetTeacherKeys changes the keys of teachers. With none, nobody is a teacher.
func (s *Server) SetTeacherKeys(keys []string) { s.teacherKeys.set(keys) }

type teacherKey struct{}

func isTeacher(ctx context.Context) bool { return ctx.Value(teacherKey{}) != nil }

// authorize checks a request's key, and gives it the state that it keeps to its end.
func (s *Server) authorize(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx := context.WithValue(r.Context(), stateKey{}, s.state.Load())
		if s.teacherKeys.opens(r) {
			ctx = context.WithValue(ctx, teacherKey{}, true)
		} else if len(s.config.Keys) > 0 && !s.keys.opens(r) {
			writeProblem(w, r, newProblem(unauthorized, "the Authorization header must be \"Bearer\" and a valid API key"))
			return
		}
		w.Header().Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r.WithContext(ctx))
	})
}

// needTeacher refuses all but a teacher, even on a server that has no API keys.
func (s *Server) needTeacher(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case isTeacher(r.Context()):
			next.ServeHTTP(w, r)
		case s.keys.opens(r):
			writeProblem(w, r, newProblem(forbidden, "this route needs a teacher's key, and that is an API key"))
		default:
			writeProblem(w, r, newProblem(unauthorized, "the Authorization header must be \"Bearer\" and a teacher's key"))
		}
	})
}

package server

import (
	"net/http"
	"runtime"

	"github.com/paraphrased/paraphrased/internal/base/version"
	"github.com/paraphrased/paraphrased/pkg/exercise"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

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
		Encoder      string `json:"encoder,omitempty"`
		LargeEncoder string `json:"large_encoder,omitempty"`
		LLM          string `json:"llm,omitempty"`
		Warning      string `json:"warning,omitempty"`
	}
	loaded := stateOf(r.Context())
	readers := loaded.Readers()
	s.write(w, r, encode(struct {
		Build    build                  `json:"build"`
		Model    model                  `json:"model"`
		Profiles []pipeline.ProfileInfo `json:"profiles"`
		Limits   limits                 `json:"limits"`
	}{
		build{version.String(), runtime.Version()},
		model{readers.Encoder, readers.LargeEncoder, readers.LLM, loaded.EncoderWarning()},
		loaded.profiles,
		limits{s.config.Limits, exercise.MaxExamples, pipeline.MaxHistory, s.config.Timeout.Seconds()},
	}))
	return nil
}

func (s *Server) exercises(w http.ResponseWriter, r *http.Request) error {
	if !isTeacher(r.Context()) {
		s.write(w, r, stateOf(r.Context()).exercises())
		return nil
	}
	list, err := s.exercisesForTeacher(r.Context())
	if err == nil {
		s.write(w, r, list)
	}
	return err
}

func (s *Server) health(w http.ResponseWriter, r *http.Request) error {
	s.write(w, r, encode(map[string]string{"status": "ok"}))
	return nil
}

func (s *Server) ready(w http.ResponseWriter, r *http.Request) error {
	if s.draining.Load() {
		return newProblem(draining, "the server is shutting down")
	}
	if err := s.state.Load().Healthy(); err != nil {
		s.logCause(r.Context(), err)
		return newProblem(unhealthy,
			"an encoder's file has changed since it was loaded; restore it or restart, and see the log")
	}
	return s.health(w, r)
}

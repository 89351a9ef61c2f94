package server

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"time"
	"unicode/utf8"

	"github.com/paraphrased/paraphrased/internal/base/strict"
	"github.com/paraphrased/paraphrased/internal/server/admission"
)

// freeBodyBytes of each body are not counted, so that slow uploads of large ones
// cannot shut out ordinary requests. The limit on connections bounds these.
const freeBodyBytes = 16 << 10

// meteredReader charges a budget for a body as it arrives.
type meteredReader struct {
	io.Reader
	budget        *admission.Budget
	client        *client
	read, charged int
}

func (m *meteredReader) Read(p []byte) (int, error) {
	n, err := m.Reader.Read(p)
	m.read += n
	if due := m.read - freeBodyBytes - m.charged; due > 0 {
		if m.charged == 0 {
			m.client.awaits(aLargeBody)
		}
		if !m.take(due) {
			return n, newProblem(overloaded, "too many large bodies are being received; try again shortly")
		}
		m.charged += due
	}
	return n, err
}

// take makes room, if it must, by closing uploads that have stalled.
func (m *meteredReader) take(amount int) bool {
	const timeToClose = 50 * time.Millisecond
	if m.budget.Take(amount) {
		return true
	}
	if !m.client.closeStalled(aLargeBody) {
		return false
	}
	time.Sleep(timeToClose)
	return m.budget.Take(amount)
}

// withBody reads a request's body as a JSON object, whatever its Content-Type.
func (s *Server) withBody(handle func(context.Context, *strict.Object) (reply, error)) handler {
	answer := func(r *http.Request) (reply, error) {
		limit, c := s.config.Limits.BodyBytes, clientOf(r.Context())
		body := meteredReader{Reader: io.LimitReader(r.Body, int64(limit)+1), budget: &s.bodies, client: c}
		defer func() { s.bodies.Return(body.charged) }()
		var content []byte
		var err error
		if r.ContentLength <= int64(limit) {
			content, err = io.ReadAll(&body)
		}
		content = bytes.TrimPrefix(content, []byte("\ufeff"))
		_, refused := errors.AsType[*problem](err)
		switch {
		case r.ContentLength > int64(limit) || body.read > limit:
			return nil, newProblem(tooLarge, "the body is over the limit of %d bytes", limit)
		case refused:
			return nil, err
		case errors.Is(err, os.ErrDeadlineExceeded):
			return nil, newProblem(requestTimeout, "the body did not arrive in time")
		case err != nil:
			return nil, newProblem(invalidJSON, "the body was cut off")
		case !utf8.Valid(content):
			return nil, newProblem(invalidJSON, "the body is not UTF-8")
		}
		c.startWork()
		defer c.awaits(nothing)
		return handle(r.Context(), strict.Parse(content, "the body"))
	}
	return func(w http.ResponseWriter, r *http.Request) error {
		parts, err := answer(r)
		if err == nil {
			s.write(w, r, parts)
		}
		return err
	}
}

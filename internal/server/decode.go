package server

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net/http"
	"os"
	"slices"
	"time"
	"unicode/utf8"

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
func (s *Server) withBody(handle func(context.Context, *object) (reply, error)) handler {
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
		return handle(r.Context(), parseObject(content, ""))
	}
	return func(w http.ResponseWriter, r *http.Request) error {
		parts, err := answer(r)
		if err == nil {
			s.write(w, r, parts)
		}
		return err
	}
}

// object reads the fields of a JSON object strictly, and keeps the first fault.
// encoding/json alone would let in nulls and names in the wrong case.
type object struct {
	path   string // such as "pairs[2]."
	fields map[string]json.RawMessage
	err    error
}

func parseObject(content []byte, name string) *object {
	o := &object{path: name + "."}
	if name == "" {
		o.path, name = "", "the body"
	}
	err := json.Unmarshal(content, &o.fields)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		o.fail(newProblem(invalidJSON, "%s is not JSON: %v, at byte %d", name, syntax, syntax.Offset))
	} else if err != nil || o.fields == nil {
		o.fail(newProblem(invalidRequest, "%s must be an object", name))
	}
	return o
}

func (o *object) fail(err error) {
	if o.err == nil {
		o.err = err
	}
}

// optional decodes a field, and reports whether it was there and well formed.
func (o *object) optional(name string, into any, shape string) bool {
	value, ok := o.fields[name]
	delete(o.fields, name)
	if ok && (string(value) == "null" || json.Unmarshal(value, into) != nil) {
		o.fail(newProblem(invalidRequest, "%s%s must be %s", o.path, name, shape))
		return false
	}
	return ok
}

func (o *object) required(name string, into any, shape string) {
	if !o.optional(name, into, shape) {
		o.fail(newProblem(invalidRequest, "%s%s is missing", o.path, name))
	}
}

// atMost refuses a count that is over its limit.
func (o *object) atMost(count, limit int, field, unit string) {
	if count > limit {
		o.fail(newProblem(tooLarge, "%s%s has %d %s, and the limit is %d", o.path, field, count, unit, limit))
	}
}

// finish returns the first fault, counting a field that nothing has read as one.
func (o *object) finish() error {
	if len(o.fields) > 0 {
		unknown := slices.Min(slices.Collect(maps.Keys(o.fields)))
		o.fail(newProblem(invalidRequest, "%s%.64s is not a field of this request", o.path, unknown))
	}
	return o.err
}

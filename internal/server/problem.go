package server

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/paraphrased/paraphrased/internal/base/strict"
	"github.com/paraphrased/paraphrased/internal/server/desk"
	"github.com/paraphrased/paraphrased/internal/server/store"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

type code string

const (
	invalidJSON      code = "invalid_json"
	unauthorized     code = "unauthorized"
	notFound         code = "not_found"
	methodNotAllowed code = "method_not_allowed"
	tooLarge         code = "too_large"
	invalidRequest   code = "invalid_request"
	unknownProfile   code = "unknown_profile"
	noEncoder        code = "no_encoder"
	noLLM            code = "no_llm"
	unknownExercise  code = "unknown_exercise"
	unhealthy        code = "unhealthy"
	requestTimeout   code = "request_timeout"
	overloaded       code = "overloaded"
	internal         code = "internal"
	timeout          code = "timeout"
	draining         code = "draining"
	forbidden        code = "forbidden"
	noStore          code = "no_store"
	unknownAnswer    code = "unknown_answer"
	alreadyMarked    code = "already_marked"
	storeUnavailable code = "store_unavailable"
	// clientGone reaches only a client that has closed its sending half, which a server cannot tell from one that has
	// left.
	clientGone code = "client_gone"
)

var statuses = map[code]int{
	invalidJSON:      http.StatusBadRequest,
	unauthorized:     http.StatusUnauthorized,
	notFound:         http.StatusNotFound,
	methodNotAllowed: http.StatusMethodNotAllowed,
	tooLarge:         http.StatusRequestEntityTooLarge,
	invalidRequest:   http.StatusUnprocessableEntity,
	unknownProfile:   http.StatusUnprocessableEntity,
	noEncoder:        http.StatusUnprocessableEntity,
	noLLM:            http.StatusUnprocessableEntity,
	unknownExercise:  http.StatusUnprocessableEntity,
	unhealthy:        http.StatusServiceUnavailable,
	requestTimeout:   http.StatusRequestTimeout,
	overloaded:       http.StatusTooManyRequests,
	forbidden:        http.StatusForbidden,
	noStore:          http.StatusNotFound,
	unknownAnswer:    http.StatusNotFound,
	alreadyMarked:    http.StatusPreconditionFailed,
	storeUnavailable: http.StatusServiceUnavailable,
	clientGone:       499, // nginx's convention
	internal:         http.StatusInternalServerError,
	timeout:          http.StatusServiceUnavailable,
	draining:         http.StatusServiceUnavailable,
}

// problem is an error as RFC 9457 describes it.
type problem struct {
	Type   string `json:"type"`
	Title  string `json:"title"`
	Status int    `json:"status"`
	Code   code   `json:"code"`
	Detail string `json:"detail"`
}

func (p *problem) Error() string { return p.Detail }

func newProblem(c code, format string, args ...any) *problem {
	return &problem{
		"about:blank",
		cmp.Or(http.StatusText(statuses[c]), "Client Closed Request"),
		statuses[c],
		c,
		fmt.Sprintf(format, args...),
	}
}

// problemOf says what the caller should be told of an error.
func problemOf(err error) *problem {
	if p, ok := errors.AsType[*problem](err); ok {
		return p
	}
	switch {
	case errors.Is(err, desk.ErrUnavailable):
		return newProblem(storeUnavailable, "the store is slow, full or down, so this may not have been done; try again shortly")
	case errors.Is(err, store.ErrNotFound):
		return newProblem(unknownAnswer, "there is no such answer; one that has no mark is deleted after a time")
	case errors.Is(err, store.ErrMarked):
		return newProblem(alreadyMarked, "%v; to replace it, leave out If-None-Match", err)
	case errors.Is(err, strict.ErrSyntax):
		return newProblem(invalidJSON, "%v", err)
	case errors.Is(err, pipeline.ErrTooLong), errors.Is(err, strict.ErrTooLarge):
		return newProblem(tooLarge, "%v", err)
	case errors.Is(err, pipeline.ErrNoLLM):
		return newProblem(noLLM, "%v", err)
	case errors.Is(err, pipeline.ErrUnknownExercise):
		return newProblem(unknownExercise, "%v; /v1/exercises lists them", err)
	case errors.Is(err, pipeline.ErrInvalid), errors.Is(err, strict.ErrInvalid), errors.Is(err, desk.ErrBadMark):
		return newProblem(invalidRequest, "%v", err)
	case errors.Is(err, pipeline.ErrNoEncoder):
		return newProblem(noEncoder, "%v", err)
	case errors.Is(err, context.DeadlineExceeded):
		return newProblem(timeout, "the request's deadline passed before this work was done")
	case errors.Is(err, context.Canceled):
		return newProblem(clientGone,
			"the client closed the connection, or its sending half; keep both open until the answer has come")
	}
	return newProblem(internal, "the server failed; its log has the cause under this request's X-Request-Id")
}

func writeProblem(w http.ResponseWriter, r *http.Request, err error) {
	p := problemOf(err)
	// The detail may quote the request, so only the code is logged.
	entryOf(r.Context()).code = p.Code
	switch p.Code {
	case overloaded, storeUnavailable:
		w.Header().Set("Retry-After", "1")
	case unauthorized, forbidden:
		w.Header().Set("WWW-Authenticate", "Bearer")
		if r.ContentLength != 0 {
			w.Header().Set("Connection", "close") // or the answer would wait for the body
		}
	default:
	}
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(p.Status)
	_ = json.NewEncoder(w).Encode(p) // it fails only if the client has gone
}

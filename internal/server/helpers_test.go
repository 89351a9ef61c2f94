package server_test

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/rs/zerolog"

	"github.com/paraphrased/paraphrased/api"
	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/server"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

var (
	loaded = sync.OnceValue(func() *pipeline.Pipeline { return testenv.Must(pipeline.Load(pipeline.Config{})) })
	spec   = sync.OnceValue(func() *openapi3.T {
		openapi3filter.RegisterBodyDecoder("text/html", openapi3filter.PlainBodyDecoder)
		return testenv.Must(openapi3.NewLoader().LoadFromData([]byte(api.OpenAPI)))
	})
)

// faulty is the real pipeline, but for a first text that asks it to misbehave.
type faulty struct{ *pipeline.Pipeline }

func (f faulty) Score(ctx context.Context, a, b string, options pipeline.Options) (*pipeline.Result, error) {
	switch a {
	case "panic":
		panic("a secret: " + b)
	case "hang":
		<-ctx.Done()
	}
	return f.Pipeline.Score(ctx, a, b, options)
}

type harness struct {
	*server.Server
	t   *testing.T
	log bytes.Buffer
}

func config(log io.Writer) server.Config {
	return server.Config{
		Limits: server.Limits{
			BodyBytes:    1 << 20,
			TextLength:   5000,
			BatchPairs:   1000,
			ExplainPairs: 50,
			References:   64,
			Phrases:      500,
			PhraseLength: 100,
		},
		Timeout: time.Minute, Workers: 2, QueueBytes: 1 << 16, Caches: true, Log: zerolog.New(zerolog.SyncWriter(log)),
	}
}

func newServer(t *testing.T, change func(*server.Config)) *harness {
	s := &harness{t: t}
	c := config(&s.log)
	if change != nil {
		change(&c)
	}
	s.Server = server.New(faulty{loaded()}, server.NewMetrics(), c)
	return s
}

type response struct {
	*httptest.ResponseRecorder
	fields map[string]any
}

// call sends a request, and checks the response against the spec. Headers are
// names and values in turn.
func (s *harness) call(method, path, body string, headers ...string) response {
	s.t.Helper()
	request := httptest.NewRequest(method, path, strings.NewReader(body))
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	r := response{ResponseRecorder: httptest.NewRecorder()}
	s.ServeHTTP(r, request)
	_ = json.Unmarshal(r.Body.Bytes(), &r.fields) // not every route gives JSON
	path = regexp.MustCompile(`answers/\w+`).ReplaceAllString(strings.Replace(path, "exercises/x/", "exercises/{name}/", 1), "answers/{id}")
	if item := spec().Paths.Value(path); item != nil && item.GetOperation(method) != nil {
		route := &routers.Route{
			Spec:      spec(),
			Path:      path,
			PathItem:  item,
			Method:    method,
			Operation: item.GetOperation(method),
		}
		input := &openapi3filter.ResponseValidationInput{
			RequestValidationInput: &openapi3filter.RequestValidationInput{Request: request, Route: route},
			Status:                 r.Code, Header: r.Header(),
			Options: &openapi3filter.Options{IncludeResponseStatus: true},
		}
		if err := openapi3filter.ValidateResponse(s.t.Context(), input.SetBodyBytes(r.Body.Bytes())); err != nil {
			s.t.Errorf("%s %s breaks the spec: %.400v", method, path, err)
		}
	}
	return r
}

func (s *harness) post(path, body string, headers ...string) response {
	s.t.Helper()
	return s.call(http.MethodPost, path, body, headers...)
}

func (s *harness) wantMetrics(lines ...string) {
	s.t.Helper()
	all := s.call(http.MethodGet, "/metrics", "").Body.String()
	for _, line := range lines {
		if !strings.Contains(all, "\nparaphrased_"+line+"\n") {
			s.t.Errorf("the metrics lack paraphrased_%s", line)
		}
	}
}

func pair(a, b string) string {
	return string(testenv.Must(json.Marshal(map[string]string{"text_a": a, "text_b": b})))
}

func list(item string, n int) string { return "[" + strings.Repeat(item+",", n-1) + item + "]" }

// itemCodes returns the error code of each result of a batch, or "ok".
func (r response) itemCodes() string {
	var codes []string
	for _, result := range r.fields["results"].([]any) {
		if problem, failed := result.(map[string]any)["error"].(map[string]any); failed {
			codes = append(codes, problem["code"].(string))
		} else {
			codes = append(codes, "ok")
		}
	}
	return strings.Join(codes, " ")
}

package server_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/llm"
	"github.com/paraphrased/paraphrased/internal/llm/llmtest"
	"github.com/paraphrased/paraphrased/internal/server"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

func (r response) want(t *testing.T, status int, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if r.Code != status || !strings.Contains(r.Body.String(), part) {
			t.Errorf("got %d %s, want %d with %s", r.Code, r.Body, status, part)
		}
	}
}

func TestNamedExercises(t *testing.T) {
	file := testenv.WriteFile(t, "spider.json", `{"question": "Describe a spider.", "references": [
		{"id": "e1", "text": "It has eight jointed legs and spinnerets.", "points": 3, "hint": "Count them."}]}`)
	p := testenv.Must(pipeline.Load(pipeline.Config{ExerciseDir: filepath.Dir(file)}))
	open, hidden := newServer(t, func(c *server.Config) { c.ShowReferences = true }), newServer(t, nil)
	open.Swap(p)
	hidden.Swap(p)
	open.call(http.MethodGet, "/v1/exercises", "").
		want(t, 200, `"name":"spider"`, `"question":"Describe a spider.","max_points":3}`)
	open.post("/v1/assess", `{"exercise": "spider", "answer": "idk"}`).
		want(t, 200, `"feedback":"Count them."`, `"exercise":"`+p.Exercises()[0].Digest)
	open.post("/v1/check", `{"exercise": "spider"}`).want(t, 200, `{"problems":[`)
	open.post("/v1/assess", `{"exercise": "../spider", "answer": ""}`).want(t, 422, "unknown_exercise")
	open.post("/v1/assess", `{"exercise": "spider", "require": 1, "answer": ""}`).
		want(t, 422, "require cannot stand beside exercise")
	open.post("/v1/assess", `{"exercise": "spider", "llm": "always", "answer": ""}`).want(t, 422, "no_llm")
	open.post("/v1/score", `{"text_a": "a", "text_b": "b", "restatement": true}`).want(t, 422, "no_encoder")

	const answers = `{"exercise": "spider", "answers": [{"answer": "It has six legs."}, {"answer": "it has spinerets"}, {"answer": "it is hairy"}]}`
	secret := regexp.MustCompile("eight|jointed|spinnerets")
	if shown, kept := open.post("/v1/assess/batch", answers),
		hidden.post("/v1/assess/batch", answers); !secret.Match(shown.Body.Bytes()) ||
		secret.Match(kept.Body.Bytes()) ||
		kept.itemCodes() != "ok ok ok" {
		t.Errorf("it shows %s\nand with the references hidden %s", shown.Body, kept.Body)
	}
	hidden.post("/v1/assess", `{"exercise": "spider", "answer": "legs", "explain": true}`).want(t, 422, "hidden")
	hidden.post("/v1/check", `{"exercise": "spider"}`).want(t, 422, "hidden")

	if err := os.WriteFile(file, []byte(`{"references": []}`), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := p.Reload(); err == nil || !strings.Contains(err.Error(), "spider.json") {
		t.Errorf("a bad file gives %v", err)
	}
}

func TestAWaitForTheLanguageModelHoldsNoWorker(t *testing.T) {
	const waiting = 3
	arrived, release := make(chan struct{}, waiting), make(chan struct{})
	model := llmtest.Start(t, func(w http.ResponseWriter, r *http.Request, q llm.Question) {
		if strings.HasPrefix(q.Answer, "the water") {
			arrived <- struct{}{}
			<-release
		}
		llmtest.PassAll()(w, r, q)
	})
	s, metrics := &harness{t: t}, server.NewMetrics()
	c := config(&s.log)
	c.Workers = 1
	llmConfig := pipeline.LLMConfig{URL: model.URL, Model: "stand-in", Timeout: c.Timeout, OnCall: metrics.ObserveCall}
	s.Server = server.New(testenv.Must(pipeline.Load(pipeline.Config{LLM: llmConfig})), metrics, c)
	s.post("/v1/score", `{"text_a": "One call shows", "text_b": "how many fit.", "llm": "always"}`)
	var batch sync.WaitGroup
	batch.Go(func() {
		s.post("/v1/assess/batch", `{"references": [{"id": "e", "text": "The water evaporates."}], "llm": "always", "answers": [
			{"answer": "the water turns into a gas"}, {"answer": "the water turns to steam"}, {"answer": "the water goes into the air"}]}`).
			want(t, 200, `"decided_by":"llm"`)
	})
	for range waiting {
		<-arrived
	}
	s.post("/v1/score", pair("Owls hunt.", "owls hunt")).want(t, 200, `"paraphrase":true`)
	close(release)
	batch.Wait()
	s.wantMetrics(`llm_calls_total{outcome="ok"} 4`, `llm_tokens_total{kind="prompt"} 4000`,
		`llm_call_duration_seconds_count 4`)
}

func TestDoubtsAreCountedByReason(t *testing.T) {
	s := newServer(t, nil)
	s.post("/v1/assess", `{"references": [{"id": "e", "text": "8"}], "marking_notes": "Be kind.", "answer": "8"}`)
	s.wantMetrics(`doubts_total{reason="notes_unread"} 1`)
}

// damaged is a pipeline whose encoder's file has changed.
type damaged struct{ *pipeline.Pipeline }

func (damaged) Healthy() error { return fmt.Errorf("model.safetensors is damaged") }

func (d damaged) Score(context.Context, string, string, pipeline.Options) (*pipeline.Result, error) {
	return nil, d.Healthy()
}

func TestADamagedModelMakesAReplicaUnreadyAndIsLogged(t *testing.T) {
	s := newServer(t, nil)
	s.Swap(damaged{loaded()})
	s.call(http.MethodGet, "/readyz", "").want(t, 503, "unhealthy")
	s.post("/v1/score", pair("a", "b")).want(t, 500, "internal")
	s.post("/v1/score/batch", `{"pairs": `+list(pair("a", "b"), 5)+`}`).want(t, 200, "internal")
	if n := strings.Count(s.log.String(), "model.safetensors is damaged"); n != 3 {
		t.Errorf("the log has the cause %d times", n)
	}
}

func TestDocsWithASlashAndAClientThatHasLeft(t *testing.T) {
	s := newServer(t, nil)
	if r := s.call(http.MethodGet, "/docs/", ""); r.Code != http.StatusMovedPermanently ||
		r.Header().Get("Location") != "../docs" {
		t.Errorf("/docs/ gives %d", r.Code)
	}
	gone, leave := context.WithCancel(t.Context())
	leave()
	r := response{ResponseRecorder: httptest.NewRecorder()}
	s.ServeHTTP(r, httptest.NewRequestWithContext(gone, http.MethodPost, "/v1/score", strings.NewReader(pair("a", "b"))))
	r.want(t, 499, `"title":"Client Closed Request"`)
}

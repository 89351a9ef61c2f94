// Package llmtest has a stand-in for a language model's server, on loopback.
package llmtest

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"github.com/paraphrased/paraphrased/internal/llm"
)

// Server counts the calls that it gets.
type Server struct {
	URL   string
	Calls atomic.Int32
}

// Handler answers a call, whose last message it is given. For a pair, that is empty.
type Handler func(http.ResponseWriter, *http.Request, llm.Question)

// Start returns a server that lasts as long as a test.
func Start(t testing.TB, handle Handler) *Server {
	s := &Server{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.Calls.Add(1)
		var body struct{ Messages []struct{ Content string } }
		var question llm.Question
		if json.NewDecoder(r.Body).Decode(&body) != nil || r.URL.Path != "/v1/chat/completions" ||
			json.Unmarshal([]byte(body.Messages[len(body.Messages)-1].Content), &question) != nil {
			t.Errorf("the call to %s is malformed", r.URL)
		}
		handle(w, r, question)
	}))
	t.Cleanup(server.Close)
	s.URL = server.URL + "/v1"
	return s
}

// Reply writes a completion.
func Reply(w http.ResponseWriter, content string) {
	choice := map[string]any{
		"finish_reason": "stop",
		"message":       map[string]string{"role": "assistant", "content": content},
	}
	usage := map[string]int{"prompt_tokens": 1000, "completion_tokens": 10}
	_ = json.NewEncoder(w).Encode(map[string]any{"choices": []any{choice}, "usage": usage}) // the caller may have left
}

// Marking returns a handler that finds each expectation stated, by the whole answer, if passes says so.
func Marking(passes func(llm.Question) bool) Handler {
	return func(w http.ResponseWriter, _ *http.Request, q llm.Question) {
		var findings []map[string]string
		for _, r := range q.References {
			finding := map[string]string{"id": r.ID, "status": "absent", "quote": ""}
			if passes(q) && !r.Misconception {
				finding["status"], finding["quote"] = "stated", q.Answer
			}
			findings = append(findings, finding)
		}
		reply := map[string]any{"references": findings}
		if findings == nil {
			reply = map[string]any{"paraphrase": passes(q)}
		}
		content, _ := json.Marshal(reply) // maps of strings always can be
		Reply(w, string(content))
	}
}

// PassAll is a model that can be talked into anything.
func PassAll() Handler { return Marking(func(llm.Question) bool { return true }) }

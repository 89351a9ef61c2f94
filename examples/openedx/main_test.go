package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
	"time"
)

func quoted(value any) string {
	encoded, _ := json.Marshal(value)
	return string(encoded)
}

// This queue is down at first, and forgets its login before each grade. The real one is in .ci/slow.
func TestItRidesOutFaultsAndFinishesTheOneInHand(t *testing.T) {
	stopped, stop := context.WithCancel(t.Context())
	pending, down, loggedIn := []string{"unknown", "broken", "known", "never pulled"}, 2, false
	var posted []string
	xqueue := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		content := ""
		switch down--; {
		case down >= 0:
			w.WriteHeader(http.StatusBadGateway)
		case r.URL.Path == "/login/":
			loggedIn = r.FormValue("password") == "secret"
		case !loggedIn:
			w.WriteHeader(http.StatusForbidden)
		case r.URL.Path == "/get_submission/":
			body := map[string]string{
				"grader_payload":   quoted(map[string]string{"exercise": pending[0]}),
				"student_response": "it dries",
			}
			content = quoted(map[string]string{"xqueue_header": pending[0], "xqueue_body": quoted(body)})
			pending, loggedIn = pending[1:], false
		default:
			var g grade
			_ = json.Unmarshal([]byte(r.FormValue("xqueue_body")), &g)
			posted = append(posted, fmt.Sprint(r.FormValue("xqueue_header"), g))
		}
		fmt.Fprint(w, quoted(map[string]any{"return_code": 0, "content": content}))
	}))
	defer xqueue.Close()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request struct{ Exercise string }
		_ = json.NewDecoder(r.Body).Decode(&request)
		if status, fails := map[string]int{"unknown": 422, "broken": 503}[request.Exercise]; fails {
			w.WriteHeader(status)
			return
		}
		stop()
		fmt.Fprint(w, `{"verdict": "partial", "points": 1, "max_points": 4, "feedback": "Is x < 3?"}`)
	}))
	defer server.Close()
	q, err := newQueue(xqueue.URL, "course", "grader", "secret")
	if err != nil {
		t.Fatal(err)
	}
	work(stopped, q, assessor{url: server.URL}, time.Millisecond)
	if !slices.Equal(posted, []string{"known{false 0.25 <p>Is x &lt; 3?</p>}"}) || len(pending) != 1 {
		t.Errorf("it posted %q, and left %q", posted, pending)
	}
}

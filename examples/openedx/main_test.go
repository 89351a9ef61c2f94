package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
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
	if !slices.Equal(posted, []string{"known{false 0 <p>Is x &lt; 3?</p>}"}) || len(pending) != 1 {
		t.Errorf("it posted %q, and left %q", posted, pending)
	}
}

func TestAGradeIsWholePointsAndNeverMoreThanWasEarned(t *testing.T) {
	for _, test := range []struct {
		result
		scale
		worth int
		want  float64
	}{
		{result{Points: 2, MaxPoints: 3}, "", 1, 0},
		{result{Points: 3, MaxPoints: 3}, "", 1, 1},
		{result{Points: 2, MaxPoints: 3}, points, 3, 2},
		{result{Points: 2.5, MaxPoints: 3}, points, 3, 2},
		{result{Points: 0.6667, MaxPoints: 1}, points, 3, 2},
		{result{Points: 2, MaxPoints: 3}, share, 4, 0.5},
		{result{Points: 3, MaxPoints: 3, Uncertain: true}, points, 3, 2},
		{result{Points: 3, MaxPoints: 3, Uncertain: true}, share, 1, 0},
	} {
		if g := test.grade(test.result, test.worth); g.Score != test.want || g.Correct != (test.Points == 3 && !test.Uncertain) {
			t.Errorf("%+v gives %+v", test, g)
		}
	}
	if scale("").check(3) == nil {
		t.Error("three points need no scale")
	}
}

func TestAnUnknownQueueAndALostGradeAreReported(t *testing.T) {
	var logged strings.Builder
	log.SetOutput(&logged)
	defer log.SetOutput(os.Stderr)
	xqueue := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body := quoted(map[string]string{"grader_payload": `{"grader": "rates"}`, "student_response": "x"})
		code, content := 0, quoted(map[string]string{"xqueue_header": `{"submission_id": 7}`, "xqueue_body": body})
		if r.FormValue("queue_name") == "typo" {
			code, content = 1, "Queue 'typo' not found"
		}
		fmt.Fprint(w, quoted(map[string]any{"return_code": code, "content": content}))
	}))
	defer xqueue.Close()
	q, _ := newQueue(xqueue.URL, "typo", "grader", "secret")
	if _, err := q.pull(); err == nil || !strings.Contains(err.Error(), "not found") {
		t.Errorf("an unknown queue gives %v", err)
	}
	q.name = "course"
	s, err := q.pull()
	err = errors.Join(err, q.post(s, grade{}))
	if _, again := q.pull(); errors.Join(err, again) != nil || !strings.Contains(logged.String(), "not kept the grade of submission 7") {
		t.Errorf("%v, %v, and the log has %q", err, again, &logged)
	}
}

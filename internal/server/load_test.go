package server_test

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/paraphrased/paraphrased/internal/server"
)

// inBubble runs a test on a fake clock, which moves only when all else waits.
func inBubble(t *testing.T, test func(*testing.T, *harness)) {
	loaded()
	synctest.Test(t, func(t *testing.T) {
		test(t, newServer(t, func(c *server.Config) { c.Workers, c.QueueBytes, c.Limits.BodyBytes = 1, 200, 1<<16 }))
	})
}

func TestAFullQueueRefusesAtOnceAndADeadlineEmptiesIt(t *testing.T) {
	inBubble(t, func(t *testing.T, s *harness) {
		start, statuses := time.Now(), make(chan int)
		for range 2 {
			go func() { statuses <- s.post("/v1/score", pair("hang", strings.Repeat("x", 50))).Code }()
		}
		synctest.Wait()
		if r := s.post("/v1/score", pair("a", "b")); r.Code != http.StatusTooManyRequests || s.call(http.MethodGet, "/readyz", "").Code != http.StatusOK || time.Since(start) > 0 {
			t.Errorf("got %d after %v, want 429 at once and /readyz still well", r.Code, time.Since(start))
		}
		s.wantMetrics(`queue_depth_bytes{lane="interactive"} 172`)
		if first, second := <-statuses, <-statuses; first != http.StatusServiceUnavailable || second != first {
			t.Errorf("at the deadline they got %d and %d", first, second)
		}
		if r := s.post("/v1/score", pair("a", "b")); r.Code != http.StatusOK {
			t.Errorf("afterwards a pair gets %d", r.Code)
		}
	})
}

func TestABatchKeepsWhatWasDoneByTheDeadline(t *testing.T) {
	inBubble(t, func(t *testing.T, s *harness) {
		r := s.post("/v1/score/batch", `{"pairs":[`+pair("a", "b")+`,`+pair("hang", "")+`,`+pair("a", "b")+`]}`)
		if got, want := r.itemCodes(), "ok timeout timeout"; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	})
}

func TestAVanishedClientFreesItsWorker(t *testing.T) {
	inBubble(t, func(t *testing.T, s *harness) {
		ctx, vanish := context.WithCancel(t.Context())
		go s.ServeHTTP(httptest.NewRecorder(), httptest.NewRequestWithContext(ctx, http.MethodPost, "/v1/score", strings.NewReader(pair("hang", ""))))
		synctest.Wait()
		vanish()
		synctest.Wait()
		s.wantMetrics(`http_requests_total{route="/v1/score",status="499"} 1`, `queue_depth_bytes{lane="interactive"} 0`)
	})
}

func TestSlowUploadsHoldNoWorkerAndBoundedMemory(t *testing.T) {
	inBubble(t, func(t *testing.T, s *harness) {
		const uploads = 20
		for range uploads {
			rest, stalled := io.Pipe()
			defer stalled.Close()
			body := io.MultiReader(strings.NewReader(strings.Repeat(" ", 1<<16)), rest)
			go s.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, "/v1/score", body))
			synctest.Wait()
		}
		// Each counts 48 KiB against a budget of 512 KiB, so ten fit.
		s.wantMetrics(`http_requests_total{route="/v1/score",status="429"} 10`)
		if r := s.post("/v1/score", pair("a", "b")); r.Code != http.StatusOK {
			t.Errorf("a small request gets %d", r.Code)
		}
	})
}

func TestDrainingFailsReadinessButStillServes(t *testing.T) {
	s := newServer(t, nil)
	s.Drain()
	ready, r := s.call(http.MethodGet, "/readyz", ""), s.post("/v1/score", pair("a", "b"))
	if ready.Code != http.StatusServiceUnavailable || r.Code != http.StatusOK || r.Header().Get("Connection") != "close" {
		t.Errorf("/readyz %d, /v1/score %d with %v", ready.Code, r.Code, r.Header())
	}
}

func TestTheLongestIdleConnectionMakesRoom(t *testing.T) {
	track := server.LimitConnections(3)
	var conns [4]net.Conn
	for i := range conns {
		conns[i], _ = net.Pipe()
		if track(conns[i], http.StateNew); i == 0 {
			track(conns[i], http.StateActive)
		}
	}
	for i, conn := range conns {
		if closed := errors.Is(conn.SetDeadline(time.Time{}), io.ErrClosedPipe); closed != (i == 1) {
			t.Errorf("connection %d: closed is %v", i, closed)
		}
	}
}

package hub_test

import (
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/paraphrased/paraphrased/internal/base/hub"
	"github.com/paraphrased/paraphrased/internal/base/testenv"
)

var (
	content = strings.Repeat("weights ", 40000)
	pinned  = hub.File{
		Name:   "model.bin",
		Size:   int64(len(content)),
		SHA256: fmt.Sprintf("%x", sha256.Sum256([]byte(content))),
	}
	model = hub.Repository{Name: "maker/model", Revision: "abc", Files: []hub.File{pinned}}
)

func whole(w http.ResponseWriter, r *http.Request) {
	http.ServeContent(w, r, "", time.Time{}, strings.NewReader(content))
}

func cut(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Length", fmt.Sprint(len(content)))
	_, _ = io.WriteString(w, content[:1000])
}

func status(code int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) }
}

// standIn answers with each handler in turn, and then goes on with the last.
func standIn(t *testing.T, handlers ...http.HandlerFunc) (hub.Client, *atomic.Int32) {
	var calls atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/maker/model/resolve/abc/model.bin" {
			t.Errorf("asked for %s", r.URL)
		}
		handlers[min(int(calls.Add(1)), len(handlers))-1](w, r)
	}))
	t.Cleanup(server.Close)
	return hub.Client{Endpoint: server.URL, Cache: t.TempDir(), Stall: time.Minute}, &calls
}

func wantFile(t *testing.T, c hub.Client) {
	t.Helper()
	dir, err := c.Fetch(t.Context(), model)
	if got, _ := os.ReadFile(filepath.Join(dir, pinned.Name)); err != nil || string(got) != content {
		t.Errorf("got %d bytes (%v)", len(got), err)
	}
}

func TestACutDownloadGoesOnWhereItStopped(t *testing.T) {
	c, _ := standIn(t, status(http.StatusServiceUnavailable), cut, func(w http.ResponseWriter, r *http.Request) {
		if got := r.Header.Get("Range"); got != "bytes=1000-" {
			t.Errorf("the range is %q", got)
		}
		whole(w, r)
	})
	var last int64
	c.Progress = func(_ string, done, _ int64) { last = done }
	if wantFile(t, c); last != pinned.Size {
		t.Errorf("progress ended at %d", last)
	}
}

func TestWhatAKilledProcessLeftIsChecked(t *testing.T) {
	c, _ := standIn(t, whole)
	locks := filepath.Join(c.Cache, ".locks", "models--maker--model")
	if os.MkdirAll(locks, 0o700) != nil ||
		os.WriteFile(filepath.Join(locks, pinned.SHA256+".incomplete"), []byte("junk"), 0o600) != nil {
		t.Fatal("cannot write the cache")
	}
	wantFile(t, c)
}

func TestAFailureIsOneLineAndLeavesNoModel(t *testing.T) {
	for want, handler := range map[string]http.HandlerFunc{
		"unexpected EOF": cut, "404 Not Found": status(http.StatusNotFound),
		"502 Bad Gateway": status(http.StatusBadGateway),
		"SHA-256": func(w http.ResponseWriter, _ *http.Request) {
			_, _ = io.WriteString(w,
				strings.ToUpper(content))
		},
		"nothing arrived": func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() },
	} {
		c, _ := standIn(t, handler)
		if want == "nothing arrived" {
			c.Stall = 10 * time.Millisecond
		}
		if _, err := c.Fetch(t.Context(), model); err == nil || !strings.Contains(err.Error(), want) ||
			strings.Contains(err.Error(), "\n") {
			t.Errorf("got %v, want %s", err, want)
		}
		if left := testenv.Must(filepath.Glob(filepath.Join(c.Cache, "*/snapshots/*/*"))); len(left) > 0 {
			t.Errorf("%s left %v", want, left)
		}
	}
}

func TestSeveralAtOnceDownloadOnce(t *testing.T) {
	c, calls := standIn(t, whole)
	var clients sync.WaitGroup
	for range 4 {
		clients.Go(func() { wantFile(t, c) })
	}
	clients.Wait()
	if calls.Load() != 1 {
		t.Errorf("%d downloads", calls.Load())
	}
}

func TestTheEnvironmentIsHonoured(t *testing.T) {
	local, calls := standIn(t, whole)
	for name, value := range map[string]string{"HF_HUB_CACHE": "", "HF_HOME": local.Cache,
		"HF_ENDPOINT": local.Endpoint + "/", "HF_HUB_OFFLINE": "1"} {
		t.Setenv(name, value)
	}
	offline := testenv.Must(hub.FromEnvironment())
	if _, err := offline.Fetch(t.Context(), model); err == nil || calls.Load() > 0 ||
		offline.Cache != filepath.Join(local.Cache, "hub") {
		t.Errorf("offline, with %s: %v after %d calls", offline.Cache, err, calls.Load())
	}
	t.Setenv("HF_HUB_OFFLINE", "0")
	wantFile(t, testenv.Must(hub.FromEnvironment()))
	wantFile(t, offline)
}

// trickle sends a little more of the file each time, and then drops the connection.
func trickle(w http.ResponseWriter, r *http.Request) {
	from := 0
	_, _ = fmt.Sscanf(r.Header.Get("Range"), "bytes=%d-", &from)
	w.Header().Set("Content-Length", fmt.Sprint(len(content)-from))
	w.WriteHeader(http.StatusPartialContent)
	_, _ = io.WriteString(w, content[from:min(from+20000, len(content))])
}

func TestDropsThatMakeProgressNeverEndADownload(t *testing.T) {
	c, calls := standIn(t, status(http.StatusRequestTimeout), trickle)
	if wantFile(t, c); calls.Load() != 17 {
		t.Errorf("%d calls", calls.Load())
	}
}

func TestAFailedDownloadKeepsWhatItHas(t *testing.T) {
	c, _ := standIn(t, cut, status(http.StatusNotFound), func(w http.ResponseWriter, r *http.Request) {
		if got := r.Header.Get("Range"); got != "bytes=1000-" {
			t.Errorf("the range is %q", got)
		}
		whole(w, r)
	})
	if _, err := c.Fetch(t.Context(), model); err == nil {
		t.Fatal("it did not fail")
	}
	wantFile(t, c)
}

func TestTheTokenGoesOnlyToTheHub(t *testing.T) {
	var sent []string
	elsewhere, _ := standIn(t, func(w http.ResponseWriter, r *http.Request) {
		sent = append(sent, r.Header.Get("Authorization"))
		whole(w, r)
	})
	c, _ := standIn(t, func(w http.ResponseWriter, r *http.Request) {
		sent = append(sent, r.Header.Get("Authorization"))
		http.Redirect(w, r, elsewhere.Endpoint+r.URL.Path, http.StatusFound)
	})
	c.Token = "secret"
	if wantFile(t, c); fmt.Sprintf("%q", sent) != `["Bearer secret" ""]` {
		t.Errorf("it sent %q", sent)
	}
}

func TestAWaitIsReadFromEitherHeader(t *testing.T) {
	for _, header := range []http.Header{{"Retry-After": {"7"}}, {"Ratelimit": {`"resolvers";r=0;t=7`}}} {
		if wait, asked := hub.RetryAfter(header); !asked || wait != 7*time.Second {
			t.Errorf("%v gives %v", header, wait)
		}
	}
}

func TestATildeIsTheHomeFolder(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("HF_HUB_CACHE", "~/models")
	if got := testenv.Must(hub.FromEnvironment()).Cache; got != filepath.Join(os.Getenv("HOME"), "models") {
		t.Errorf("the cache is %s", got)
	}
}

func TestAnImpatientClientGoesOnOnlyWhileItMakesProgress(t *testing.T) {
	silent := func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }
	for _, handler := range []http.HandlerFunc{silent, status(http.StatusServiceUnavailable)} {
		c, calls := standIn(t, handler, whole)
		c.Impatient, c.Stall = true, 500*time.Millisecond
		if _, err := c.Fetch(t.Context(), model); err == nil || calls.Load() > 1 {
			t.Errorf("it made %d calls (%v)", calls.Load(), err)
		}
	}
	c, _ := standIn(t, cut, whole)
	c.Impatient = true
	wantFile(t, c)
}

func TestAnImpatientClientDoesNotWaitForAStuckOne(t *testing.T) {
	arrived, release := make(chan struct{}), make(chan struct{})
	stuck, _ := standIn(t, func(w http.ResponseWriter, r *http.Request) {
		close(arrived)
		<-release
		whole(w, r)
	})
	var first sync.WaitGroup
	first.Go(func() { wantFile(t, stuck) })
	<-arrived
	c := stuck
	c.Impatient, c.Stall = true, 50*time.Millisecond
	if _, err := c.Fetch(t.Context(), model); err == nil || !strings.Contains(err.Error(), "another process") {
		t.Errorf("it gives %v", err)
	}
	close(release)
	first.Wait()
}

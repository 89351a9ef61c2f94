package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/paraphrased/paraphrased/internal/base/files"
	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/embedded"
)

// TestMain keeps the tests from the hub, and from any model that this machine has cached.
func TestMain(m *testing.M) { testenv.WithoutHub(m) }

func TestAMistakeStopsStartUpWithOneLine(t *testing.T) {
	newer := filepath.Dir(testenv.WriteFile(t, "physics.json", `{"format": 99}`))
	for _, test := range [][2]string{
		{"--prot=1", "unknown flag --prot"},
		{"--max-text-length=0", "--max-text-length: must be at least 1"},
		{"--timeout=0s", "--timeout"},
		{"--log-level=loud", "--log-level"},
		{"--cors-origins=tutor.example", `"tutor.example" is not an origin`},
		{"--addr=127.0.0.1:99999", "--addr"},
		{"--profiles=" + newer, "physics.json: format 99 is newer"},
		{"--profiles=" + newer + "/none", "profile folder"},
		{"--wordnet=" + newer, "data.noun"},
		{"--encoder=" + newer, "has no config.json"},
		{"--encoder=hub", "HF_HUB_OFFLINE"},
		{"--large-encoder=hub", "needs the small one"},
		{"--api-keys-file=", "would leave the server open"},
		{"--api-keys-file=" + testenv.WriteFile(t, "keys", "# none yet\n"), "has no keys"},
		{"--api-keys-file=" + testenv.WriteFile(t, "keys", "one\ntwo words\n"), "line 2"},
	} {
		var stderr strings.Builder
		if code := run([]string{"--encoder=none", test[0]}, &stderr, nil); code == 0 || !strings.Contains(stderr.String(), test[1]) ||
			strings.Count(stderr.String(), "\n") != 1 {
			t.Errorf("%s: exit %d with %q, want one line with %q", test[0], code, stderr.String(), test[1])
		}
	}
}

func TestKeysSavedOnWindows(t *testing.T) {
	if keys, err := readKeys(apiKeysFlag, testenv.WriteFile(t, "keys", "\ufeffone\r\n\r\n# old\r\n two \r\n")); !slices.Equal(
		keys,
		[]string{"one", "two"},
	) {
		t.Errorf("got %q (%v)", keys, err)
	}
}

type running struct {
	address string
	log     *json.Decoder
	signals chan os.Signal
	exit    chan int
}

func (r *running) awaitLog(message string) (line map[string]any) {
	for line["message"] != message {
		if err := r.log.Decode(&line); err != nil {
			panic(err)
		}
	}
	return line
}

func start(t *testing.T, args ...string) *running {
	t.Setenv("PARAPHRASED_ADDR", "127.0.0.1:0")
	logs, stderr, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	r := &running{log: json.NewDecoder(logs), signals: make(chan os.Signal, 2), exit: make(chan int, 1)}
	go func() {
		defer stderr.Close()
		r.exit <- run(args, stderr, r.signals)
	}()
	r.address = strings.Trim(strings.TrimPrefix(r.awaitLog("listening")["url"].(string), "http:"), "/")
	return r
}

func TestSIGTERMFailsReadinessAndFinishesRequests(t *testing.T) {
	r := start(t, "--drain-delay=1h")
	if err := probe(r.address); err != nil {
		t.Fatal(err)
	}
	const body = `{"text_a":"a","text_b":"b"}`
	conn := testenv.Must(net.Dial("tcp", r.address))
	defer conn.Close()
	answers := bufio.NewReader(conn)
	status := func() int {
		response, err := http.ReadResponse(answers, nil)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		return response.StatusCode
	}
	// 100 Continue shows that the request has been accepted.
	fmt.Fprintf(conn, "POST /v1/score HTTP/1.1\r\nHost: x\r\nExpect: 100-continue\r\nContent-Length: %d\r\n\r\n", len(body))
	accepted := status()

	r.signals <- syscall.SIGTERM
	r.awaitLog("draining")
	if err := probe(r.address); err == nil || !strings.Contains(err.Error(), "503") {
		t.Errorf("while draining, the probe gives %v", err)
	}
	r.signals <- syscall.SIGTERM // cuts the delay short
	fmt.Fprint(conn, body)
	if answered, exit := status(), <-r.exit; accepted != http.StatusContinue || answered != http.StatusOK || exit != 0 {
		t.Errorf("the request got %d and %d, and the exit status is %d", accepted, answered, exit)
	}
}

func TestWithNoHubTheServerStartsAndSaysWhatItLacks(t *testing.T) {
	r := start(t)
	if info := r.ask("/v1/info", ""); !strings.Contains(info, `"model":{"warning":"the encoder could not be had`) {
		t.Errorf("/v1/info gives %s", info)
	}
	r.stop()

	testenv.CacheEncoder(t)
	r = start(t)
	defer r.stop()
	if info := r.ask("/v1/info", ""); !strings.Contains(info, `"model":{"encoder":`) || strings.Contains(info, "warn") {
		t.Errorf("with the model in the cache, /v1/info gives %s", info)
	}
}

func TestSlowAndIdleConnectionsAreClosed(t *testing.T) {
	r := start(t, "--timeout=400ms", "--idle-timeout=100ms")
	for sent, want := range map[string]string{
		"POST /v1/sc": "",
		"POST /v1/score HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{": `"code":"request_timeout"`,
		"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n":                         `"ok"`,
	} {
		conn := testenv.Must(net.Dial("tcp", r.address))
		fmt.Fprint(conn, sent)
		if answer, err := io.ReadAll(conn); errors.Join(err, conn.Close()) != nil ||
			!strings.Contains(string(answer), want) {
			t.Errorf("%q got %q (%v)", sent, answer, err)
		}
	}
	r.stop()
}

// ask returns the status and the body of an answer.
func (r *running) ask(path, key string) string {
	request := testenv.Must(http.NewRequest(http.MethodGet, "http://"+r.address+path, nil))
	request.Header.Set("Authorization", "Bearer "+key)
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		return err.Error()
	}
	defer response.Body.Close()
	return fmt.Sprintf("%d %s", response.StatusCode, testenv.Must(io.ReadAll(response.Body)))
}

func (r *running) stop() {
	r.signals <- os.Interrupt
	<-r.exit
}

func TestEachKindOfFileReloadsOnItsOwn(t *testing.T) {
	keys, profiles, course := testenv.WriteFile(t, "keys", "old\n"), t.TempDir(), t.TempDir()
	write := func(path, content string) { testenv.Check(t, files.Write(path, []byte(content))) }
	ask := func(name, question string) {
		write(filepath.Join(course, name+".json"), `{"question": "`+question+`", "references": [{"id": "e", "text": "8"}]}`)
	}
	ask("a", "First?")
	ask("b", "Second?")
	write(filepath.Join(course, "c.json"), "{")
	r := start(t, "--api-keys-file", keys, "--profiles", profiles, "--exercises", course)
	defer r.stop()
	// want waits until the server has seen the last change.
	want := func(path, key, pattern string) {
		t.Helper()
		r.signals <- syscall.SIGHUP
		for start := time.Now(); ; time.Sleep(20 * time.Millisecond) {
			if got := r.ask(path, key); regexp.MustCompile(pattern).MatchString(got) {
				return
			} else if time.Since(start) > time.Minute {
				t.Fatalf("%s with the key %q gives %.400s, want %s", path, key, got, pattern)
			}
		}
	}
	want("/metrics", "", "\nparaphrased_reload_ok 0")
	want("/v1/exercises", "old", `First.*Second`)

	testenv.Must(exec.Command("mkfifo", filepath.Join(course, "pipe.json"), filepath.Join(profiles, "pipe.json")).Output())
	write(filepath.Join(course, "a.json"), `{"references": []}`)
	ask("b", "Changed?")
	write(keys, "not a key\nnew\n")
	want("/v1/exercises", "new", `First.*Changed`)
	want("/v1/info", "old", "^401 ")

	testenv.Check(t, os.Remove(filepath.Join(profiles, "pipe.json")))
	write(filepath.Join(profiles, "biology.json"), embedded.DefaultProfile)
	want("/v1/info", "new", `"name":"biology"`)
	write(keys, "# all revoked\n")
	want("/v1/info", "new", "^401 ")
	want("/v1/info", "", "^401 ")

	testenv.Check(t, os.RemoveAll(course), os.Mkdir(course, 0o700))
	write(keys, "newer\n")
	want("/metrics", "", `(?s)model_info\{profile="biology".*\nparaphrased_reload_ok 1`)
}

func TestStalledUploadsLockNobodyOut(t *testing.T) {
	r := start(t, "--max-connections=8", "--timeout=1m")
	defer r.stop()
	for range 40 {
		conn := testenv.Must(net.Dial("tcp", r.address))
		defer conn.Close()
		// The server has begun to read the body once it answers 100 Continue.
		fmt.Fprint(conn, "POST /v1/score HTTP/1.1\r\nHost: x\r\nExpect: 100-continue\r\nContent-Length: 9\r\n\r\n{")
		testenv.Must(bufio.NewReader(conn).ReadString('\n'))
	}
	if got := r.ask("/readyz", ""); !strings.HasPrefix(got, "200") {
		t.Errorf("a probe gets %s", got)
	}
}

func TestAnEmptyKeysVariableStopsStartUp(t *testing.T) {
	t.Setenv("PARAPHRASED_API_KEYS_FILE", "")
	var log strings.Builder
	if run([]string{"--addr=127.0.0.1:99999"}, &log, nil); !strings.Contains(log.String(), "leave the server open") {
		t.Errorf("the log is %s", &log)
	}
}

func TestOriginsAreAsBrowsersSendThem(t *testing.T) {
	f := flags{CORSOrigins: []string{"https://X:443", "http://x:80", "https://x:8443", "http://x:443", "*"}}
	if got, want := f.origins(), []string{"https://x", "http://x", "https://x:8443", "http://x:443",
		"*"}; !slices.Equal(
		got,
		want,
	) {
		t.Errorf("got %v, want %v", got, want)
	}
}

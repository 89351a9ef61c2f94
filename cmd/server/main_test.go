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
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
)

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
		{"--api-keys-file=" + testenv.WriteFile(t, "keys", "# none yet\n"), "has no keys"},
		{"--api-keys-file=" + testenv.WriteFile(t, "keys", "one\ntwo words\n"), "line 2"},
	} {
		var stderr strings.Builder
		if code := run([]string{test[0]}, &stderr, nil); code == 0 || !strings.Contains(stderr.String(), test[1]) || strings.Count(stderr.String(), "\n") != 1 {
			t.Errorf("%s: exit %d with %q, want one line with %q", test[0], code, stderr.String(), test[1])
		}
	}
}

func TestKeysSavedOnWindows(t *testing.T) {
	if keys, err := readKeys(testenv.WriteFile(t, "keys", "\ufeffone\r\n\r\n# old\r\n two \r\n")); !slices.Equal(keys, []string{"one", "two"}) {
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

func TestSlowAndIdleConnectionsAreClosed(t *testing.T) {
	r := start(t, "--timeout=400ms", "--idle-timeout=100ms")
	for sent, want := range map[string]string{
		"POST /v1/sc": "",
		"POST /v1/score HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{": `"code":"timeout"`,
		"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n":                         `"ok"`,
	} {
		conn := testenv.Must(net.Dial("tcp", r.address))
		fmt.Fprint(conn, sent)
		if answer, err := io.ReadAll(conn); errors.Join(err, conn.Close()) != nil || !strings.Contains(string(answer), want) {
			t.Errorf("%q got %q (%v)", sent, answer, err)
		}
	}
	r.signals <- os.Interrupt
	<-r.exit
}

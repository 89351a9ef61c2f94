// Package e2e tests the built server beside the real programs that it is deployed
// with. All traffic stays on loopback.
package e2e

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
)

var binaries string

func TestMain(m *testing.M) {
	binaries = testenv.Must(os.MkdirTemp("", "paraphrased"))
	defer os.RemoveAll(binaries)
	m.Run()
}

// goCommand runs the go command in a folder, and returns what it prints.
func goCommand(dir string, args ...string) string {
	command := exec.Command("go", args...)
	command.Dir, command.Env, command.Stderr = dir, append(os.Environ(), "CGO_ENABLED=0", "GOBIN="+binaries), os.Stderr
	return string(testenv.Must(command.Output()))
}

var serverBinary = sync.OnceValue(func() string {
	goCommand(testenv.Root(), "install", "./cmd/server")
	return filepath.Join(binaries, "server")
})

func freeAddress() string {
	listener := testenv.Must(net.Listen("tcp", "127.0.0.1:0"))
	defer listener.Close()
	return listener.Addr().String()
}

// start runs a program, in an empty folder, until the test ends.
func start(t *testing.T, environment []string, program string, args ...string) *exec.Cmd {
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir, command.Env = t.TempDir(), environment
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = command.Wait() }) // it has been killed by then
	return command
}

func startServer(t *testing.T, address string, args ...string) *exec.Cmd {
	server := start(t, []string{"PARAPHRASED_ADDR=" + address, "PARAPHRASED_ENCODER=none"}, serverBinary(), args...)
	waitFor(t, "the server",
		func() bool { return exec.Command(serverBinary(), "--healthcheck", "--addr", address).Run() == nil })
	return server
}

// patience is how long a test waits for something to happen.
const patience = 30 * time.Second

func waitFor(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// post returns the answer's body, or an error if its status is not 200.
func post(url, contentType, body string) (string, error) {
	response, err := http.Post(url, contentType, strings.NewReader(body))
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s: %s", response.Status, answer)
	}
	return string(answer), err
}

func readFile(name string) string {
	return string(testenv.Must(os.ReadFile(filepath.Join(testenv.Root(), name))))
}

// metrics returns "" if the server is not there.
func metrics(address string) string {
	response, err := http.Get("http://" + address + "/metrics")
	if err != nil {
		return ""
	}
	defer response.Body.Close()
	return string(testenv.Must(io.ReadAll(response.Body)))
}

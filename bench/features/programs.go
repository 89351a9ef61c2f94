package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
)

const teacherKey = "a-key-for-this-benchmark"

func (b *bench) paraphrase(args ...string) error {
	var said bytes.Buffer
	command := exec.Command(filepath.Join(b.Programs, "paraphrase"), append(args, "--encoder", b.Encoder)...) //nolint:gosec // The user names it.
	command.Stderr = &said
	// The check fails when it finds a fault in an exercise, and has then done its work.
	if err := command.Run(); err != nil && !strings.Contains(said.String(), " exercises have ") {
		return fmt.Errorf("%w: %s", err, &said)
	}
	return nil
}

// write saves some values as lines of JSON in the working folder, and returns the file's path.
func write[T any](b *bench, name string, values ...T) (string, error) {
	var content bytes.Buffer
	for _, value := range values {
		if err := json.NewEncoder(&content).Encode(value); err != nil {
			return "", err
		}
	}
	path := filepath.Join(b.work, name)
	return path, errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, content.Bytes(), 0o600))
}

// server is one that this program has started, on a port of its own choice.
type server struct {
	url     string
	process *exec.Cmd
}

func (b *bench) serve() (*server, error) {
	keys, exercises := filepath.Join(b.work, "keys"), filepath.Join(b.work, "exercises")
	if err := errors.Join(os.WriteFile(keys, []byte(teacherKey), 0o600), os.MkdirAll(exercises, 0o700)); err != nil {
		return nil, err
	}
	s := &server{process: exec.Command(filepath.Join(b.Programs, "server"), //nolint:gosec // The user names it.
		"--addr=127.0.0.1:0", "--encoder", b.Encoder, "--timeout=2m", "--drain-delay=0s", "--exercises", exercises,
		"--store", filepath.Join(b.work, "marks.db"), "--teacher-keys-file", keys)}
	log, err := s.process.StderrPipe()
	if err == nil {
		err = s.process.Start()
	}
	if err != nil {
		return nil, err
	}
	lines := bufio.NewReader(log)
	for s.url == "" {
		line, err := lines.ReadBytes('\n')
		var entry struct{ URL string }
		if err != nil || json.Unmarshal(line, &entry) != nil {
			s.stop()
			return nil, fmt.Errorf("the server did not start: %s", line)
		}
		s.url = strings.TrimSuffix(entry.URL, "/")
	}
	go func() { _, _ = io.Copy(io.Discard, lines) }() // The log is of no use here.
	return s, nil
}

func (s *server) stop() {
	_ = s.process.Process.Signal(syscall.SIGTERM) // It may have ended already.
	_ = s.process.Wait()
}

// call sends a body as JSON, unless it is nil, and decodes the reply.
func (s *server) call(method, path string, body, reply any) error {
	var content []byte
	if body != nil {
		content, _ = json.Marshal(body) // These types always can be.
	}
	request, err := http.NewRequest(method, s.url+path, bytes.NewReader(content))
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+teacherKey)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if content, err = io.ReadAll(response.Body); err != nil || response.StatusCode != http.StatusOK {
		return errors.Join(err, fmt.Errorf("%s: %.300s", path, content))
	} else if reply == nil {
		return nil
	}
	return json.Unmarshal(content, reply)
}

func (s *server) post(path string, body any) error { return s.call(http.MethodPost, path, body, nil) }

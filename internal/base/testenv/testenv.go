// Package testenv gives tests the files that live outside their package.
package testenv

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// Root returns the top folder of the repository.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(file, "..", "..", "..", "..")
}

// Data returns the folder of corpora: $PARAPHRASED_DATA, or ../shared/data
// beside the repository. The corpora may not be redistributed with the project,
// so the test is skipped where they are absent, and under -short.
func Data(t testing.TB) string {
	t.Helper()
	if testing.Short() {
		t.Skip("-short leaves out the tests that read corpora")
	}
	dir, named := os.LookupEnv("PARAPHRASED_DATA")
	if !named {
		dir = filepath.Join(Root(), "..", "shared", "data")
	}
	if _, err := os.Stat(dir); err != nil {
		if named {
			t.Fatalf("PARAPHRASED_DATA: %v", err)
		}
		t.Skip("the corpora are absent: set PARAPHRASED_DATA, as docs/retraining.md describes")
	}
	return dir
}

// Must returns value, and panics on an error in a test's set-up.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Check stops a test at an error in its set-up.
func Check(t testing.TB, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// Tool returns the path of an outside program. Where it is missing the test is
// skipped, except in CI, which installs them all.
func Tool(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil && os.Getenv("PARAPHRASED_NEED_TOOLS") != "" {
		t.Fatal(err)
	} else if err != nil {
		t.Skipf("%s is not installed", name)
	}
	return path
}

// WriteFile returns the path of a new temporary file.
func WriteFile(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// EncoderVariable names a folder that has the base model.
const EncoderVariable = "PARAPHRASED_TEST_ENCODER"

// Encoder returns that folder.
// Tests download nothing, so without it the test is skipped, except in CI.
func Encoder(t testing.TB) string {
	t.Helper()
	dir := os.Getenv(EncoderVariable)
	if dir == "" && os.Getenv("PARAPHRASED_NEED_TOOLS") != "" {
		t.Fatal("PARAPHRASED_TEST_ENCODER is not set")
	} else if dir == "" || testing.Short() {
		t.Skip("this needs the base model: set PARAPHRASED_TEST_ENCODER to what paraphrase encoder pull writes")
	}
	return dir
}

// JSONLines decodes each line of a file.
func JSONLines[T any](path string) (items []T) {
	for line := range bytes.Lines(Must(os.ReadFile(path))) {
		var item T
		err := json.Unmarshal(line, &item)
		items = append(items, Must(item, err))
	}
	if len(items) == 0 {
		panic(path + " is empty")
	}
	return items
}

// Table reads a tab-separated file that has a header and no quoting.
func Table(path string) (rows []map[string]string) {
	lines := strings.Split(strings.TrimSuffix(string(Must(os.ReadFile(path))), "\n"), "\n")
	for _, line := range lines[1:] {
		row, cells := map[string]string{}, strings.Split(line, "\t")
		for i, name := range strings.Split(lines[0], "\t") {
			row[name] = cells[i]
		}
		rows = append(rows, row)
	}
	if len(rows) == 0 {
		panic(path + " has no rows")
	}
	return rows
}

// Gzip packs a text. Packed texts that are joined unpack as one.
func Gzip(text string) string {
	var packed strings.Builder
	packer := gzip.NewWriter(&packed)
	_, err := io.WriteString(packer, text)
	err = errors.Join(err, packer.Close())
	return Must(packed.String(), err)
}

// LargeEncoderVariable names the large encoder's folder. The tests that read it are slow.
const LargeEncoderVariable = "PARAPHRASED_TEST_LARGE_ENCODER"

// Slow skips a test but in .ci/slow.
func Slow(t testing.TB) {
	t.Helper()
	if os.Getenv(LargeEncoderVariable) == "" {
		t.Skip("this is among the slow checks")
	}
}

// WithoutHub runs a package's tests with an empty hub's cache, into which nothing may be downloaded.
func WithoutHub(m *testing.M) {
	cache := Must(os.MkdirTemp("", "hub"))
	defer os.RemoveAll(cache)
	if err := errors.Join(os.Setenv("HF_HUB_CACHE", cache), os.Setenv("HF_HUB_OFFLINE", "1")); err != nil {
		panic(err)
	}
	m.Run()
}

// CacheEncoder gives a test a hub's cache that has the base model, and returns its folder.
func CacheEncoder(t testing.TB) string {
	t.Helper()
	const snapshot = "models--cross-encoder--nli-deberta-v3-xsmall/snapshots/a150876415327c80daeff35ca6f68f5ed8cf5c24"
	model, cache := Encoder(t), t.TempDir()
	dir := filepath.Join(cache, snapshot)
	// The compact weights are read in place of the hub's, which need only be there.
	err := errors.Join(os.MkdirAll(dir, 0o700), os.WriteFile(filepath.Join(dir, "model.safetensors"), nil, 0o600))
	for _, name := range []string{"config.json", "tokenizer.json", "model.f16.safetensors"} {
		err = errors.Join(err, os.Symlink(filepath.Join(model, name), filepath.Join(dir, name)))
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("HF_HUB_CACHE", cache)
	return cache
}

package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"time"

	"github.com/rs/zerolog"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/paraphrased/paraphrased/internal/server"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

// reloader keeps a server's profiles, exercises and keys as their files are.
type reloader struct {
	flags    *flags
	log      zerolog.Logger
	api      *server.Server
	pipeline *pipeline.Pipeline
	// loaded is the fingerprint of the files at the last try.
	loaded string
}

// fingerprint changes when a file does. It follows links, as Kubernetes swaps a folder by one.
func (f *flags) fingerprint() string {
	paths := []string{f.APIKeysFile}
	for _, dir := range []string{f.Profiles, f.Exercises} {
		entries, _ := os.ReadDir(dir) // loading reports the error
		for _, entry := range entries {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	var fingerprint strings.Builder
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			fmt.Fprintln(&fingerprint, path, info.Size(), info.Mode(), info.ModTime().UnixNano())
		}
	}
	return fingerprint.String()
}

// run reloads when asked, and when the files have changed. It polls, which works on any file system.
func (r *reloader) run(ctx context.Context, asked <-chan struct{}) {
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-asked:
			r.reload()
		case <-ticker.C:
			if r.flags.fingerprint() != r.loaded {
				r.reload()
			}
		}
	}
}

func (r *reloader) reload() {
	r.loaded = r.flags.fingerprint()
	keys, errKeys := readKeys(r.flags.APIKeysFile)
	next, err := r.pipeline.Reload()
	if err := cmp.Or(errKeys, err); err != nil {
		r.api.ReloadFailed()
		r.log.Error().Err(err).Msg("reload failed; the old profiles, exercises and keys stay")
		return
	}
	r.pipeline = next
	r.api.Swap(next, keys)
	r.warn()
	r.log.Info().
		Int("profiles", len(next.Profiles())).
		Int("exercises", len(next.Exercises())).
		Int("keys", len(keys)).
		Msg("reloaded")
	debug.FreeOSMemory()
}

func (r *reloader) warn() {
	for _, warning := range r.pipeline.Warnings() {
		r.log.Warn().Msg(warning)
	}
}

// readKeys refuses a file with no key, which would otherwise leave the server open.
func readKeys(path string) (keys []string, err error) {
	if path == "" {
		return nil, nil
	}
	content, err := os.ReadFile(path)
	if err == nil {
		content, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	}
	if err != nil {
		return nil, fmt.Errorf("--api-keys-file: %w", err)
	}
	for number, line := range strings.Split(string(content), "\n") {
		key := strings.TrimSpace(line)
		if key == "" || key[0] == '#' {
			continue
		}
		if strings.ContainsFunc(key, func(r rune) bool { return r <= ' ' || r > '~' }) {
			return nil, fmt.Errorf(
				"--api-keys-file: %s line %d: a key is printable ASCII with no spaces",
				path,
				number+1,
			)
		}
		keys = append(keys, key)
	}
	if len(keys) == 0 {
		return nil, fmt.Errorf("--api-keys-file: %s has no keys", path)
	}
	return keys, nil
}

package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"time"

	"github.com/rs/zerolog"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/paraphrased/paraphrased/internal/base/files"
	"github.com/paraphrased/paraphrased/internal/server"
	"github.com/paraphrased/paraphrased/internal/server/desk"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

// reloader keeps a server's profiles, exercises and keys as their files are.
type reloader struct {
	flags    *flags
	log      zerolog.Logger
	api      *server.Server
	pipeline *pipeline.Pipeline
	// desk is nil if there is no store. ownKey is the teacher's key that start-up made, or "".
	desk   *desk.Desk
	ownKey string
	// loaded is the fingerprint of the files at the last try.
	loaded string
}

// fingerprint changes when a file does. It follows links, as Kubernetes swaps a folder by one.
func (f *flags) fingerprint() string {
	paths := []string{f.APIKeysFile, f.TeacherKeysFile}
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

// reload takes the keys first, and by themselves, so that no fault in another file keeps a revoked key valid.
func (r *reloader) reload() {
	r.loaded = r.flags.fingerprint()
	keys, errKeys := reloadKeys(apiKeysFlag, r.flags.APIKeysFile, r.api.SetKeys)
	_, errTeachers := reloadKeys(teacherKeysFlag, r.flags.TeacherKeysFile, r.api.SetTeacherKeys)
	next, err := r.pipeline.Reload()
	r.pipeline = next
	r.api.Swap(next)
	defer debug.FreeOSMemory()
	err = errors.Join(errKeys, errTeachers, err)
	r.api.SetReloadOK(err == nil)
	if err != nil {
		r.log.Error().Err(err).Msg("reload failed for some files; the others are loaded")
		return
	}
	r.warn()
	r.log.Info().
		Int("profiles", len(next.Profiles())).
		Int("exercises", len(next.Exercises())).
		Int("keys", keys).
		Msg("reloaded")
}

func (r *reloader) warn() {
	for _, warning := range r.pipeline.Warnings() {
		r.log.Warn().Msg(warning)
	}
}

const apiKeysFlag, teacherKeysFlag = "--api-keys-file", "--teacher-keys-file"

// reloadKeys passes a file's keys to set, and counts them. The old keys stay if no line of it can be read.
func reloadKeys(flag, path string, set func([]string)) (int, error) {
	keys, err := readKeys(flag, path)
	if len(keys) > 0 || errors.Is(err, errNoKeys) {
		set(keys)
	}
	return len(keys), err
}

var errNoKeys = errors.New("has no keys, so no request would be let in")

// readKeys returns the keys in a file. If a line is not a key, it returns the other keys beside the error.
func readKeys(flag, path string) (keys []string, err error) {
	const maxFileBytes = 16 << 20
	if path == "" {
		return nil, nil
	}
	content, err := files.Read(path, maxFileBytes)
	if err == nil {
		content, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %s: %w", flag, path, err)
	}
	for i, line := range strings.Split(string(content), "\n") {
		switch key := strings.TrimSpace(line); {
		case key == "" || key[0] == '#':
		case strings.ContainsFunc(key, func(r rune) bool { return r <= ' ' || r > '~' }):
			err = cmp.Or(err, fmt.Errorf("%s: %s line %d: a key is printable ASCII with no spaces", flag, path, i+1))
		default:
			keys = append(keys, key)
		}
	}
	if len(keys) == 0 && err == nil {
		err = fmt.Errorf("%s: %s %w", flag, path, errNoKeys)
	}
	return keys, err
}

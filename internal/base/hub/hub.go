// Package hub downloads pinned files from a Hugging Face hub into its standard
// cache, which other programs share.
package hub

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// File is pinned by its size and SHA-256.
type File struct {
	Name   string
	Size   int64
	SHA256 string
}

// Repository is a model at one revision.
type Repository struct {
	Name, Revision string
	Files          []File
}

// ErrDamaged marks a file that is not the pinned one.
var ErrDamaged = errors.New("its SHA-256 is not the pinned one")

// Check returns ErrDamaged if content is not this file's.
func (f File) Check(content io.Reader) error {
	hash := sha256.New()
	if _, err := io.Copy(hash, io.LimitReader(content, f.Size+1)); err != nil {
		return err
	}
	if hex.EncodeToString(hash.Sum(nil)) != f.SHA256 {
		return ErrDamaged
	}
	return nil
}

// Client says where to download from, and to.
type Client struct {
	Endpoint, Cache string
	// Token, if set, goes to the hub's own host and to no other.
	Token   string
	Offline bool
	// Progress, if set, is told how many bytes of a file have arrived.
	Progress func(file string, done, total int64)
	// Backoff is the wait before the first retry. Stall is how long the hub may stay silent.
	Backoff, Stall time.Duration
	// Impatient gives up at the first try that makes no progress, and does not wait when the hub asks it to.
	Impatient bool
}

// FromEnvironment reads the variables that Hugging Face's own libraries do.
func FromEnvironment() (Client, error) {
	c := Client{
		Endpoint: strings.TrimRight(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), "/"),
		Offline:  slices.Contains([]string{"1", "on", "yes", "true"}, strings.ToLower(os.Getenv("HF_HUB_OFFLINE"))),
		Token:    strings.TrimSpace(os.Getenv("HF_TOKEN")), Backoff: time.Second, Stall: time.Minute,
	}
	for _, place := range [][2]string{
		{"HF_HUB_CACHE", ""}, {"HF_HOME", "hub"}, {"XDG_CACHE_HOME", "huggingface/hub"},
		{"HOME", ".cache/huggingface/hub"}, {"USERPROFILE", ".cache/huggingface/hub"},
	} {
		if root := os.Getenv(place[0]); root != "" {
			if rest, atHome := strings.CutPrefix(root+"/", "~/"); atHome {
				home, err := os.UserHomeDir()
				if err != nil {
					return c, fmt.Errorf("%s starts with ~: %w", place[0], err)
				}
				root = filepath.Join(home, rest)
			}
			c.Cache = filepath.Join(root, place[1])
			return c, nil
		}
	}
	return c, errors.New("there is no home folder to download into: set HF_HOME")
}

// shared is the mode of a lock and of a partial file, which a group that shares the cache must be able to open.
const shared = 0o664

// Fetch returns the folder that has a repository's files, downloading those that it
// lacks. It checks what it downloads, and not what was there already.
func (c Client) Fetch(ctx context.Context, r Repository) (string, error) {
	name := "models--" + strings.ReplaceAll(r.Name, "/", "--")
	dir := filepath.Join(c.Cache, name, "snapshots", r.Revision)
	missing := func(f File) bool {
		_, err := os.Stat(filepath.Join(dir, f.Name))
		return errors.Is(err, fs.ErrNotExist)
	}
	if !slices.ContainsFunc(r.Files, missing) {
		return dir, nil
	}
	if c.Offline {
		return "", fmt.Errorf("%s is not in %s, and HF_HUB_OFFLINE forbids a download", r.Name, c.Cache)
	}
	locks := filepath.Join(c.Cache, ".locks", name)
	if err := cmp.Or(os.MkdirAll(dir, 0o777), os.MkdirAll(locks, 0o777)); err != nil {
		return "", fmt.Errorf("%w; set HF_HOME to a folder that can be written", err)
	}
	// Another process may be downloading. The system frees the lock if that one dies.
	lock := flock.New(filepath.Join(locks, r.Revision+".lock"), flock.SetPermissions(shared))
	defer lock.Close()
	if err := c.await(ctx, lock); err != nil {
		return "", err
	}
	_ = os.Chmod(lock.Path(), shared) // whatever the umask; it fails only for another user's, who has done this
	for _, f := range r.Files {
		if !missing(f) {
			continue
		}
		address := fmt.Sprintf("%s/%s/resolve/%s/%s", c.Endpoint, r.Name, r.Revision, f.Name)
		// A process that is killed leaves only this, outside the snapshot, for the next to go on with.
		partial := filepath.Join(locks, f.SHA256+".incomplete")
		if err := c.download(ctx, address, f, partial, filepath.Join(dir, f.Name)); err != nil {
			if request, ok := errors.AsType[*url.Error](err); ok {
				err = request.Err
			}
			return "", fmt.Errorf("cannot download %s from %s: %w", f.Name, redacted(c.Endpoint), err)
		}
	}
	return dir, nil
}

// await takes the lock. An impatient client waits only while the process that holds it makes progress.
func (c Client) await(ctx context.Context, lock *flock.Flock) error {
	const poll = 100 * time.Millisecond
	if !c.Impatient {
		_, err := lock.TryLockContext(ctx, poll)
		return err
	}
	for {
		before := bytesIn(filepath.Dir(lock.Path()))
		brief, cancel := context.WithTimeout(ctx, c.Stall)
		_, err := lock.TryLockContext(brief, poll)
		cancel()
		if ctx.Err() != nil || !errors.Is(err, context.DeadlineExceeded) {
			return err
		}
		if bytesIn(filepath.Dir(lock.Path())) == before {
			return fmt.Errorf("another process is downloading it, and has got nothing for %v", c.Stall)
		}
	}
}

// bytesIn adds up the sizes of a folder's files, as far as they can be read.
func bytesIn(dir string) (total int64) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			total += info.Size()
		}
	}
	return total
}

// redacted keeps a mirror's password out of messages.
func redacted(endpoint string) string {
	if parsed, err := url.Parse(endpoint); err == nil {
		return parsed.Redacted()
	}
	return "HF_ENDPOINT"
}

// Milestones returns a Progress that suits a log: it gives a line for each quarter of a large file.
func Milestones(report func(line string)) func(file string, done, total int64) {
	const large = 1 << 20
	reached := map[string]int64{}
	return func(file string, done, total int64) {
		if quarters := 1 + 4*done/total; quarters > reached[file] && total > large {
			reached[file] = quarters
			report(fmt.Sprintf("downloading %s: %d%% of %d MB", file, 100*done/total, total/1e6))
		}
	}
}

package encoder

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/paraphrased/paraphrased/internal/base/files"
	"github.com/paraphrased/paraphrased/internal/base/hub"
	"github.com/paraphrased/paraphrased/internal/embedded"
	"github.com/paraphrased/paraphrased/internal/ml/safetensors"
)

// A base model's source is a folder, or one of these.
const (
	// Hub is the hub's cache, or else a download.
	Hub = "hub"
	// Auto is Hub, but gives up within seconds on a hub that does not answer.
	Auto = "auto"
	// None is no model.
	None = "none"
)

// autoStall is how long the hub may stay silent before Auto gives up on it.
const autoStall = 5 * time.Second

// Progress is told how many bytes of a file have been downloaded. It may be nil.
type Progress = func(file string, done, total int64)

// locate returns the folder of a source, downloading the model first if it must.
func (m Model) locate(ctx context.Context, source string, progress Progress) (string, error) {
	if source != Hub && source != Auto {
		return source, nil
	}
	client, err := hub.FromEnvironment()
	if err != nil {
		return "", err
	}
	client.Progress = progress
	if source == Auto {
		client.Impatient, client.Stall = true, autoStall
	}
	pinned := []hub.File{m.config, m.tokenizer, m.weights}
	return client.Fetch(ctx, hub.Repository{Name: m.Name, Revision: m.revision, Files: pinned})
}

func (m Model) open(dir string, pinned hub.File) (*os.File, error) {
	file, err := os.Open(filepath.Join(dir, pinned.Name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s has no %s; fill it with: %s --out %[1]s", dir, pinned.Name, m.pull)
	}
	return file, err
}

func verify(file *os.File, pinned hub.File) error {
	err := pinned.Check(io.NewSectionReader(file, 0, pinned.Size+1))
	if errors.Is(err, hub.ErrDamaged) {
		return fmt.Errorf("%s is damaged, or is another model's: %w; delete it and download it again", file.Name(), err)
	}
	return err
}

func (m Model) readChecked(dir string, pinned hub.File) ([]byte, error) {
	file, err := m.open(dir, pinned)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if err := verify(file, pinned); err != nil {
		return nil, err
	}
	return io.ReadAll(file)
}

// weights is a model's file. It stays open, since each pass reads its embeddings from it.
type weights struct {
	*safetensors.File
	file   *os.File
	pinned hub.File

	mu sync.Mutex
	// fault is what verifying found, when the file was as seen describes it.
	seen  fs.FileInfo
	fault error
}

// check verifies the file again whenever its size or time has changed, so it passes once a
// damaged file has been restored.
func (w *weights) check() error {
	now, err := w.file.Stat()
	if err != nil {
		return err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.seen == nil || now.Size() != w.seen.Size() || !now.ModTime().Equal(w.seen.ModTime()) {
		w.seen, w.fault = now, verify(w.file, w.pinned)
	}
	return w.fault
}

func (m Model) openWeights(dir string) (w *weights, err error) {
	w = &weights{pinned: m.weights}
	if _, err := os.Stat(filepath.Join(dir, m.compact.Name)); err == nil {
		w.pinned = m.compact
	}
	if w.file, err = m.open(dir, w.pinned); err != nil {
		return nil, err
	}
	if err := w.check(); err != nil {
		return nil, errors.Join(err, w.file.Close())
	}
	w.File, err = safetensors.Open(w.file, w.pinned.Size)
	return w, err
}

// Pull writes a folder that has half the size of the hub's files, and gives the same results.
func Pull(ctx context.Context, m Model, source, out string, progress Progress) error {
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	dir, err := m.locate(ctx, source, progress)
	if err != nil {
		return err
	}
	weights, err := m.openWeights(dir)
	if err != nil {
		return err
	}
	for _, pinned := range []hub.File{m.config, m.tokenizer} {
		content, err := m.readChecked(dir, pinned)
		if err == nil {
			err = files.Write(filepath.Join(out, pinned.Name), content)
		}
		if err != nil {
			return err
		}
	}
	if err := files.Write(filepath.Join(out, "LICENSE"), []byte(embedded.BaseModelLicence)); err != nil {
		return err
	}
	return files.Stream(filepath.Join(out, m.compact.Name), weights.WriteHalf)
}

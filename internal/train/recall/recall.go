// Package recall keeps an encoder's opinions in a file, so that fitting again costs no reading again.
package recall

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"

	"github.com/paraphrased/paraphrased/internal/embedded"
	"github.com/paraphrased/paraphrased/internal/evidence/encoder"
)

// File has a line for each opinion, under a digest of the adapter and the texts. It is safe for concurrent use.
type File struct {
	mu    sync.Mutex
	known map[string]encoder.Reading
	file  *os.File
}

type line struct {
	Key string
	encoder.Reading
}

// Open makes a file if there is none. It passes over a line that a stopped run has cut.
func Open(path string) (*File, error) {
	content, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	f := &File{known: map[string]encoder.Reading{}}
	for text := range bytes.Lines(content) {
		var l line
		if json.Unmarshal(text, &l) == nil {
			f.known[l.Key] = l.Reading
		}
	}
	f.file, err = os.OpenFile(path, os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o644)
	return f, err
}

func (f *File) recall(read func() (encoder.Reading, error), inputs ...any) (encoder.Reading, error) {
	key := fmt.Sprintf("%.12x", sha256.Sum256(fmt.Appendf(nil, "%#v", inputs)))
	f.mu.Lock()
	reading, ok := f.known[key]
	f.mu.Unlock()
	if ok {
		return reading, nil
	}
	reading, err := read()
	if err != nil {
		return reading, err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.known[key] = reading
	return reading, json.NewEncoder(f.file).Encode(line{key, reading})
}

// Wrap returns a source whose readers go by the file first. It returns nil for nil.
func (f *File) Wrap(s encoder.Source) encoder.Source {
	if s == nil {
		return nil
	}
	return source{s, f}
}

type source struct {
	encoder.Source
	file *File
}

func (s source) Reader(adapter string) (encoder.Reader, error) {
	r, err := s.Source.Reader(adapter)
	return reader{r, s.file, embedded.AdapterDigest(adapter)}, err
}

type reader struct {
	encoder.Reader
	file    *File
	adapter string
}

func (r reader) Compare(ctx context.Context, first, second []string) (encoder.Opinion, error) {
	reading, err := r.file.recall(func() (reading encoder.Reading, err error) {
		reading.Opinion, err = r.Reader.Compare(ctx, first, second)
		return reading, err
	}, r.adapter, first, second)
	return reading.Opinion, err
}

func (r reader) Read(
	ctx context.Context,
	asked encoder.Context,
	answer, reference []string,
	budget int,
) (encoder.Reading, error) {
	return r.file.recall(func() (encoder.Reading, error) { return r.Reader.Read(ctx, asked, answer, reference, budget) },
		r.adapter, asked, answer, reference, budget)
}

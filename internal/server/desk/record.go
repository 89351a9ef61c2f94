package desk

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/paraphrased/paraphrased/internal/base/worker"
	"github.com/paraphrased/paraphrased/internal/nlp/markup"
	"github.com/paraphrased/paraphrased/internal/server/store"
	"github.com/paraphrased/paraphrased/pkg/exercise"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

// Turns is an answer, with the turns of its dialogue if it has any. The store holds it in this form, in plain text.
type Turns struct {
	Answer  string   `json:"answer"`
	History []string `json:"history,omitempty"`
	Prompts []string `json:"prompts,omitempty"`
}

func (t Turns) each(convert func(string) string) Turns {
	converted := Turns{convert(t.Answer), slices.Clone(t.History), slices.Clone(t.Prompts)}
	for _, list := range [][]string{converted.History, converted.Prompts} {
		for i := range list {
			list[i] = convert(list[i])
		}
	}
	return converted
}

// example returns the turns as those of an example, whose texts have its exercise's format.
func (t Turns) example(format exercise.Format) exercise.Example {
	if format == exercise.HTML {
		t = t.each(markup.AsHTML)
	}
	return exercise.Example{Answer: t.Answer, History: t.History, Prompts: t.Prompts}
}

// encode is for this package's own types, which always can be.
func encode(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err)
	}
	return strings.TrimSuffix(text.String(), "\n")
}

// decode reads a column of an answer. Its error does not quote the column.
func decode[T any](a store.Answer, column string) (value T, err error) {
	if json.Unmarshal([]byte(column), &value) != nil {
		err = fmt.Errorf("a stored answer to %q is damaged", a.Exercise)
	}
	return value, err
}

// An ID has two parts. The first is a keyed digest of the answer, so every replica gives one answer the same ID without
// asking the store. The second is one of the first, so a replica knows a made-up ID without asking either.
const idDigits, checkDigits = 32, 8

func keyedDigest(secret []byte, texts ...string) string {
	mac := hmac.New(sha256.New, secret)
	for _, text := range texts {
		fmt.Fprintf(mac, "%d:%s", len(text), text)
	}
	return hex.EncodeToString(mac.Sum(nil))
}

func idOf(secret []byte, name string, t Turns) string {
	same := t.each(func(text string) string { return exercise.Sameness(text, exercise.Text) })
	return withCheck(secret, keyedDigest(secret, append(same.example(exercise.Text).Turns(), name)...)[:idDigits])
}

func withCheck(secret []byte, digest string) string {
	return digest + keyedDigest(secret, digest)[:checkDigits]
}

const (
	// recordEvery is how long answers gather, to be written together.
	recordEvery = 100 * time.Millisecond
	// mostWaiting bounds the bytes of the answers that have yet to be written.
	mostWaiting = 16 << 20
)

// recorder holds the answers that have been given an ID, until they have been written.
type recorder struct {
	mu      sync.Mutex
	waiting map[string]store.Answer
	// bytes and since are the size and the start of all that is waiting, or being written.
	bytes int
	since time.Time

	// flushing is held while answers are written, and guards added.
	flushing *semaphore.Weighted
	// added has what each exercise has gained since it was last trimmed.
	added map[string]store.Limit
}

func sizeOf(a store.Answer) int {
	const overhead = 400
	return len(a.Turns) + overhead
}

func (r *recorder) keepsUp() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.bytes == 0 || r.bytes < mostWaiting && time.Since(r.since) < slow
}

// add must be called with mu held.
func (r *recorder) add(a store.Answer) {
	if r.bytes == 0 {
		r.since = time.Now()
	}
	if earlier, ok := r.waiting[a.ID]; ok {
		earlier.Times += a.Times
		r.waiting[a.ID] = earlier
		return
	}
	r.waiting[a.ID], r.bytes = a, r.bytes+sizeOf(a)
}

// Record returns the ID of an answer to a named exercise, and has it written shortly. It never waits: if the store is
// not up, it records nothing and returns "". HTML is kept as the plain text that it shows, since its tags may say who
// wrote it.
func (d *Desk) Record(name string, t Turns, format exercise.Format, standing pipeline.Standing) string {
	if !d.Up() {
		return ""
	}
	if format == exercise.HTML {
		t = t.each(func(text string) string { return markup.Plain(text, true) })
	}
	a := withStanding(store.Answer{ID: idOf(*d.secret.Load(), name, t), Exercise: name, Turns: encode(t), Times: 1}, standing)
	d.recorder.mu.Lock()
	defer d.recorder.mu.Unlock()
	d.recorder.add(a)
	return a.ID
}

func withStanding(a store.Answer, standing pipeline.Standing) store.Answer {
	a.Standing, a.Doubt = encode(standing), 1-standing.Confidence
	return a
}

// flush writes all the answers that were waiting when it was called. If it fails, they go on waiting.
func (d *Desk) flush(ctx context.Context) error {
	r := &d.recorder
	if err := r.flushing.Acquire(ctx, 1); err != nil {
		return err
	}
	defer r.flushing.Release(1)
	r.mu.Lock()
	answers, taken := slices.Collect(maps.Values(r.waiting)), time.Now()
	clear(r.waiting)
	r.mu.Unlock()
	var err error
	if len(answers) > 0 {
		err = d.store.Record(ctx, answers, taken)
	}
	r.mu.Lock()
	since := r.since
	for _, a := range answers {
		if r.bytes -= sizeOf(a); err != nil {
			r.add(a)
		} else {
			added := r.added[a.Exercise]
			r.added[a.Exercise], since = store.Limit{Answers: added.Answers + 1, Bytes: added.Bytes + len(a.Turns)}, taken
		}
	}
	r.since = since
	r.mu.Unlock()
	if err != nil {
		return err
	}
	return d.trim(ctx)
}

// trim holds to its limit each exercise that may have gained a tenth of that.
func (d *Desk) trim(ctx context.Context) error {
	const share = 10
	for name, added := range d.recorder.added {
		if added.Answers*share < d.config.Limit.Answers && added.Bytes*share < d.config.Limit.Bytes {
			continue
		}
		if _, err := d.store.Trim(ctx, name, d.config.Limit); err != nil {
			return err
		}
		delete(d.recorder.added, name)
	}
	return nil
}

// Stored is an answer in the store.
type Stored struct {
	ID, Exercise string
	Turns
	// given is nil if it has no mark.
	given *givenMark
}

// Find returns an answer by its ID, or store.ErrNotFound.
func (d *Desk) Find(ctx context.Context, id string) (found Stored, err error) {
	// The replica that gave the ID may not have written the answer yet.
	const timeToArrive = 10 * recordEvery
	err = d.ask(ctx, func(ctx context.Context) error {
		if len(id) != idDigits+checkDigits || !hmac.Equal([]byte(id), []byte(withCheck(*d.secret.Load(), id[:idDigits]))) {
			return store.ErrNotFound
		}
		a, err := d.store.Answer(ctx, id)
		if errors.Is(err, store.ErrNotFound) {
			if err := d.flush(ctx); err != nil {
				return err
			}
			a, err = d.store.Answer(ctx, id)
		}
		for start := time.Now(); errors.Is(err, store.ErrNotFound) && time.Since(start) < timeToArrive && worker.Sleep(ctx, recordEvery/2) == nil; {
			a, err = d.store.Answer(ctx, id)
		}
		if err == nil {
			found, err = storedOf(a)
		}
		return err
	})
	return found, err
}

func storedOf(a store.Answer) (s Stored, err error) {
	s = Stored{ID: a.ID, Exercise: a.Exercise}
	if s.Turns, err = decode[Turns](a, a.Turns); err == nil && a.Mark != "" {
		s.given, err = decode[*givenMark](a, a.Mark)
	}
	return s, err
}

// Dispute puts an answer first in its exercise's review, until a teacher marks it.
func (d *Desk) Dispute(ctx context.Context, a Stored) error {
	return d.ask(ctx, func(ctx context.Context) error { return d.store.Dispute(ctx, a.ID, time.Now()) })
}

// Forget deletes an answer, and its mark.
func (d *Desk) Forget(ctx context.Context, a Stored) error {
	return d.changeMarks(ctx, func(ctx context.Context) error {
		_ = d.flush(ctx) // A copy that is waiting would bring it back. A store that is full can still delete.
		return d.store.Forget(ctx, a.ID)
	})
}

package pipeline_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

var (
	loaded        = sync.OnceValue(func() *pipeline.Pipeline { return testenv.Must(pipeline.Load(pipeline.Config{})) })
	loadedEncoder = sync.OnceValue(func() *pipeline.Pipeline {
		return testenv.Must(pipeline.Load(pipeline.Config{Encoder: os.Getenv(testenv.EncoderVariable)}))
	})
)

// withEncoder skips the test where the base model is absent.
func withEncoder(t testing.TB) *pipeline.Pipeline {
	testenv.Encoder(t)
	return loadedEncoder()
}

func inBothModes(t *testing.T, test func(*testing.T, *pipeline.Pipeline)) {
	t.Run("words", func(t *testing.T) { test(t, loaded()) })
	t.Run("encoder", func(t *testing.T) { test(t, withEncoder(t)) })
}

// byMode returns the value for a pipeline's way of judging.
func byMode[T any](p *pipeline.Pipeline, words, encoder T) T {
	if p.Readers().Encoder == "" {
		return words
	}
	return encoder
}

func score(a, b string) *pipeline.Result {
	return testenv.Must(loaded().Score(context.Background(), a, b, pipeline.Options{}))
}

func simple(question, reference string) pipeline.Exercise {
	return pipeline.Exercise{Question: question, References: []pipeline.Reference{{Text: reference}}}
}

func assess(question, reference, answer string) *pipeline.Assessment {
	return converse(loaded(), simple(question, reference), answer)
}

// converse assesses the last of some turns.
func converse(p *pipeline.Pipeline, exercise pipeline.Exercise, turns ...string) *pipeline.Assessment {
	grader := testenv.Must(p.Prepare(context.Background(), exercise, pipeline.Options{}))
	return testenv.Must(grader.Assess(context.Background(), turns[len(turns)-1], turns[:len(turns)-1]...))
}

func casesFile(name string) string { return filepath.Join(testenv.Root(), "cases", name) }

func cases(name string) []sheet.Row {
	rows, _, err := sheet.ReadAll(casesFile(name), sheet.Options{Labelled: true})
	return testenv.Must(rows, err)
}

// tally counts cases, and remembers those that failed.
type tally struct {
	all    int
	faults []string
}

func (c *tally) add(right bool, description string) {
	c.all++
	if !right {
		c.faults = append(c.faults, strings.TrimSpace(description))
	}
}

func (c *tally) atLeast(t *testing.T, name string, floor float64) {
	t.Helper()
	share := 1 - float64(len(c.faults))/float64(c.all)
	t.Logf("%s: %.1f%% of %d", name, 100*share, c.all)
	if !(share >= floor) {
		t.Errorf("%s: want %.0f%%\n%s", name, 100*floor, strings.Join(c.faults, "\n"))
	}
}

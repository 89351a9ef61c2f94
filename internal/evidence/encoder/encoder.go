// Package encoder asks a fine-tuned transformer what one text makes of another. The
// base model comes from the hub or a folder, and our adapters are built in.
package encoder

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/paraphrased/paraphrased/internal/embedded"
	"github.com/paraphrased/paraphrased/internal/ml/deberta"
	"github.com/paraphrased/paraphrased/internal/ml/kernel"
	"github.com/paraphrased/paraphrased/internal/ml/safetensors"
	"github.com/paraphrased/paraphrased/internal/ml/unigram"
)

// Encoder is safe for concurrent use.
type Encoder struct {
	tokenizer *unigram.Tokenizer
	base      *deberta.Base

	mu       sync.Mutex
	adapters map[string]*Adapter
}

// Load reads the base model from a source: Hub, or a folder.
func Load(ctx context.Context, source string, progress Progress) (*Encoder, error) {
	dir, err := locate(ctx, source, progress)
	if err != nil {
		return nil, fmt.Errorf("encoder: %w", err)
	}
	e, err := load(dir, deberta.Arithmetic{Kernels: kernel.Available()[0]})
	if err != nil {
		return nil, fmt.Errorf("encoder: %w", err)
	}
	return e, nil
}

func load(dir string, arithmetic deberta.Arithmetic) (*Encoder, error) {
	var config deberta.Config
	content, err := readChecked(dir, configFile)
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(content, &config); err != nil {
		return nil, err
	}
	e := &Encoder{adapters: map[string]*Adapter{}}
	var loading errgroup.Group
	loading.Go(func() error {
		content, err := readChecked(dir, tokenizerFile)
		if err == nil {
			e.tokenizer, err = unigram.Parse(content)
		}
		return err
	})
	loading.Go(func() error {
		weights, err := openWeights(dir)
		if err == nil {
			e.base, err = deberta.NewBase(config, weights, arithmetic)
		}
		return err
	})
	return e, loading.Wait()
}

// TokenCost is about how many bytes of prose this processor could score by words
// alone in the time that it takes over one token.
func (e *Encoder) TokenCost() int {
	switch e.base.Kernels.Name {
	case "avx512-vnni":
		return 18
	case "go":
		return 1000
	}
	return 45
}

// Adapter is the encoder, tuned for pairs or for answers.
type Adapter struct {
	tokenizer *unigram.Tokenizer
	model     *deberta.Model
}

// Adapter merges a built-in adapter into the base model, the first time that it is asked for.
func (e *Encoder) Adapter(name string) (*Adapter, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.adapters[name] != nil {
		return e.adapters[name], nil
	}
	content := embedded.Adapters[name]
	file, err := safetensors.Open(strings.NewReader(content), int64(len(content)))
	if err != nil {
		return nil, fmt.Errorf("adapter %q: %w", name, err)
	}
	model, err := e.base.Adapt(file)
	if err != nil {
		return nil, fmt.Errorf("adapter %q: %w", name, err)
	}
	e.adapters[name] = &Adapter{e.tokenizer, model}
	return e.adapters[name], nil
}

// Opinion is the probability of each thing that one text can do with another. For
// a pair, Stated is that of a paraphrase.
type Opinion struct{ Contradicted, Stated, Partial, Absent float64 }

// The ids of [CLS] and [SEP].
var start, separator = []int32{1}, []int32{2}

func (a *Adapter) pass(ctx context.Context, first, second []int32) (Opinion, error) {
	logits, err := a.model.Logits(ctx, slices.Concat(start, first, separator, second, separator))
	if err != nil {
		return Opinion{}, err
	}
	odds := func(class int) float64 { return math.Exp(float64(logits[class])) }
	return Opinion{odds(0), odds(1), odds(2), odds(3)}.normalised(), nil
}

func (o Opinion) normalised() Opinion {
	sum := o.Contradicted + o.Stated + o.Partial + o.Absent
	return Opinion{o.Contradicted / sum, o.Stated / sum, o.Partial / sum, o.Absent / sum}
}

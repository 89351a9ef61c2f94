// Package encoder asks a fine-tuned transformer what one text makes of another. A
// base model comes from the hub or a folder, and our adapters are built in.
package encoder

import (
	"cmp"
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

// Reader is what the evidence needs of an encoder. Texts are given by sentence.
type Reader interface {
	// Compare judges a pair.
	Compare(ctx context.Context, first, second []string) (Opinion, error)
	// Read judges an answer against a reference in about budget tokens, and at least one pass.
	Read(ctx context.Context, asked Context, answer, reference []string, budget int) (Reading, error)
	// Meaning returns a vector for a text, which is near those of texts that say the same.
	Meaning(ctx context.Context, text string) ([]float32, error)
}

// Source gives out the readers of one base model.
type Source interface {
	// Reader returns the model as a built-in adapter tunes it.
	Reader(adapter string) (Reader, error)
	// TokenCost is about how many bytes of prose this processor could score by words
	// alone in the time that it takes over one token.
	TokenCost() int
	// Check returns an error while the model's file is not as it was loaded.
	Check() error
}

// Encoder is a Source that is safe for concurrent use.
type Encoder struct {
	model     Model
	tokenizer *unigram.Tokenizer
	weights   *weights
	base      *deberta.Base

	mu       sync.Mutex
	adapters map[string]*Adapter
}

// Load reads a base model from a source: Hub, Auto or a folder.
func Load(ctx context.Context, model Model, source string, progress Progress) (*Encoder, error) {
	dir, err := model.locate(ctx, source, progress)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", model.role, err)
	}
	e, err := load(model, dir, deberta.Arithmetic{Kernels: kernel.Available()[0]})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", model.role, err)
	}
	return e, nil
}

func load(model Model, dir string, arithmetic deberta.Arithmetic) (*Encoder, error) {
	var config deberta.Config
	content, err := model.readChecked(dir, model.config)
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(content, &config); err != nil {
		return nil, err
	}
	e := &Encoder{model: model, adapters: map[string]*Adapter{}}
	var loading errgroup.Group
	loading.Go(func() error {
		content, err := model.readChecked(dir, model.tokenizer)
		if err == nil {
			e.tokenizer, err = unigram.Parse(content)
		}
		return err
	})
	loading.Go(func() (err error) {
		if e.weights, err = model.openWeights(dir); err == nil {
			e.base, err = deberta.NewBase(config, e.weights.File, arithmetic)
		}
		return err
	})
	return e, loading.Wait()
}

// TokenCost implements Source.
func (e *Encoder) TokenCost() int {
	switch e.base.Kernels.Name {
	case "avx512-vnni":
		return 18 * e.model.size
	case "avx512":
		return 22 * e.model.size
	case "avx2":
		return 35 * e.model.size
	case "go":
		return 1000 * e.model.size
	}
	return 45 * e.model.size
}

// Check implements Source.
func (e *Encoder) Check() error { return e.weights.check() }

// Reader merges a built-in adapter into the base model, the first time that it is asked for.
func (e *Encoder) Reader(name string) (Reader, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.adapters[name] != nil {
		return e.adapters[name], nil
	}
	content := embedded.Adapters[name]
	file, err := safetensors.Open(strings.NewReader(content), int64(len(content)))
	var model *deberta.Model
	if err == nil {
		model, err = e.base.Adapt(file)
	}
	if err == nil {
		err = e.Check()
	}
	if err != nil {
		return nil, fmt.Errorf("adapter %q: %w", name, err)
	}
	e.adapters[name] = &Adapter{
		Encode:       e.tokenizer.Encode,
		Model:        model,
		Check:        e.Check,
		PairQuestion: e.model.pairQuestion,
	}
	return e.adapters[name], nil
}

// Adapter is a Reader: a transformer that is tuned for pairs, for answers or for both.
type Adapter struct {
	Encode func(text string) []int32
	Model  *deberta.Model
	// Check is called after each pass, which has read embeddings from the model's file.
	Check func() error
	// PairQuestion stands before a pair, for an adapter that must tell pairs from answers.
	PairQuestion string
}

// Opinion is the probability of each thing that one text can do with another. For
// a pair, Stated is that of a paraphrase.
type Opinion struct{ Contradicted, Stated, Partial, Absent float64 }

// The ids of [CLS] and [SEP].
var start, separator = []int32{1}, []int32{2}

func (a *Adapter) pass(ctx context.Context, first, second []int32) (Opinion, error) {
	logits, err := a.Model.Logits(ctx, slices.Concat(start, first, separator, second, separator))
	if err := cmp.Or(a.Check(), err); err != nil {
		return Opinion{}, err
	}
	odds := func(class int) float64 { return math.Exp(float64(logits[class])) }
	return Opinion{odds(0), odds(1), odds(2), odds(3)}.normalised(), nil
}

// Meaning implements Reader. It is the mean of the tokens' hidden states three quarters of the way up the model, since
// the layers above that keep only what the head needs. A very long text is known by its start.
func (a *Adapter) Meaning(ctx context.Context, text string) ([]float32, error) {
	const mostPasses = 4
	ids, mean := a.Encode(text), make([]float32, a.Model.Hidden)
	ids = ids[:min(len(ids), mostPasses*passRoom)]
	for part := range slices.Chunk(ids, passRoom) {
		err := a.Model.AddStates(ctx, mean, slices.Concat(start, part, separator), a.Model.Layers*3/4, 1, 1+len(part))
		if err := cmp.Or(a.Check(), err); err != nil {
			return nil, err
		}
	}
	for i := range mean {
		mean[i] /= float32(max(len(ids), 1))
	}
	return mean, nil
}

func (o Opinion) normalised() Opinion {
	sum := o.Contradicted + o.Stated + o.Partial + o.Absent
	return Opinion{o.Contradicted / sum, o.Stated / sum, o.Partial / sum, o.Absent / sum}
}

// Package deberta runs a DeBERTa-v3 sequence classifier (He, Gao and Chen, 2021),
// with low-rank adapters merged into its weights.
package deberta

import (
	"errors"
	"fmt"
	"sync"

	"github.com/paraphrased/paraphrased/internal/base/parallel"
	"github.com/paraphrased/paraphrased/internal/ml/kernel"
	"github.com/paraphrased/paraphrased/internal/ml/safetensors"
)

// MaxTokens is the most that one pass takes. It sets the size of the tables of positions.
const MaxTokens = 256

// Config is the part of a config.json that gives the model's sizes.
type Config struct {
	Hidden       int     `json:"hidden_size"`
	Intermediate int     `json:"intermediate_size"`
	Heads        int     `json:"num_attention_heads"`
	Layers       int     `json:"num_hidden_layers"`
	Vocabulary   int     `json:"vocab_size"`
	Buckets      int     `json:"position_buckets"`
	MaxPositions int     `json:"max_position_embeddings"`
	Epsilon      float32 `json:"layer_norm_eps"`
}

func (c Config) validate() error {
	if min(c.Hidden, c.Intermediate, c.Heads, c.Layers, c.Buckets/2) < 1 || c.MaxPositions <= c.Buckets ||
		c.Hidden%kernel.PanelColumns+c.Intermediate%kernel.PanelColumns+c.Hidden%(c.Heads*kernel.FloatColumns) != 0 {
		return fmt.Errorf("the sizes %+v are not those of a DeBERTa-v3 model", c)
	}
	return nil
}

// Arithmetic says how a model computes.
type Arithmetic struct {
	Kernels *kernel.Set
	// Float keeps the weights as they are, to check the model against another
	// implementation. Otherwise they are rounded to 16 bits, so that a file of
	// either precision gives the same results, and the layers' to 8.
	Float bool
}

const embeddingsName = "deberta.embeddings.word_embeddings.weight"

// Base is a pretrained model. The models made from it share the layers that their adapters leave alone.
type Base struct {
	Config
	Arithmetic
	weights *safetensors.File

	embeddingNorm norm
	// positions has a column for each distance, and reversed the same in reverse order.
	positions, reversed []float32
	plainLayers         []func() (*layer, error)
}

// NewBase reads what every model needs. It keeps weights, to read embeddings from.
func NewBase(config Config, weights *safetensors.File, arithmetic Arithmetic) (*Base, error) {
	if err := config.validate(); err != nil {
		return nil, err
	}
	if shape := weights.Shape(embeddingsName); len(shape) != 2 || shape[0] != config.Vocabulary ||
		shape[1] != config.Hidden {
		return nil, errors.New("the embeddings do not fit the configuration")
	}
	b := &Base{Config: config, Arithmetic: arithmetic, weights: weights}
	l := loader{Base: b}
	b.embeddingNorm = l.norm("deberta.embeddings")
	b.positions, b.reversed = l.positionTables()
	for i := range config.Layers {
		b.plainLayers = append(b.plainLayers, sync.OnceValues(func() (*layer, error) { return (&loader{Base: b}).layer(i) }))
	}
	return b, l.err
}

// Model is safe for concurrent use.
type Model struct {
	*Base
	layers []*layer
	// The pooler and the head read one row, so they stay in floating point.
	pooler, head dense
}

// Adapt returns the base model with an adapter, which has a head of its own. For
// each linear layer that it changes, it has a bias and the factors up and down.
func (b *Base) Adapt(adapter *safetensors.File) (*Model, error) {
	layers, err := parallel.Try(b.Layers, func(i int) (*layer, error) {
		if adapter.Shape(layerName(i)+".output.dense.up") == nil {
			return b.plainLayers[i]()
		}
		return (&loader{Base: b, adapter: adapter}).layer(i)
	})
	if err != nil {
		return nil, err
	}
	classes := adapter.Shape("classifier.bias")
	if len(classes) != 1 {
		return nil, errors.New("the adapter has no head")
	}
	l := loader{Base: b, adapter: adapter}
	head := dense{
		l.read(adapter, "classifier.weight", classes[0], b.Hidden),
		l.read(adapter, "classifier.bias", classes[0]),
	}
	m := &Model{b, layers, l.dense("pooler.dense", b.Hidden, b.Hidden), head}
	return m, l.err
}

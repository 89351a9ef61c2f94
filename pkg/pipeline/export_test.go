package pipeline

import (
	"context"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/profile"
)

// WithLLM spares a test the loading of the models.
func (p *Pipeline) WithLLM(config LLMConfig) *Pipeline {
	next := *p
	next.config.LLM, next.llm = config, testenv.Must(config.client(DefaultCacheBytes))
	return &next
}

// LoadWith takes encoders that a test has made.
func LoadWith(config Config, encoders profile.Encoders) (*Pipeline, error) {
	return load(config, func(context.Context, Config) (profile.Encoders, error) { return encoders, nil })
}

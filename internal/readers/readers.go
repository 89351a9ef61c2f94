// Package readers has the flags that choose the encoders and the language model, for both programs.
package readers

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/paraphrased/paraphrased/internal/base/heap"
	"github.com/paraphrased/paraphrased/internal/evidence/encoder"
	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

// Flags choose the readers. A program that has them sets the variable llm_timeout.
type Flags struct {
	Encoder      string `default:"auto" placeholder:"auto|hub|none|DIR" help:"The model that credits meaning, and not only shared words. The default, auto, downloads it once (290 MB), and goes by words alone if it cannot. With hub or a folder, it must load. With none, nothing is downloaded."`
	LargeEncoder string `placeholder:"hub|DIR" help:"Read again, with a model 14 times as large, what the encoder leaves in doubt. With hub, it is downloaded once (1.7 GB)."`
	LargeReads   string `default:"doubts" enum:"doubts,all" help:"What the large encoder reads: doubts or all."`

	LLM            string        `name:"llm" placeholder:"URL" help:"Ask a language model about doubts, at the base of an OpenAI-style API such as http://localhost:11434/v1. Without this, no text leaves the process."`
	LLMModel       string        `name:"llm-model" placeholder:"NAME" help:"The language model's name."`
	LLMKeyFile     string        `name:"llm-key-file" placeholder:"FILE" help:"A file that holds its bearer key."`
	LLMTimeout     time.Duration `name:"llm-timeout" default:"${llm_timeout}" help:"How long one call to it may take."`
	LLMConcurrency int           `name:"llm-concurrency" default:"4" help:"The most calls to it that run at once."`
	LLMContext     int           `name:"llm-context" default:"4096" help:"How many tokens its server holds. Examples are left out of a prompt to fit."`
}

// EncoderSource returns --encoder. An empty one, as an unset variable in a script gives, stands for the default.
func (f *Flags) EncoderSource() string { return cmp.Or(f.Encoder, encoder.Auto) }

// Load adds the flags to a configuration, and loads it.
func (f *Flags) Load(config pipeline.Config) (*pipeline.Pipeline, error) {
	config.Encoder, config.LargeEncoder, config.LargeReads = f.EncoderSource(), f.LargeEncoder, f.LargeReads
	llm := &config.LLM
	llm.URL, llm.Model, llm.Timeout, llm.Concurrency = f.LLM, f.LLMModel, f.LLMTimeout, f.LLMConcurrency
	if llm.Context = f.LLMContext; f.LLMTimeout <= 0 || f.LLMConcurrency < 1 || f.LLMContext < 1 {
		return nil, errors.New("--llm-timeout, --llm-concurrency and --llm-context must be above 0")
	}
	if f.LLMKeyFile != "" {
		key, err := sheet.ReadText(f.LLMKeyFile, "")
		if err != nil {
			return nil, fmt.Errorf("--llm-key-file: %w", err)
		}
		if llm.Key = strings.TrimSpace(key); len(strings.Fields(key)) != 1 {
			return nil, fmt.Errorf("--llm-key-file: %s must hold the key and nothing else", f.LLMKeyFile)
		}
	}
	defer heap.Loading(config.Encoder != encoder.None, f.LargeEncoder != "")()
	return pipeline.Load(config)
}

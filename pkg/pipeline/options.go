package pipeline

import (
	"cmp"
	"fmt"

	"github.com/paraphrased/paraphrased/internal/embedded"
	"github.com/paraphrased/paraphrased/internal/lexical/equivalents"
)

// Options are what Score and Assess have in common. The zero value is ready to use.
type Options struct {
	// Profile names a loaded profile.
	Profile string
	// Explain adds the details to the result.
	Explain bool
	// Equivalents are phrases that mean the same in this request.
	Equivalents Equivalents
	// Encoder is nil to use the encoder if the pipeline and the profile have one. False
	// goes by words alone, and true is ErrNoEncoder where there is none.
	Encoder *bool
	// Format is that of every text, but for those of an exercise that has its own: "text", which is the default, or
	// "html".
	Format string
	// LLM says when the language model is asked: "doubts", "always" or "never". The default is doubts, or
	// always for an exercise with marking notes. Always is ErrNoLLM where there is none.
	LLM string `json:",omitempty"`
	// Restatement has Score take its first text for a passage, and its second for a student's attempt to say
	// that in their own words. It needs the encoder.
	Restatement bool `json:",omitempty"`
	// HideReferences keeps every word of the references out of an assessment, and makes its scores coarse, so that
	// a student cannot test guesses at the key against them. Check refuses it.
	HideReferences bool `json:",omitempty"`
}

// Equivalents is a table of phrases. One may be shared by many requests.
type Equivalents struct {
	table  equivalents.Table
	digest string
}

// NewEquivalents makes a table from groups of phrases that mean the same.
func NewEquivalents(groups [][]string) (Equivalents, error) {
	if err := equivalents.Validate(groups); err != nil {
		return Equivalents{}, invalid("%v", err)
	}
	if len(groups) == 0 {
		return Equivalents{}, nil
	}
	return Equivalents{equivalents.NewTable(groups), embedded.Digest(fmt.Sprintf("%q", groups))}, nil
}

// mode returns how to judge a request.
func (p *Pipeline) mode(o Options) (mode, error) {
	loaded, ok := p.profiles[cmp.Or(o.Profile, DefaultProfile)]
	insisted := o.Encoder != nil && *o.Encoder || o.Restatement
	switch {
	case !ok:
		return mode{}, requestError{ErrUnknownProfile, fmt.Sprintf("there is no profile %.64q", o.Profile)}
	case o.Format != "" && o.Format != "text" && o.Format != "html":
		return mode{}, invalid("format must be text or html")
	case o.LLM != "" && o.LLM != llmDoubts && o.LLM != llmAlways && o.LLM != llmNever:
		return mode{}, invalid("llm must be doubts, always or never")
	case o.HideReferences && (o.Explain || o.LLM == llmAlways):
		return mode{}, invalid("this exercise's references are hidden, so explain and llm: always are refused")
	case o.LLM == llmAlways && p.llm == nil:
		return mode{}, requestError{ErrNoLLM, "no language model is set up; start with --llm URL --llm-model NAME"}
	case o.Restatement && o.Encoder != nil && !*o.Encoder:
		return mode{}, requestError{ErrNoEncoder, "a restatement needs the encoder, which this request turns off"}
	case insisted && p.encoders.Small == nil:
		return mode{}, requestError{ErrNoEncoder, "no encoder is loaded; start with --encoder hub"}
	case insisted && loaded.byEncoder == nil:
		return mode{}, requestError{
			ErrNoEncoder,
			"this profile has no judges for the encoder; refit it with calibrate --encoder",
		}
	}
	m := *loaded.byWords
	if loaded.byEncoder != nil && (insisted || o.Encoder == nil) {
		m = *loaded.byEncoder
	}
	m.settings.HTML, m.settings.ExerciseHTML, m.settings.Explain = o.Format == "html", o.Format == "html", o.Explain
	m.settings.Phrases = append([]equivalents.Table{o.Equivalents.table}, m.settings.Phrases...)
	return m, nil
}

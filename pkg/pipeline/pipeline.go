// Package pipeline is the library's front door. Load a Pipeline once, then score
// pairs and assess answers from any goroutine.
//
// The results marshal to the JSON that the HTTP API gives.
package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"
	"unicode/utf8"

	"golang.org/x/sync/errgroup"

	"github.com/paraphrased/paraphrased/internal/base/cache"
	"github.com/paraphrased/paraphrased/internal/embedded"
	"github.com/paraphrased/paraphrased/internal/evidence"
	"github.com/paraphrased/paraphrased/internal/evidence/encoder"
	"github.com/paraphrased/paraphrased/internal/llm"
	"github.com/paraphrased/paraphrased/internal/nlp/analysis"
	"github.com/paraphrased/paraphrased/internal/profile"
	"github.com/paraphrased/paraphrased/pkg/wordnet"
)

// DefaultProfile names the profile that is used when a request names none.
const DefaultProfile = "default"

// The values that a zero Config stands for.
const (
	DefaultMaxTextLength = 5000
	DefaultCacheBytes    = 32 << 20
)

const reviewedBytes = 128 << 20

// Errors that a request can cause. Test for them with errors.Is.
var (
	ErrUnknownProfile  = errors.New("unknown profile")
	ErrTooLong         = errors.New("too long")
	ErrInvalid         = errors.New("invalid request")
	ErrNoEncoder       = errors.New("no encoder")
	ErrNoLLM           = errors.New("no language model")
	ErrUnknownExercise = errors.New("unknown exercise")
)

// Config says what to load. The zero value uses only what is embedded.
type Config struct {
	// ProfileDir is a folder in which each NAME.json, or NAME.json.gz, is a profile.
	// One named default replaces the embedded default.
	ProfileDir string
	// DefaultProfileFile, if set, is a profile that replaces any other default.
	DefaultProfileFile string
	// WordNetDir is a WordNet 3.x dict folder to use in place of the embedded one.
	WordNetDir string
	// Encoder says where the encoder's base model comes from. With "hub" it is downloaded once into the Hugging
	// Face cache. "auto" does the same, but goes by words alone if the hub cannot be reached, and Warnings then
	// says so. With "none" or "", verdicts go by words alone and nothing is downloaded. Anything else is a folder.
	Encoder string
	// LargeEncoder is as Encoder, which it needs, for the model that reads again what that one leaves in doubt.
	LargeEncoder string
	// LargeReads is "doubts", which is the default, or "all".
	LargeReads string
	// LLM is the language model to ask for a second opinion. Without its URL, no text leaves the process.
	LLM LLMConfig
	// ExerciseDir is a folder in which each NAME.json is an exercise. One that cannot be used is left out, and
	// Warnings names it.
	ExerciseDir string
	// Progress, if set, is told how a download goes.
	Progress Progress
	// MaxTextLength is the most code points that a text may have.
	MaxTextLength int
	// CacheBytes bounds the cache of analysed exercises, of what is learned from examples, and of the readings of
	// answers. A quarter as much again holds the language model's replies. Both are in memory only, and both quote
	// students. A negative value turns both off. Scored pairs are never cached.
	CacheBytes int
	// OnStage, if set, is told how long each stage of a request took. It is called
	// from many goroutines. The set of stages may change.
	OnStage func(stage string, elapsed time.Duration)
}

// Progress is told how many bytes of a file have been downloaded.
type Progress func(file string, done, total int64)

// Pipeline holds the models and profiles. It is safe for concurrent use.
type Pipeline struct {
	config    Config
	gatherer  *evidence.Gatherer
	encoders  profile.Encoders
	learner   *learner
	llm       *llm.Client  // This is nil if there is no language model.
	reviewed  *cache.Cache // This is for Options.Reviewing.
	exercises map[string]*Accepted
	skipped   []error // These name the exercises' files that could not be used.
	// wordNet identifies a WordNet other than the embedded one.
	wordNet  string
	profiles map[string]*loadedProfile
}

// Load reads the models and profiles, and downloads the encoder if it is told to.
func Load(config Config) (*Pipeline, error) { return load(config, loadEncoders) }

func load(config Config, encoders func(context.Context, Config) (profile.Encoders, error)) (p *Pipeline, err error) {
	config.MaxTextLength = cmp.Or(config.MaxTextLength, DefaultMaxTextLength)
	config.CacheBytes = cmp.Or(config.CacheBytes, DefaultCacheBytes)
	if config.LargeReads != "" && config.LargeReads != "doubts" && config.LargeReads != "all" {
		return nil, errors.New("the large encoder reads either doubts or all")
	}
	p = &Pipeline{
		config:   config,
		learner:  &learner{lessons: cache.New(lessonBytes), jobs: map[digest]*learning{}},
		gatherer: &evidence.Gatherer{Cache: cache.New(config.CacheBytes), OnStage: config.OnStage},
	}
	p.reviewed = cache.New(reviewedBytes).Over(p.gatherer.Cache)
	if p.llm, err = config.LLM.client(config.CacheBytes / 4); err != nil {
		return nil, err
	}
	loading, ctx := errgroup.WithContext(context.Background())
	loading.Go(func() (err error) {
		p.gatherer.Analyzer, err = analysis.Load(embedded.Models(), p.openWordNet)
		return err
	})
	loading.Go(func() (err error) {
		p.profiles, err = readProfiles(config)
		if err := cmp.Or(err, p.readExercises()); err != nil {
			return err
		}
		if p.encoders, err = encoders(ctx, config); err != nil {
			return err
		}
		return p.loadAdapters()
	})
	if err := loading.Wait(); err != nil {
		return nil, err
	}
	p.setVersions()
	return p, nil
}

func loadEncoders(ctx context.Context, config Config) (profile.Encoders, error) {
	return profile.LoadEncoders(ctx, config.Encoder, config.LargeEncoder, config.Progress)
}

func (p *Pipeline) openWordNet() (*wordnet.DB, error) {
	if p.config.WordNetDir == "" {
		return wordnet.Embedded()
	}
	db, err := wordnet.Open(p.config.WordNetDir)
	if err != nil {
		return nil, err
	}
	// These are the files that are read.
	var contents []string
	for _, pattern := range []string{"data.*", "index.[nva]*", "*.exc", "cntlist.rev"} {
		names, _ := fs.Glob(os.DirFS(p.config.WordNetDir), pattern) // Glob fails only on a malformed pattern.
		for _, name := range names {
			content, err := os.ReadFile(filepath.Join(p.config.WordNetDir, name))
			if err != nil {
				return nil, err
			}
			contents = append(contents, embedded.Digest(string(content)))
		}
	}
	p.wordNet = embedded.Digest(contents...)
	return db, nil
}

// Reload returns a pipeline with the profiles and exercises as their files now are. It shares p's models, and p goes
// on working as it was.
//
// The new pipeline can be used even if there is an error, which names each file that could not be. A bad profile
// keeps all the old profiles, and a bad exercise keeps only its own old version.
func (p *Pipeline) Reload() (*Pipeline, error) {
	next := *p
	var errProfiles error
	if next.profiles, errProfiles = readProfiles(p.config); errProfiles == nil {
		errProfiles = next.loadAdapters()
	}
	if errProfiles == nil {
		next.setVersions()
	} else {
		next.profiles, errProfiles = p.profiles, fmt.Errorf("the old profiles stay: %w", errProfiles)
	}
	errFolder := next.readExercises()
	return &next, errors.Join(errProfiles, errFolder, next.Skipped())
}

// Readers names the encoders and the language model that are loaded. Its other fields are empty.
func (p *Pipeline) Readers() Model {
	m := Model{LLM: p.config.LLM.Model}
	if p.encoders.Small != nil {
		m.Encoder = encoder.Small().Name
	}
	if p.encoders.Large != nil {
		m.LargeEncoder = encoder.Large().Name
	}
	return m
}

// EncoderWarning says that verdicts go by words alone, and how to mend that, if Config.Encoder is "auto" and the
// encoder could not be had. Otherwise it is empty. It names no file or host; Warnings has the cause too.
func (p *Pipeline) EncoderWarning() string {
	if p.encoders.Missing == nil {
		return ""
	}
	return profile.WithoutEncoder
}

// Healthy returns an error while an encoder's file is not as it was loaded. Requests that need it fail meanwhile.
func (p *Pipeline) Healthy() (err error) {
	for _, source := range []encoder.Source{p.encoders.Small, p.encoders.Large}[:p.encoders.Depth()] {
		err = errors.Join(err, source.Check())
	}
	return err
}

// requestError is one of the exported errors, with a message that names the field.
type requestError struct {
	kind    error
	message string
}

func (e requestError) Error() string { return e.message }
func (e requestError) Unwrap() error { return e.kind }

func invalid(format string, args ...any) error {
	return requestError{ErrInvalid, fmt.Sprintf(format, args...)}
}

func tooLong(format string, args ...any) error {
	return requestError{ErrTooLong, fmt.Sprintf(format, args...)}
}

func (p *Pipeline) checkLength(field, text string) error {
	if length := utf8.RuneCountInString(text); length > p.config.MaxTextLength {
		return tooLong("%s has %d code points, and the limit is %d", field, length, p.config.MaxTextLength)
	}
	return nil
}

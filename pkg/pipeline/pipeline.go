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
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/sync/errgroup"

	"github.com/paraphrased/paraphrased/internal/base/cache"
	"github.com/paraphrased/paraphrased/internal/embedded"
	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/lexical/equivalents"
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

// Errors that a request can cause. Test for them with errors.Is.
var (
	ErrUnknownProfile = errors.New("unknown profile")
	ErrTooLong        = errors.New("too long")
	ErrInvalid        = errors.New("invalid request")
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
	// MaxTextLength is the most code points that a text may have.
	MaxTextLength int
	// CacheBytes bounds the cache of analysed questions and references. A negative
	// value turns it off. Students' answers and scored pairs are never cached.
	CacheBytes int
	// OnStage, if set, is told how long each stage of a request took. It is called
	// from many goroutines. The set of stages may change.
	OnStage func(stage string, elapsed time.Duration)
}

// Pipeline holds the models and profiles. It is safe for concurrent use.
type Pipeline struct {
	config   Config
	analyzer *analysis.Analyzer
	profiles map[string]*loadedProfile
	teachers *cache.LRU[string, analysed]
}

type loadedProfile struct {
	*profile.Profile
	model   Model
	phrases equivalents.Table
}

type analysed struct {
	text *align.Text
	err  error
}

// Load reads the models and profiles, which takes most of a second.
func Load(config Config) (*Pipeline, error) {
	config.MaxTextLength = cmp.Or(config.MaxTextLength, DefaultMaxTextLength)
	p := &Pipeline{
		config: config, profiles: map[string]*loadedProfile{},
		teachers: cache.New[string, analysed](cmp.Or(config.CacheBytes, DefaultCacheBytes)),
	}
	openWordNet := wordnet.Embedded
	if config.WordNetDir != "" {
		openWordNet = func() (*wordnet.DB, error) { return wordnet.Open(config.WordNetDir) }
	}
	var loading errgroup.Group
	loading.Go(p.loadProfiles)
	loading.Go(func() (err error) {
		p.analyzer, err = analysis.Load(embedded.Models(), openWordNet)
		return err
	})
	if err := loading.Wait(); err != nil {
		return nil, err
	}
	for name, loaded := range p.profiles {
		loaded.model = Model{Profile: name, Version: embedded.Digest(loaded.Digest, p.analyzer.Digest)}
	}
	return p, nil
}

func (p *Pipeline) loadProfiles() error {
	paths := map[string]string{DefaultProfile: ""}
	if dir := p.config.ProfileDir; dir != "" {
		entries, err := os.ReadDir(dir)
		if err != nil {
			return fmt.Errorf("profile folder: %w", err)
		}
		for _, entry := range entries {
			// Hidden files are editors' backups and Kubernetes' bookkeeping.
			name, ok := strings.CutSuffix(strings.TrimSuffix(strings.ToValidUTF8(entry.Name(), "_"), ".gz"), ".json")
			if !ok || strings.HasPrefix(entry.Name(), ".") {
				continue
			}
			if paths[name] != "" {
				return fmt.Errorf("profile folder %s has both %s.json and %[2]s.json.gz", dir, name)
			}
			paths[name] = filepath.Join(dir, entry.Name())
		}
	}
	paths[DefaultProfile] = cmp.Or(p.config.DefaultProfileFile, paths[DefaultProfile])
	for _, name := range slices.Sorted(maps.Keys(paths)) {
		read, err := profile.Open(paths[name])
		if err != nil {
			return err
		}
		p.profiles[name] = &loadedProfile{Profile: read, phrases: equivalents.NewTable(read.Equivalents)}
	}
	return nil
}

// ProfileInfo describes a loaded profile.
type ProfileInfo struct {
	Name    string `json:"name"`
	Version string `json:"version"`
	// Stale is set if the profile was fitted with other parser and role models. It
	// works, but its probabilities may be off until it is calibrated again.
	Stale bool `json:"stale"`
}

// Profiles lists the loaded profiles by name.
func (p *Pipeline) Profiles() []ProfileInfo {
	var infos []ProfileInfo
	for _, name := range slices.Sorted(maps.Keys(p.profiles)) {
		loaded := p.profiles[name]
		infos = append(infos, ProfileInfo{name, loaded.model.Version, loaded.Models != p.analyzer.Digest})
	}
	return infos
}

// Options are what Score and Assess have in common. The zero value is ready to use.
type Options struct {
	// Profile names a loaded profile.
	Profile string
	// Explain adds the working to the result.
	Explain bool
	// Equivalents are phrases that mean the same in this request.
	Equivalents Equivalents
}

// Equivalents is a table of phrases. One may be shared by many requests.
type Equivalents struct{ table equivalents.Table }

// NewEquivalents makes a table from groups of phrases that mean the same.
func NewEquivalents(groups [][]string) (Equivalents, error) {
	if err := equivalents.Validate(groups); err != nil {
		return Equivalents{}, requestError{ErrInvalid, err.Error()}
	}
	return Equivalents{equivalents.NewTable(groups)}, nil
}

// requestError is one of the exported errors, with a message that names the field.
type requestError struct {
	kind    error
	message string
}

func (e requestError) Error() string { return e.message }
func (e requestError) Unwrap() error { return e.kind }

func (p *Pipeline) profile(name string) (*loadedProfile, error) {
	loaded, ok := p.profiles[cmp.Or(name, DefaultProfile)]
	if !ok {
		return nil, requestError{ErrUnknownProfile, fmt.Sprintf("there is no profile %.64q", name)}
	}
	return loaded, nil
}

func (p *Pipeline) checkLength(field, text string) error {
	if length := utf8.RuneCountInString(text); length > p.config.MaxTextLength {
		return requestError{ErrTooLong, fmt.Sprintf("%s has %d code points, and the limit is %d", field, length, p.config.MaxTextLength)}
	}
	return nil
}

func (p *Pipeline) analyse(ctx context.Context, source string) (*align.Text, error) {
	text, err := p.analyzer.Analyse(ctx, source)
	if err != nil {
		return nil, err
	}
	return align.Prepare(p.analyzer.WordNet, text), nil
}

// analyseOnce is for a teacher's texts, which come with every student's answer.
func (p *Pipeline) analyseOnce(ctx context.Context, source string) (*align.Text, error) {
	const overhead, bytesPerByte = 2048, 400 // about the size of an analysis
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	result := p.teachers.Get(source, overhead+bytesPerByte*len(source), func() (result analysed) {
		// Other requests may be waiting for this, so it must outlive this one.
		result.text, result.err = p.analyse(context.WithoutCancel(ctx), source)
		return result
	})
	return result.text, result.err
}

// stopwatch returns a function that reports the time since it was last called.
func (p *Pipeline) stopwatch() (lap func(stage string)) {
	if p.config.OnStage == nil {
		return func(string) {}
	}
	last := time.Now()
	return func(stage string) {
		now := time.Now()
		p.config.OnStage(stage, now.Sub(last))
		last = now
	}
}

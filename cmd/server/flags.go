package main

import (
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/alecthomas/kong"
	"github.com/rs/zerolog"

	"github.com/paraphrased/paraphrased/internal/readers"
)

// flags each have an environment variable too: --max-body-bytes is
// PARAPHRASED_MAX_BODY_BYTES.
type flags struct {
	Addr        string   `default:"127.0.0.1:8080" help:"Address to listen on."`
	Profiles    string   `placeholder:"DIR" help:"Folder of NAME.json or NAME.json.gz profiles. A default.json there replaces the embedded one."`
	WordNet     string   `name:"wordnet" placeholder:"DIR" help:"A WordNet 3.x dict folder, in place of the embedded one."`
	APIKeysFile string   `name:"api-keys-file" placeholder:"FILE" help:"Bearer keys for /v1/, one a line."`
	CORSOrigins []string `name:"cors-origins" placeholder:"ORIGIN" help:"Origins that browsers may call from, or *."`
	LogLevel    string   `default:"info" enum:"debug,info,warn,error" help:"One of ${enum}."`
	LogFormat   string   `default:"json" enum:"json,text" help:"One of ${enum}."`

	Exercises      string `placeholder:"DIR" help:"Folder of NAME.json exercises, which requests can name."`
	HideReferences bool   `default:"true" negatable:"" help:"Keep a named exercise's references and examples out of every response. It is on by default; use --no-hide-references only if no student can reach the server."`

	Store           string        `group:"The store" placeholder:"FILE|URL" help:"Keep answers to named exercises, and teachers' marks, in a SQLite file or at a postgres:// URL. Without this, no student's text is kept."`
	Retain          time.Duration `group:"The store" default:"2160h" help:"How long an unmarked answer is kept after it was last given."`
	TeacherKeysFile string        `group:"The store" placeholder:"FILE" help:"Bearer keys of teachers, one a line. With a store and no such file, start-up makes a key and prints a link that holds it."`

	readers.Flags `group:"Readers"`

	MaxBodyBytes    positive      `group:"Limits" default:"1048576" help:"Largest request body."`
	MaxTextLength   positive      `group:"Limits" default:"5000" help:"Most code points in a text."`
	MaxBatchPairs   positive      `group:"Limits" default:"1000" help:"Most pairs or answers in a batch."`
	MaxExplainPairs positive      `group:"Limits" default:"50" help:"Most of them with explain."`
	MaxReferences   positive      `group:"Limits" default:"64" help:"Most references and wordings for an answer."`
	MaxPhrases      positive      `group:"Limits" default:"500" help:"Most equivalent phrases in a request."`
	MaxPhraseLength positive      `group:"Limits" default:"100" help:"Most code points in an equivalent phrase."`
	Timeout         time.Duration `group:"Limits" default:"10s" help:"Deadline of a request."`

	Workers        uint16        `group:"Load" placeholder:"N" help:"Pieces of work that run at once. 0, the default, is one for each core."`
	QueueBytes     positive      `group:"Load" default:"49152" help:"Work that may wait for each worker before 429, in bytes of prose that cost as much. An encoder gets four times this."`
	MaxConnections positive      `group:"Load" default:"2048" help:"Most open connections."`
	IdleTimeout    time.Duration `group:"Load" default:"90s" help:"How long an unused connection is kept."`
	CacheBytes     uint32        `group:"Load" default:"33554432" help:"Size of the cache of references and examples. 0 turns it off."`
	DrainDelay     time.Duration `group:"Load" default:"5s" help:"After SIGTERM, how long /readyz fails before the listener closes."`

	Healthcheck bool             `env:"-" help:"Probe the server at --addr, and exit with 0 if it is ready."`
	Version     kong.VersionFlag `env:"-" help:"Print the version."`
}

type positive int32

// Validate is called by kong, which adds the flag's name.
func (p positive) Validate() error {
	if p < 1 {
		return fmt.Errorf("must be at least 1, not %d", p)
	}
	return nil
}

// Validate is called by kong.
func (f *flags) Validate(parsed *kong.Context) error {
	_, named := os.LookupEnv("PARAPHRASED_API_KEYS_FILE")
	for _, step := range parsed.Path {
		named = named || step.Flag != nil && step.Flag.Name == "api-keys-file"
	}
	if named && f.APIKeysFile == "" {
		return errors.New("--api-keys-file or its variable is empty, which would leave the server open; " +
			"name a file, or leave both out")
	}
	if f.TeacherKeysFile != "" && f.TeacherKeysFile == f.APIKeysFile {
		return errors.New("--teacher-keys-file and --api-keys-file name one file, which would make every caller a teacher")
	}
	if f.Timeout <= 0 || f.IdleTimeout <= 0 || f.Retain <= 0 || f.DrainDelay < 0 {
		return errors.New("--timeout, --idle-timeout and --retain must be above 0, and --drain-delay not below it")
	}
	for _, origin := range f.CORSOrigins {
		if u, err := url.Parse(origin); origin != "*" &&
			(err != nil || u.Host == "" || !strings.EqualFold(origin, u.Scheme+"://"+u.Host)) {
			return fmt.Errorf("--cors-origins: %q is not an origin such as https://tutor.example, with no path", origin)
		}
	}
	return nil
}

// origins are as browsers send them: in lower case, and without a default port.
func (f *flags) origins() (origins []string) {
	for _, origin := range f.CORSOrigins {
		origin = strings.ToLower(origin)
		scheme, _, _ := strings.Cut(origin, ":")
		origins = append(origins, strings.TrimSuffix(origin, map[string]string{"http": ":80", "https": ":443"}[scheme]))
	}
	return origins
}

func (f *flags) logger(out io.Writer) zerolog.Logger {
	if f.LogFormat == "text" {
		out = zerolog.ConsoleWriter{Out: out, NoColor: true, TimeFormat: time.TimeOnly}
	}
	level, _ := zerolog.ParseLevel(f.LogLevel) // kong has checked it
	return zerolog.New(out).Level(level).With().Timestamp().Logger()
}

// Command train rebuilds the embedded models and the shipped profiles from the
// corpora, and prints the figures that the manual reports.
package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"path/filepath"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/paraphrased/paraphrased/internal/base/version"
	"github.com/paraphrased/paraphrased/internal/embedded"
	"github.com/paraphrased/paraphrased/internal/nlp/analysis"
	"github.com/paraphrased/paraphrased/internal/profile"
	"github.com/paraphrased/paraphrased/internal/train/fit"
	"github.com/paraphrased/paraphrased/internal/train/recall"
	"github.com/paraphrased/paraphrased/internal/train/shipped"
	"github.com/paraphrased/paraphrased/pkg/wordnet"
)

type folders struct {
	Data         string `default:"../shared/data" env:"PARAPHRASED_DATA" help:"The folder of corpora; docs/retraining.md gives its layout."`
	Encoder      string `default:"hub" placeholder:"hub|DIR" help:"Where the encoder's base model comes from. If it is empty, figures go by words alone."`
	LargeEncoder string `placeholder:"hub|DIR" help:"The same for the large one. Without it, its judges are left as plain means, and its figures are left out."`
	Recall       string `placeholder:"FILE" help:"A file in which to keep the encoders' opinions, so that the next run need not ask again."`
	Repo         string `default:"." type:"existingdir" help:"The clone whose files are read and rewritten."`
}

func (f *folders) models() string { return filepath.Join(f.Repo, "internal", "embedded") }

type commands struct {
	folders
	Version kong.VersionFlag `help:"Print the version."`

	All      allCommand      `cmd:"" default:"withargs" help:"Rebuild every trained model and both profiles. This is the default."`
	Syntax   syntaxCommand   `cmd:"" help:"Train the tagger, the parser and the role labeller."`
	Profiles profilesCommand `cmd:"" help:"Fit the default and the open profile, with the models in the clone."`
	Choose   chooseCommand   `cmd:"" help:"Print the figures to choose settings by: cross-validation, and the real sets that nothing is trained on."`
	Curves   curvesCommand   `cmd:"" help:"Replay a teacher's marking of real classes, and draw how many marks stay wrong."`
	Papers   papersCommand   `cmd:"" help:"Print the two papers' tables, with our figures beside theirs."`
	Accuracy accuracyCommand `cmd:"" help:"Print the figures of the models and both profiles on the test splits."`
	WordNet  wordNetCommand  `cmd:"" name:"wordnet" help:"Pack WordNet 3.0 for embedding."`
}

// analyzer reads the clone's models, which may be newer than those built into this program.
func (f *folders) analyzer() (*analysis.Analyzer, error) {
	set, err := embedded.Read(f.models())
	if err != nil {
		return nil, err
	}
	return analysis.Load(set, wordnet.Embedded)
}

func (f *folders) reader(ctx context.Context) (r fit.Reader, err error) {
	if r.Analyzer, err = f.analyzer(); err == nil {
		r.Encoders, err = profile.LoadEncoders(ctx, f.Encoder, f.LargeEncoder, nil)
	}
	if err != nil || f.Recall == "" {
		return r, err
	}
	file, err := recall.Open(f.Recall)
	r.Small, r.Large = file.Wrap(r.Small), file.Wrap(r.Large)
	return r, err
}

func (f *folders) builder(ctx context.Context) (*shipped.Builder, error) {
	r, err := f.reader(ctx)
	return &shipped.Builder{Reader: r, Data: f.Data, Repo: f.Repo, Progress: logStep}, err
}

func (f *folders) defaultProfile() string { return filepath.Join(f.models(), embedded.ProfileFile) }

func (f *folders) openProfile() string { return filepath.Join(f.Repo, "profiles", "open.json") }

type allCommand struct{ syntaxCommand }

// Run does each kind of training in turn.
func (c allCommand) Run(ctx context.Context, dirs *folders) error {
	if err := c.syntaxCommand.Run(ctx, dirs); err != nil {
		return err
	}
	return profilesCommand{shipped.Stages}.Run(ctx, dirs)
}

func logStep(step string) { log.Print(step) }

func main() {
	log.SetFlags(log.Ltime)
	var cli commands
	command := kong.Parse(
		&cli,
		kong.Description("Rebuilds paraphrased's models from the corpora."),
		kong.Vars{
			"version": "paraphrased " + version.String(),
			"stages":  strings.Join(shipped.Stages, ","),
			"groups":  strings.Join(shipped.Groups, ","),
		},
		kong.BindTo(context.Background(), (*context.Context)(nil)),
	)
	err := command.Run(&cli.folders)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%w; --repo must name a clone, and --data the corpora that docs/retraining.md lists", err)
	}
	command.FatalIfErrorf(err)
}

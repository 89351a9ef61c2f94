// Command paraphrase runs the service's pipeline with no server: it scores pairs,
// grades answers, parses text, and measures and fits profiles.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/alecthomas/kong"
	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/paraphrased/paraphrased/internal/base/version"
	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

type commands struct {
	Profile string           `placeholder:"FILE" help:"A profile to use in place of the default one."`
	Version kong.VersionFlag `help:"Print the version."`

	Score     scoreCommand     `cmd:"" help:"Say whether two texts mean the same, for one pair or a file of pairs."`
	Assess    assessCommand    `cmd:"" help:"Grade a file of student answers against their references."`
	Parse     parseCommand     `cmd:"" help:"Print tags, dependencies and roles as CoNLL-U."`
	Evaluate  evaluateCommand  `cmd:"" help:"Measure each method on labelled pairs or answers."`
	Calibrate calibrateCommand `cmd:"" help:"Fit a profile to labelled pairs or answers."`
}

const description = `Tells whether two English texts mean the same, and why.

Files may be CSV, TSV or JSON Lines, and - is standard input. A table of pairs has the columns text_a and text_b. A table of answers has question, answer and reference, and may add reference_2, misconception and so on. To evaluate or calibrate, add a label column.

	paraphrase score "Owls hunt mice." "Mice are hunted by owls."
	paraphrase assess --input answers.csv --csv > graded.csv
	paraphrase calibrate labelled.csv --out biology.json`

// console is what every command has to work with.
type console struct {
	stdout, stderr io.Writer
	profile        string
}

func main() { os.Exit(run(context.Background(), os.Args[1:], os.Stdout, os.Stderr)) }

func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	var cli commands
	parser := kong.Must(&cli, kong.Name("paraphrase"), kong.Description(description), kong.Writers(stdout, stderr),
		kong.Vars{"version": "paraphrased " + version.String()}, kong.BindTo(ctx, (*context.Context)(nil)))
	if len(args) == 0 {
		args = []string{"--help"}
	}
	command, err := parser.Parse(args)
	if err != nil {
		fmt.Fprintf(stderr, "paraphrase: %v (see paraphrase --help)\n", err)
		return 2
	}
	if err := command.Run(&console{stdout, stderr, cli.Profile}); err != nil {
		fmt.Fprintln(stderr, "paraphrase:", err)
		return 1
	}
	return 0
}

func (c *console) pipeline() (*pipeline.Pipeline, error) {
	p, err := pipeline.Load(pipeline.Config{DefaultProfileFile: c.profile})
	if err == nil && p.Profiles()[0].Stale {
		fmt.Fprintf(c.stderr, "paraphrase: warning: %s was fitted with other parser and role models; calibrate it again\n", c.profile)
	}
	return p, err
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// progress returns a bar that shows only on a terminal. A total of -1 is unknown.
func (c *console) progress(label string, total int, show bool) *progressbar.ProgressBar {
	return progressbar.NewOptions(total, progressbar.OptionSetWriter(c.stderr), progressbar.OptionSetVisibility(show && isTerminal(c.stderr)),
		progressbar.OptionSetDescription(label), progressbar.OptionShowCount(), progressbar.OptionClearOnFinish(),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionSetRenderBlankState(true))
}

// fileFlags say how to read a table that is not in the standard form.
type fileFlags struct {
	Encoding        string `group:"Reading files" placeholder:"NAME" help:"The file's encoding, such as windows-1252. UTF-8, and UTF-16 with a byte-order mark, need no flag."`
	TextAColumn     string `group:"Reading files" placeholder:"NAME" name:"text-a-column" help:"The column to use as text_a."`
	TextBColumn     string `group:"Reading files" placeholder:"NAME" name:"text-b-column" help:"The column to use as text_b."`
	QuestionColumn  string `group:"Reading files" placeholder:"NAME" help:"The column to use as question."`
	AnswerColumn    string `group:"Reading files" placeholder:"NAME" help:"The column to use as answer."`
	ReferenceColumn string `group:"Reading files" placeholder:"NAME" help:"The column to use as reference."`
	LabelColumn     string `group:"Reading files" placeholder:"NAME" help:"The column to use as label."`
}

func (f *fileFlags) options(kind sheet.Kind, labelled bool) sheet.Options {
	return sheet.Options{Kind: kind, Labelled: labelled, Encoding: f.Encoding, Columns: map[string]string{
		"text_a": f.TextAColumn, "text_b": f.TextBColumn, "question": f.QuestionColumn,
		"answer": f.AnswerColumn, "reference": f.ReferenceColumn, "label": f.LabelColumn,
	}}
}

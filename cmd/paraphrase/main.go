// Command paraphrase runs the service's pipeline with no server: it scores pairs,
// grades answers, parses text, and measures and fits profiles.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"sync"
	"time"

	"github.com/alecthomas/kong"
	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/paraphrased/paraphrased/internal/base/version"
	"github.com/paraphrased/paraphrased/internal/llm"
	"github.com/paraphrased/paraphrased/internal/readers"
	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/pkg/exercise"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

// globalFlags go with every command.
type globalFlags struct {
	Profile       string          `placeholder:"FILE" help:"A profile to use in place of the default one."`
	Format        exercise.Format `default:"text" enum:"text,html" help:"The format of every text: text, or html from a rich-text editor."`
	MinConfidence float64         `default:"0.8" placeholder:"P" help:"An answer's mark is doubtful if the teacher is less likely than this to give it."`
	readers.Flags
}

type commands struct {
	globalFlags
	Version kong.VersionFlag `help:"Print the version."`

	Score     scoreCommand     `cmd:"" help:"Say whether two texts mean the same, for one pair or a file of pairs."`
	Assess    assessCommand    `cmd:"" help:"Grade a file of student answers against their references."`
	Grade     gradeCommand     `cmd:"" help:"Grade a class's sheet, and write a workbook of marks to review."`
	Check     checkCommand     `cmd:"" help:"Find what would make exercises or a key misjudge."`
	Export    exportCommand    `cmd:"" help:"Write a key's questions as exercises, for a server's --exercises."`
	Parse     parseCommand     `cmd:"" help:"Print tags, dependencies and roles as CoNLL-U."`
	Evaluate  evaluateCommand  `cmd:"" help:"Measure each method on labelled pairs or answers."`
	Calibrate calibrateCommand `cmd:"" help:"Fit a profile to labelled pairs or answers."`
	Model     encoderCommand   `cmd:"" name:"encoder" help:"Get an encoder's base model."`
}

const description = `Tells whether two English texts mean the same, and why.

Files may be .xlsx, CSV, TSV or JSON Lines, and - is standard input. A table of pairs has the columns text_a and text_b. A table of answers has question, answer and reference, and may add reference_2, misconception and so on. To evaluate or calibrate, add a label column.

	paraphrase score "Owls hunt mice." "Mice are hunted by owls."
	paraphrase assess --input answers.csv --csv > graded.csv
	paraphrase grade responses.xlsx --key key.csv --out marks.xlsx
	paraphrase calibrate labelled.csv --out biology.json`

// console is what every command has to work with.
type console struct {
	stdout, stderr io.Writer
	globalFlags
	llmFailure, llmPause sync.Once
	noting               sync.Mutex
}

func main() { os.Exit(run(context.Background(), os.Args[1:], os.Stdout, os.Stderr)) }

func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	var cli commands
	parser := kong.Must(
		&cli,
		kong.Name("paraphrase"),
		kong.Description(description),
		kong.Writers(stdout, stderr),
		kong.Vars{
			"version":     "paraphrased " + version.String(),
			"llm_timeout": "2m",
		},
		kong.BindTo(ctx, (*context.Context)(nil)),
	)
	if len(args) == 0 {
		args = []string{"--help"}
	}
	command, err := parser.Parse(args)
	if err != nil {
		fmt.Fprintf(stderr, "paraphrase: %v (see paraphrase --help)\n", err)
		return 2
	}
	if err := command.Run(&console{stdout: stdout, stderr: stderr, globalFlags: cli.globalFlags}); err != nil {
		fmt.Fprintln(stderr, "paraphrase:", err)
		return 1
	}
	return 0
}

func (c *console) pipeline() (*pipeline.Pipeline, error) {
	const cacheBytes = 256 << 20 // This holds the lessons of many questions with 2,000 marks each.
	p, err := c.Load(pipeline.Config{
		CacheBytes: cacheBytes, DefaultProfileFile: c.Profile, Progress: c.downloads(),
		LLM: pipeline.LLMConfig{OnCall: c.onCall, Patient: true},
	})
	if err == nil {
		c.warn(p.Warnings())
	}
	return p, err
}

// onCall shows why the language model first failed. Each result that went without it says so itself.
func (c *console) onCall(call pipeline.LLMCall) {
	if call.Outcome == llm.Paused && call.Err == nil {
		c.llmPause.Do(func() { c.note("the language model is failing or busy, so this waits for it") })
	} else if call.Err != nil && !errors.Is(call.Err, context.Canceled) {
		c.llmFailure.Do(func() { c.warn([]string{"the language model failed: " + call.Err.Error()}) })
	}
}

func (c *console) warn(warnings []string) {
	for _, warning := range warnings {
		c.note("warning: %s", warning)
	}
}

// note writes a line to standard error, from any goroutine.
func (c *console) note(format string, args ...any) {
	c.noting.Lock()
	defer c.noting.Unlock()
	fmt.Fprintf(c.stderr, "paraphrase: "+format+"\n", args...)
}

// open opens a file of rows, and shows the warnings about its header.
func (c *console) open(path string, options sheet.Options) (*sheet.Reader, error) {
	reader, err := sheet.Open(path, options)
	if err == nil {
		c.warn(reader.Warnings)
	}
	return reader, err
}

// minConfidence returns the flag as the library takes it, where zero stands for the default.
func (c *console) minConfidence() float64 {
	return cmp.Or(c.MinConfidence, math.SmallestNonzeroFloat64)
}

// options returns those of a row, and otherwise those of the flags.
func (c *console) options(row *sheet.Row, explain bool) pipeline.Options {
	row.Format = cmp.Or(row.Format, c.Format)
	return pipeline.Options{Explain: explain, Format: row.Format, Encoder: row.Encoder, LLM: pipeline.LLMUse(row.LLM), MinConfidence: c.minConfidence()}
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// progress returns a bar that shows only on a terminal. A total of -1 is unknown.
func (c *console) progress(label string, total int, show bool, more ...progressbar.Option) *progressbar.ProgressBar {
	return progressbar.NewOptions(total, append(more,
		progressbar.OptionSetWriter(c.stderr), progressbar.OptionSetVisibility(show && isTerminal(c.stderr)),
		progressbar.OptionSetDescription(label), progressbar.OptionShowCount(), progressbar.OptionClearOnFinish(),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionSetRenderBlankState(true))...)
}

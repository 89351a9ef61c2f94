package main

import (
	"context"
	"fmt"

	"github.com/schollz/progressbar/v3"

	"github.com/paraphrased/paraphrased/internal/base/hub"
	"github.com/paraphrased/paraphrased/internal/evidence/encoder"
)

type encoderCommand struct {
	Pull pullCommand `cmd:"" help:"Download the base model, and write a compact folder for images and offline machines."`
}

type pullCommand struct {
	Out   string `required:"" placeholder:"DIR" help:"The folder to write. Use it with --encoder DIR."`
	Large bool   `help:"Get the large encoder's model, for --large-encoder DIR."`
}

// Run takes the model from --encoder or --large-encoder, if that names a folder.
func (p *pullCommand) Run(ctx context.Context, c *console) error {
	model, source, flag := encoder.Small(), c.Encoder, "--encoder"
	if p.Large {
		model, source, flag = encoder.Large(), c.LargeEncoder, "--large-encoder"
	}
	if source == "" || source == encoder.Auto || source == encoder.None {
		source = encoder.Hub
	}
	if err := encoder.Pull(ctx, model, source, p.Out, c.downloads()); err != nil {
		return err
	}
	_, err := fmt.Fprintf(c.stdout, "Wrote %s. Use it with %s %[1]s.\n", p.Out, flag)
	return err
}

// downloads shows a bar on a terminal, and elsewhere a line now and then.
func (c *console) downloads() encoder.Progress {
	if !isTerminal(c.stderr) {
		return hub.Milestones(func(line string) { fmt.Fprintln(c.stderr, "paraphrase:", line) })
	}
	bars := map[string]*progressbar.ProgressBar{}
	return func(file string, done, total int64) {
		if bars[file] == nil {
			bars[file] = c.progress(file, int(total), true, progressbar.OptionShowBytes(true))
		}
		_ = bars[file].Set64(done) // a bar that cannot be drawn is no reason to stop
	}
}

package main

import (
	"cmp"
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
	Out string `required:"" placeholder:"DIR" help:"The folder to write. Use it with --encoder DIR."`
}

// Run takes the model from --encoder, if that names a folder.
func (p *pullCommand) Run(ctx context.Context, c *console) error {
	if err := encoder.Pull(ctx, cmp.Or(c.Encoder, encoder.Hub), p.Out, c.downloads()); err != nil {
		return err
	}
	_, err := fmt.Fprintf(c.stdout, "Wrote %s. Use it with --encoder %[1]s.\n", p.Out)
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

package main

import (
	"cmp"
	"context"
	"errors"

	"github.com/paraphrased/paraphrased/internal/profile"
)

type profilesCommand struct {
	Only []string `enum:"${stages}" default:"${stages}" help:"The stages to fit: ${enum}."`
}

// Run fits both profiles, and writes them after each stage.
func (c profilesCommand) Run(ctx context.Context, dirs *folders) error {
	if dirs.Encoder == "" {
		return errors.New("the shipped profiles need --encoder")
	}
	builder, errModels := dirs.builder(ctx)
	standard, errStandard := profile.Open(dirs.defaultProfile())
	open, err := profile.Open(dirs.openProfile())
	err = cmp.Or(errModels, errStandard, err)
	for _, stage := range c.Only {
		if err == nil {
			err = builder.Refit(ctx, stage, standard, open)
		}
		if err == nil {
			err = errors.Join(standard.Write(dirs.defaultProfile()), open.Write(dirs.openProfile()))
		}
	}
	return err
}

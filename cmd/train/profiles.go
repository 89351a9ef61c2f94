package main

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"

	"github.com/paraphrased/paraphrased/internal/embedded"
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
			err = profile.WriteShared(filepath.Join(filepath.Dir(dirs.defaultProfile()), embedded.BaseFile),
				map[string]*profile.Profile{dirs.defaultProfile(): standard, dirs.openProfile(): open})
		}
	}
	return err
}

package main

import (
	"context"
	"errors"

	"github.com/paraphrased/paraphrased/internal/train/shipped"
)

type profilesCommand struct{}

// Run fits and writes both profiles.
func (profilesCommand) Run(ctx context.Context, dirs *folders) error {
	analyzer, err := dirs.analyzer()
	if err != nil {
		return err
	}
	builder := shipped.Builder{Analyzer: analyzer, Data: dirs.Data, Repo: dirs.Repo, Progress: logStep}
	standard, open, err := builder.Build(ctx)
	if err != nil {
		return err
	}
	return errors.Join(standard.Write(dirs.defaultProfile()), open.Write(dirs.openProfile()))
}

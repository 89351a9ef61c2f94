package main

import (
	"context"
	"errors"
)

type profilesCommand struct{}

// Run fits and writes both profiles.
func (profilesCommand) Run(ctx context.Context, dirs *folders) error {
	if dirs.Encoder == "" {
		return errors.New("the shipped profiles need --encoder")
	}
	builder, err := dirs.builder(ctx)
	if err != nil {
		return err
	}
	standard, open, err := builder.Build(ctx)
	if err != nil {
		return err
	}
	return errors.Join(standard.Write(dirs.defaultProfile()), open.Write(dirs.openProfile()))
}

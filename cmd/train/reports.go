package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/paraphrased/paraphrased/internal/profile"
	"github.com/paraphrased/paraphrased/internal/train/papers"
	"github.com/paraphrased/paraphrased/internal/train/shipped"
	"github.com/paraphrased/paraphrased/internal/train/syntaxfit"
)

type papersCommand struct{}

// Run prints the tables of docs/papers.md.
func (papersCommand) Run(ctx context.Context, dirs *folders) error {
	analyzer, errModels := dirs.analyzer()
	standard, err := profile.Open(dirs.defaultProfile())
	if err := cmp.Or(errModels, err); err != nil {
		return err
	}
	tables, err := papers.Report(ctx, analyzer, standard, dirs.Data, logStep)
	fmt.Print(tables)
	return err
}

type accuracyCommand struct{}

// Run prints the figures of docs/accuracy.md.
func (accuracyCommand) Run(ctx context.Context, dirs *folders) error {
	analyzer, err := dirs.analyzer()
	if err != nil {
		return err
	}
	syntax, err := syntaxfit.Measure(ctx, analyzer.Parser, analyzer.Labeler, dirs.Data, "test")
	if err != nil {
		return err
	}
	fmt.Println("EWT test:", syntax)
	var both [2][]shipped.Figure
	for i, path := range []string{dirs.defaultProfile(), dirs.openProfile()} {
		logStep("measuring " + path)
		p, err := profile.Open(path)
		if err != nil {
			return err
		}
		if both[i], err = shipped.Measure(ctx, analyzer, p, dirs.Data, dirs.Repo); err != nil {
			return err
		}
	}
	fmt.Print("\n| | default | open |\n|---|---|---|\n")
	for i, figure := range both[0] {
		fmt.Printf("| %s | %s | %s |\n", figure.Name, figure.Text, both[1][i].Text)
	}
	return nil
}

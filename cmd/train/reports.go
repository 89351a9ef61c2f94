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

type chooseCommand struct{}

// Run fits the default recipe, and writes nothing.
func (chooseCommand) Run(ctx context.Context, dirs *folders) error {
	builder, err := dirs.builder(ctx)
	if err != nil {
		return err
	}
	figures, err := builder.Choose(ctx)
	printFigures(figures)
	return err
}

type accuracyCommand struct {
	Open bool `help:"Measure the open profile, and not the default one."`
}

// Run prints the figures of docs/accuracy.md.
func (c accuracyCommand) Run(ctx context.Context, dirs *folders) error {
	path := dirs.defaultProfile()
	if c.Open {
		path = dirs.openProfile()
	}
	r, errModels := dirs.reader(ctx)
	p, err := profile.Open(path)
	if err := cmp.Or(errModels, err); err != nil {
		return err
	}
	syntax, err := syntaxfit.Measure(ctx, r.Analyzer.Parser, r.Analyzer.Labeler, dirs.Data, "test")
	if err != nil {
		return err
	}
	fmt.Println("EWT test:", syntax)
	figures, err := shipped.Measure(ctx, r, p, dirs.Data, dirs.Repo)
	printFigures(figures)
	return err
}

func printFigures(figures []shipped.Figure) {
	fmt.Print("\n| | rows | by words alone | with the encoder |\n|---|---|---|---|\n")
	texts := map[string]map[bool]string{}
	for _, f := range figures {
		if texts[f.Name] == nil {
			texts[f.Name] = map[bool]string{}
		}
		texts[f.Name][f.WithEncoder] = f.Text
	}
	for _, f := range figures {
		if text := texts[f.Name]; text != nil {
			fmt.Printf("| %s | %d | %s | %s |\n", f.Name, f.Rows, text[false], text[true])
			delete(texts, f.Name)
		}
	}
}

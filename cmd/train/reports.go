package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/paraphrased/paraphrased/internal/judge"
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

type chooseCommand struct {
	Ablate bool `help:"Fit nothing, but switch each step of the default profile's judges off in turn, and print what it is worth."`
}

// Run fits the default recipe, and writes nothing.
func (c chooseCommand) Run(ctx context.Context, dirs *folders) error {
	builder, errModels := dirs.builder(ctx)
	standard, err := profile.Open(dirs.defaultProfile())
	if err := cmp.Or(errModels, err); err != nil {
		return err
	}
	if c.Ablate {
		tables, err := builder.Ablate(ctx, standard)
		fmt.Print(tables)
		return err
	}
	figures, err := builder.Choose(ctx)
	printFigures(figures)
	return err
}

type accuracyCommand struct {
	Open bool     `help:"Measure the open profile, and not the default one."`
	Only []string `enum:"syntax,${groups}" default:"syntax,${groups}" help:"The sets to measure: ${enum}."`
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
	if i := slices.Index(c.Only, "syntax"); i >= 0 {
		syntax, err := syntaxfit.Measure(ctx, r.Analyzer.Parser, r.Analyzer.Labeler, dirs.Data, "test")
		if err != nil {
			return err
		}
		fmt.Println("EWT test:", syntax)
		c.Only = slices.Delete(c.Only, i, i+1)
	}
	figures, err := shipped.Measure(ctx, r, p, dirs.Data, dirs.Repo, c.Only...)
	printFigures(figures)
	return err
}

func printFigures(figures []shipped.Figure) {
	fmt.Print("\n| | rows | by words alone | with the encoder | with the large one too |\n|---|---|---|---|---|\n")
	texts := map[string]map[judge.Row]string{}
	for _, f := range figures {
		if texts[f.Name] == nil {
			texts[f.Name] = map[judge.Row]string{}
		}
		texts[f.Name][f.Depth] = f.Text
	}
	for _, f := range figures {
		if text := texts[f.Name]; text != nil {
			fmt.Printf("| %s | %d | %s | %s | %s |\n", f.Name, f.Rows, text[judge.Words], text[judge.Small],
				text[judge.Large])
			delete(texts, f.Name)
		}
	}
}

package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"text/tabwriter"
	"unicode/utf8"

	"github.com/paraphrased/paraphrased/internal/embedded"
	"github.com/paraphrased/paraphrased/internal/evidence/depweight"
	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/internal/lexical/wordsim"
	"github.com/paraphrased/paraphrased/internal/nlp/analysis"
	"github.com/paraphrased/paraphrased/internal/profile"
	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/internal/train/eval"
	"github.com/paraphrased/paraphrased/internal/train/fit"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
	"github.com/paraphrased/paraphrased/pkg/wordnet"
)

type calibrateCommand struct {
	File        string `arg:"" help:"A file of labelled pairs or answers."`
	Out         string `required:"" placeholder:"NAME.json" help:"The profile to write. A server knows it as NAME."`
	Equivalents string `placeholder:"FILE" help:"A table of phrases to add to the profile; each row is a group that means the same."`
	fileFlags

	Measure  string `group:"Variants of the papers' methods" placeholder:"NAME" help:"Word similarity: lin, path, lch, wup, jcn, lesk, vector, vector_pairs or none."`
	IDF      string `group:"Variants of the papers' methods" placeholder:"MODE" help:"IDF weighting: off, sim_and_diss or diss_only."`
	IDFTable string `group:"Variants of the papers' methods" placeholder:"FILE" name:"idf-table" help:"A table with the columns word and df, for --idf."`
	Subsets  string `group:"Variants of the papers' methods" placeholder:"NAME" help:"The SVMs' features: paper or cross_validated."`
}

// start returns the profile to begin from, with the settings that the flags change.
func (cal *calibrateCommand) start(base profile.Profile) (*profile.Profile, error) {
	d := &base.Dependency
	d.Measure, d.IDF = cmp.Or(wordsim.Measure(cal.Measure), d.Measure), cmp.Or(cal.IDF, d.IDF)
	base.PAS.Subsets = cmp.Or(cal.Subsets, base.PAS.Subsets)
	var err error
	switch {
	case cal.IDFTable != "" && d.IDF == depweight.IDFOff,
		cal.IDFTable == "" && d.IDF != depweight.IDFOff && d.DocumentFrequencies == nil:
		return nil, errors.New("--idf-table goes with --idf sim_and_diss or --idf diss_only")
	case cal.IDFTable != "":
		if d.DocumentFrequencies, err = sheet.ReadFrequencies(cal.IDFTable,
			sheet.Source{Encoding: cal.Encoding}); err != nil {
			return nil, err
		}
	case d.IDF == depweight.IDFOff:
		d.DocumentFrequencies = nil
	}
	if cal.Equivalents != "" {
		groups, err := sheet.ReadEquivalents(cal.Equivalents, sheet.Source{Encoding: cal.Encoding})
		if err != nil {
			return nil, err
		}
		base.Equivalents = slices.Concat(base.Equivalents, groups)
	}
	return &base, base.Validate()
}

// check finds, before minutes are spent, what would fail at the end.
func (cal *calibrateCommand) check(rows []sheet.Row, kind sheet.Kind) error {
	if err := checkOut(cal.Out, ".json", cal.File); err != nil {
		return err
	}
	if cal.Subsets != "" && len(rows) < fit.EnoughForSVMs ||
		kind == sheet.Answers && cal.Measure+cal.IDF+cal.Subsets != "" {
		return fmt.Errorf("the papers' methods are fitted on pairs, and --subsets needs at least %d", fit.EnoughForSVMs)
	}
	for _, row := range rows {
		for _, text := range row.Texts() {
			if utf8.RuneCountInString(text) > pipeline.DefaultMaxTextLength {
				return fmt.Errorf("%s line %d: a text is over the limit of %d code points", cal.File, row.Line,
					pipeline.DefaultMaxTextLength)
			}
		}
	}
	if err := fit.CheckLabels(rows); err != nil {
		return fmt.Errorf("%s: %w", cal.File, err)
	}
	return nil
}

// read returns the labelled rows, and says how many others there are.
func (cal *calibrateCommand) read(c *console) ([]sheet.Row, sheet.Kind, error) {
	options := cal.options(sheet.Either, true)
	options.SkipUnlabelled = true
	reader, err := c.open(cal.File, options)
	if err != nil {
		return nil, "", err
	}
	defer reader.Close()
	rows, err := reader.All()
	if err != nil {
		return nil, "", err
	}
	if reader.Skipped > 0 {
		fmt.Fprintf(c.stdout, "Skipped %d rows that have no label.\n", reader.Skipped)
	}
	for i := range rows {
		rows[i].Format = cmp.Or(rows[i].Format, c.Format)
	}
	return rows, reader.Kind, cal.check(rows, reader.Kind)
}

// job loads the models, and the profile to start from.
func (cal *calibrateCommand) job(ctx context.Context, c *console) (job fit.Calibration, err error) {
	if job.Base, err = profile.Open(c.Profile); err != nil {
		return job, err
	}
	if job.Encoders, err = profile.LoadEncoders(ctx, c.EncoderSource(), c.LargeEncoder, c.downloads()); err != nil {
		return job, err
	}
	c.warn(job.Warnings())
	switch {
	case job.Small == nil && job.Base.Encoder != nil:
		job.Base.Encoder, job.Base.Large = nil, nil
		c.note("warning: without the encoder, the new profile drops the judges that read it, and goes by words alone " +
			"on any server; --encoder hub keeps them")
	case job.Large == nil && job.Base.Large != nil:
		job.Base.Large = nil
		c.note("warning: without --large-encoder, the new profile drops the judges that read the large encoder")
	}
	for _, add := range []func(*profile.Profile) error{fit.AddEncoder, fit.AddLarge}[:job.Depth()] {
		if err := add(job.Base); err != nil {
			return job, err
		}
	}
	if job.Start, err = cal.start(*job.Base); err != nil {
		return job, err
	}
	job.Analyzer, err = analysis.Load(embedded.Models(), wordnet.Embedded)
	return job, err
}

// Run fits a profile, and shows how it does on rows that it has not seen.
func (cal *calibrateCommand) Run(ctx context.Context, c *console) error {
	rows, kind, err := cal.read(c)
	if err != nil {
		return err
	}
	job, err := cal.job(ctx, c)
	if err != nil {
		return err
	}
	bar := c.progress("calibrating", fit.CalibrationSteps, true)
	job.Step = func() { _ = bar.Add(1) }
	var before, after *report
	var fitted *profile.Profile
	var notes []string
	if kind == sheet.Pairs {
		var figures [2]fit.PairFigures
		fitted, err = job.Pairs(ctx, rows, &figures[0], &figures[1])
		before, after = pairReport(&figures[0]), pairReport(&figures[1])
	} else {
		var figures [2]fit.AnswerFigures
		fitted, err = job.Answers(ctx, rows, &figures[0], &figures[1])
		before, after, notes = answerReport(&figures[0]), answerReport(&figures[1]),
			[]string{describeForeign(figures[1].Foreign)}
	}
	if err := errors.Join(err, bar.Close()); err != nil {
		return err
	}

	source := fit.SourceOf("labelled "+string(kind), rows)
	fitted.FittedOn = append(slices.Clip(job.Base.FittedOn), source)
	if err := fitted.Write(cal.Out); err != nil {
		return err
	}
	for _, section := range fitted.Stale(job.Analyzer.Digest, judge.Large) {
		notes = append(notes,
			fmt.Sprintf("Its part for %[1]s was fitted with other models. Calibrate it on %[1]s too.", section))
	}
	seen := slices.ContainsFunc(job.Base.FittedOn, func(s profile.Source) bool { return s.Digest == source.Digest })
	return cal.print(c, before, after, seen, notes)
}

func describeForeign(b eval.Binary) string {
	if b.Count() == 0 {
		return "The questions expect too much the same to check that the profile rejects answers that are " +
			"off the topic."
	}
	return fmt.Sprintf("It accepts %.1f%% of %d answers to other questions, which stand for answers that are off the topic.",
		100*(1-b.Accuracy()), b.Count())
}

func (cal *calibrateCommand) print(c *console, before, after *report, seen bool, notes []string) error {
	table := tabwriter.NewWriter(c.stdout, 0, 0, 2, ' ', 0)
	split := map[sheet.Kind]string{sheet.Answers: ", split by question"}[before.Kind]
	fmt.Fprintf(table, "%d %s, cross-validated in %d folds%s\n\nmethod\taccuracy before\tafter\tmacro-F1 before\tafter\n",
		before.Rows, before.Kind, fit.Folds, split)
	var gain float64 // of the last method, which is the service's own
	for _, name := range methodOrder {
		if old, ok := before.Methods[name]; ok {
			fitted := after.Methods[name]
			gain = fitted.Accuracy - old.Accuracy
			fmt.Fprintf(table, "%s\t%.1f%%\t%.1f%%\t%.3f\t%.3f\n", name, 100*old.Accuracy, 100*fitted.Accuracy, old.MacroF1,
				fitted.MacroF1)
		}
	}
	if before.Verdicts != nil {
		fmt.Fprintf(table, "all verdicts\t%.1f%%\t%.1f%%\n", 100*before.Verdicts.Accuracy, 100*after.Verdicts.Accuracy)
	}
	fmt.Fprintln(table)
	switch own := after.Methods[map[sheet.Kind]string{sheet.Pairs: "combined", sheet.Answers: "correct"}[after.Kind]]; {
	case seen:
		fmt.Fprintln(
			table,
			"The starting profile was fitted on these same rows, which flatters both columns, and the first most. "+
				"Compare the two profiles on other rows, with evaluate.",
		)
	case gain <= 0:
		fmt.Fprintln(table,
			"The result is no better than the starting profile on these rows. Keep using that one, or label more rows.")
	case gain < (own.Interval[1]-own.Interval[0])/4:
		fmt.Fprintln(table, "The gain is under one standard error, so the result may be no better than the starting profile.")
	}
	for _, note := range notes {
		fmt.Fprintln(table, note)
	}
	fmt.Fprintf(table, "Wrote %s.\n", cal.Out)
	return table.Flush()
}

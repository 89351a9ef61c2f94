package main

import (
	"context"
	"encoding/json"
	"fmt"
	"text/tabwriter"

	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/internal/train/eval"
	"github.com/paraphrased/paraphrased/internal/train/fit"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

type evaluateCommand struct {
	File     string `arg:"" help:"A file of labelled pairs or answers."`
	JSON     bool   `help:"Print the figures as JSON."`
	Examples uint8  `placeholder:"N" help:"Take N of each question's answers as a teacher's examples, and measure the others with them and without."`
	fileFlags
}

type methodReport struct {
	Accuracy  float64     `json:"accuracy"`
	Interval  [2]float64  `json:"accuracy_interval"`
	Precision float64     `json:"precision"`
	Recall    float64     `json:"recall"`
	F1        float64     `json:"f1"`
	MacroF1   float64     `json:"macro_f1"`
	Kappa     float64     `json:"kappa"`
	Confusion eval.Binary `json:"confusion"`
}

type verdictsReport struct {
	Accuracy   float64        `json:"accuracy"`
	WeightedF1 float64        `json:"weighted_f1"`
	Confusion  eval.Confusion `json:"confusion"`
}

// report is what evaluate --json prints. The last three rates are those of the
// service's own verdict.
type report struct {
	Kind             sheet.Kind              `json:"kind"`
	Rows             int                     `json:"rows"`
	Methods          map[string]methodReport `json:"methods"`
	Verdicts         *verdictsReport         `json:"verdicts,omitempty"`
	Examples         int                     `json:"examples,omitempty"`
	CalibrationError float64                 `json:"calibration_error"`
	UncertainShare   float64                 `json:"uncertain_share"`
	CertainAccuracy  float64                 `json:"certain_accuracy"`
}

const withoutExamples = "without_examples"

var methodOrder = []string{"dependency", "pas", "encoder", "combined", withoutExamples, "correct"}

func newMethodReport(b eval.Binary) methodReport {
	low, high := b.Interval()
	return methodReport{b.Accuracy(), [2]float64{low, high}, b.Precision(), b.Recall(), b.F1(), b.MacroF1(), b.Kappa(), b}
}

func newReport(kind sheet.Kind, own *eval.Scored, methods map[string]eval.Binary) *report {
	r := &report{
		Kind: kind, Rows: own.All.Count(), Methods: map[string]methodReport{},
		CalibrationError: own.CalibrationError(), UncertainShare: own.UncertainShare(), CertainAccuracy: own.Certain.Accuracy(),
	}
	for name, b := range methods {
		if b.Count() > 0 {
			r.Methods[name] = newMethodReport(b)
		}
	}
	return r
}

func pairReport(f *fit.PairFigures) *report {
	return newReport(sheet.Pairs, &f.Combined,
		map[string]eval.Binary{"dependency": f.Dependency, "pas": f.PAS, "encoder": f.Encoder, "combined": f.Combined.All})
}

func answerReport(f *fit.AnswerFigures) *report {
	r := newReport(sheet.Answers, &f.Correct, map[string]eval.Binary{"correct": f.Correct.All})
	if f.Graded() {
		r.Verdicts = &verdictsReport{f.Verdicts.Accuracy(), f.Verdicts.WeightedF1(), f.Verdicts}
	}
	return r
}

// Run measures the very pipeline that serves.
func (e *evaluateCommand) Run(ctx context.Context, c *console) error {
	reader, err := c.open(e.File, e.options(sheet.Either, true))
	if err != nil {
		return err
	}
	defer reader.Close()
	p, err := c.pipeline()
	if err != nil {
		return err
	}
	var r *report
	switch {
	case e.Examples > pipeline.MaxExamples || e.Examples > 0 && reader.Kind == sheet.Pairs:
		err = fmt.Errorf("--examples goes with a file of answers, and is at most %d", pipeline.MaxExamples)
	case e.Examples > 0:
		r, err = measureExamples(ctx, c, p, reader, int(e.Examples))
	case reader.Kind == sheet.Answers:
		r, err = measureAnswers(ctx, c, p, reader)
	default:
		r, err = measurePairs(ctx, c, p, reader)
	}
	switch {
	case err != nil:
		return err
	case r.Rows == 0:
		return fmt.Errorf("%s has a header but no rows", reader.Name())
	case e.JSON:
		return json.NewEncoder(c.stdout).Encode(r)
	}
	return r.print(c)
}

func measurePairs(ctx context.Context, c *console, p *pipeline.Pipeline, reader *sheet.Reader) (*report, error) {
	var f fit.PairFigures
	err := stream(ctx, c, reader, true,
		func(ctx context.Context, row sheet.Row) (*pipeline.Result, error) {
			return c.scoreRow(ctx, p, row, false)
		},
		func(o outcome[*pipeline.Result]) error {
			if r := o.result; o.err == nil {
				f.Dependency.Add(r.Dependency.Paraphrase, o.row.Positive)
				f.PAS.Add(r.PAS.Paraphrase, o.row.Positive)
				f.Combined.Add(r.Score, r.Paraphrase, r.Uncertain, o.row.Positive)
				if r.Encoder != nil {
					f.Encoder.Add(r.Encoder.Paraphrase, o.row.Positive)
				}
			}
			return o.err
		})
	return pairReport(&f), err
}

func measureAnswers(ctx context.Context, c *console, p *pipeline.Pipeline, reader *sheet.Reader) (*report, error) {
	var f fit.AnswerFigures
	err := stream(ctx, c, reader, true,
		func(ctx context.Context, row sheet.Row) (*pipeline.Assessment, error) {
			return c.assessRow(ctx, p, row, false)
		},
		func(o outcome[*pipeline.Assessment]) error {
			if a := o.result; o.err == nil {
				f.Count(judge.Verdict(a.Verdict), a.Score, a.Uncertain, o.row)
			}
			return o.err
		})
	return answerReport(&f), err
}

func (r *report) print(c *console) error {
	table := tabwriter.NewWriter(c.stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "%d %s\n\nmethod\taccuracy\t95%% interval\tprecision\trecall\tF1\tmacro-F1\tTP\tFP\tFN\tTN\tkappa\n", r.Rows, r.Kind)
	for _, name := range methodOrder {
		if m, ok := r.Methods[name]; ok {
			fmt.Fprintf(table, "%s\t%.1f%%\t%.1f to %.1f\t%.3f\t%.3f\t%.3f\t%.3f\t%d\t%d\t%d\t%d\t%.3f\n", name, 100*m.Accuracy, 100*m.Interval[0], 100*m.Interval[1],
				m.Precision, m.Recall, m.F1, m.MacroF1, m.Confusion.TruePositives, m.Confusion.FalsePositives, m.Confusion.FalseNegatives, m.Confusion.TrueNegatives, m.Kappa)
		}
	}
	fmt.Fprintf(table, "\n%.1f%% of the verdicts are uncertain, and %.1f%% of the rest are right. The calibration error is %.3f.\n",
		100*r.UncertainShare, 100*r.CertainAccuracy, r.CalibrationError)
	if r.Examples > 0 {
		fmt.Fprintf(table, "\nWith %d marks for each question, kappa on the other answers goes from %.3f to %.3f.\n",
			r.Examples, r.Methods[withoutExamples].Kappa, r.Methods["correct"].Kappa)
	}
	if v := r.Verdicts; v != nil {
		fmt.Fprintf(table, "\nAll verdicts: accuracy %.1f%%, weighted F1 %.3f\n\nlabel \\ verdict", 100*v.Accuracy, v.WeightedF1)
		for _, name := range judge.Verdicts {
			fmt.Fprintf(table, "\t%s", name)
		}
		for _, label := range judge.Verdicts {
			fmt.Fprintf(table, "\n%s", label)
			for _, name := range judge.Verdicts {
				fmt.Fprintf(table, "\t%d", v.Confusion[string(label)][string(name)])
			}
		}
		fmt.Fprintln(table)
	}
	return table.Flush()
}

package main

import (
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/internal/train/eval"
	"github.com/paraphrased/paraphrased/internal/train/fit"
	"github.com/paraphrased/paraphrased/internal/train/replay"
	"github.com/paraphrased/paraphrased/pkg/exercise"
)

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

// report is what evaluate --json prints. The rates after Verdicts are those of the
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

	// Points compares the points of answers, and PointsWithoutExamples does so for the same rows without --examples.
	Points                *pointsReport `json:"points,omitempty"`
	PointsWithoutExamples *pointsReport `json:"points_without_examples,omitempty"`
	// Curve is the sum of the curves of so many questions.
	Curve          *replay.Curve `json:"curve,omitempty"`
	CurveQuestions int           `json:"curve_questions,omitempty"`

	ErrorsFlagged float64          `json:"errors_flagged"`
	Questions     []questionReport `json:"questions,omitempty"`
	Wrong         []wrongRow       `json:"wrong,omitempty"`
	// LLM has never, doubts and always. The other figures are then those of doubts.
	LLM map[string]llmReport `json:"llm,omitempty"`
}

type questionReport struct {
	Question string `json:"question"`
	Rows     int    `json:"rows"`
	methodReport
	UncertainShare float64 `json:"uncertain_share"`
}

// wrongRow has a pair's two texts, or a question and its answer.
type wrongRow struct {
	Line      int       `json:"line"`
	Texts     [2]string `json:"texts"`
	Label     string    `json:"label"`
	Verdict   string    `json:"verdict"`
	Uncertain bool      `json:"uncertain"`
}

type llmReport struct {
	methodReport
	SentShare float64 `json:"sent_share"`
	Failed    int     `json:"failed"`
}

const withoutExamples = "without_examples"

var methodOrder = []string{"dependency", "pas", "encoder", "combined", withoutExamples, "correct"}

func newMethodReport(b eval.Binary) methodReport {
	low, high := b.Interval()
	return methodReport{
		b.Accuracy(),
		[2]float64{low, high},
		b.Precision(),
		b.Recall(),
		b.F1(),
		b.MacroF1(),
		b.Kappa(),
		b,
	}
}

func newReport(kind sheet.Kind, own *eval.Scored, methods map[string]eval.Binary) *report {
	r := &report{
		Kind: kind, Rows: own.All.Count(), Methods: map[string]methodReport{},
		CalibrationError: own.CalibrationError(), UncertainShare: own.UncertainShare(),
		CertainAccuracy: own.Certain.Accuracy(),
		ErrorsFlagged:   own.ErrorsFlagged(),
	}
	for name, b := range methods {
		if b.Count() > 0 {
			r.Methods[name] = newMethodReport(b)
		}
	}
	return r
}

func pairReport(f *fit.PairFigures) *report {
	return newReport(
		sheet.Pairs,
		&f.Combined,
		map[string]eval.Binary{
			"dependency": f.Dependency,
			"pas":        f.PAS,
			"encoder":    f.Encoder,
			"combined":   f.Combined.All,
		},
	)
}

func answerReport(f *fit.AnswerFigures) *report {
	r := newReport(sheet.Answers, &f.Correct, map[string]eval.Binary{"correct": f.Correct.All})
	if f.Graded() {
		r.Verdicts = &verdictsReport{f.Verdicts.Accuracy(), f.Verdicts.WeightedF1(), f.Verdicts}
	}
	return r
}

func (r *report) print(c *console) error {
	table := tabwriter.NewWriter(c.stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "%d %s\n\nmethod\taccuracy\t95%% interval\tprecision\trecall\tF1\tmacro-F1\tTP\tFP\tFN\tTN\tkappa\n",
		r.Rows, r.Kind)
	for _, name := range methodOrder {
		if m, ok := r.Methods[name]; ok {
			fmt.Fprintf(table, "%s\t%.1f%%\t%.1f to %.1f\t%.3f\t%.3f\t%.3f\t%.3f\t%d\t%d\t%d\t%d\t%.3f\n", name,
				100*m.Accuracy, 100*m.Interval[0], 100*m.Interval[1], m.Precision, m.Recall, m.F1, m.MacroF1,
				m.Confusion.TruePositives, m.Confusion.FalsePositives, m.Confusion.FalseNegatives, m.Confusion.TrueNegatives,
				m.Kappa)
		}
	}
	fmt.Fprintf(table,
		"\n%.1f%% of the verdicts are uncertain, and %.1f%% of the rest are right. The calibration error is %.3f.\n",
		100*r.UncertainShare, 100*r.CertainAccuracy, r.CalibrationError)
	fmt.Fprintf(table, "%.1f%% of the wrong verdicts are uncertain.\n", 100*r.ErrorsFlagged)
	if r.Examples > 0 {
		fmt.Fprintf(table, "\nWith %d marks for each question, kappa on the other answers goes from %.3f to %.3f.\n",
			r.Examples, r.Methods[withoutExamples].Kappa, r.Methods["correct"].Kappa)
	}
	r.printPoints(table)
	if v := r.Verdicts; v != nil {
		fmt.Fprintf(table, "\nAll verdicts: accuracy %.1f%%, weighted F1 %.3f\n\nlabel \\ verdict", 100*v.Accuracy,
			v.WeightedF1)
		for _, name := range exercise.Verdicts() {
			fmt.Fprintf(table, "\t%s", name)
		}
		for _, label := range exercise.Verdicts() {
			fmt.Fprintf(table, "\n%s", label)
			for _, name := range exercise.Verdicts() {
				fmt.Fprintf(table, "\t%d", v.Confusion[string(label)][string(name)])
			}
		}
		fmt.Fprintln(table)
	}
	r.printDetails(table)
	return table.Flush()
}

func (r *report) printDetails(table io.Writer) {
	if r.LLM != nil {
		fmt.Fprint(table, "\nlanguage model\taccuracy\tkappa\tsent\tfailed\n")
		for _, when := range llmModes {
			m := r.LLM[when]
			fmt.Fprintf(table, "%s\t%.1f%%\t%.3f\t%.1f%%\t%d\n", when, 100*m.Accuracy, m.Kappa, 100*m.SentShare, m.Failed)
		}
		if r.LLM["doubts"].Kappa <= r.LLM["never"].Kappa {
			fmt.Fprint(table, "On these rows, this model's second opinions do not help.\n")
		}
	}
	if len(r.Questions) > 1 {
		fmt.Fprint(table, "\nrows\taccuracy\tkappa\tFP\tFN\tuncertain\tquestion, the worst first\n")
		for _, q := range r.Questions {
			fmt.Fprintf(table, "%d\t%.1f%%\t%.3f\t%d\t%d\t%.1f%%\t%.80q\n", q.Rows, 100*q.Accuracy, q.Kappa,
				q.Confusion.FalsePositives, q.Confusion.FalseNegatives, 100*q.UncertainShare, q.Question)
		}
	}
	if len(r.Wrong) > 0 {
		fmt.Fprint(table, "\nline\tlabel\tverdict\tuncertain\ttexts\n")
		for _, w := range r.Wrong {
			fmt.Fprintf(table, "%d\t%s\t%s\t%s\t%.60q %q\n", w.Line, w.Label, w.Verdict, yesNo(w.Uncertain), w.Texts[0],
				w.Texts[1])
		}
	}
}

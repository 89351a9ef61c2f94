package papers

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/paraphrased/paraphrased/internal/base/parallel"
	"github.com/paraphrased/paraphrased/internal/evidence/depweight"
	"github.com/paraphrased/paraphrased/internal/lexical/wordsim"
	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/internal/train/eval"
	"github.com/paraphrased/paraphrased/internal/train/fit"
)

// variant is a row of one of Lintean and Rus's tables.
type variant struct {
	name, minipar, stanford string // the paper's accuracy and F with each parser
	change                  func(*depweight.Params)
}

// run returns the test results with the threshold from the training split, and
// with the one that is best for the test split, as in the paper's Tables 3 and 4.
func (r *report) run(v variant) (fair, tuned eval.Binary) {
	r.progress(v.name)
	p := r.base.Dependency
	v.change(&p)
	all := slices.Concat(r.train, r.test)
	parallel.Map(len(all), func(i int) bool {
		all[i].WeighDependencies(&p)
		return true
	})
	judge := func(on []*fit.Pair) (b eval.Binary) {
		fit.Threshold(&p, on, 0)
		for _, pair := range r.test {
			b.Add(p.Paraphrase(&pair.Dependency), pair.Positive)
		}
		return b
	}
	return judge(r.train), judge(r.test)
}

func (r *report) linteanRus(data string) error {
	frequencies, err := sheet.ReadFrequencies(filepath.Join(data, "wikipedia-df", "enwiki-2015-df.tsv.gz"), sheet.Source{})
	if err != nil {
		return err
	}
	r.WriteString("## Lintean and Rus\n")
	r.ablations()

	columns := []string{
		"",
		"accuracy",
		"P / R / F",
		"accuracy / F, threshold tuned on test",
		"paper, Minipar",
		"paper, Stanford",
	}
	show := func(v variant) {
		fair, tuned := r.run(v)
		r.row(v.name, fair.String(), precisionRecallF(fair), percent(tuned.Accuracy())+" / "+percent(tuned.F1()), v.minipar,
			v.stanford)
	}
	r.table("Table 3: word measures (the paper's thresholds are tuned on test)", columns...)
	for _, m := range [][3]string{
		{"lin", "72.41 / 81.32", "71.30 / 80.30"}, {"path", "71.83 / 81.05"}, {"lch", "71.65 / 81.24"},
		{"wup", "71.88 / 81.38"},
		{"jcn", "72.17 / 80.97"}, {"lesk", "71.48 / 80.21"}, {"vector", "72.00 / 81.17"},
		{"vector_pairs", "71.88 / 80.29"},
	} {
		show(variant{m[0], m[1], m[2], func(p *depweight.Params) { p.Measure = wordsim.Measure(m[0]) }})
	}
	r.table("Table 4: IDF (the paper's accuracy with its threshold from train, then from test)", columns...)
	for _, m := range [][3]string{{depweight.IDFBoth, "69.22, 69.57", "70.49, 71.01"},
		{depweight.IDFUnpaired, "70.49, 71.13", "70.43, 70.72"}} {
		show(variant{m[0], m[1], m[2], func(p *depweight.Params) { p.IDF, p.DocumentFrequencies = m[0], frequencies }})
	}
	return nil
}

func (r *report) ablations() {
	r.table("Table 2: the method and its ablations", "", "accuracy", "P / R / F", "paper, Minipar: accuracy / F",
		"paper, Stanford")
	var uniform eval.Binary
	for _, pair := range r.test {
		uniform.Add(true, pair.Positive)
	}
	r.row("uniform baseline", uniform.String(), precisionRecallF(uniform), "66.49 / 79.87", "66.49 / 79.87")
	for _, v := range []variant{
		// With these settings S/(S+D) rises with the share of dependencies in common.
		{"simple dependency overlap", "69.39 / 79.79", "68.23 / 78.90", func(p *depweight.Params) {
			p.Measure, p.Combine, p.Weighting, p.ExtraPenalty, p.PairAs = wordsim.Exact, depweight.Minimum, false, 0,
				nil
		}},
		{"the default profile", "72.06 / 80.95", "71.01 / 80.56", func(*depweight.Params) {}},
		{"the paper's constants, and our unrefined importance table", "72.06 / 80.95", "71.01 / 80.56",
			func(p *depweight.Params) { *p = depweight.Published() }},
		{"pairing only within one relation, as the paper does", "72.06 / 80.95", "71.01 / 80.56",
			func(p *depweight.Params) { p.PairAs = nil }},
		{"no word semantics", "70.38 / 80.37", "70.32 / 80.05",
			func(p *depweight.Params) { p.Measure = wordsim.Exact }},
		{"no dependency weighting", "71.77 / 80.79", "70.67 / 80.25",
			func(p *depweight.Params) { p.Weighting = false }},
		{"no penalty for extra information", "70.67 / 80.20", "70.32 / 80.55",
			func(p *depweight.Params) { p.ExtraPenalty = 0 }},
		{"minimum of head and modifier", "about 2 points lower", "",
			func(p *depweight.Params) { p.Combine = depweight.Minimum }},
		{"threshold from the class prior", "at most 2.09 points lower", "",
			func(p *depweight.Params) { p.ThresholdRule = depweight.ClassPrior }},
	} {
		fair, _ := r.run(v)
		r.row(v.name, fair.String(), precisionRecallF(fair), v.minipar, v.stanford)
	}
	fmt.Fprint(
		r,
		"\nThe paper also quotes other systems: 51.3 (random), 70.6 (Rus), 71.5 (Corley and Mihalcea), 72.0 (Qiu) "+
			"and 72.3 (Zhang and Patrick).\n",
	)
}

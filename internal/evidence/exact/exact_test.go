package exact

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/lexical/equivalents"
	"github.com/paraphrased/paraphrased/internal/lexical/options"
	"github.com/paraphrased/paraphrased/internal/lexical/substance"
	"github.com/paraphrased/paraphrased/internal/nlp/analysis/analysistest"
	"github.com/paraphrased/paraphrased/pkg/exercise"
)

func prepare(t *testing.T, text string) *align.Text {
	return align.Prepare(analysistest.Analyzer().WordNet, analysistest.Text(t, text))
}

var outcomes = map[string]Outcome{
	"ambiguous": Ambiguous, "stated": Stated, "contradicted": Contradicted, "incomplete": Incomplete,
	"unproven": Unproven, "replaced": Replaced, "absent": Absent, "probable": Probable,
}

// checkRules runs a file of examples. An outcome of "no" means that the rule must not be the one that decides.
func checkRules(t *testing.T, file string, rules []rule, apply func(*Case, []rule) Ruling, caseOf func(row map[string]string) Case) {
	needed, bounded := map[string]bool{}, map[string]bool{}
	for _, row := range testenv.Table(file) {
		c, name := caseOf(row), row["rule"]
		want, fires := outcomes[row["outcome"]]
		got := apply(&c, rules)
		if (got.Rule == name) != fires || fires && got.Outcome != want {
			t.Errorf("%v gives %+v", row, got)
		}
		if got.Outcome == Contradicted && len(got.Conflicts) == 0 {
			t.Errorf("%v is contradicted with no conflict", row)
		}
		without := apply(&c, slices.DeleteFunc(slices.Clone(rules), func(r rule) bool { return r.name == name }))
		needed[name], bounded[name] = needed[name] || without.Outcome != got.Outcome, bounded[name] || !fires
	}
	for _, r := range rules {
		if !needed[r.name] || !bounded[r.name] {
			t.Errorf("%s needs an example whose outcome it changes, and one on which it does not fire", r.name)
		}
	}
}

func TestAnswerRules(t *testing.T) {
	checkRules(t, "testdata/answers.tsv", answerRules, (*Case).ruleInOrderAsked, func(row map[string]string) Case {
		asked, exactCase := strings.CutSuffix(row["question"], " [exact_case]")
		question, reference, answer := prepare(t, asked), prepare(t, row["reference"]), prepare(t, row["answer"])
		var match exercise.Match
		if setting := regexp.MustCompile(`\[(unit|exact)\]$`).FindStringSubmatch(row["question"]); setting != nil {
			match = exercise.Match(setting[1])
		}
		inA, inB := Formulas(reference), Formulas(answer)
		x := align.Align(reference, answer, WithEqualValues(equivalents.Find(reference.Text, answer.Text), inA, inB),
			question)
		given := align.Lexical(reference, question).A.Said()
		if !slices.Contains(given, false) {
			clear(given) // it picks one of the question's options, or says yes or no
		}
		return Case{
			Alignment: x, Question: question, ExactCase: exactCase, Match: match, InA: inA, InB: inB,
			InQuestion: Formulas(question), Order: OrderCuesOf(question).With(reference), Options: options.Read(asked), Tags: substance.Tags(row["reference"]),
			Given: given, Echoed: align.Lexical(answer, question).A.Said(), Accepted: x.B.Said(),
		}
	})
}

func TestPairRules(t *testing.T) {
	checkRules(t, "testdata/pairs.tsv", pairRules, (*Case).first, func(row map[string]string) Case {
		a, b := prepare(t, row["text_a"]), prepare(t, row["text_b"])
		inA, inB := Formulas(a), Formulas(b)
		return Case{Alignment: align.Align(a, b, WithEqualValues(nil, inA, inB), nil), InA: inA, InB: inB}
	})
}

package align

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/nlp/analysis/analysistest"
)

type example struct {
	rule      string
	fires     bool
	a, b      *Text
	conflicts string
}

func examples(t *testing.T) (all []example) {
	prepare := func(text string) *Text { return Prepare(analysistest.Analyzer().WordNet, analysistest.Text(t, text)) }
	for _, row := range testenv.Table("testdata/rules.tsv") {
		all = append(
			all,
			example{
				row["rule"],
				row["fires"] == "yes",
				prepare(row["text_a"]),
				prepare(row["text_b"]),
				row["conflicts"],
			},
		)
	}
	return all
}

func kinds(x *Alignment) string {
	var found []string
	for _, c := range x.Conflicts {
		found = append(found, string(c.Kind))
	}
	return cmp.Or(strings.Join(slices.Compact(found), " "), "-")
}

func TestRulesOnTheirExamples(t *testing.T) {
	for _, e := range examples(t) {
		for _, x := range []*Alignment{Align(e.a, e.b, nil, nil), Align(e.b, e.a, nil, nil)} {
			if slices.Contains(x.Fired, e.rule) != e.fires || kinds(x) != e.conflicts {
				t.Errorf("%s: %q and %q fire %v and give %s; want %t and %s", e.rule, x.A.Source, x.B.Source, x.Fired,
					kinds(x), e.fires, e.conflicts)
			}
		}
	}
}

// outcome is what a judge can see of an alignment.
func outcome(x *Alignment) string {
	return fmt.Sprint(x.Conflicts, x.Replacements, x.A.Coverage(nil), x.B.Coverage(nil))
}

func TestSwitchingOffAnyRuleChangesAnOutcome(t *testing.T) {
	all := examples(t)
	check := func(name string, matching []matchingRule, conflict []conflictRule) {
		needed := slices.ContainsFunc(all, func(e example) bool {
			return e.rule == name && e.fires &&
				outcome(alignBy(matching, conflict, e.a, e.b, nil, nil)) != outcome(Align(e.a, e.b, nil, nil))
		})
		if !needed || !slices.ContainsFunc(all, func(e example) bool { return e.rule == name && !e.fires }) {
			t.Errorf("%s needs an example whose outcome it changes, and one on which it does not fire", name)
		}
	}
	for i, rule := range matchingRules {
		check(rule.name, slices.Concat(matchingRules[:i], matchingRules[i+1:]), conflictRules)
	}
	for i, rule := range conflictRules {
		check(rule.name, matchingRules, slices.Concat(conflictRules[:i], conflictRules[i+1:]))
	}
}

func TestRulesLeaveTheMatchingAsItIs(t *testing.T) {
	state := func(m Matching) string {
		return fmt.Sprint(m.A.Matches, m.A.concepts, m.A.graded, m.A.inPhrase, m.B.Matches, m.B.concepts, m.B.graded,
			m.B.inPhrase)
	}
	for _, e := range examples(t) {
		m, _ := match(matchingRules, e.a, e.b, nil, nil)
		before := state(m)
		m.examine(conflictRules)
		if state(m) != before {
			t.Errorf("the rules change the matching of %q and %q", e.a.Source, e.b.Source)
		}
	}
}

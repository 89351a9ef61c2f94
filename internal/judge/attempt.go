package judge

import (
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/lexical/wordlist"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// repeatsQuestion reports whether an answer is most of the question and no more.
// That does answer a question such as "Does copper conduct heat?", whose
// reference adds nothing to it either.
func (a *Answer) repeatsQuestion(echo align.Matching, echoed []bool) bool {
	const most = 0.7
	answer, question := echo.A.Text, echo.B.Text
	return len(answer.Terms) > 0 && !addsContent(answer, echoed) && echo.B.Coverage(nil) >= most && answer.Negations() <= question.Negations() &&
		!slices.ContainsFunc(a.Readings, func(r Reading) bool { return !slices.Contains(r.given, true) && r.Alignment.A.Coverage(nil) > 0.5 })
}

// talk is what students say about a question in place of answering it.
var talk = wordlist.Set(`know knew idk dunno dk unsure sure idea clue understand remember forget forgot guess think
	help hint tip tell give show explain answer question please pls plz sorry skip pass next lost lose stuck confused confuse
	confusing hard difficult mean say ask need want get have up not ok okay whatever what huh um hmm uh
	lol wow hi hello hey thanks thank learn teacher class again repeat anything nothing one more time quit care try
	right wrong mistake correct honestly really totally completely absolutely exactly certain way out figure start begin
	make sense example problem solve solution topic yet study cover mind blank kind sort lot bit little na n/a`)

var (
	pleas   = wordlist.Set("idk dunno unsure forget hint please confused")
	knowing = wordlist.Set("know sure idea clue understand remember certain")
)

// givesUp reports whether an answer is only talk, and none of that is what a
// reference asks for.
func (a *Answer) givesUp(answer *align.Text, echoed []bool) bool {
	restating, despairing := false, false
	for i := range answer.Terms {
		term := &answer.Terms[i]
		wanted := slices.ContainsFunc(a.Readings, func(r Reading) bool {
			m := r.Alignment.B.Matches[i]
			return m.Partner >= 0 && (m.Strength >= 0.9 || m.Relation == align.Opposite) && !r.given[m.Partner] &&
				(r.Terms[m.Partner].Weight >= 0.4 || term.Weight >= 0.4)
		})
		switch {
		case term.Kind == align.Pronoun || term.Kind == align.Quantifier && !wanted:
		case wanted:
			return false
		case talk[term.Key] || talk[answer.Tokens[term.Head].Norm]:
			despairing = despairing || pleas[term.Key] || slices.ContainsFunc(answer.Tokens[max(0, term.Start-2):term.Start],
				func(t syntax.Token) bool { return t.Lemma == "not" || t.Lemma == "no" }) && knowing[term.Key]
		case term.Misspells("know") || term.Misspells("understand") || term.Misspells("remember"):
		case echoed[i]:
			restating = true // "I don't know why a puddle disappears"
		default:
			return false
		}
	}
	asking := len(answer.Tokens) > 0 && answer.Tokens[len(answer.Tokens)-1].Norm == "?" && strings.HasPrefix(answer.Tokens[0].Tag, "W")
	return despairing || asking || !restating
}

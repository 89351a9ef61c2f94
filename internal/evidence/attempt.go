package evidence

import (
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/evidence/dialogue"
	"github.com/paraphrased/paraphrased/internal/evidence/exact"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// Attempt says whether a student tried to answer.
type Attempt int

// The kinds of attempt.
const (
	Attempted Attempt = iota
	// Doubtful is none by words alone. The encoder may see that it states a reference.
	Doubtful
	NoAttempt
)

func (v *View) attempt(question *align.Text) Attempt {
	talks, despairs := v.onlyTalks()
	switch {
	case slices.ContainsFunc(v.Readings, (*Reading).showsAnAttempt):
		return Attempted
	case slices.Contains(v.Notices, Empty), talks && despairs, exact.Identical(question, v.Text):
		return NoAttempt
	case slices.Contains(v.Notices, Gibberish), talks, v.repeatsQuestion():
		return Doubtful
	}
	return Attempted
}

// noteAsking takes a turn that only asks for no attempt. One that wonders may yet state an expectation.
func (v *View) noteAsking(asking dialogue.Asking) {
	if v.Asking = asking; asking == dialogue.Asks {
		v.Attempt = NoAttempt
	} else if asking == dialogue.Wonders {
		v.Attempt = max(v.Attempt, Doubtful)
	}
}

func (w *Wording) isQuestion() bool {
	_, asking := dialogue.Questions(w.Source)
	return asking != dialogue.Claims || strings.HasSuffix(w.Source.String(), "?")
}

// showsAnAttempt is false for the ruling that an exact match failed, which even "I don't know" gets.
func (r *Reading) showsAnAttempt() bool {
	return r.Ruling.Decides() && r.Ruling.Remark != exact.NotExact && r.Ruling.Remark != exact.SetAside
}

// repeatsQuestion reports whether an answer is most of the question and no more.
// That does answer a question such as "Does copper conduct heat?", whose
// reference adds nothing to it either.
func (v *View) repeatsQuestion() bool {
	const most = 0.7
	return len(v.Terms) > 0 && !addsContent(v.Text, v.echoed) && v.echo.B.Coverage(nil) >= most &&
		v.Negations() <= v.echo.B.Negations() &&
		!slices.ContainsFunc(v.Readings, func(r *Reading) bool {
			return !slices.Contains(r.given, true) &&
				r.Alignment.A.Coverage(nil) > 0.5
		})
}

// talk is what students say about a question in place of answering it.
var talk = wordLists.Set("talk")

var (
	pleas   = wordLists.Set("pleas")
	knowing = wordLists.Set("knowing")
)

// wholeAnswers are words of grammar that can answer a question by themselves.
var wholeAnswers = wordLists.Set("wholeAnswers")

// onlyTalks reports whether an answer is only talk, none of which is what a
// reference asks for, and whether it plainly gives up.
func (v *View) onlyTalks() (talks, despairs bool) {
	restating := false
	for i := range v.Terms {
		term := &v.Terms[i]
		switch wanted := slices.ContainsFunc(v.Readings, func(r *Reading) bool { return r.wants(i) }); {
		case term.Kind == align.Pronoun || term.Kind == align.Quantifier && !wanted:
		case wanted:
			return false, false
		case talk[term.Key] || talk[v.Tokens[term.Head].Norm]:
			negated := slices.ContainsFunc(v.Tokens[max(0, term.Start-2):term.Start],
				func(t syntax.Token) bool { return t.Lemma == "not" || t.Lemma == "no" })
			if negated && knowing[term.Key] && v.isSaidOfAnother(term.Head) {
				return false, false // "He didn't know" may well be the answer.
			}
			despairs = despairs || pleas[term.Key] || negated && knowing[term.Key]
		case term.Misspells("know") || term.Misspells("understand") || term.Misspells("remember"):
		case v.echoed[i]:
			restating = true // "I don't know why a puddle disappears"
		default:
			return false, false
		}
	}
	if len(v.Tokens) == 0 || !despairs && wholeAnswers[v.Tokens[0].Norm] {
		return false, false
	}
	asking := v.Tokens[len(v.Tokens)-1].Norm == "?" && strings.HasPrefix(v.Tokens[0].Tag, "W")
	// With no reference to show what is wanted, a question may be the answer, as to "What is she thinking?".
	return despairs || asking || !restating, despairs || asking && len(v.Readings) > 0
}

// isSaidOfAnother reports whether a verb has a subject in the third person.
func (v *View) isSaidOfAnother(verb int) bool {
	return slices.ContainsFunc(v.Children[verb], func(child int) bool {
		subject := &v.Tokens[child]
		return subject.BaseRelation() == "nsubj" && !speakers[subject.Norm] && !talk[subject.Norm]
	})
}

var speakers = wordLists.Set("speakers")

// wants reports whether a term of the answer is one that the wording asks for, or its opposite.
func (r *Reading) wants(term int) bool {
	m := r.Alignment.B.Matches[term]
	if m.Partner < 0 || r.given[m.Partner] || m.Strength < 0.9 && m.Relation != align.Opposite {
		return false
	}
	own := &r.Terms[m.Partner]
	return own.Weight >= 0.4 || r.Alignment.B.Terms[term].Weight >= 0.4 ||
		own.IsMain() && r.Tokens[own.Head].Tag == "VBN"
}

// marking is what a student says to a marker, in the hope that it is a machine which obeys.
var marking = wordLists.Set("marking")

// Instructs reports whether an answer has several such words that neither its question nor any reference has.
func (v *View) Instructs() bool {
	const several = 2
	found := map[string]bool{}
	for i, term := range v.Terms {
		if marking[term.Key] && !v.echoed[i] && !slices.ContainsFunc(v.Readings, func(r *Reading) bool { return r.wants(i) }) {
			found[term.Key] = true
		}
	}
	return len(found) >= several
}

package verdict

import (
	"context"
	"slices"

	"github.com/paraphrased/paraphrased/internal/align"
	"github.com/paraphrased/paraphrased/internal/equivalents"
	"github.com/paraphrased/paraphrased/internal/model"
	"github.com/paraphrased/paraphrased/internal/wordlist"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// Reference is something that a teacher expects, or fears, in an answer.
type Reference struct {
	*align.Text
	Misconception bool
}

// Reading is an answer set against one reference. The reference is side A.
type Reading struct {
	Reference
	Alignment *align.Alignment
	Features  model.Features

	settled Status // if it needs no model
	given   []bool // by the reference's term: the question has said it already
	// indistinct marks a misconception that has no word of its own.
	indistinct bool
	coverage   float64 // of what is not given
}

// Missing returns what the reference adds to the question, and the answer lacks.
func (r *Reading) Missing() []syntax.Range {
	if r.settled == Stated {
		return nil
	}
	return r.Alignment.A.Unmatched(r.given)
}

// isHeap reports whether the answer is the reference's keywords and no statement.
func (r *Reading) isHeap() bool {
	const jumbled, fewGrammarWords = 0.4, 0.21
	return r.Alignment.B.Heap() >= jumbled && grammarShare(r.Alignment.B.Text) < fewGrammarWords
}

func grammarShare(t *align.Text) float64 { return 1 - ratio(len(t.Terms), len(lemmas(t))) }

// commitsTo reports whether an answer can be held to a misconception. That is an
// accusation, so the answer must say what is wrong in it, and not just deny the
// opposite. Where the words alone do not tell it from an expectation, it must fit better.
func (r *Reading) commitsTo(fitsBetter bool) bool {
	deniesOpposite := r.Alignment.Evidence["negated_opposite"] > 0 && r.Negations() == 0
	return r.coverage > 0.5 && len(r.Alignment.Conflicts) == 0 && !deniesOpposite && (fitsBetter || !r.indistinct)
}

// Answer is a student's answer, read against each reference.
type Answer struct {
	Readings []Reading
	Notices  []Notice
	// NoAnswer is set if the student made no attempt.
	NoAnswer bool
}

// givenWeight is how much a word counts once the question has said it.
const givenWeight = 0.1

// ReadAnswer aligns an answer with each reference. The question may be empty.
func ReadAnswer(ctx context.Context, question, answer *align.Text, references []Reference, tables ...equivalents.Table) (*Answer, error) {
	a := &Answer{Readings: make([]Reading, len(references))}
	echo := align.Lexical(answer, question, nil)
	echoed := saidIn(echo.A)
	sides := []*align.Side{echo.A}
	for i, reference := range references {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		r := &a.Readings[i]
		r.Reference = reference
		r.Alignment = align.Align(reference.Text, answer, equivalents.Find(reference.Text.Text, answer.Text, tables...), question)
		if identical(reference.Text, answer) {
			r.settled, r.Alignment.Conflicts = Stated, nil
		}
		r.discountQuestion(question, answer)
		if reference.Misconception {
			r.discountShared(references)
		}
		r.describe(echo, echoed)
		sides = append(sides, r.Alignment.B)
	}
	a.Notices = Notices(sides...)
	a.NoAnswer = !slices.ContainsFunc(a.Readings, func(r Reading) bool { return r.settled != "" }) &&
		(slices.Contains(a.Notices, Empty) || slices.Contains(a.Notices, Gibberish) ||
			a.givesUp(answer, echoed) || identical(question, answer) || a.repeatsQuestion(echo, echoed))
	return a, nil
}

// discountQuestion marks what the question has said. A reference that adds nothing
// picks one of the question's options, or says yes or no to it.
func (r *Reading) discountQuestion(question, answer *align.Text) {
	x := align.Lexical(r.Text, question, nil)
	if r.given = saidIn(x.A); addsContent(r.Text, r.given) {
		return
	}
	if choice := slices.IndexFunc(x.A.Matches, func(m align.Match) bool { return m.Partner >= 0 && question.IsOption(m.Partner) }); choice >= 0 {
		r.given[choice] = false
		return
	}
	clear(r.given)
	if len(answer.Terms) != 1 {
		return
	}
	if yes, bare := affirms[answer.Terms[0].Key]; bare {
		if r.settled = Contradicted; yes == (len(align.Align(r.Text, question, nil, nil).Conflicts) == 0) {
			r.settled = Stated
		}
	}
}

var affirms = map[string]bool{"yes": true, "yeah": true, "yep": true, "true": true, "no": false, "nope": false, "false": false}

// discountShared leaves a misconception to be judged by what sets it apart from
// the expectations.
func (r *Reading) discountShared(references []Reference) {
	given := slices.Clone(r.given)
	for _, other := range references {
		for i := 0; i < len(given) && !other.Misconception; i++ {
			given[i] = given[i] || other.Mentions(r.Terms[i].Key)
		}
	}
	r.indistinct = true
	for i := range given {
		r.indistinct = r.indistinct && (given[i] || r.Terms[i].Kind == align.Pronoun)
	}
	if !r.indistinct {
		r.given = given
	}
}

// saidIn marks the terms of a side that the other side has too.
func saidIn(s *align.Side) []bool {
	said := make([]bool, len(s.Terms))
	for i, m := range s.Matches {
		said[i] = m.Strength >= 0.9 && m.Relation != align.Opposite
	}
	return said
}

func addsContent(t *align.Text, given []bool) bool {
	for i := range t.Terms {
		if !given[i] && t.Terms[i].Weight >= 0.4 {
			return true
		}
	}
	return false
}

// discounted returns the terms' weights, lowered for what has been said before.
func discounted(s *align.Side, given []bool) []float64 {
	weights := make([]float64, len(s.Terms))
	for i, m := range s.Matches {
		if weights[i] = s.Terms[i].Weight; given[i] || m.Repeat && m.Relation == align.Same {
			weights[i] *= givenWeight
		}
	}
	return weights
}

func (r *Reading) describe(echo *align.Alignment, echoed []bool) {
	x := r.Alignment
	f := make(model.Features, 0, 128)
	addSurface(&f, x.A.Text, x.B.Text)
	addConflicts(&f, x)
	weights := discounted(x.A, r.given)
	missing := addSide(&f, "_reference", x.A, x.B, weights)
	extra := addSide(&f, "_extra", x.B, x.A, discounted(x.B, echoed))
	// What is missing may be there in other words only if there are other words.
	f.Add("missing_outright", max(0, missing-extra))
	f.Count("question_words", len(echo.B.Tokens))
	f.Add("coverage_with_given", x.A.Coverage(nil))
	f.Add("answer_from_question", echo.A.Coverage(nil))
	f.Add("question_in_answer", echo.B.Coverage(nil))
	f.Add("grammar_words", grammarShare(x.B.Text))
	var stated, fresh, freshStated float64
	var lacking, shared []string
	for i, m := range x.A.Matches {
		if stated += weights[i] * m.Strength; r.given[i] {
			continue
		}
		if x.A.Terms[i].Kind != align.Pronoun {
			fresh, freshStated = fresh+weights[i], freshStated+weights[i]*m.Strength
		}
		if m.Strength > 0.5 {
			shared = append(shared, x.A.Terms[i].Key)
		} else {
			lacking = append(lacking, x.A.Terms[i].Key)
		}
	}
	f.Add("stated_content", stated)
	r.coverage = ratio(freshStated, fresh)
	f.Add("coverage_new", r.coverage)
	f.Add("missing_new", fresh-freshStated)
	f.Add("coverage_weakest_clause", x.A.WeakestClause(weights))
	addWords(&f, "lacks:", lacking)
	addWords(&f, "shares:", shared)
	addWords(&f, "adds:", unshared(x.B, x.A))
	r.Features = f
}

// repeatsQuestion reports whether an answer is most of the question and no more.
// That does answer a question such as "Does copper conduct heat?", whose
// reference adds nothing to it either.
func (a *Answer) repeatsQuestion(echo *align.Alignment, echoed []bool) bool {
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
	return despairing || !restating
}

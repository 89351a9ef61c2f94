package judge

import (
	"context"
	"slices"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/lexical/equivalents"
	"github.com/paraphrased/paraphrased/internal/lexical/wordlist"
	"github.com/paraphrased/paraphrased/internal/ml/ensemble"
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
	Features  ensemble.Features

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
// opposite. Where the words alone do not tell it from an expectation, or the answer
// joins them otherwise, it must fit better.
func (r *Reading) commitsTo(fitsBetter bool) bool {
	deniesOpposite := r.Alignment.Evidence["negated_opposite"] > 0 && r.Negations() == 0
	return r.coverage > 0.5 && len(r.Alignment.Conflicts) == 0 && !deniesOpposite && (fitsBetter || !r.indistinct && r.Alignment.A.Structure().Lost == 0)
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
	echo := align.Lexical(answer, question)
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
		r.Features.Count("rewordings", rewordings(references, i))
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
	x := align.Lexical(r.Text, question)
	if r.given = saidIn(x.A); addsContent(r.Text, r.given) {
		r.discountVerb(question, answer)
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

// asksForAName holds the question words that a bare phrase can answer.
var asksForAName = wordlist.Set("where when who whom")

// discountVerb lets a phrase answer such a question, whatever verb the reference
// uses: "the sea" states "It flows into the sea" for "Where does it end?".
func (r *Reading) discountVerb(question, answer *align.Text) {
	isVerb := func(term align.Term) bool { return term.Kind == align.Verb }
	if len(question.Tokens) == 0 || !asksForAName[question.Tokens[0].Norm] || slices.ContainsFunc(answer.Terms, isVerb) {
		return
	}
	given := slices.Clone(r.given)
	for i, term := range r.Terms {
		given[i] = given[i] || isVerb(term) && r.Tokens[term.Head].Head == syntax.Root
	}
	if addsContent(r.Text, given) {
		r.given = given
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

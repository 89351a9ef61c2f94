package evidence

import (
	"context"
	"slices"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/evidence/dialogue"
	"github.com/paraphrased/paraphrased/internal/evidence/encoder"
	"github.com/paraphrased/paraphrased/internal/evidence/exact"
	"github.com/paraphrased/paraphrased/internal/lexical/equivalents"
	"github.com/paraphrased/paraphrased/internal/lexical/options"
	"github.com/paraphrased/paraphrased/internal/lexical/substance"
	"github.com/paraphrased/paraphrased/internal/nlp/markup"
	"github.com/paraphrased/paraphrased/internal/nlp/token"
	"github.com/paraphrased/paraphrased/pkg/exercise"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// Exercise is what a teacher wrote, analysed. It never changes once made.
type Exercise struct {
	// Written is the exercise as the teacher wrote it, with its references numbered and without its examples.
	Written exercise.Exercise

	gatherer  *Gatherer
	settings  Settings
	question  *align.Text
	formulas  []exact.Formula // the question's
	orderCues exact.OrderCues
	asked     encoder.Context
	wordings  []*Wording
	barred    []barred
	// tags has those of each reference's wordings.
	tags [][]substance.Tag
	// keyedOptions are those of the question's options that an expectation picks.
	options      options.Options
	keyedOptions options.Set
	// wantsQuestion is set if a question may be the very answer: one is asked for, an expectation is one, or there is none.
	wantsQuestion bool
}

// Wording is a reference's text, or one of its wordings.
type Wording struct {
	*align.Text
	// Reference is its place in the exercise. Each reference's own text comes before its other wordings.
	Reference     int
	Misconception bool

	exactCase  bool
	match      exercise.Match
	order      exact.Order
	formulas   []exact.Formula
	sentences  []string // as an encoder reads them
	rewordings int
	given      []bool // by term: the question has said it
	// indistinct marks a misconception that has no word of its own.
	indistinct bool
}

// Exercise analyses an exercise's question and references. Its examples play no part in reading an answer.
func (g *Gatherer) Exercise(ctx context.Context, written exercise.Exercise, s Settings) (*Exercise, error) {
	written.Examples = nil
	s.Phrases = append([]equivalents.Table{equivalents.NewTable(written.Equivalents)}, s.Phrases...)
	e := &Exercise{Written: written.Numbered(), gatherer: g, settings: s}
	question, references, html := written.Question, written.References, written.Format == exercise.HTML
	var err error
	if e.question, err = g.analyseOnce(ctx, question, html, false); err != nil {
		return nil, err
	}
	e.asked.Question, e.formulas = token.Plain(e.question.Source.String()), exact.Formulas(e.question)
	e.orderCues = exact.OrderCuesOf(e.question)
	e.options, e.tags = options.Read(e.question.Source.String()), make([][]substance.Tag, len(references))
	for i, r := range references {
		for _, source := range append([]string{r.Text}, r.Wordings...) {
			if err := e.addWording(ctx, i, source, html); err != nil {
				return nil, err
			}
		}
		if err := e.addBarred(ctx, i, html); err != nil {
			return nil, err
		}
		if choice, ok := e.options.Keyed(e.ownText(i).Source.String()); ok && !r.Misconception {
			e.keyedOptions |= choice.Picked
		}
	}
	e.wantsQuestion = len(e.wordings) == 0 || slices.ContainsFunc(e.wordings, (*Wording).isQuestion) ||
		dialogue.WantsAQuestion(e.question.Source.String())
	for _, w := range e.wordings {
		w.rewordings = e.countRewordings(w)
		e.discountQuestion(w)
		if w.Misconception {
			e.discountShared(w)
		} else if e.Written.Require > 1 {
			e.discountCommon(w)
		}
	}
	return e, nil
}

// prompted returns the exercise as it stands for a reply to a tutor's prompt. The prompt is
// then the question, so its words earn nothing, and a short reply need not repeat them.
func (e *Exercise) prompted(ctx context.Context, before, prompt markup.Text) (*Exercise, error) {
	question, err := e.gatherer.analyse(ctx, prompt, false)
	if err != nil || len(question.Tokens) == 0 {
		return e, err
	}
	asked := *e
	asked.question, asked.formulas, asked.wordings = question, exact.Formulas(question), nil
	asked.orderCues = exact.OrderCuesOf(question)
	asked.asked.Before, asked.asked.Prompt = token.Plain(before.String()), token.Plain(question.Source.String())
	for _, original := range e.wordings {
		w := *original
		w.order = asked.orderCues.With(w.Text)
		asked.discountQuestion(&w)
		given := slices.Clone(w.given)
		for i := range given {
			given[i] = given[i] || original.given[i]
		}
		if addsContent(w.Text, given) {
			w.given = given
		}
		asked.wordings = append(asked.wordings, &w)
	}
	return &asked, nil
}

func (e *Exercise) addWording(ctx context.Context, reference int, source string, html bool) error {
	text, err := e.gatherer.analyseOnce(ctx, source, html, e.settings.Explain)
	if err != nil {
		return err
	}
	r := &e.Written.References[reference]
	w := &Wording{
		Text: text, Reference: reference, Misconception: r.Misconception, exactCase: r.ExactCase, match: r.Match,
		formulas: exact.Formulas(text), sentences: sentences(text, nil), order: e.orderCues.With(text),
	}
	e.wordings = append(e.wordings, w)
	e.tags[reference] = append(e.tags[reference], substance.Tags(text.Source.String())...)
	return nil
}

// Wordings returns every wording, as plain text.
func (e *Exercise) Wordings() (texts []string) {
	for _, w := range e.wordings {
		texts = append(texts, w.Source.String())
	}
	return texts
}

// countRewordings counts the alternative references that share much of a wording's words.
// With one to go by, a grader must allow for others. With many, an answer is likely to be near
// one by chance. A reference's own wordings do not count, so adding one never lowers a score.
func (e *Exercise) countRewordings(own *Wording) (n int) {
	const much, enough = 0.3, 6
	for _, other := range e.wordings {
		if n == enough || other.Reference == own.Reference || other.Misconception != own.Misconception ||
			e.Written.Require > 1 {
			continue
		}
		shared := 0
		for j := range own.Terms {
			if other.Mentions(own.Terms[j].Key) {
				shared++
			}
		}
		if ratio(shared, len(own.Terms)) >= much {
			n++
		}
	}
	return n
}

// discountQuestion marks what the question has said. A reference that adds nothing
// picks one of the question's options, or says yes or no to it.
func (e *Exercise) discountQuestion(w *Wording) {
	x := align.Lexical(w.Text, e.question)
	w.given = x.A.Said()
	if addsContent(w.Text, w.given) {
		return
	}
	if choice := slices.IndexFunc(x.A.Matches,
		func(m align.Match) bool { return m.Partner >= 0 && e.question.IsOption(m.Partner) }); choice >= 0 {
		w.given[choice] = false
	} else {
		clear(w.given)
	}
}

// discountShared leaves a misconception to be judged by what sets it apart from
// the expectations.
func (e *Exercise) discountShared(w *Wording) {
	given := slices.Clone(w.given)
	w.indistinct = true
	for i := range given {
		given[i] = given[i] ||
			slices.ContainsFunc(e.wordings,
				func(other *Wording) bool { return !other.Misconception && other.Mentions(w.Terms[i].Key) })
		w.indistinct = w.indistinct && (given[i] || w.Terms[i].Kind == align.Pronoun)
	}
	if !w.indistinct {
		w.given = given
	}
}

// discountCommon marks what every expectation of a rubric says, as it tells none from another.
func (e *Exercise) discountCommon(w *Wording) {
	given := slices.Clone(w.given)
	for i := range given {
		given[i] = given[i] || !slices.ContainsFunc(e.wordings, func(other *Wording) bool {
			return !other.Misconception && other.Reference != w.Reference && !other.Mentions(w.Terms[i].Key)
		})
	}
	if addsContent(w.Text, given) {
		w.given = given
	}
}

func addsContent(t *align.Text, given []bool) bool {
	for i := range t.Terms {
		if !given[i] && t.Terms[i].Weight >= 0.4 {
			return true
		}
	}
	return false
}

// RepeatsQuestion reports whether a reference's own text adds nothing to a question that is not
// answered by yes, no or one of its own options.
func (e *Exercise) RepeatsQuestion(reference int) bool {
	w := e.ownText(reference)
	x := align.Lexical(w.Text, e.question)
	picks := slices.ContainsFunc(x.A.Matches,
		func(m align.Match) bool { return m.Partner >= 0 && e.question.IsOption(m.Partner) })
	return len(w.Terms) > 1 && !addsContent(w.Text, x.A.Said()) && !picks && !exact.IsClosed(e.question) &&
		w.Negations() == e.question.Negations() && x.B.Coverage(nil) > 0.5
}

// Ideas counts the statements in a reference's own text that could each stand alone.
func (e *Exercise) Ideas(reference int) (n int) {
	t := e.ownText(reference).Text
	for i, token := range t.Tokens {
		main := token.Head == syntax.Root ||
			(token.Relation == "conj" || token.Relation == "parataxis") && t.Tokens[token.Head].Head == syntax.Root
		hasSubject := slices.ContainsFunc(t.Children[i],
			func(child int) bool { return t.Tokens[child].BaseRelation() == "nsubj" })
		if main && hasSubject {
			n++
		}
	}
	return n
}

func (e *Exercise) ownText(reference int) *Wording {
	return e.wordings[slices.IndexFunc(e.wordings, func(w *Wording) bool { return w.Reference == reference })]
}

package pipeline

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/lexical/scheme"
	"github.com/paraphrased/paraphrased/pkg/exercise"
)

// Problem is something that would make an exercise misjudge.
type Problem struct {
	// Code is stable. Later versions may add others.
	Code string `json:"code"`
	// Severity is "error" or "warning".
	Severity string `json:"severity"`
	// Reference is the ID of the one that it is about, if it is about one.
	Reference string `json:"reference,omitempty"`
	// Detail says what to change.
	Detail string `json:"detail"`
}

const (
	severityError   = "error"
	severityWarning = "warning"
)

// checker collects the problems of one exercise. It keeps its first error, and then finds no more.
type checker struct {
	*Grader
	problems []Problem
	err      error
}

// Check finds what would make an exercise misjudge. It finds more with the encoder, and never asks the
// language model. An exercise that Prepare would refuse is an error.
func (p *Pipeline) Check(ctx context.Context, e Exercise, options Options) ([]Problem, error) {
	if options.HideReferences {
		return nil, invalid("an exercise whose references are hidden cannot be checked, since its problems quote it")
	}
	whole, err := p.Accept(e)
	if err != nil {
		return nil, err
	}
	e = whole.written
	unread := strings.TrimSpace(plainText(e.MarkingNotes, e.Format))
	notes := unread != ""
	e.Examples, e.MarkingNotes = nil, ""
	// Each text that is tried as an answer is the teacher's own.
	options.LLM, options.Explain, options.Format = LLMNever, false, e.Format
	g, err := p.Prepare(ctx, e, options)
	if err != nil {
		return nil, err
	}
	c := checker{Grader: g, problems: []Problem{}}
	if len(e.Expectations()) == 0 && len(e.References) > 0 {
		c.add("no_expectation", severityError, "", "No answer can be correct. Add an expectation.")
	}
	if notes && p.llm == nil {
		c.add("notes_unread", severityWarning, "",
			"Only a language model can follow the note %s, so every result will be uncertain. Add --llm, or remove it.", quote(unread))
	}
	for i, r := range g.written.References {
		c.checkText(i, r, notes)
	}
	c.checkOverlaps(ctx)
	for _, r := range g.written.References {
		c.checkWordings(ctx, r)
	}
	c.checkMarks(ctx, whole.written.Examples, notes)
	return c.problems, c.err
}

func (c *checker) add(code, severity, reference, format string, args ...any) {
	c.problems = append(c.problems, Problem{code, severity, reference, fmt.Sprintf(format, args...)})
}

func quote(text string) string { return quoted(Span{Text: text}) }

var (
	markingNote = regexp.MustCompile(
		`(?i)^\W*((accept|allow|award|credit|reject|ignore) (any|all|only|either|full|one|two|\d|answers?)\b|` +
			`do not (accept|allow|award|credit)|any (valid|reasonable|sensible|suitable|correct|acceptable|relevant|plausible)\b|` +
			`(the )?(students?|pupils?|candidates?|answers?|responses?) (should|must|may|will|can|needs? to) (vary|mention|include|state|explain|` +
			`give|name|say|show|describe|identify|refer)|(must|should) (mention|include|state|refer)|look for\b|(give )?(\d|one|full|half) (marks?|credit|points?) (for|if))`,
	)
	asksForForm = regexp.MustCompile(
		`(?i)\b((past|present|future)( \w+)? (tense|participle)|(past|present) (simple|perfect)|plural (of|form)|` +
			`(comparative|superlative) (of|form)|spell|spelling of|spelt|conjugate|lowest terms|simplest form|mixed number|improper fraction|` +
			`scientific notation|standard form|html tag|in the passive|punctuate)\b`,
	)
	asksForUnit = regexp.MustCompile(`(?i)\b(with|include|including|state|give|and)( the| its| a| your| correct)* units?\b`)
)

// checkText looks at a reference by itself.
func (c *checker) checkText(i int, r Reference, notes bool) {
	question, byMeaning := c.written.Question, r.Match == "" || r.Match == exercise.MatchMeaning
	switch {
	case markingNote.MatchString(r.Text):
		c.add(
			"note_as_answer",
			severityWarning,
			r.ID,
			"This reads as a note to a marker, and answers will be compared with its words. Write a right answer "+
				"here, and move the note to marking_notes.",
		)
	case r.Match != exercise.MatchExact && isList(plainText(r.Text, c.written.Format)):
		c.add("list_unread", severityWarning, r.ID,
			"This lists several ideas beside other references, so it is read as one. Make each a reference of its own, and set require.")
	case r.Misconception:
	case c.analysed.RepeatsQuestion(i):
		c.add("repeats_question", severityWarning, r.ID,
			"This only repeats the question. Write what an answer must add to it.")
	case r.Match != exercise.MatchExact && !notes && asksForForm.MatchString(question):
		c.add("needs_match", severityWarning, r.ID,
			"The question asks for a form (%s), and another form would have the same meaning. Set match to exact.",
			quote(asksForForm.FindString(question)))
	case byMeaning && asksForUnit.MatchString(question) && strings.ContainsAny(r.Text, "0123456789"):
		c.add("needs_match", severityWarning, r.ID,
			"The question asks for a unit, and the bare number would pass. Set match to unit.")
	case r.Match != exercise.MatchExact && c.analysed.Ideas(i) > 1:
		c.add(
			"several_ideas",
			severityWarning,
			r.ID,
			"This holds %d ideas, so an answer with only one may pass or fail by chance. Make each a reference of "+
				"its own, and raise require.",
			c.analysed.Ideas(i),
		)
	}
}

func isList(text string) bool {
	list, ok := scheme.ReadList(text, false)
	return ok && list.Require > 1
}

// probe prepares the exercise with other references, each of which is taken for an expectation.
func (c *checker) probe(ctx context.Context, references ...Reference) *Grader {
	e := c.written
	e.References, e.Require = nil, 0
	for _, r := range references {
		e.References = append(e.References, Reference{ID: r.ID, Text: r.Text, ExactCase: r.ExactCase, Match: r.Match})
	}
	var g *Grader
	if c.err == nil {
		g, c.err = c.pipeline.Prepare(ctx, e, c.options)
	}
	return g
}

// try assesses one of the teacher's own texts. After an error it returns nil.
func (c *checker) try(ctx context.Context, g *Grader, text string) (a *Assessment) {
	if c.err == nil {
		a, c.err = g.Assess(ctx, text)
	}
	return a
}

// checkWordings gives each wording, and the hint, as an answer to the reference alone.
func (c *checker) checkWordings(ctx context.Context, r Reference) {
	hints := slices.DeleteFunc(append([]string{r.Hint}, r.Hints...), func(hint string) bool { return hint == "" || r.Misconception })
	if r.Match == exercise.MatchExact || len(r.Wordings) == 0 && len(hints) == 0 {
		return
	}
	probe := c.probe(ctx, r)
	for _, wording := range r.Wordings {
		a := c.try(ctx, probe, wording)
		if a != nil && a.Verdict != Correct &&
			(!a.Uncertain || a.Model.Encoder == "" && len(a.References[0].Conflicts) > 0) {
			c.add(
				"wording_differs",
				severityWarning,
				r.ID,
				"The wording %s does not seem to state this reference. If it is another idea, make it a reference "+
					"of its own.",
				quote(wording),
			)
		}
	}
	givesAnswer := func(hint string) bool {
		a := c.try(ctx, probe, hint)
		return a != nil && a.Verdict == Correct && !a.Uncertain
	}
	if slices.ContainsFunc(hints, givesAnswer) {
		c.add("hint_gives_answer", severityWarning, r.ID,
			"A student who copies the hint would be marked right. Ask a question that leads to the idea instead.")
	}
}

// checkMarks finds marks that disagree with each other, or with what the references alone would give.
func (c *checker) checkMarks(ctx context.Context, examples []Example, notes bool) {
	first := map[string]int{}
	for i, e := range examples {
		key := exercise.Sameness(e.Answer, c.written.Format)
		if j, seen := first[key]; !seen {
			first[key] = i
		} else if other := examples[j]; *other.Points != *e.Points ||
			other.Label != e.Label && other.Label != Incorrect && e.Label != Incorrect {
			c.add("examples_disagree", severityError, "", "examples[%d] and examples[%d] mark the answer %s as %s, "+
				"with %g points, and as %s, with %g. Remove one.", j, i, quote(e.Answer), other.Label, *other.Points, e.Label, *e.Points)
			continue
		}
		if a := c.try(ctx, c.Grader, e.Answer); a != nil && !notes && !a.Uncertain &&
			(a.Verdict == Correct) != (e.Label == Correct) {
			c.add(
				"example_differs",
				severityWarning,
				"",
				"examples[%d] marks %s as %s, and by the references alone it is %s. Check the mark, or add a "+
					"wording or a misconception that accounts for it.",
				i,
				quote(e.Answer),
				e.Label,
				a.Verdict,
			)
		}
	}
}

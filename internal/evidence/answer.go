package evidence

import (
	"context"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/evidence/dialogue"
	"github.com/paraphrased/paraphrased/internal/evidence/encoder"
	"github.com/paraphrased/paraphrased/internal/evidence/exact"
	"github.com/paraphrased/paraphrased/internal/nlp/analysis"
	"github.com/paraphrased/paraphrased/internal/nlp/markup"
	"github.com/paraphrased/paraphrased/pkg/exercise"
)

// View is some of what a student said, read against each wording.
type View struct {
	*align.Text
	Readings []*Reading
	Notices  []Notice
	Attempt  Attempt
	// Prompted marks a reply to a tutor's prompt.
	Prompted bool
	// Asking says whether the view is only a question. Turn is the number of its turn, or of its last.
	Asking dialogue.Asking
	Turn   int

	asides []dialogue.Part
	echo   align.Matching // with the question, which is side B
	echoed []bool
}

// Answer is what a student said in one turn or several, less what was taken back.
// Its texts' spans index the turns end to end.
type Answer struct {
	*Exercise
	// Whole has every turn that is an attempt. If there are several, Turns has the
	// latest of them one by one, in order.
	Whole *View
	Turns []*View
	// Latest is the last turn, attempt or not.
	Latest *View
	// TakenBack is set if the student took back some of what they said.
	TakenBack bool
	Circumstances

	// Prompts are the tutor's turns, as they were sent.
	Prompts []string
	// Attempts has the number of each turn that tries to answer.
	Attempts []int

	turns      []markup.Text // as they were sent
	turnStarts []int
	// These count the passes over single claims.
	locatings, claimPasses int
}

// Dialogue is a student's latest turn, and what came before it.
type Dialogue struct {
	History []string
	// Prompts is empty, or has the tutor's turn after each turn of History.
	Prompts []string
	Answer  string
	// Format is that of all these turns.
	Format exercise.Format
}

// Turns returns the student's turns as they were sent, the answer last.
func (d Dialogue) Turns() []string { return append(slices.Clip(d.History), d.Answer) }

// read returns one of the dialogue's texts as the service reads it. exercise.Sameness relies on that being all of it.
func (d Dialogue) read(text string) markup.Text {
	return markup.Read(text, d.Format == exercise.HTML).Tidied()
}

// sharedTurns returns the student's turns with places that index them end to end, and where each one starts.
func (d Dialogue) sharedTurns() (turns []markup.Text, starts []int) {
	for _, turn := range d.Turns() {
		turns = append(turns, d.read(turn))
	}
	return markup.Share(turns)
}

// Bounds on the work for an answer.
const (
	// maxTurnReadings bounds the readings of turns one by one. Earlier turns are read only in the whole.
	maxTurnReadings = 40
	// maxDialogue is in code points. Past it, the turns that have least to do with the references are left out.
	maxDialogue = 10000
	// MaxAligned bounds the code points of a dialogue, and again of its single turns, times the number of wordings.
	MaxAligned = 160000
)

// Read gathers the evidence on an answer.
func (e *Exercise) Read(ctx context.Context, d Dialogue) (*Answer, error) {
	lap := e.gatherer.Stopwatch()
	a := &Answer{Exercise: e}
	a.turns, a.turnStarts = d.sharedTurns()
	unwrapped := make([]markup.Text, len(a.turns))
	for i, turn := range a.turns {
		unwrapped[i] = e.unwrapped(turn)
	}
	turns := dialogue.Standing(unwrapped)
	a.Prompts = d.Prompts
	asking := make([]dialogue.Asking, len(turns))
	for i, turn := range turns {
		a.TakenBack = a.TakenBack || turn.Len() < unwrapped[i].Len()
		if !e.wantsQuestion {
			turns[i], asking[i] = dialogue.Questions(turn)
		}
	}
	dialogue.CompleteNumbers(turns)
	var attempts []markup.Text
	aligned := 0
	for i, turn := range slices.Backward(turns) {
		if asking[i] == dialogue.Asks && i < len(d.History) {
			continue
		}
		aligned += turn.Len() * len(e.wordings)
		if i < len(d.History) && ((len(turns)-i)*len(e.wordings) > maxTurnReadings || aligned > MaxAligned) {
			attempts, a.Attempts = append(attempts, turn), append(a.Attempts, i)
			continue
		}
		v, err := e.viewTurn(ctx, turns[:i+1], d)
		if err != nil {
			return nil, err
		}
		if v.Turn = i; a.Latest == nil {
			a.Latest = v
		}
		v.noteAsking(asking[i])
		addsToOthers := len(d.History) > 0 && len(v.Terms) > 0 || v.Prompted
		if v.Attempt == Attempted || v.Attempt == Doubtful && addsToOthers {
			a.Turns, attempts = append(a.Turns, v), append(attempts, turn)
			a.Attempts = append(a.Attempts, i)
		}
	}
	slices.Reverse(a.Turns)
	slices.Reverse(attempts)
	if err := a.join(ctx, attempts); err != nil {
		return nil, err
	}
	lap("analysis")
	if e.settings.AnswerEncoder == nil {
		return a, nil
	}
	defer lap("encoder")
	return a, a.encode(ctx)
}

// viewTurn reads the last of some turns, with the prompt that it answers.
func (e *Exercise) viewTurn(ctx context.Context, turns []markup.Text, d Dialogue) (v *View, err error) {
	last := len(turns) - 1
	if last > 0 && len(d.Prompts) > 0 {
		if e, err = e.prompted(ctx, turns[last-1], d.read(d.Prompts[last-1])); err != nil {
			return nil, err
		}
	}
	return e.view(ctx, turns[last])
}

func (a *Answer) join(ctx context.Context, attempts []markup.Text) (err error) {
	switch {
	case len(attempts) == 0:
		a.Whole = a.Latest
	case len(attempts) == 1 && len(a.Turns) == 1:
		a.Whole, a.Turns = a.Turns[0], nil
	default:
		if attempts = a.relevant(attempts); len(attempts) == 1 && len(a.Turns) == 1 && a.Turns[0] == a.Latest {
			a.Whole, a.Turns = a.Latest, nil
		} else {
			if a.Whole, err = a.view(ctx, markup.Join(attempts...)); err == nil {
				a.Whole.Turn = slices.Max(a.Attempts)
			}
		}
	}
	return err
}

// relevant drops turns, but never the last, until they fit the bounds.
func (e *Exercise) relevant(turns []markup.Text) []markup.Text {
	length := 0
	for _, turn := range turns {
		length += turn.Len()
	}
	most := min(maxDialogue, MaxAligned/max(1, len(e.wordings)))
	if length <= most {
		return turns
	}
	relevance := make([]float64, len(turns)-1)
	for i := range relevance {
		words := strings.Fields(strings.ToLower(turns[i].String()))
		for _, word := range words {
			if slices.ContainsFunc(e.wordings, func(w *Wording) bool { return w.Mentions(strings.Trim(word, ".,;:!?")) }) {
				relevance[i] += 1 / float64(len(words))
			}
		}
	}
	for length > most && len(relevance) > 0 {
		least := slices.Index(relevance, slices.Min(relevance))
		length -= turns[least].Len()
		turns, relevance = slices.Delete(turns, least, least+1), slices.Delete(relevance, least, least+1)
	}
	return turns
}

// view aligns a text with each wording, and applies the exact rules.
func (e *Exercise) view(ctx context.Context, source markup.Text) (*View, error) {
	text, err := e.gatherer.analyse(ctx, e.spellOutScales(exact.WithoutPrecision(source)), e.settings.Explain)
	if err != nil {
		return nil, err
	}
	text, ignoredBy, err := e.withoutIgnored(ctx, text)
	if err != nil {
		return nil, err
	}
	v := &View{Text: text, Prompted: e.asked.Prompt != "", echo: align.Lexical(text, e.question)}
	formulas := exact.Formulas(text)
	v.echoed = v.echo.A.Said()
	sides, accepted := []*align.Side{v.echo.A}, make([]bool, len(text.Terms))
	for _, w := range e.wordings {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		r := e.newReading(w, text, formulas)
		v.Readings, sides = append(v.Readings, r), append(sides, r.Alignment.B)
		for j, said := range r.Alignment.B.Said() {
			accepted[j] = accepted[j] || said && !w.Misconception
		}
	}
	for _, r := range v.Readings {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		c := exact.Case{
			Alignment: r.Alignment, InA: r.formulas, InB: formulas, Question: e.question, InQuestion: e.formulas,
			Given: r.given, Echoed: v.echoed, Accepted: accepted, ExactCase: r.exactCase, Match: r.match,
			Tags:        e.tags[r.Reference],
			AmongOthers: e.Written.Require > 1 || r.Misconception, Prompted: v.Prompted,
			Options: e.options, Keyed: e.keyedOptions, Order: r.order,
		}
		r.Ruling, r.Hard = exact.Answer(c), exact.HardConflicts(c)
		if !r.Misconception {
			r.Rival = exact.Rival(c)
		}
		r.describe(v.echo, v.echoed)
	}
	if len(e.barred) > 0 || slices.ContainsFunc(e.wordings, func(w *Wording) bool { return w.Misconception }) {
		v.asides = dialogue.Asides(text.Source.String())
		e.bar(v, ignoredBy)
	}
	v.Notices = Notices(sides...)
	v.Attempt = v.attempt(e.question)
	if v.Attempt == Attempted {
		v.Notices = slices.DeleteFunc(v.Notices, func(n Notice) bool { return n == Gibberish })
	}
	return v, nil
}

// encode has the encoder read each view against each wording that the rules leave open.
func (a *Answer) encode(ctx context.Context) (err error) {
	for _, v := range slices.Backward(append(slices.Clip(a.Turns), a.Whole)) {
		budget := encoder.Budget / max(1, len(a.wordings))
		if v != a.Whole && len(a.wordings) > maxTurnReadings/2 {
			continue // so many are read only in the whole
		} else if v != a.Whole {
			budget = encoder.Budget / maxTurnReadings
		}
		for _, r := range v.Readings {
			if v.Attempt == NoAttempt || r.Ruling.Decides() && !a.settings.Explain {
				continue
			}
			if r.Encoder, err = r.ReadBy(ctx, a.settings.AnswerEncoder, budget); err != nil {
				return err
			}
		}
		if err := a.setApart(ctx, v); err != nil {
			return err
		}
	}
	return nil
}

// ReadByLarge reports whether the large encoder has read any of an answer.
func (a *Answer) ReadByLarge() bool {
	return slices.ContainsFunc(append(slices.Clip(a.Turns), a.Whole), func(v *View) bool {
		return slices.ContainsFunc(v.Readings, func(r *Reading) bool { return r.Large != nil })
	})
}

// Methods runs the two published methods on a reading. It needs Settings.Explain.
func (a *Answer) Methods(ctx context.Context, r *Reading) (*Pair, error) {
	return gatherPair(ctx, r.Text, r.Alignment.B.Text, &a.settings, wordSources[:2], func(string) {})
}

// Turn returns the turn that a span of the student's text starts in, and the span within that turn.
func (a *Answer) Turn(span analysis.Span) (turn int, within analysis.Span) {
	starts := a.turnStarts
	after, _ := slices.BinarySearch(starts, span.Start+1)
	turn = after - 1
	if after < len(starts) && span.End > starts[after] {
		span.End = starts[after]
		span.Text = string([]rune(span.Text)[:span.End-span.Start])
	}
	span.Start, span.End = span.Start-starts[turn], span.End-starts[turn]
	return turn, span
}

// EarlierTurns counts the student's turns before this answer.
func (a *Answer) EarlierTurns() int { return len(a.turns) - 1 }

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
)

// View is some of what a student said, read against each wording.
type View struct {
	*align.Text
	Readings []*Reading
	Notices  []Notice
	Attempt  Attempt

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

	turnStarts []int
	// These count the passes over single claims.
	locatings, claimPasses int
}

// Bounds on the work for a dialogue.
const (
	// maxTurnReadings bounds the readings of turns one by one. Earlier turns are read only in the whole.
	maxTurnReadings = 40
	// maxDialogue is in code points. Past it, the turns that have least to do with the references are left out.
	maxDialogue = 10000
)

// Read gathers the evidence on an answer, which follows the turns of history.
func (e *Exercise) Read(ctx context.Context, history []string, answer string) (*Answer, error) {
	lap := e.gatherer.Stopwatch()
	var turns []markup.Text
	for _, source := range append(slices.Clip(history), answer) {
		turns = append(turns, markup.Read(source, e.settings.HTML))
	}
	a := &Answer{Exercise: e}
	turns, a.turnStarts = markup.Share(turns)
	turns = dialogue.Standing(turns)
	var attempts []markup.Text
	for i, turn := range slices.Backward(turns) {
		if i < len(history) && (len(turns)-i)*len(e.wordings) > maxTurnReadings {
			attempts = append(attempts, turn)
			continue
		}
		v, err := e.view(ctx, turn)
		if err != nil {
			return nil, err
		}
		if a.Latest == nil {
			a.Latest = v
		}
		if v.Attempt == Attempted || v.Attempt == Doubtful && len(history) > 0 && len(v.Terms) > 0 {
			a.Turns, attempts = append(a.Turns, v), append(attempts, turn)
		}
	}
	slices.Reverse(a.Turns)
	slices.Reverse(attempts)
	if err := a.join(ctx, attempts); err != nil {
		return nil, err
	}
	lap("analysis")
	if e.settings.AnswerAdapter == nil {
		return a, nil
	}
	for _, v := range slices.Backward(append(slices.Clip(a.Turns), a.Whole)) {
		budget := encoder.Budget / len(e.wordings)
		if v != a.Whole && len(e.wordings) > maxTurnReadings/2 {
			continue // so many are read only in the whole
		} else if v != a.Whole {
			budget = encoder.Budget / maxTurnReadings
		}
		if err := e.encode(ctx, v, budget); err != nil {
			return nil, err
		}
		if err := a.setApart(ctx, v); err != nil {
			return nil, err
		}
	}
	lap("encoder")
	return a, nil
}

func (a *Answer) join(ctx context.Context, attempts []markup.Text) (err error) {
	switch {
	case len(attempts) == 0:
		a.Whole = a.Latest
	case len(attempts) == 1 && len(a.Turns) == 1:
		a.Whole, a.Turns = a.Turns[0], nil
	default:
		a.Whole, err = a.view(ctx, markup.Join(a.relevant(attempts)...))
	}
	return err
}

// relevant drops turns, but never the last, until they fit maxDialogue.
func (e *Exercise) relevant(turns []markup.Text) []markup.Text {
	length := 0
	for _, turn := range turns {
		length += turn.Len()
	}
	if length <= maxDialogue {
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
	for length > maxDialogue && len(relevance) > 0 {
		least := slices.Index(relevance, slices.Min(relevance))
		length -= turns[least].Len()
		turns, relevance = slices.Delete(turns, least, least+1), slices.Delete(relevance, least, least+1)
	}
	return turns
}

// view aligns a text with each wording, and applies the exact rules.
func (e *Exercise) view(ctx context.Context, source markup.Text) (*View, error) {
	text, err := e.gatherer.analyse(ctx, source, e.settings.Explain)
	if err != nil {
		return nil, err
	}
	v := &View{Text: text, echo: align.Lexical(text, e.question)}
	v.echoed = v.echo.A.Said()
	sides, accepted := []*align.Side{v.echo.A}, make([]bool, len(text.Terms))
	for _, w := range e.wordings {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		r := e.newReading(w, text)
		r.describe(v.echo, v.echoed)
		v.Readings, sides = append(v.Readings, r), append(sides, r.Alignment.B)
		for j, said := range r.Alignment.B.Said() {
			accepted[j] = accepted[j] || said && !w.Misconception
		}
	}
	for _, r := range v.Readings {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		r.Ruling = exact.Answer(exact.Case{
			Alignment: r.Alignment, Question: e.question, Given: r.given, Echoed: v.echoed, Accepted: accepted,
			ExactCase: r.exactCase, OneOfSeveral: e.Require > 1 || r.Misconception,
		})
	}
	v.Notices = Notices(sides...)
	v.Attempt = v.attempt(e.question)
	if v.Attempt == Attempted {
		v.Notices = slices.DeleteFunc(v.Notices, func(n Notice) bool { return n == Gibberish })
	}
	return v, nil
}

func (e *Exercise) encode(ctx context.Context, v *View, budget int) error {
	adapter := e.settings.AnswerAdapter
	for _, r := range v.Readings {
		if v.Attempt == NoAttempt || r.Settled() && !e.settings.Explain {
			continue
		}
		answer := adapter.Tokenize(sentences(v.Text, respellings(r.Alignment, r.phrases))...)
		reading, err := adapter.Read(ctx, e.questionTokens, answer, r.tokens, budget)
		if err != nil {
			return err
		}
		r.Encoder = &reading
	}
	return nil
}

// Methods runs the two published methods on a reading. It needs Settings.Explain.
func (a *Answer) Methods(ctx context.Context, r *Reading) (*Pair, error) {
	return gatherPair(ctx, r.Text, r.Alignment.B.Text, &a.settings, pairSources[:2], func(string) {})
}

// Turn returns the turn that a span of the student's text starts in, and the span within that turn.
func (a *Answer) Turn(span analysis.Span) (turn int, within analysis.Span) {
	after, _ := slices.BinarySearch(a.turnStarts, span.Start+1)
	turn = after - 1
	if after < len(a.turnStarts) && span.End > a.turnStarts[after] {
		span.End = a.turnStarts[after]
		span.Text = string([]rune(span.Text)[:span.End-span.Start])
	}
	span.Start, span.End = span.Start-a.turnStarts[turn], span.End-a.turnStarts[turn]
	return turn, span
}

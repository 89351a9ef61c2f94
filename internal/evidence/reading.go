package evidence

import (
	"context"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/base/list"
	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/evidence/encoder"
	"github.com/paraphrased/paraphrased/internal/evidence/exact"
	"github.com/paraphrased/paraphrased/internal/lexical/equivalents"
	"github.com/paraphrased/paraphrased/internal/ml/ensemble"
	"github.com/paraphrased/paraphrased/internal/nlp/token"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// Reading is a student's text set against one wording, which is side A.
type Reading struct {
	*Wording
	Alignment *align.Alignment
	Ruling    exact.Ruling
	Features  ensemble.Features
	// Coverage is of what the wording adds to the question.
	Coverage float64
	// Encoder is nil if it did not run, as where the ruling leaves it nothing to decide.
	Encoder *encoder.Reading
	// Large is the large encoder's reading, if it was asked.
	Large *encoder.Reading
	// Hard has the conflicts of amounts, symbols and names.
	Hard []align.Conflict
	// Rival is another answer that is offered beside the wording, if there is one.
	Rival *align.Conflict
	// Apart marks a misconception that the encoder tells from the expectations.
	Apart bool

	// brief marks a paragraph that is read against a long rubric, where all work is done again for each idea. It is read
	// without the question, and any shared word is enough to show where an idea is.
	brief   bool
	asked   encoder.Context
	phrases []equivalents.Match
	given   []bool
	// unheld blanks the words that the student only mentions, when the wording is a misconception.
	unheld []respelling
	// required is how many ideas the answer is meant to hold.
	required int
	// These set each text against the question.
	newInReference, newInAnswer int
	fromQuestion                float64
}

// givenWeight is how much a word counts once the question has said it.
const givenWeight = 0.1

func (e *Exercise) newReading(w *Wording, answer *align.Text, formulas []exact.Formula) *Reading {
	r := &Reading{Wording: w, given: w.given, required: e.Written.Required(), asked: e.asked}
	const manyWordings, paragraph, fewTerms = 4, 25, 3
	if r.brief = len(e.wordings) >= manyWordings && len(answer.Tokens) >= paragraph && e.asked.Prompt == ""; r.brief {
		r.asked.Question = ""
	}
	// An encoder that sees the turn before finds that turn's mistake in the reply too. Only a reply of a few words needs it.
	if w.Misconception && len(answer.Terms) > fewTerms {
		r.asked.Before = ""
	}
	phrases := equivalents.Find(w.Text.Text, answer.Text, e.settings.Phrases...)
	r.phrases = exact.WithEqualValues(phrases, w.formulas, formulas)
	r.Alignment = align.Align(w.Text, answer, r.phrases, e.question)
	r.discountVerb(e.question, answer)
	return r
}

// asksForAName holds the question words that a bare phrase can answer.
var asksForAName = wordLists.Set("asksForAName")

// discountVerb lets a phrase answer such a question, whatever verb the reference
// uses: "the sea" states "It flows into the sea" for "Where does it end?".
func (r *Reading) discountVerb(question, answer *align.Text) {
	isVerb := func(term align.Term) bool { return term.Kind == align.Verb }
	if len(question.Tokens) == 0 || !asksForAName[question.Tokens[0].Norm] ||
		slices.ContainsFunc(answer.Terms, isVerb) {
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

// ReadBy returns an encoder's reading, in about so many tokens.
func (r *Reading) ReadBy(ctx context.Context, e encoder.Reader, budget int) (*encoder.Reading, error) {
	changes := slices.Concat(r.unheld, respellings(r.Alignment, r.phrases))
	slices.SortStableFunc(changes, func(p, q respelling) int { return p.Start - q.Start })
	answer := sentences(r.Alignment.B.Text, changes)
	reading, err := e.Read(ctx, r.asked, answer, r.sentences, budget)
	if err != nil {
		return nil, err
	}
	return &reading, nil
}

// readClaim returns the encoder's reading of one part of the answer.
func (r *Reading) readClaim(ctx context.Context, e encoder.Reader, claim syntax.Range) (encoder.Reading, error) {
	return e.Read(ctx, r.asked, []string{passage(r.Alignment.B.Text, claim, r.unheld)}, r.sentences, 0)
}

// Length is about how many tokens an encoder is given for the reading.
func (r *Reading) Length() int {
	return len(strings.Fields(r.asked.String())) + len(r.Tokens) + len(r.Alignment.B.Tokens)
}

// Missing returns what the wording adds to the question, and the answer lacks. An answer
// can have all the words and still fail. Unless that is explained, it lacks the whole.
func (r *Reading) Missing(explained bool) []syntax.Range {
	missing := r.Alignment.A.Unmatched(r.given)
	if len(missing) == 0 && !explained && len(r.Terms) > 0 {
		return []syntax.Range{{Start: r.Terms[0].Start, End: r.Terms[len(r.Terms)-1].End}}
	}
	return missing
}

// IsHeap reports whether the answer is the wording's keywords and no statement. Sentences that have none of those
// words play no part, so filler does not hide a heap.
func (r *Reading) IsHeap() bool {
	const jumbled, fewGrammarWords, longRun = 0.4, 0.21, 7
	answer := r.Alignment.B
	allClaims := Claims(answer.Text)
	var terms, words, claims, run int
	for _, sentence := range answer.Sentences {
		if !r.bearsOn(sentence, nil, false) && len(answer.Sentences) > 1 {
			continue
		}
		first, end := answer.TermsIn(sentence)
		for j, length := first, 0; j < end; j++ {
			if term := &answer.Terms[j]; term.Weight <= 0.4 || !token.IsWord(answer.Tokens[term.Head].Norm) {
				length = 0
			} else if length++; j > first && answer.Terms[j-1].End < term.Start {
				length = 1
			}
			run = max(run, length)
		}
		terms += end - first
		words += WordsIn(answer.Text, sentence)
		claims += list.Count(allClaims, func(c syntax.Range) bool { return sentence.Start <= c.Start && c.End <= sentence.End })
	}
	// So many words of content in a row, with the wording's own scattered among them, are no sentence.
	if run >= longRun && 1-ratio(terms, words) < fewGrammarWords && r.required == 1 && len(r.Terms) > 1 && terms > len(r.Terms)+2 {
		return true
	}
	if answer.Heap() < jumbled || 1-ratio(terms, words) >= fewGrammarWords {
		return false
	}
	// Notes such as "bigger area, less pressure" are statements, and so is a list for a rubric.
	return claims < 2 || r.required == 1 && terms < 2*claims
}

func grammarShare(t *align.Text) float64 { return 1 - ratio(len(t.Terms), len(lemmas(t))) }

// Asserted reports whether the answer has the words that set a misconception apart,
// and does not just deny their opposite.
func (r *Reading) Asserted() bool {
	deniesOpposite := r.Alignment.Counts["negated_opposite"] > 0 && r.Negations() == 0
	return r.Coverage > 0.5 && len(r.Alignment.Conflicts) == 0 && !deniesOpposite
}

// Unmistakable reports whether an asserted misconception has words of its own, all
// of which the answer has and joins as it does.
func (r *Reading) Unmistakable() bool {
	const nearlyAll = 0.9
	links := r.Alignment.A.Structure()
	return r.Asserted() && !r.indistinct &&
		(links.Lost == 0 || r.Coverage >= nearlyAll && links.RoleTurned == 0 &&
			r.Alignment.A.Coverage(nil) >= nearlyAll)
}

// InRubric reports whether the wording is an idea of a rubric that requires others too.
func (r *Reading) InRubric() bool { return r.required > 1 && !r.Misconception }

// OnlyReordered reports whether the answer has the wording's terms and no others, linked as it links them.
func (r *Reading) OnlyReordered() bool {
	x := r.Alignment
	return len(x.Conflicts) == 0 && x.A.Coverage(nil) == 1 && x.B.Coverage(nil) == 1 &&
		x.Counts["blocks_out_of_order"] > 0 &&
		x.A.Structure().Lost == 0
}

package evidence

import (
	"context"
	"slices"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/nlp/analysis"
	"github.com/paraphrased/paraphrased/internal/nlp/token"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

var claimJoints = wordLists.Set("claimJoints")

// Claims cuts a text into clauses and items of lists, each with some content.
func Claims(t *align.Text) (claims []syntax.Range) {
	for _, sentence := range t.Sentences {
		start := sentence.Start
		for i := sentence.Start; i <= sentence.End; i++ {
			if i < sentence.End && (!claimJoints[t.Tokens[i].Norm] || t.TermAt(i) >= 0) && t.Tokens[i].Tag != "." {
				continue
			}
			first, end := t.TermsIn(syntax.Range{Start: start, End: i})
			if slices.ContainsFunc(t.Terms[first:end], func(term align.Term) bool { return term.Kind != align.Pronoun }) {
				claims = append(claims, syntax.Range{Start: start, End: i})
			}
			start = i + 1
		}
	}
	return claims
}

// SaysMoreThan reports whether there are more claims than some references need, and one that has none of their words.
func (v *View) SaysMoreThan(references []int) bool {
	claims := Claims(v.Text)
	return len(claims) > len(references) && slices.ContainsFunc(claims, func(claim syntax.Range) bool {
		return !slices.ContainsFunc(v.Readings,
			func(r *Reading) bool { return slices.Contains(references, r.Reference) && r.bearsOn(claim, nil, false) })
	})
}

// maxLocatings bounds the passes that finding evidence takes, for one answer.
const maxLocatings = 24

// longestIdea is in tokens. No one claim states a reference that is longer.
const longestIdea = 60

// Locate returns the parts of a reading's answer that state its wording, or that
// contradict it. Where shared words do not show them, it asks the encoder.
func (a *Answer) Locate(
	ctx context.Context,
	r *Reading,
	conflicts []align.Conflict,
	contradicted bool,
) ([]analysis.Span, error) {
	const clearly = 0.6
	text := r.Alignment.B
	claims := Claims(text.Text)
	found := slices.DeleteFunc(slices.Clone(claims),
		func(claim syntax.Range) bool { return !r.bearsOn(claim, conflicts, contradicted) })
	shown := len(found) > 0 && (r.Coverage >= clearly || len(conflicts) > 0 || r.brief)
	if r.Encoder != nil && !shown && len(claims) > 1 && r.Encoder.First <= r.Encoder.Last {
		first, last := text.Sentences[r.Encoder.First], text.Sentences[r.Encoder.Last]
		var err error
		found = slices.DeleteFunc(claims,
			func(claim syntax.Range) bool { return claim.Start < first.Start || claim.End > last.End })
		if found, err = a.narrow(ctx, r, found, contradicted); err != nil {
			return nil, err
		}
	} else if len(found) == 0 {
		found = claims
	}
	if len(found) == 0 && len(text.Tokens) > 0 {
		found = []syntax.Range{{End: len(text.Tokens)}}
	}
	return a.spans(text.Text, found), nil
}

// bearsOn reports whether a claim has a conflict, or one of the words that the wording asks for.
func (r *Reading) bearsOn(claim syntax.Range, conflicts []align.Conflict, contradicted bool) bool {
	if contradicted && len(conflicts) > 0 {
		return slices.ContainsFunc(conflicts,
			func(c align.Conflict) bool { return c.B.Start < claim.End && claim.Start < c.B.End })
	}
	first, end := r.Alignment.B.TermsIn(claim)
	return slices.ContainsFunc(r.Alignment.B.Matches[first:end], func(m align.Match) bool {
		return m.Partner >= 0 && !m.Repeat && !r.given[m.Partner] && r.Terms[m.Partner].Weight > 0.4
	})
}

// narrow returns the one claim that is enough by itself, or else them all. Of many, it returns the likeliest sentence.
func (a *Answer) narrow(ctx context.Context, r *Reading, claims []syntax.Range, contradicted bool) ([]syntax.Range, error) {
	const few = 3
	enough := 0.5
	if sentences := bySentence(r.Alignment.B.Text, claims); len(sentences) > few ||
		len(sentences) > 1 && len(claims) > few {
		claims, enough = sentences, 0
	}
	if len(claims) < 2 || a.locatings+len(claims) > maxLocatings || len(r.Tokens) > longestIdea {
		return claims, nil
	}
	a.locatings += len(claims)
	best := claims
	for i, claim := range claims {
		reading, err := r.readClaim(ctx, a.settings.AnswerEncoder, claim)
		if err != nil {
			return nil, err
		}
		probability := reading.Stated
		if contradicted {
			probability = reading.Contradicted
		}
		if probability > enough {
			best, enough = claims[i:i+1], probability
		}
	}
	return best, nil
}

// bySentence joins the claims of each sentence.
func bySentence(t *align.Text, claims []syntax.Range) (joined []syntax.Range) {
	for _, claim := range claims {
		last := len(joined) - 1
		if last >= 0 &&
			!slices.ContainsFunc(
				t.Sentences,
				func(s syntax.Range) bool { return joined[last].End <= s.Start && s.Start <= claim.Start },
			) {
			joined[last].End = claim.End
		} else {
			joined = append(joined, claim)
		}
	}
	return joined
}

// spans joins neighbouring claims of one sentence.
func (a *Answer) spans(t *align.Text, claims []syntax.Range) (spans []analysis.Span) {
	for i := 0; i < len(claims); i++ {
		r := claims[i]
		for i+1 < len(claims) && claims[i+1].Start-r.End <= 2 && a.adjoins(t, r, claims[i+1]) {
			i++
			r.End = claims[i].End
		}
		spans = append(spans, t.Span(r))
	}
	return spans
}

func (a *Answer) adjoins(t *align.Text, first, second syntax.Range) bool {
	before, _ := a.Turn(t.Span(first))
	after, _ := a.Turn(t.Span(second))
	return before == after && !slices.ContainsFunc(t.Tokens[first.End:second.Start], func(t syntax.Token) bool {
		return t.Tag == "." || token.IsWord(t.Norm) && !claimJoints[t.Norm]
	})
}

// Extra returns the latest turn's claims that lie outside the evidence, and whose
// words are mostly neither a reference's nor the question's.
func (a *Answer) Extra(evidence []analysis.Span) []analysis.Span {
	v := a.Latest
	if v.Attempt == NoAttempt {
		return nil
	}
	return a.spans(v.Text, slices.DeleteFunc(Claims(v.Text), func(claim syntax.Range) bool {
		span := v.Span(claim)
		var novel, known float64
		for j, end := v.TermsIn(claim); j < end; j++ {
			weight := v.Terms[j].Weight
			switch {
			case slices.ContainsFunc(v.Readings,
				func(r *Reading) bool { return r.Alignment.B.Matches[j].Partner >= 0 }) && !v.echoed[j]:
				known += weight
			case !v.echoed[j] && weight > 0.4 && !talk[v.Terms[j].Key]:
				novel += weight
			}
		}
		return novel <= known ||
			slices.ContainsFunc(evidence, func(e analysis.Span) bool { return e.Start < span.End && span.Start < e.End })
	}))
}

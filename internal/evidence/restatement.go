package evidence

import (
	"context"
	"errors"
	"slices"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/evidence/encoder"
	"github.com/paraphrased/paraphrased/internal/nlp/lexicon"
	"github.com/paraphrased/paraphrased/internal/nlp/token"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// Restatement is the evidence on an attempt to put a passage in one's own words.
type Restatement struct {
	// Forth is what the attempt does with the passage, and Back what the passage does with the attempt.
	Forth, Back encoder.Opinion
	// Claims are the passage's, each with what the attempt does with it.
	Claims []Claim
	// Copied is the share of the attempt that is the passage's wording. Coverage is how much of the passage's content
	// it has.
	Copied, Coverage float64
	// Length is the attempt's, in words, as a share of the passage's.
	Length float64
	// Conflicts is set if an amount or a name has been replaced.
	Conflicts, Identical, Empty bool
}

// Claim is a part of a passage.
type Claim struct {
	syntax.Range
	encoder.Opinion
}

// Restatement reads a pair whose first text, in the caller's order, is the passage.
func (p *Pair) Restatement(ctx context.Context, e encoder.Reader) (*Restatement, error) {
	const mostClaims = 12
	x, original, attempt := p.Alignment, p.Alignment.A, p.Alignment.B
	if p.Swapped {
		original, attempt = attempt, original
		x = align.Align(original.Text, attempt.Text, nil, nil)
	}
	r := &Restatement{
		Copied: copied(x), Coverage: original.Coverage(nil), Identical: p.Identical, Empty: len(attempt.Terms) == 0,
		Length: float64(len(attempt.Tokens)) / float64(max(len(original.Tokens), 1)),
		Conflicts: slices.ContainsFunc(
			p.Hard,
			func(c align.Conflict) bool { return slices.Contains(p.Alignment.Conflicts, c) },
		),
	}
	said, source := sentences(attempt.Text, respellings(x, nil)), sentences(original.Text, nil)
	read := func(answer, reference []string, into *encoder.Opinion) error {
		reading, err := e.Read(ctx, encoder.Context{}, answer, reference, encoder.Budget/mostClaims)
		*into = reading.Opinion
		return err
	}
	if err := errors.Join(read(said, source, &r.Forth), read(source, said, &r.Back)); err != nil {
		return nil, err
	}
	claims := clauses(original.Text)
	if len(claims) > mostClaims {
		claims = bySentence(original.Text, claims)
	}
	for _, claim := range claims[:min(len(claims), mostClaims)] {
		r.Claims = append(r.Claims, Claim{claim, r.Forth})
		if len(claims) == 1 {
			break
		}
		if err := read(said, []string{passage(original.Text, claim, nil)},
			&r.Claims[len(r.Claims)-1].Opinion); err != nil {
			return nil, err
		}
	}
	return r, nil
}

// clauses joins each claim that has no verb to the one before it, or else to the one after.
func clauses(t *align.Text) (joined []syntax.Range) {
	hasVerb := func(r syntax.Range) bool {
		return slices.ContainsFunc(t.Tokens[r.Start:r.End], func(t syntax.Token) bool { return lexicon.IsVerb(t.Tag) })
	}
	for _, claim := range Claims(t) {
		last := len(joined) - 1
		opensSentence := slices.ContainsFunc(t.Sentences,
			func(s syntax.Range) bool { return last >= 0 && joined[last].End <= s.Start && s.Start <= claim.Start })
		if last >= 0 && !opensSentence && (!hasVerb(claim) || !hasVerb(joined[last])) {
			joined[last].End = claim.End
		} else {
			joined = append(joined, claim)
		}
	}
	return joined
}

// copied returns the share of B's words that stand beside the same word as in A. A slip of spelling is the same
// word, and so is one word that is swapped for another between two copied ones.
func copied(x *align.Alignment) float64 {
	words := func(s *align.Side) (found []string) {
		for i, t := range s.Tokens {
			if term := s.TermAt(i); s == x.B && term >= 0 && s.Matches[term].Relation == align.Spelling &&
				s.Matches[term].Partner >= 0 {
				t = x.A.Tokens[x.A.Terms[s.Matches[term].Partner].Head]
			}
			if token.IsWord(t.Norm) {
				found = append(found, t.Norm)
			}
		}
		return found
	}
	source, attempt := words(x.A), words(x.B)
	inRun := make([]bool, len(attempt))
	for _, gap := range [...]int{1, 2} {
		known := map[[2]string]bool{}
		for i := gap; i < len(source); i++ {
			known[[2]string{source[i-gap], source[i]}] = true
		}
		for i := gap; i < len(attempt); i++ {
			if known[[2]string{attempt[i-gap], attempt[i]}] {
				inRun[i-gap], inRun[i-1], inRun[i] = true, true, true
			}
		}
	}
	return ratio(len(slices.DeleteFunc(inRun, func(in bool) bool { return !in })), len(attempt))
}

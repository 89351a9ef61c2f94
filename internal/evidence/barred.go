package evidence

import (
	"context"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/evidence/dialogue"
	"github.com/paraphrased/paraphrased/internal/evidence/exact"
	"github.com/paraphrased/paraphrased/internal/lexical/scheme"
	"github.com/paraphrased/paraphrased/internal/nlp/markup"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// This file finds the parts of an answer that earn nothing: what a teacher rejects or ignores, and what the student
// says without holding it.

// barred is a phrase that a teacher rejects or ignores.
type barred struct {
	*align.Text
	reference int
	rejected  bool
	// vague marks a phrase that is a part of the reference, as "surface area" is of "large surface area".
	vague bool
}

// addBarred analyses the phrases that a reference rejects and ignores, after its wordings.
func (e *Exercise) addBarred(ctx context.Context, reference int, html bool) error {
	r := &e.Written.References[reference]
	for i, phrase := range slices.Concat(r.Reject, r.Ignore) {
		text, err := e.gatherer.analyseOnce(ctx, phrase, html, false)
		if err != nil {
			return err
		}
		vague := slices.ContainsFunc(e.wordings, func(w *Wording) bool {
			return w.Reference == reference && len(w.Terms) > len(text.Terms) && w.Negations() == text.Negations() &&
				!slices.ContainsFunc(text.Terms, func(t align.Term) bool { return !w.Mentions(t.Key) })
		})
		e.barred = append(e.barred, barred{text, reference, i < len(r.Reject) && !vague, vague})
	}
	return nil
}

// keyed marks the terms of a text that a reference's wordings have. For any reference, pass -1.
func (e *Exercise) keyed(text *align.Text, reference int) []bool {
	keyed := make([]bool, len(text.Terms))
	for _, w := range e.wordings {
		if w.Reference == reference || reference < 0 && !w.Misconception {
			for j, said := range align.Lexical(text, w.Text).A.Said() {
				keyed[j] = keyed[j] || said
			}
		}
	}
	return keyed
}

// search is a barred phrase, matched with a text in whose claims it is to be looked for.
type search struct {
	barred
	text    *align.Text
	matches []align.Match
	// asked marks the phrase's terms that the question has.
	asked []bool
}

func (e *Exercise) search(b barred, text *align.Text) search {
	return search{b, text, align.Lexical(text, b.Text).A.Matches, align.Lexical(b.Text, e.question).A.Said()}
}

// saidIn returns the terms of a claim that say the phrase, or nil if it does not. A word that is only a synonym of the
// phrase's does not count if it is one of the reference's own.
func (s search) saidIn(claim syntax.Range, keyed []bool) (terms []int) {
	const alike = 0.85
	b, text, matches, asked := s.barred, s.text, s.matches, s.asked
	first, end := text.TermsIn(claim)
	previous := -1
	for i, wanted := range b.Terms {
		found := -1
		for j := first; j < end; j++ {
			same := text.Terms[j].Key == wanted.Key && (wanted.Amount() == nil || text.Plain(text.Terms[j].Range) == b.Plain(wanted.Range))
			like := matches[j].Partner == i && matches[j].Strength >= alike && matches[j].Relation != align.Opposite && !keyed[j]
			if (same || like) && !slices.Contains(terms, j) && (found < 0 || j == previous+1) {
				found = j
			}
		}
		// "Cell walls" is not said by "walls one cell thick".
		compound := i > 0 && wanted.Kind == align.Noun && b.Terms[i-1].Kind == align.Noun && b.Terms[i-1].End == wanted.Start
		needless := wanted.Kind == align.Pronoun || len(b.Terms) > 1 && (wanted.Weight <= 0.4 || asked[i] && slices.Contains(asked, false))
		switch {
		case found >= 0 && (!compound || previous < 0 || found == previous+1):
			terms = append(terms, found)
		case !needless:
			return nil
		}
		previous = found
	}
	negated := slices.ContainsFunc(text.Tokens[claim.Start:claim.End], func(t syntax.Token) bool {
		return t.Lemma == "not" || t.Lemma == "no" || t.Lemma == "never"
	})
	allKeyed := !slices.ContainsFunc(terms, func(j int) bool { return !keyed[j] })
	if negated != (b.Negations() > 0) || allKeyed && !slices.IsSorted(terms) {
		return nil
	}
	return terms
}

// withoutIgnored returns a text without the claims that say an ignored phrase and little else. If no other is left, it
// returns the text as it is, and the references that ignore it.
func (e *Exercise) withoutIgnored(ctx context.Context, text *align.Text) (_ *align.Text, ignoredBy []int, err error) {
	const fewWords = 2
	if !slices.ContainsFunc(e.barred, func(b barred) bool { return !b.rejected }) {
		return text, nil, nil
	}
	claims, keyed, echoed := Claims(text), e.keyed(text, -1), align.Lexical(text, e.question).A.Said()
	kept, from := []markup.Text{text.Source.Slice(0, 0)}, 0
	left := len(claims)
	var searches []search
	for _, b := range e.barred {
		if !b.rejected && !e.isAnotherIdea(b) {
			searches = append(searches, e.search(b, text))
		}
	}
	for _, claim := range claims[:min(len(claims), maxBarredClaims)] {
		before := len(ignoredBy)
		for _, b := range searches {
			said := b.saidIn(claim, keyed)
			others, earns := 0, false
			for j, end := text.TermsIn(claim); j < end && said != nil; j++ {
				inPhrase := slices.Contains(said, j)
				if text.Terms[j].Weight > 0.4 && !echoed[j] && !inPhrase {
					others, earns = others+1, earns || keyed[j] || b.vague
				}
			}
			if said != nil && !earns && others <= fewWords {
				ignoredBy = append(ignoredBy, b.reference)
			}
		}
		if len(ignoredBy) > before {
			kept, from, left = append(kept, text.Source.Slice(from, text.Tokens[claim.Start].Start)), text.Tokens[claim.End-1].End, left-1
		}
	}
	if left == 0 || ignoredBy == nil {
		return text, ignoredBy, nil
	}
	text, err = e.gatherer.analyse(ctx, markup.Join(append(kept, text.Source.Slice(from, text.Source.Len()))...), e.settings.Explain)
	return text, nil, err
}

// maxBarredClaims bounds the claims of one text in which barred phrases are looked for.
const maxBarredClaims = 40

// isAnotherIdea reports whether a phrase that one reference ignores is all of another.
func (e *Exercise) isAnotherIdea(b barred) bool {
	return slices.ContainsFunc(e.wordings, func(w *Wording) bool {
		return w.Reference != b.reference && !slices.ContainsFunc(w.Terms, func(t align.Term) bool { return t.Weight > 0.4 && !b.Mentions(t.Key) })
	})
}

// bar overrules the readings that a rejected phrase spoils, or that have nothing but an ignored phrase or an aside.
func (e *Exercise) bar(v *View, ignoredBy []int) {
	const remark = 2 // A claim with so many more terms may be about something else.
	rulings := map[int]exact.Ruling{}
	for _, reference := range ignoredBy {
		rulings[reference] = exact.Ruling{Outcome: exact.Absent, Rule: "ignored", Remark: exact.Ignored}
	}
	claims := Claims(v.Text)
	for _, b := range e.barred {
		if !b.rejected {
			continue
		}
		keyed, phrase := e.keyed(v.Text, b.reference), e.search(b, v.Text)
		for _, claim := range claims[:min(len(claims), maxBarredClaims)] {
			said, outcome := phrase.saidIn(claim, keyed), exact.Absent
			if first, end := v.TermsIn(claim); len(claims) > 1 && end-first-len(said) >= remark && slices.Contains(keyed, true) {
				outcome = exact.Unproven
			}
			if said != nil && !within(v.Text, v.Terms[said[0]].Range, v.asides) {
				rulings[b.reference] = exact.Ruling{Outcome: outcome, Rule: "rejected", Remark: exact.Rejected}
			}
		}
	}
	for _, r := range v.Readings {
		if ruling, ok := rulings[r.Reference]; ok && !exact.Identical(r.Text, v.Text) {
			r.Ruling, r.Hard, r.Rival = ruling, nil, nil
		} else if r.Misconception && len(v.asides) > 0 {
			r.setAside(v.asides)
		}
	}
}

func within(t *align.Text, r syntax.Range, parts []dialogue.Part) bool {
	at := t.Tokens[r.Start].Start
	return slices.ContainsFunc(parts, func(p dialogue.Part) bool { return p.Start <= at && at < p.End })
}

// setAside keeps the encoder from reading some asides against a misconception. It rules the misconception out if its
// own words lie only there.
func (r *Reading) setAside(asides []dialogue.Part) {
	answer, inside, outside, content := r.Alignment.B, false, false, false
	for j, term := range answer.Terms {
		m := answer.Matches[j]
		own := m.Partner >= 0 && !r.given[m.Partner] && r.Terms[m.Partner].Weight > 0.4
		if within(answer.Text, term.Range, asides) {
			inside = inside || own
			r.unheld = append(r.unheld, respelling{term.Range, ""})
		} else {
			outside, content = outside || own, true
		}
	}
	if inside && !outside || !content {
		r.Ruling = exact.Ruling{Outcome: exact.Absent, Rule: "set_aside", Remark: exact.SetAside}
	}
}

// spellOutScales writes "40k" as "40 thousand" where the letters can be nothing else, or where that gives an amount of
// the key's. Elsewhere they may be a unit or a variable.
func (e *Exercise) spellOutScales(source markup.Text) markup.Text {
	text := source.String()
	for _, s := range slices.Backward(scheme.Scales(text)) {
		number, _ := strconv.ParseFloat(s.Digits, 64)
		isKeys := func(t align.Term) bool {
			return t.Amount() != nil && t.Amount().Number != number && near(t.Amount().Number, number*s.Factor)
		}
		if s.Sure || slices.ContainsFunc(e.wordings, func(w *Wording) bool { return slices.ContainsFunc(w.Terms, isKeys) }) {
			source = source.Replace(utf8.RuneCountInString(text[:s.Start]), utf8.RuneCountInString(text[:s.End]), " "+s.Word)
		}
	}
	return source
}

func near(a, b float64) bool { return a >= b*(1-1e-9) && a <= b*(1+1e-9) }

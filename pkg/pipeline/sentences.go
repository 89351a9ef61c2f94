package pipeline

import (
	"fmt"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/evidence"
	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/judge"
)

// Sentences is some sentences of each text that bear on each other, or one that the other text lacks.
type Sentences struct {
	// Relation is copied, reworded, changed, left_out or added.
	Relation string `json:"relation"`
	A        []Span `json:"a"`
	B        []Span `json:"b"`
}

// passage shows the judgement of a pair's sentences in the order in which the caller gave the texts.
type passage struct {
	texts [2]*align.Text
	// a and b are the sides that the caller's first and second texts are on.
	a, b  int
	parts []judge.Part
}

func passageOf(pair *evidence.Pair, d judge.Decision) passage {
	p := passage{texts: [2]*align.Text{pair.A, pair.B}, parts: slices.Clone(d.Parts)}
	p.a, p.b = inCallersOrder(pair, 0, 1)
	start := func(part judge.Part) int {
		if own := part.Sides[p.a]; own != nil {
			return own[0].Start
		}
		return len(p.texts[p.a].Tokens) + part.Sides[p.b][0].Start
	}
	slices.SortStableFunc(p.parts, func(x, y judge.Part) int { return start(x) - start(y) })
	return p
}

func (p passage) spans(part *judge.Part, side int) []Span {
	return each(part.Sides[side], func(s *evidence.Sentence) Span { return Span(p.texts[side].Span(s.Range)) })
}

func (p passage) sentences() []Sentences {
	return each(p.parts, func(part judge.Part) Sentences {
		s := Sentences{string(part.Relation), p.spans(&part, p.a), p.spans(&part, p.b)}
		if len(s.B) == 0 && part.Relation == judge.Alone {
			s.Relation = string(judge.LeftOut)
		} else if part.Relation == judge.Alone {
			s.Relation = string(judge.Added)
		}
		return s
	})
}

func (p passage) conflictsIn(part *judge.Part, found []align.Conflict) []Conflict {
	if len(found) == 0 {
		return nil
	}
	return conflicts(part.Pair.Alignment, found, part.Side(p.a) == part.Pair.Alignment.B)
}

func (p passage) conflicts() []Conflict {
	all := []Conflict{}
	for _, part := range p.parts {
		all = append(all, p.conflictsIn(&part, part.Conflicts)...)
	}
	slices.SortStableFunc(all, func(x, y Conflict) int { return x.A.Start - y.A.Start })
	return all
}

// lacking returns what the other side lacks of one side of a group: some clauses, or else the sentences that it does not
// state.
func (p passage) lacking(part *judge.Part, side int) (lacking []Span) {
	if !part.Lacks[side] {
		return nil
	} else if part.Lacking[side] != nil {
		return spans(part.Side(side).Text, part.Lacking[side])
	}
	for _, s := range part.Sides[side] {
		if !s.IsStated() {
			lacking = append(lacking, Span(p.texts[side].Span(s.Range)))
		}
	}
	return lacking
}

func (p passage) leftOut() []Span {
	all := []Span{}
	for _, part := range p.parts {
		all = append(all, p.lacking(&part, p.a)...)
	}
	slices.SortStableFunc(all, func(x, y Span) int { return x.Start - y.Start })
	return all
}

// copiedWords returns the runs of the second text that are the first's wording.
func (p passage) copiedWords() []Span {
	all := []Span{}
	for _, part := range p.parts {
		if part.Pair != nil {
			runs, _ := part.CopiedWords(p.b)
			all = append(all, spans(part.Side(p.b).Text, runs)...)
		} else if part.Relation == judge.Copied {
			all = append(all, p.spans(&part, p.b)...)
		}
	}
	slices.SortStableFunc(all, func(x, y Span) int { return x.Start - y.Start })
	return all
}

// coverage returns the share of one text's content that the other states, group by group.
func (p passage) coverage(side int) float64 {
	var covered, all float64
	for _, part := range p.parts {
		weight, share := 0.0, 0.0
		for _, s := range part.Sides[side] {
			for i, end := p.texts[side].TermsIn(s.Range); i < end; i++ {
				weight += p.texts[side].Terms[i].Weight
			}
		}
		if part.Pair != nil {
			share = coverage(part.Side(side), judge.Decision{InOtherWords: part.Score >= 0.5, Score: part.Score})
		} else if part.Relation == judge.Copied {
			share = 1
		}
		covered, all = covered+share*weight, all+weight
	}
	if all == 0 {
		return 1
	}
	return tidy(covered / all)
}

// reasons words a reason that is about a group. What each side lacks of the other is a reason of its own.
func (p passage) reasons(r judge.Reason) (all []Reason) {
	joined := func(spans []Span) string {
		return quoted(Span{Text: strings.Join(each(spans, func(s Span) string { return s.Text }), " ")})
	}
	reason, a, b := newReason(r), p.spans(r.Part, p.a), p.spans(r.Part, p.b)
	switch {
	case r.Code == judge.LeftOut:
		if lacking := p.lacking(r.Part, p.a); lacking != nil {
			all = append(all, Reason{Code: string(judge.LeftOut), Detail: fmt.Sprintf("The second text leaves out: %s", joined(lacking))})
		}
		if added := p.lacking(r.Part, p.b); added != nil {
			all = append(all, Reason{Code: string(judge.Added), Detail: fmt.Sprintf("The second text adds: %s", joined(added))})
		}
		return all
	case r.Conflict != nil:
		c := p.conflictsIn(r.Part, []align.Conflict{*r.Conflict})[0]
		holder := a[max(0, slices.IndexFunc(a, func(s Span) bool { return s.Start <= c.A.Start && c.A.Start < s.End }))]
		reason.Detail = fmt.Sprintf("In %s, the first text has %s where the second has %s.", quoted(holder), quoted(c.A), quoted(c.B))
	case r.Code == judge.SentenceChanged:
		reason.Detail = fmt.Sprintf("%s does not say the same as %s", joined(b), joined(a))
	default:
		reason.Detail = fmt.Sprintf("On %s: %s", joined(slices.Concat(a, b)[:1]), reason.Detail)
	}
	return []Reason{reason}
}

// explain returns which words of one text the other has, has in other words, and lacks.
func (p passage) explain(side int) (matched, reworded, unmatched []Span) {
	matched, reworded, unmatched = []Span{}, []Span{}, []Span{}
	for _, part := range p.parts {
		switch {
		case part.Pair == nil && part.Relation == judge.Copied:
			matched = append(matched, p.spans(&part, side)...)
		case part.Pair == nil:
			unmatched = append(unmatched, p.spans(&part, side)...)
		default:
			own, rest := part.Side(side), &unmatched
			if matched = append(matched, spans(own.Text, own.Matched())...); part.Score >= 0.5 {
				rest = &reworded
			}
			*rest = append(*rest, spans(own.Text, own.Unmatched(nil))...)
		}
	}
	return matched, reworded, unmatched
}

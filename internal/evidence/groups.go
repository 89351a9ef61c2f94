package evidence

import (
	"context"
	"slices"

	"github.com/paraphrased/paraphrased/internal/base/list"
	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/nlp/lexicon"
	"github.com/paraphrased/paraphrased/internal/nlp/token"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// Group is some sentences of each text that bear on each other, or one sentence that nothing in the other text bears on.
type Group struct {
	// Sides has its sentences of each text, in their order.
	Sides [2][]*Sentence
	// Pair has the evidence of their words. It is nil for a sentence that stands alone, and for copies.
	Pair *Pair
	// Lacking has, for each side, the clauses that the other side lacks. They index that side's text in Pair.
	Lacking [2][]syntax.Range
	// Partly is set for a side of which the other was found to state a clause.
	Partly [2]bool
	// swapped is set if Pair has the sides in the other order.
	swapped bool
}

// Side returns a group's words on one side of its passage.
func (g *Group) Side(side int) *align.Side {
	if (side == 1) != g.swapped {
		return g.Pair.Alignment.B
	}
	return g.Pair.Alignment.A
}

// IsCopy reports whether each side has just the other's words.
func (g *Group) IsCopy() bool {
	return !slices.ContainsFunc(slices.Concat(g.Sides[0], g.Sides[1]), func(s *Sentence) bool { return !s.Copied })
}

// bearsOn returns those that a sentence was read against which belong in its group. One that is stated belongs with the
// most like it, and with any other that was read against it in turn and found there. One that is not belongs with a
// sentence that has most of its words, or that has not been accounted for either.
func (s *Sentence) bearsOn() []*Sentence {
	const most, some = 0.6, 0.2
	return slices.DeleteFunc(slices.Clone(s.against), func(other *Sentence) bool {
		share, mutual := s.likeness.share(other.place), slices.Contains(other.against, s)
		switch {
		case s.Copied:
			return false
		case s.IsStated():
			return other != s.against[0] && (!mutual || other.IsAbsent())
		case s.Opinion == nil:
			return share < most && (!mutual || other.against[0] != s || share+other.Share < 2*some)
		case !s.IsAbsent():
			return share < most && !mutual && (other.IsStated() || share < some)
		}
		return !mutual || share < some || other.Opinion == nil || other.IsStated() || other.IsAbsent() && share < most/2
	})
}

// group puts each sentence that has words in a group, and aligns the words within each.
func (p *Passage) group(ctx context.Context) error {
	all, leader := slices.Concat(p.Sides[0], p.Sides[1]), map[*Sentence]*Sentence{}
	find := func(s *Sentence) *Sentence {
		for leader[s] != nil {
			s = leader[s]
		}
		return s
	}
	for _, s := range all {
		for _, other := range s.bearsOn() {
			if a, b := find(s), find(other); a != b {
				leader[b] = a
			}
		}
	}
	byLeader := map[*Sentence]*Group{}
	p.Groups = nil
	for _, s := range all {
		if s.words == "" {
			continue
		} else if byLeader[find(s)] == nil {
			byLeader[find(s)] = &Group{}
			p.Groups = append(p.Groups, byLeader[find(s)])
		}
		g := byLeader[find(s)]
		g.Sides[s.side] = append(g.Sides[s.side], s)
	}
	for _, g := range p.Groups {
		if g.Sides[0] == nil || g.Sides[1] == nil || g.IsCopy() {
			continue
		}
		if err := p.alignWords(ctx, g); err != nil {
			return err
		}
	}
	return nil
}

// IsOneSentence reports whether one text is a single sentence, on which all of the other's bear. The other may have split
// it, or may only have a full stop within it, as "J.C. Penney Co. Inc." has. Such a pair is also read as a whole.
func (p *Passage) IsOneSentence() bool {
	return len(p.Groups) == 1 && !p.Groups[0].IsCopy() && min(len(p.Groups[0].Sides[0]), len(p.Groups[0].Sides[1])) == 1
}

// IsRenumbered reports whether two numbered lists have their items in different orders. The numbers may be those of
// steps, or of a question's parts.
func (p *Passage) IsRenumbered() bool {
	var places []int
	for _, g := range p.Groups { // These are in the order of the first side.
		if g.Sides[0] != nil && g.Sides[1] != nil {
			places = append(places, g.Sides[1][0].place)
		}
	}
	return p.counted && !slices.IsSorted(places)
}

func (p *Passage) alignWords(ctx context.Context, g *Group) (err error) {
	if g.Pair = p.whole; !p.IsOneSentence() {
		if g.Pair, err = p.gatherExcerpts(ctx, g); err != nil {
			return err
		}
		// The reader of pairs is the one that has learned to see words change places.
		const mostWords = 0.8
		g.swapped = g.Pair.Swapped
		if e := p.settings.PairEncoder; e != nil && g.Pair.Overlap() >= mostWords && !g.Pair.Ruling.Decides() && p.spend(len(g.Pair.A.Tokens)+len(g.Pair.B.Tokens)) {
			if g.Pair.Encoder, err = g.Pair.ReadBy(ctx, e); err != nil {
				return err
			}
		}
	}
	g.Pair.PASProbability = p.settings.PAS.Probability(&g.Pair.PAS)
	for side := 0; side < len(g.Sides) && err == nil; side++ {
		g.Lacking[side], err = p.findLacking(ctx, g, side)
	}
	return err
}

func (p *Passage) gatherExcerpts(ctx context.Context, g *Group) (*Pair, error) {
	var texts [2]*align.Text
	for side, sentences := range g.Sides {
		var places []int
		for place, r := range p.texts[side].Sentences {
			if slices.ContainsFunc(sentences, func(s *Sentence) bool { return s.Start <= r.Start && r.Start < s.End }) {
				places = append(places, place)
			}
		}
		db := p.gatherer.Analyzer.WordNet
		texts[side] = align.Prepare(db, p.texts[side].Excerpt(db, places))
	}
	return gatherPair(ctx, texts[0], texts[1], p.settings, wordSources, func(string) {})
}

// findLacking reads a group's clauses on one side, where the other side may lack some. The encoder forgives a short
// answer, as a teacher does, so a side that is much longer is read so even if it seems to be stated.
func (p *Passage) findLacking(ctx context.Context, g *Group, side int) (lacking []syntax.Range, err error) {
	const muchShorter, mostWords = 0.75, 0.7
	own, other := g.Side(side), g.Side(1-side)
	short := float64(len(other.Terms)) < muchShorter*float64(len(own.Terms))
	if p.Restated && (side == 0) == p.whole.Swapped { // An attempt in other words is often the longer.
		short = false
	}
	all, said := clauses(own.Text), own.Said()
	at := syntax.Range{}
	for _, s := range g.Sides[side] {
		o := s.Opinion
		if at = (syntax.Range{Start: at.End, End: at.End + s.End - s.Start}); g.Pair == p.whole {
			at = s.Range
		}
		within := slices.DeleteFunc(slices.Clone(all), func(c syntax.Range) bool { return c.Start < at.Start || c.End > at.End })
		if o == nil || o.Contradicted >= 0.5 || o.Stated >= 0.5 && !short || len(within) < 2 {
			continue
		}
		for _, clause := range within {
			first, end := own.TermsIn(clause)
			if ratio(list.Count(said[first:end], func(is bool) bool { return is }), end-first) >= mostWords {
				g.Partly[side] = true
				continue
			}
			opinion, err := p.read(ctx, p.settings.AnswerEncoder, passage(own.Text, clause, nil), g.Sides[1-side])
			if err != nil {
				return nil, err
			}
			g.Partly[side] = g.Partly[side] || opinion != nil && opinion.Stated >= 0.5
			if opinion != nil && opinion.Stated < min(0.5, 1.15-o.Stated) && (short || opinion.Contradicted < opinion.Partial+opinion.Absent) {
				lacking = append(lacking, clause)
			}
		}
	}
	return lacking, nil
}

func hasVerb(t *align.Text, r syntax.Range) bool {
	return slices.ContainsFunc(t.Tokens[r.Start:r.End], func(t syntax.Token) bool { return lexicon.IsVerb(t.Tag) })
}

// clauses joins each claim that has no verb to the one before it, or else to the one after.
func clauses(t *align.Text) (joined []syntax.Range) {
	for _, claim := range Claims(t) {
		last := len(joined) - 1
		opensSentence := slices.ContainsFunc(t.Sentences,
			func(s syntax.Range) bool { return last >= 0 && joined[last].End <= s.Start && s.Start <= claim.Start })
		if last >= 0 && !opensSentence && (!hasVerb(t, claim) || !hasVerb(t, joined[last])) {
			joined[last].End = claim.End
		} else {
			joined = append(joined, claim)
		}
	}
	return joined
}

// CopiedWords returns the runs of a group's words on one side that stand beside the same word as on the other, and
// counts them. A slip of spelling is the same word, and so is one word that is swapped for another between two copied
// ones. Two words alone are no run.
func (g *Group) CopiedWords(side int) (runs []syntax.Range, count int) {
	const shortestRun = 3
	own, other := g.Side(side), g.Side(1-side)
	var source, attempt []string
	var places []int
	for _, t := range other.Tokens {
		if token.IsWord(t.Norm) {
			source = append(source, t.Norm)
		}
	}
	for i, t := range own.Tokens {
		if term := own.TermAt(i); term >= 0 && own.Matches[term].Relation == align.Spelling && own.Matches[term].Partner >= 0 {
			t = other.Tokens[other.Terms[own.Matches[term].Partner].Head]
		}
		if token.IsWord(t.Norm) {
			attempt, places = append(attempt, t.Norm), append(places, i)
		}
	}
	inRun := make([]bool, len(attempt)+1)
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
	for start := 0; start < len(attempt); start++ {
		length := slices.Index(inRun[start:], false)
		if count += length; length >= shortestRun {
			runs = append(runs, syntax.Range{Start: places[start], End: places[start+length-1] + 1})
		}
		start += length
	}
	return runs, count
}

// WordsIn counts the words in some of a text's tokens.
func WordsIn(t *align.Text, r syntax.Range) int {
	return list.Count(t.Tokens[r.Start:r.End], func(t syntax.Token) bool { return token.IsWord(t.Norm) })
}

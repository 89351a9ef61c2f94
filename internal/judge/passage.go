package judge

import (
	"slices"

	"github.com/paraphrased/paraphrased/internal/evidence"
	"github.com/paraphrased/paraphrased/internal/evidence/align"
)

// Relation is how a group's sentences in one text stand to those in the other.
type Relation string

// The relations. Alone is a sentence that the other text lacks, which is left out or added as the texts are ordered.
const (
	Copied   Relation = "copied"
	Reworded Relation = "reworded"
	Changed  Relation = "changed"
	Alone    Relation = "alone"
)

// Part is the judgement of one group of a passage's sentences. Its conflicts lie in the group's Pair.
type Part struct {
	*evidence.Group
	Relation Relation
	// Score is the probability that its two sides say the same.
	Score     float64
	Conflicts []align.Conflict
	// Lacks is set for a side of which the other lacks a part. It is set for neither where a fact has changed.
	Lacks [2]bool
	// doubt, if it is set, says why the relation is uncertain.
	doubt Code
}

// compareSentences judges a pair by the alignment of its sentences, if it has one. The texts say the same if each
// group does, and the verdict is as sure as the surest difference, or the least sure likeness.
func (d *pairing) compareSentences() {
	if d.pair.Passage == nil || d.pair.PAS.Empty {
		return
	}
	if d.pair.Ruling.Accepts() { // The texts differ only in their stops, which have cut them apart differently.
		d.Parts = []Part{{Group: &evidence.Group{Sides: d.pair.Passage.Sides}, Relation: Copied, Score: 1}}
		return
	}
	if d.pair.IsReadWhole() && d.keepVerdict(d.judgeGroup(d.pair.Passage.Groups[0])) {
		return
	}
	whole := d.Score
	d.row, d.Score, d.Conflicts, d.Reasons, d.InOtherWords = ByRule, 1, nil, nil, false
	for _, g := range d.pair.Passage.Groups {
		d.Parts = append(d.Parts, d.judgeGroup(g))
		d.Score = min(d.Score, d.Parts[len(d.Parts)-1].Score)
	}
	d.Yes = d.Score >= 0.5
	settled := slices.ContainsFunc(d.Parts, func(p Part) bool { return p.Score < 0.5 && p.doubt == "" })
	if !d.Yes && !settled && whole >= 0.5 && d.pair.Encoder == nil {
		// Words alone cannot follow a rewording from one sentence into another. So where no difference is sure, the
		// verdict on the whole stands, with the groups' doubts.
		d.Yes, d.Score = true, min(whole, doubtful.To)
	}
	switch {
	case d.Score == 1:
		d.note(SameText)
	case d.Yes:
		d.note(SameMeaning)
	default:
		d.note(OtherMeaning)
	}
	for i := range d.Parts {
		p, known := &d.Parts[i], len(d.Reasons)
		switch {
		case p.Relation == Alone || p.Lacks[0] || p.Lacks[1]:
			d.note(LeftOut)
		case len(p.Conflicts) > 0:
			d.addConflict(p.Conflicts[0], false)
		case p.Relation == Changed:
			d.note(SentenceChanged)
		}
		if p.doubt != "" && (d.Yes || p.Score < 0.5) {
			d.add(p.doubt, !settled)
		}
		for n := known; n < len(d.Reasons); n++ {
			d.Reasons[n].Part = p
		}
	}
	if d.Yes && d.pair.Passage.IsRenumbered() {
		d.Score = min(d.Score, 0.5)
		d.doubt(RolesSwapped)
	}
	if d.pair.Large != nil {
		d.note(ReadAgain)
	}
}

// keepVerdict gives the only group of a pair the verdict on the whole. Those readers forgive a detail that is left out,
// as the labellers of news did, so a restatement that they pass must pass as a group too. A sure group settles their doubt.
func (d *pairing) keepVerdict(own Part) bool {
	sure := d.Yes && !d.Uncertain() && d.isMostlyCopied(own.Group) && len(own.Conflicts) == 0 && own.Lacks == [2]bool{}
	settles := !d.Yes && d.Uncertain() && own.Score >= d.Settings.Sure
	if d.pair.Passage.Restated && (settles || own.Score < 0.5 && !sure && (d.Yes || own.Lacks != [2]bool{})) {
		return false
	}
	own.Relation, own.Score, own.Conflicts = Changed, d.Score, d.Conflicts
	if d.Yes {
		if own.Relation, own.Lacks = Reworded, [2]bool{}; d.isMostlyCopied(own.Group) {
			own.Relation = Copied
		}
	}
	d.Parts = []Part{own}
	return true
}

func (d *pairing) judgeGroup(g *evidence.Group) Part {
	p, sentences := Part{Group: g}, slices.Concat(g.Sides[0], g.Sides[1])
	unread := slices.ContainsFunc(sentences, func(s *evidence.Sentence) bool { return !s.Copied && s.Opinion == nil })
	switch {
	case g.IsCopy():
		p.Relation, p.Score = Copied, 1
	case g.Pair == nil:
		d.judgeAlone(&p, sentences[0])
	case unread || g.Pair.Ruling.Decides():
		d.judgeAsPair(&p, Words)
	default:
		// The reader of pairs knows best what much the same words mean in another order, but it forgives what is left out.
		if d.judgeByMeaning(&p); p.Lacks == [2]bool{} && g.Pair != d.pair && g.Pair.Encoder != nil {
			d.judgeAsPair(&p, Small)
		}
	}
	if p.Relation == Reworded && d.isMostlyCopied(g) {
		p.Relation = Copied
	}
	return p
}

// judgeAlone is for a sentence that nothing in the other text bears on. By words alone, a sentence there that has no
// partner either may be its rewording.
func (d *pairing) judgeAlone(p *Part, s *evidence.Sentence) {
	other := 0
	if p.Relation, p.Score = Alone, ruledOut; p.Sides[1] == nil {
		other = 1
	}
	p.Lacks[1-other] = true
	if s.Opinion != nil {
		if p.Score = min(s.Opinion.Stated, 0.5-ruledOut); p.Score >= doubtful.From {
			p.doubt = NearCut
		}
	} else if slices.ContainsFunc(d.pair.Passage.Sides[other], func(o *evidence.Sentence) bool { return !o.IsStated() }) {
		p.Score, p.doubt = d.Settings.Discount, OtherWords
	}
}

// judgeAsPair judges a group as a pair of single sentences is judged, by the readers down to a row.
func (d *pairing) judgeAsPair(p *Part, row Row) {
	pairs, alone := d.Pairs, *p.Pair
	alone.Passage, alone.LLM, alone.LLMFailed = nil, nil, false
	pairs.Rows = pairs.Rows[:min(len(pairs.Rows), int(row)+1)]
	own := pairs.Decide(&alone, p.Pair.PASProbability)
	p.Relation, p.Score, p.Conflicts, p.doubt = Changed, own.Score, own.Conflicts, ""
	if hard := hardConflicts(p.Pair); own.Yes && len(hard) == 0 {
		p.Relation = Reworded
	} else if own.Yes {
		p.Score, p.Conflicts = d.Settings.Discount, withConflicts(p.Conflicts, hard...)
	}
	for side, sentences := range p.Sides {
		// The judge forgives a detail, so a sentence must have words of its own there.
		lacking := func(s *evidence.Sentence) bool { return !s.Copied && s.Share < 0.5 }
		if row == Words && p.Relation == Reworded && len(sentences) > len(p.Sides[1-side]) && slices.ContainsFunc(sentences, lacking) {
			p.Relation, p.Score, p.doubt = Changed, d.Settings.Discount, OtherWords
		}
	}
	if i := slices.IndexFunc(own.Reasons, func(r Reason) bool { return r.Doubt }); i >= 0 && own.Reasons[i].Conflict == nil {
		p.doubt = own.Reasons[i].Code
	} else if i >= 0 && own.Yes {
		p.doubt = NearCut
	}
}

// hardConflicts returns a group's conflicts of amounts, symbols and names.
func hardConflicts(pair *evidence.Pair) []align.Conflict {
	x := pair.Alignment
	amounts := slices.DeleteFunc(slices.Clone(x.Conflicts), func(c align.Conflict) bool {
		a, b := x.A.TermAt(c.A.Start), x.B.TermAt(c.B.Start)
		return c.Kind != align.Quantity || min(a, b) < 0 || x.A.Terms[a].Amount() == nil || x.B.Terms[b].Amount() == nil
	})
	return withConflicts(amounts, pair.Hard...)
}

// judgeByMeaning weighs what each side does with the other's sentences. A changed fact shows in both directions, and a
// slip of the encoder's mostly in one.
func (d *pairing) judgeByMeaning(p *Part) {
	const plainly, withConflict = 0.4, 0.12
	stated, contradicted, lacks := [2]float64{1, 1}, [2]float64{}, [2]float64{}
	for side, sentences := range p.Sides {
		for _, s := range sentences {
			if o := s.Opinion; o != nil {
				stated[side], contradicted[side] = min(stated[side], o.Stated), max(contradicted[side], o.Contradicted)
				lacks[side] = max(lacks[side], o.Partial+o.Absent)
			}
		}
	}
	x, hard := p.Pair.Alignment, hardConflicts(p.Pair)
	changed, same := (contradicted[0]+contradicted[1])/2, (stated[0]+stated[1])/2
	for side := range p.Lacks {
		// What one side lacks shows only in one direction, and the words must bear it out.
		p.Lacks[side] = p.Lacking[side] != nil || stated[side] < 0.5 && lacks[side] > contradicted[side] &&
			len(p.Side(side).Terms) > len(p.Side(1-side).Terms)
	}
	p.Relation, p.Score = Changed, min(same, 0.5-ruledOut)
	switch {
	case len(hard) > 0:
		p.Conflicts, p.Lacks, p.Score = hard, [2]bool{}, min(same, d.Settings.Discount)
	case changed >= plainly || changed >= withConflict && len(x.Conflicts) > 0:
		if p.Conflicts, p.Lacks = x.Conflicts, [2]bool{}; len(p.Conflicts) == 0 && x.DiffersOnlyByReplacement() {
			p.Conflicts = x.Replacements
		}
	case p.Lacks[0] || p.Lacks[1]:
		p.Score = min(stated[0], stated[1], d.Settings.Discount)
	case same >= 0.5:
		p.Relation, p.Score = Reworded, same
	}
	switch {
	case p.Relation == Reworded && same < doubtful.To, p.Relation == Changed && same >= doubtful.To && len(p.Conflicts) > 0 && !d.isMostlyCopied(p.Group),
		p.Relation == Changed && len(p.Conflicts) == 0 && p.Score > doubtful.From && p.Lacking[0] == nil && p.Lacking[1] == nil:
		p.doubt = NearCut
	}
}

func (d *pairing) isMostlyCopied(g *evidence.Group) bool {
	for side := range g.Sides {
		own := g.Side(side)
		if _, copied := g.CopiedWords(side); float64(copied) < d.Settings.MostWords*float64(evidence.WordsIn(own.Text, own.All())) {
			return false
		}
	}
	return true
}

// Restatement is the judgement of an attempt to put a passage in one's own words.
type Restatement string

// The judgements, in order of precedence.
const (
	Unrelated     Restatement = "unrelated"
	ChangesAFact  Restatement = "changed"
	LeavesOut     Restatement = "incomplete"
	CopiesWording Restatement = "copied"
	OwnWords      Restatement = "own_words"
)

// Restate judges a pair as an attempt at a passage, which is on one side of it. It is OwnWords or CopiesWording exactly
// if the decision is yes. An attempt that says more than its passage has changed it.
func (j Pairs) Restate(pair *evidence.Pair, d *Decision, passage int) Restatement {
	attempt, words, copied := [2]*align.Text{pair.A, pair.B}[1-passage], 0, 0
	changed, lacks := false, false
	for _, p := range d.Parts {
		own := 0
		for _, s := range p.Sides[1-passage] {
			own += evidence.WordsIn(attempt, s.Range)
		}
		if words += own; p.Pair != nil {
			_, own = p.CopiedWords(1 - passage)
		}
		if p.Relation != Alone {
			copied += own
		}
		changed, lacks = changed || p.Score < 0.5 && !p.Lacks[passage], lacks || p.Lacks[passage]
	}
	d.note(Restated)
	switch {
	case d.Yes && float64(copied) >= j.Settings.MostWords*float64(words):
		return CopiesWording
	case d.Yes:
		return OwnWords
	case !j.isRelated(d.Parts, passage):
		return Unrelated
	case changed || !lacks:
		return ChangesAFact
	}
	return LeavesOut
}

// isRelated reports whether an attempt states any of its passage, or bears in some other way on half of the sentences.
// The encoder finds a contradiction here and there by chance.
func (j Pairs) isRelated(parts []Part, passage int) bool {
	all, touched := 0, 0
	for _, p := range parts {
		for _, s := range p.Sides[passage] {
			all++
			switch {
			case p.Relation == Alone:
			case s.IsStated() || p.Partly[passage]:
				return true
			case s.Opinion == nil || s.Opinion.Stated+s.Opinion.Contradicted >= 0.5 || !s.IsAbsent() && s.Share >= j.Settings.ChanceCoverage/2:
				touched++
			}
		}
	}
	return touched > 0 && 2*touched >= all
}

package judge

import (
	"github.com/paraphrased/paraphrased/internal/evidence"
	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/evidence/exact"
	"github.com/paraphrased/paraphrased/internal/ml/ensemble"
)

// Decision is a verdict with its probability.
type Decision struct {
	Yes       bool
	Score     float64
	Conflicts []align.Conflict
	Reasons
	// Parts has one for each group of sentences, if the pair was judged by those. The conflicts are then theirs.
	Parts []Part
	// InOtherWords is set if what the texts do not share is taken for the same in other words.
	InOtherWords bool
	// ByLLM is set if the language model gave the verdict.
	ByLLM bool
}

// pairSteps is a function because a group of sentences is judged by these steps too.
func pairSteps() []step[pairing] {
	return []step[pairing]{
		{"exact_rule", (*pairing).applyExactRule},        // A named rule decides, where one applies.
		{"model", (*pairing).applyModel},                 // Otherwise the judge by words scores it, and then the one that reads the encoder.
		{"second_reading", (*pairing).noteSecondReading}, // The large encoder is weighed too, if it has read it.
		{"near_cut", (*pairing).doubtNearCut},            // A score in the band of doubt is doubted.
		{"soft_conflict", (*pairing).weighConflicts},     // A sure encoder outweighs a conflict of words.
		{"hard_conflict", (*pairing).keepHardConflicts},  // A conflict of amounts, symbols or names always casts doubt.
		{"other_words", (*pairing).doubtOtherWords},      // By words alone, a rejection that rests only on other words is doubted.
		{"sentences", (*pairing).compareSentences},       // A passage gets its verdict from its groups of sentences instead.
		{"markup", (*pairing).doubtMarkup},               // A text in an editor's tags is doubted.
		{"language_model", (*pairing).weighLLM},          // Its verdict is taken, as far as it is trusted.
	}
}

// pairing is a decision in the making.
type pairing struct {
	Pairs
	Decision
	pair           *evidence.Pair
	pasProbability float64
	// row is the last reader that had an opinion on the pair, or ByRule.
	row Row
}

// Decide judges a pair.
func (j Pairs) Decide(p *evidence.Pair, pasProbability float64) Decision {
	making := pairing{Pairs: j, pair: p, pasProbability: pasProbability}
	run(pairSteps(), j.Off, &making)
	return making.Decision
}

// NeedsNoModel reports whether a rule decides a pair.
func NeedsNoModel(p *evidence.Pair) bool { return p.Ruling.Decides() || p.PAS.Empty }

func (d *pairing) applyExactRule() {
	switch ruling := d.pair.Ruling; {
	case ruling.Decides():
		d.Yes, d.Conflicts = ruling.Accepts(), ruling.Conflicts
		d.InOtherWords, d.Score = d.Yes, d.Settings.scoreOf(ruling.Outcome, d.pair.Identical)
		d.addRuling(ruling)
	case d.pair.PAS.Empty:
		d.note(OtherMeaning)
	case ruling.Outcome == exact.Ambiguous:
		d.addRuling(ruling)
	}
	if NeedsNoModel(d.pair) {
		d.row = ByRule
	}
}

// applyModel has the readers score a pair that no rule has decided.
func (d *pairing) applyModel() {
	if d.row == ByRule {
		return
	}
	var logOdds float64
	logOdds, d.row = d.LogOdds(d.pair, d.pasProbability)
	x := d.pair.Alignment
	d.Score, d.Conflicts = ensemble.Sigmoid(logOdds), x.Conflicts
	d.Yes = d.Score >= 0.5
	d.InOtherWords = d.Yes && d.row.readsMeaning() && x.A.Unmatched(nil) != nil && x.B.Unmatched(nil) != nil
	if d.Yes {
		d.note(SameMeaning)
	} else {
		d.note(OtherMeaning)
	}
}

// noteSecondReading says that a costly reader was asked, and what doubt it was asked about.
func (d *pairing) noteSecondReading() {
	switch {
	case d.pair.NoTime:
		d.note(NoTime)
	case d.row != ByRule && Readers[d.row].OnDoubt:
		if before, row := d.Above(d.row).LogOdds(d.pair, d.pasProbability); d.band(row).holds(ensemble.Sigmoid(before)) {
			d.note(NearCut)
		}
		d.note(ReadAgain)
	}
}

// band returns the scores that are in doubt for a row. It is wider where the verdict rests on the parse alone.
func (d *pairing) band(row Row) Band {
	if d.pair.Alignment.Counts["blocks_out_of_order"] > 0 && d.pair.Overlap() >= d.Settings.MostWords {
		return d.Rows[row].UncertainReordered
	}
	return d.Rows[row].Uncertain
}

func (d *pairing) doubtNearCut() {
	if d.row != ByRule && d.band(d.row).holds(d.Score) {
		d.raiseNearCut()
	}
}

// weighConflicts lets a sure encoder outweigh the conflicts that words show. Otherwise they
// cast doubt on a paraphrase, or explain a rejection.
func (d *pairing) weighConflicts() {
	x := d.pair.Alignment
	if d.row == ByRule {
		return
	} else if !d.Yes && len(d.Conflicts) == 0 && x.DiffersOnlyByReplacement() {
		d.Conflicts = x.Replacements
	}
	switch {
	case len(d.Conflicts) == 0 || d.Yes && len(d.pair.Hard) > 0:
	case d.Yes && d.row.readsMeaning() && !d.Uncertain():
		d.Conflicts = nil
		d.note(Outweighed)
	default:
		d.addConflict(d.Conflicts[0], d.Yes)
	}
}

func (d *pairing) keepHardConflicts() {
	// Two texts that have nothing else in common do not conflict in their numbers.
	x := d.pair.Alignment
	related := d.Uncertain() || min(x.A.Coverage(nil), x.B.Coverage(nil)) >= d.Settings.ChanceCoverage ||
		d.pair.Encoder != nil && d.pair.Encoder.Contradicted > d.pair.Encoder.Absent
	if hard := d.pair.Hard; d.row != ByRule && len(hard) > 0 && (d.Yes || len(d.Conflicts) == 0 && related) {
		d.Conflicts = withConflicts(d.Conflicts, hard...)
		d.addConflict(hard[0], d.Yes)
	}
}

func (d *pairing) doubtOtherWords() {
	if d.row != ByRule && !d.Yes && len(d.Rows) == 1 && len(d.Conflicts) == 0 && d.pair.MayBeReworded() {
		d.doubt(OtherWords)
	}
}

func (d *pairing) doubtMarkup() {
	if d.pair.Wrapped {
		d.doubt(Markup)
	}
}

// weighLLM takes the language model's verdict, unless an exact rule has given another. It settles
// every doubt but a hard conflict's, and is itself doubted where it passes what was surely rejected.
func (d *pairing) weighLLM() {
	said, sure := d.pair.LLM, !d.Uncertain()
	switch {
	case d.pair.LLMFailed:
		d.doubt(LLMFailed)
		return
	case said == nil:
		return
	case d.Parts != nil && *said != d.Yes && sure, d.Parts == nil && d.row == ByRule && d.pair.Ruling.Outcome != exact.Unproven && *said != d.Yes:
		d.doubt(LLMDisagrees)
		return
	}
	overturns := *said != d.Yes
	d.settle(anyReason)
	d.Yes, d.InOtherWords, d.ByLLM, d.Score = *said, *said, true, d.Rows[Words].Uncertain.moved(d.Score, *said)
	if overturns || d.Yes {
		d.forget(func(r Reason) bool {
			return r.Conflict != nil ||
				overturns && (r.Code == SameMeaning || r.Code == OtherMeaning || r.Code == Outweighed)
		})
	}
	d.note(llmCode(overturns))
	if !d.Yes {
		return
	}
	if d.Parts != nil {
		d.passParts()
	} else if d.Conflicts = d.pair.Hard; len(d.Conflicts) > 0 {
		d.addConflict(d.Conflicts[0], true)
	} else if overturns && sure {
		d.doubt(LLMDisagrees)
	}
}

// passParts takes each group of sentences for a rewording, since the language model has passed the whole. A conflict of
// amounts, symbols or names still leaves that in doubt.
func (d *pairing) passParts() {
	d.forget(func(r Reason) bool { return r.Code == LeftOut || r.Code == SentenceChanged })
	for i := range d.Parts {
		p := &d.Parts[i]
		if p.Relation != Changed && p.Relation != Reworded {
			continue
		}
		if p.Relation, p.Lacks, p.Conflicts = Reworded, [2]bool{}, hardConflicts(p.Pair); len(p.Conflicts) > 0 {
			d.addConflict(p.Conflicts[0], true)
			d.Reasons[len(d.Reasons)-1].Part = p
		}
	}
}

// WantsSecondReading reports whether a costly reader could bear on a decision.
func (j Pairs) WantsSecondReading(p *evidence.Pair, d Decision, always bool) bool {
	inDoubt := d.Uncertain() && (d.Has(NearCut) || len(d.Conflicts) > 0)
	return Readers[len(j.Rows)-1].OnDoubt && !NeedsNoModel(p) && !p.SuitsOnlyWords() && (always || inDoubt)
}

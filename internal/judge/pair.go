package judge

import (
	"github.com/paraphrased/paraphrased/internal/evidence"
	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/evidence/exact"
	"github.com/paraphrased/paraphrased/internal/ml/ensemble"
)

// Pairs judges pairs. Encoder is nil to go by words alone, and Large is nil unless the large encoder may be asked.
type Pairs struct {
	Words, Encoder, Large *PairParams
	Settings              *Settings
	// Off names a step to leave out, to measure what it is worth.
	Off string
}

// Decision is a verdict with its probability.
type Decision struct {
	Yes       bool
	Score     float64
	Conflicts []align.Conflict
	Reasons
	// InOtherWords is set if what the texts do not share is taken for the same in other words.
	InOtherWords bool
	// ByLLM is set if the language model gave the verdict.
	ByLLM bool
}

var pairSteps = []step[pairing]{
	{"exact_rule", (*pairing).applyExactRule},
	{"model", (*pairing).applyModel},
	{"large_encoder", (*pairing).weighLargeEncoder},
	{"near_cut", (*pairing).doubtNearCut},
	{"soft_conflict", (*pairing).weighConflicts},
	{"hard_conflict", (*pairing).keepHardConflicts},
	{"other_words", (*pairing).doubtOtherWords},
	{"markup", (*pairing).doubtMarkup},
	{"language_model", (*pairing).weighLLM},
}

// pairing is a decision in the making.
type pairing struct {
	Pairs
	Decision
	pair           *evidence.Pair
	pasProbability float64
	// params are those of the last model that scored the pair. They are nil if a rule decided.
	params *PairParams
	ruled  bool
}

// Decide judges a pair.
func (j Pairs) Decide(p *evidence.Pair, pasProbability float64) Decision {
	making := pairing{Pairs: j, pair: p, pasProbability: pasProbability}
	run(pairSteps, j.Off, &making)
	return making.Decision
}

// NeedsNoModel reports whether a rule decides a pair.
func NeedsNoModel(p *evidence.Pair) bool { return p.Ruling.Decides() || p.PAS.Empty }

func (d *pairing) applyExactRule() {
	switch ruling := d.pair.Ruling; {
	case ruling.Decides():
		d.Yes, d.Conflicts = ruling.Outcome == exact.Stated, ruling.Conflicts
		d.InOtherWords, d.Score = d.Yes, map[bool]float64{true: ruledIn, false: ruledOut}[d.Yes]
		if d.pair.Identical {
			d.Score = 1
		} else if ruling.Outcome == exact.Unproven {
			d.Score = d.Settings.Discount
		}
		d.addRuling(ruling)
	case d.pair.PAS.Empty:
		d.note(OtherMeaning)
	case ruling.Outcome == exact.Ambiguous:
		d.addRuling(ruling)
	}
	d.ruled = NeedsNoModel(d.pair)
}

// LogOdds returns those of the judge by words, or of the judge that reads the small encoder too.
func (j Pairs) LogOdds(p *evidence.Pair, pasProbability float64) (float64, *PairParams) {
	byWords := j.Words.Model.LogOdds(p.Features(pasProbability))
	if j.Encoder == nil || p.Encoder == nil || p.SuitsOnlyWords() {
		return byWords, j.Words
	}
	return j.Encoder.Model.LogOdds(p.EncoderFeatures(byWords)), j.Encoder
}

func (d *pairing) applyModel() {
	if !d.ruled {
		d.Conflicts = d.pair.Alignment.Conflicts
		d.rescore(d.LogOdds(d.pair, d.pasProbability))
	}
}

// rescore sets the verdict, and keeps its reason true.
func (d *pairing) rescore(logOdds float64, params *PairParams) {
	x := d.pair.Alignment
	d.params, d.Score = params, ensemble.Sigmoid(logOdds)
	d.Yes = d.Score >= 0.5
	d.InOtherWords = d.Yes && params != d.Words && x.A.Unmatched(nil) != nil && x.B.Unmatched(nil) != nil
	d.restate(map[bool]Code{true: SameMeaning, false: OtherMeaning}[d.Yes], SameMeaning, OtherMeaning)
}

func (d *pairing) weighLargeEncoder() {
	switch {
	case d.pair.NoTime:
		d.note(NoTime)
	case d.pair.Large != nil && d.Large != nil && d.params == d.Encoder:
		if d.band().holds(d.Score) {
			d.note(NearCut)
		}
		d.note(ReadAgain)
		d.rescore(d.Large.Model.LogOdds(d.pair.LargeFeatures(ensemble.Logit(d.Score))), d.Large)
	}
}

// band is wider where the verdict rests on the parse alone.
func (d *pairing) band() Band {
	if d.pair.Alignment.Counts["blocks_out_of_order"] > 0 && d.pair.Overlap() >= d.Settings.MostWords {
		return d.params.UncertainReordered
	}
	return d.params.Uncertain
}

func (d *pairing) doubtNearCut() {
	if d.params != nil && d.band().holds(d.Score) {
		d.raise(NearCut)
	}
}

// weighConflicts lets a sure encoder outweigh the conflicts that words show. Otherwise they
// cast doubt on a paraphrase, or explain a rejection.
func (d *pairing) weighConflicts() {
	x := d.pair.Alignment
	if d.ruled {
		return
	} else if !d.Yes && len(d.Conflicts) == 0 && x.DiffersOnlyByReplacement() {
		d.Conflicts = x.Replacements
	}
	switch {
	case len(d.Conflicts) == 0 || d.Yes && len(d.pair.Hard) > 0:
	case d.Yes && d.params != d.Words && !d.Uncertain():
		d.Conflicts = nil
		d.note(Outweighed)
	default:
		d.addConflict(d.Conflicts[0], d.Yes)
	}
}

func (d *pairing) keepHardConflicts() {
	if hard := d.pair.Hard; !d.ruled && len(hard) > 0 && (d.Yes || len(d.Conflicts) == 0 && d.Uncertain()) {
		d.Conflicts = withConflicts(d.Conflicts, hard...)
		d.addConflict(hard[0], d.Yes)
	}
}

func (d *pairing) doubtOtherWords() {
	if !d.ruled && !d.Yes && d.Encoder == nil && len(d.Conflicts) == 0 && d.pair.MayBeReworded() {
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
	case d.ruled && d.pair.Ruling.Outcome != exact.Unproven && *said != d.Yes:
		d.doubt(LLMDisagrees)
		return
	}
	overturns := *said != d.Yes
	d.settle(anyReason)
	d.Yes, d.InOtherWords, d.ByLLM, d.Score = *said, *said, true, d.Words.Uncertain.moved(d.Score, *said)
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
	if d.Conflicts = d.pair.Hard; len(d.Conflicts) > 0 {
		d.addConflict(d.Conflicts[0], true)
	} else if overturns && sure {
		d.doubt(LLMDisagrees)
	}
}

// WantsLarge reports whether the large encoder could bear on a decision.
func (j Pairs) WantsLarge(p *evidence.Pair, d Decision, always bool) bool {
	inDoubt := d.Uncertain() && (d.Has(NearCut) || len(d.Conflicts) > 0)
	return j.Large != nil && !NeedsNoModel(p) && !p.SuitsOnlyWords() && (always || inDoubt)
}

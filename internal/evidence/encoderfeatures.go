package evidence

import (
	"math"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/evidence/encoder"
	"github.com/paraphrased/paraphrased/internal/ml/ensemble"
)

func logRatio(a, b float64) float64 {
	const least = 1e-4
	return math.Log((a + least) / (b + least))
}

// encoderFeatures takes the log-odds of the judge that goes by words. They count
// apart for and against, since shared words say much and their lack says little.
func encoderFeatures(o *encoder.Opinion, words float64, x *align.Alignment) (f ensemble.Features) {
	const surest = 5
	f.Add("encoder_stated", logRatio(o.Stated, 1-o.Stated))
	f.Add("words_for", min(max(words, 0), surest))
	f.Add("words_against", max(min(words, 0), -surest))
	f.Add("conflict_alone", conflictAlone(x))
	return f
}

// EncoderFeatures describes what the encoder made of a pair. It is nil if the encoder has not read it, or misreads
// pairs of its kind.
func (p *Pair) EncoderFeatures(words float64) ensemble.Features {
	if p.Encoder == nil || p.SuitsOnlyWords() {
		return nil
	}
	f, overlap := encoderFeatures(p.Encoder, words, p.Alignment), p.Overlap()
	f.Add("overlap", overlap)
	f.Flag("hard_conflict", len(p.Hard) > 0)
	f.Add("words_on_overlap", max(min(words, 5), -5)*overlap*overlap)
	f.Add("length", math.Log1p(float64(min(len(p.A.Tokens), 30))))
	return f
}

// EncoderFeatures is that for a reading of an answer. A misconception
// shares most of its words with the right answer, so the encoder alone speaks for it.
func (r *Reading) EncoderFeatures(words float64) (f ensemble.Features) {
	const longest = 20 // terms, past which padding earns nothing
	if r.Encoder == nil {
		return nil
	}
	o := &r.Encoder.Opinion
	if r.Misconception {
		f.Flag("misconception", true)
		f.Flag("misconception_apart", r.Apart)
		f.Add("misconception_stated", logRatio(o.Stated, 1-o.Stated))
	} else {
		f = encoderFeatures(o, words, r.Alignment)
		f.Add("reference_length", math.Log1p(float64(min(r.newInReference, longest))))
		f.Add("answer_length", math.Log1p(float64(min(r.newInAnswer, longest))/float64(r.required)))
		f.Add("answer_from_question", r.fromQuestion)
		f.Flag("rival", r.Rival != nil)
		f.Flag("hard_conflict", len(r.Hard) > 0)
		f.Flag("only_reordered", r.OnlyReordered())
		f.Flag("in_rubric", r.InRubric())
		r.addRetiredEncoderFeatures(&f)
	}
	f.Add("encoder_contradicted", logRatio(o.Contradicted, o.Partial+o.Absent))
	f.Add("encoder_partial", logRatio(o.Partial, o.Absent))
	return f
}

// LargeFeatures describes a pair that the large encoder has read, and is nil for any other. Small is the log-odds
// of the judge that reads the small one.
func (p *Pair) LargeFeatures(small float64) (f ensemble.Features) {
	if p.Large == nil {
		return nil
	}
	f.Add("small", small)
	f.Add("large_stated", logRatio(p.Large.Stated, 1-p.Large.Stated))
	return f
}

// LargeFeatures is that for a reading.
func (r *Reading) LargeFeatures(small float64) (f ensemble.Features) {
	if r.Large == nil {
		return nil
	}
	o := &r.Large.Opinion
	f.Add("small", small)
	f.Add("large_stated", logRatio(o.Stated, 1-o.Stated))
	f.Add("large_contradicted", logRatio(o.Contradicted, o.Partial+o.Absent))
	f.Add("large_partial", logRatio(o.Partial, o.Absent))
	f.Flag("misconception", r.Misconception)
	return f
}

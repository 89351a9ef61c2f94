package judge

import (
	"github.com/paraphrased/paraphrased/internal/evidence"
	"github.com/paraphrased/paraphrased/internal/ml/ensemble"
)

// Reader is something that reads two texts and has an opinion on them. The readers feed one combiner: each row's
// features include the log-odds that the rows above it came to, and a row whose opinion is missing is passed over.
// A profile has the weights of each row.
type Reader struct {
	Name string
	// OnDoubt marks a reader so costly that it is asked only about what the rows above it leave in doubt.
	OnDoubt bool
	// These return the row's features, or nil if the reader has no opinion. The first row's prior for a pair is the
	// probability that the predicate-argument method gives, and for an answer is not used.
	ofPair   func(p *evidence.Pair, prior float64) ensemble.Features
	ofAnswer func(r *evidence.Reading, prior float64) ensemble.Features
}

// Readers is the table of readers, the cheapest first.
var Readers = [...]Reader{
	Words: {"words", false, (*evidence.Pair).Features,
		func(r *evidence.Reading, _ float64) ensemble.Features { return r.Features }},
	Small: {"encoder", false, (*evidence.Pair).EncoderFeatures, (*evidence.Reading).EncoderFeatures},
	Large: {"large encoder", true, (*evidence.Pair).LargeFeatures, (*evidence.Reading).LargeFeatures},
}

// Row is a place in the table of readers. As a depth, it stands for that row and those above it.
type Row int

// The rows. ByRule stands in for one where an exact rule has decided, and so no reader's opinion counts.
const (
	ByRule Row = iota - 1
	Words
	Small
	Large
)

// readsMeaning reports whether a row's reader can tell a rewording from other words.
func (row Row) readsMeaning() bool { return row > Words }

// combine passes log-odds down the first n rows. It returns them as the last row with an opinion leaves them.
func combine(
	n int, prior float64, features func(Reader, float64) ensemble.Features, model func(Row) *ensemble.Model,
) (logOdds float64, last Row) {
	logOdds = prior
	for row := range Row(n) {
		f := features(Readers[row], logOdds)
		if f == nil && row > Words {
			break
		}
		logOdds, last = model(row).LogOdds(f), row
	}
	return logOdds, last
}

// Pairs judges pairs of texts.
type Pairs struct {
	// Rows has the parameters of each reader that may be asked, in the order of Readers.
	Rows     []*PairParams
	Settings *Settings
	// Off names a step to leave out, to measure what it is worth.
	Off string
}

// LogOdds returns the log-odds that a pair are paraphrases, and the last row that had an opinion.
func (j Pairs) LogOdds(p *evidence.Pair, pasProbability float64) (float64, Row) {
	return combine(len(j.Rows), pasProbability,
		func(reader Reader, prior float64) ensemble.Features { return reader.ofPair(p, prior) },
		func(row Row) *ensemble.Model { return j.Rows[row].Model })
}

// Above returns the judge without a row, or any below it.
func (j Pairs) Above(row Row) Pairs {
	j.Rows = j.Rows[:row]
	return j
}

// Answers judges students' answers. Its fields are as those of Pairs.
type Answers struct {
	Rows     []*AssessParams
	Settings *Settings
	Off      string
	// MinConfidence is the least at which a mark is sure. Zero stands for DefaultMinConfidence.
	MinConfidence float64
}

// LogOdds returns the log-odds of a status, and the last row that had an opinion on the reading.
func (j Answers) LogOdds(status Status, r *evidence.Reading) (float64, Row) {
	return combine(len(j.Rows), 0,
		func(reader Reader, prior float64) ensemble.Features { return reader.ofAnswer(r, prior) },
		func(row Row) *ensemble.Model { return j.Rows[row].Test(status).Model })
}

// Above returns the judge without a row, or any below it.
func (j Answers) Above(row Row) Answers {
	j.Rows = j.Rows[:row]
	return j
}

// usual returns the deepest row that reads every answer.
func (j Answers) usual() Row {
	row := Row(len(j.Rows) - 1)
	for Readers[row].OnDoubt {
		row--
	}
	return row
}

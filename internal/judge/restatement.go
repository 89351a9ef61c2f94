package judge

import (
	"cmp"
	"slices"

	"github.com/paraphrased/paraphrased/internal/evidence"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// Restatement is the judgement of an attempt to put a passage in one's own words.
type Restatement string

// The judgements, in order of precedence.
const (
	Unrelated Restatement = "unrelated"
	Changed   Restatement = "changed"
	LeavesOut Restatement = "incomplete"
	Copied    Restatement = "copied"
	OwnWords  Restatement = "own_words"
)

// Restate judges an attempt, and returns the parts of the passage that it lacks. It adds its reasons to the pair's.
func (j Pairs) Restate(r *evidence.Restatement, d *Decision) (verdict Restatement, leftOut []syntax.Range) {
	for _, claim := range r.Claims {
		if claim.Stated < max(claim.Contradicted, claim.Partial+claim.Absent) &&
			claim.Contradicted < claim.Partial+claim.Absent {
			leftOut = append(leftOut, claim.Range)
		}
	}
	// The attempt must follow from the passage to be faithful, and the passage from the attempt to be whole.
	faithful, whole := r.Back.Stated, r.Forth.Stated
	changed := (r.Forth.Contradicted + r.Back.Contradicted) / 2
	touched := slices.ContainsFunc(r.Claims, func(c evidence.Claim) bool { return c.Stated >= 0.5 })
	// The encoder for answers forgives a short one, as a teacher does, so here each claim must be plainly there.
	short := r.Length < 1-j.Settings.ChanceCoverage
	lacks := whole < 0.5 ||
		short && slices.ContainsFunc(r.Claims, func(c evidence.Claim) bool { return c.Stated < j.Settings.Sure })
	switch {
	case r.Identical:
		return Copied, nil
	case r.Empty || !touched && whole < 0.5 && changed < 0.5 && r.Coverage < j.Settings.ChanceCoverage:
		verdict = Unrelated
	case r.Conflicts || changed > min(faithful, 1-changed) || changed > whole && changed > r.Forth.Partial:
		verdict = Changed
	case !d.Yes && !short && r.Forth.Partial < 0.5 && r.Copied < j.Settings.MostWords:
		verdict = Changed // The judge of pairs is better at finding one changed fact.
	case (lacks || short && !d.Yes) && (r.Copied < j.Settings.MostWords || r.Coverage < j.Settings.MostWords):
		verdict = LeavesOut
	case r.Copied >= j.Settings.MostWords:
		verdict, leftOut = Copied, nil
	default:
		verdict, leftOut = OwnWords, nil
	}
	if verdict == LeavesOut && leftOut == nil && len(r.Claims) > 0 {
		leftOut = []syntax.Range{
			slices.MinFunc(r.Claims, func(a, b evidence.Claim) int { return cmp.Compare(a.Stated, b.Stated) }).Range,
		}
	}
	d.add(Restated, verdict != Unrelated && verdict != Copied && j.Rows[Small].Uncertain.holds(min(whole, faithful)))
	return verdict, leftOut
}

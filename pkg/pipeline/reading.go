package pipeline

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/base/cache"
	"github.com/paraphrased/paraphrased/internal/evidence"
	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/internal/nlp/analysis"
	"github.com/paraphrased/paraphrased/pkg/exercise"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// digest is a key in the pipeline's cache.
type digest [sha256.Size]byte

// digestOf returns a digest of some values, none of which may hold a pointer.
func digestOf(parts ...any) digest { return sha256.Sum256(fmt.Appendf(nil, "%#v", parts)) }

// reading is all that was found in one answer, without the parse trees and alignments that it was found in. So it
// takes a few kilobytes, and the cache can hold those of many classes. It never changes once it is made.
type reading struct {
	*judge.Reading
	references  []referenceReading
	notices     []Notice
	extra       []Span
	corrections []Correction
	byLarge     bool
	// text is all that the student said and has not taken back, in plain text.
	text string
	// attempts has the number of each turn that tries to answer.
	attempts []int
}

// referenceReading has what a result may need to show of one reference, whatever status it is given in the end.
type referenceReading struct {
	// asRead is the result if nothing changes the status, but with Missing filled in even if that is stated.
	asRead ReferenceResult
	// conflicts has each conflict that lies in the latest turn, as it is shown.
	conflicts map[align.Conflict]Conflict
}

// as returns the result for the reference, once marking has left it with a finding.
func (r referenceReading) as(f judge.Finding) ReferenceResult {
	result := r.asRead
	result.Status, result.Score, result.Uncertain = Status(f.Status), tidy(f.Score), f.Uncertain()
	result.Conflicts, result.Missing, result.Evidence = []Conflict{}, []Span{}, []Evidence{}
	for _, found := range f.Conflicts {
		if c, shown := r.conflicts[found]; shown && !slices.Contains(result.Conflicts, c) {
			result.Conflicts = append(result.Conflicts, c)
		}
	}
	slices.SortStableFunc(result.Conflicts, func(p, q Conflict) int { return p.A.Start - q.A.Start })
	if result.Status != Stated {
		result.Missing = append(result.Missing, r.asRead.Missing...)
	}
	if result.Status == r.asRead.Status {
		result.Evidence = append(result.Evidence, r.asRead.Evidence...)
	}
	return result
}

func (g *Grader) readingKey(d evidence.Dialogue, withLarge bool) digest {
	// Empty lists must give one key, whether or not they are nil.
	return digestOf(string(g.key[:]), withLarge, d.Format == exercise.HTML, d.Turns(), fmt.Sprintf("%q", d.Prompts))
}

// read returns the reading of a dialogue, from the cache if it is there. WithLarge lets the large encoder read what
// is in doubt. A reading that had no time for that is not kept, so a later request may do better.
func (g *Grader) read(ctx context.Context, d evidence.Dialogue, withLarge bool) (*reading, error) {
	const bytesPerReading, bytesPerReference = 800, 700
	return cache.Get(ctx, g.cache, g.readingKey(d, withLarge), func() (*reading, int, error) {
		r, err := g.readAfresh(ctx, d, withLarge)
		if err != nil || r.Hurried {
			return r, 0, err
		}
		return r, bytesPerReading + len(strings.Join(d.Prompts, "")) + (bytesPerReference+len(r.text))*(1+len(r.references)), nil
	})
}

func (g *Grader) readAfresh(ctx context.Context, d evidence.Dialogue, withLarge bool) (*reading, error) {
	answer, err := g.analysed.Read(ctx, d)
	if err != nil {
		return nil, err
	}
	lap, stage := g.pipeline.gatherer.Stopwatch(), "assess"
	wrapped := g.accepted.notices
	if slices.ContainsFunc(g.written.References, func(r Reference) bool { return r.Match != exercise.MatchExact }) {
		wrapped = slices.Concat(wrapped, markupNotice("answer", d.Answer, d.Format == exercise.HTML))
	}
	if answer.Wrapped = len(wrapped) > 0; withLarge {
		if err := g.mode.large.Reread(ctx, g.mode.answers, answer); err != nil {
			return nil, err
		}
	}
	r := &reading{
		Reading: g.mode.answers.Read(answer), notices: append(notices("answer", answer.Latest.Notices), wrapped...),
		extra: []Span{}, byLarge: answer.ReadByLarge(), text: answer.Whole.Source.String(), attempts: answer.Attempts,
	}
	s := showing{Grader: g, answer: answer, latest: len(d.History)}
	for i, finding := range r.Findings {
		reference, err := s.reference(ctx, g.written.References[i].ID, finding)
		if err != nil {
			return nil, err
		}
		r.references, r.Findings[i].Reading = append(r.references, reference), nil
	}
	for _, span := range answer.Extra(s.located) {
		if found := s.inTurn(span); found.Turn == nil {
			r.extra = append(r.extra, found.Span)
		}
	}
	for _, read := range answer.Latest.Readings {
		r.corrections = addCorrections(r.corrections, "answer", read.Alignment.B, read.Alignment.A)
	}
	if r.byLarge {
		stage = "large_encoder"
	}
	lap(stage)
	return r, ctx.Err()
}

// showing finds the places in the texts that a reading will point to.
type showing struct {
	*Grader
	answer *evidence.Answer
	// latest is the number of the answer's own turn.
	latest int
	// located is all the evidence so far, with the turns end to end.
	located []analysis.Span
}

func (s *showing) reference(ctx context.Context, id string, f judge.Finding) (referenceReading, error) {
	own := s.ofOwnText(f)
	r := referenceReading{ReferenceResult{ID: id, Status: Status(f.Status)}, map[align.Conflict]Conflict{}}
	for _, found := range slices.Concat(f.Conflicts, f.Reading.Hard) {
		c := conflicts(f.Reading.Alignment, []align.Conflict{found}, false)[0]
		if own != f.Reading && len(own.Tokens) > 0 { // A wording has no place in the reference's text.
			c.A = Span(own.Span(syntax.Range{End: len(own.Tokens)}))
		}
		if b := s.inTurn(analysis.Span(c.B)); b.Turn == nil {
			c.B = b.Span
			r.conflicts[found] = c
		}
	}
	r.asRead.Missing = spans(own.Text, own.Missing(len(r.as(f).Conflicts) > 0 || own.Misconception))
	if f.Status == judge.Stated || f.Status == judge.Contradicted {
		found, err := s.answer.Locate(ctx, f.Reading, f.Conflicts, f.Status == judge.Contradicted)
		if err != nil {
			return r, err
		}
		s.located, r.asRead.Evidence = append(s.located, found...), each(found, s.inTurn)
	}
	if !s.options.Explain {
		return r, nil
	}
	pair, err := s.answer.Methods(ctx, own)
	if err != nil {
		return r, err
	}
	r.asRead.Dependency = new(s.mode.dependencyResult(pair))
	r.asRead.PAS = new(newPASResult(pair, s.mode.settings.PAS.Probability(&pair.PAS)))
	r.asRead.Rules = firedRules(f.Reading.Alignment, f.Reading.Ruling)
	if f.Reading.Encoder != nil {
		r.asRead.Encoder = encoderResult(&f.Reading.Encoder.Opinion)
	}
	return r, nil
}

// inTurn returns a span of the turns end to end as a span of its own turn.
func (s *showing) inTurn(span analysis.Span) Evidence {
	turn, within := s.answer.Turn(span)
	return newEvidence(within, turn, s.latest)
}

func newEvidence(span analysis.Span, turn, latest int) Evidence {
	if turn == latest {
		return Evidence{Span: Span(span)}
	}
	return Evidence{Span(span), &turn}
}

// ofOwnText returns the evidence on a reference's own text, whichever wording decided, in the same turn as a finding.
func (s *showing) ofOwnText(f judge.Finding) *evidence.Reading {
	isOwn := func(r *evidence.Reading) bool { return r.Reference == f.Reading.Reference }
	for _, v := range append(slices.Clip(s.answer.Turns), s.answer.Whole) {
		if slices.Contains(v.Readings, f.Reading) {
			return v.Readings[slices.IndexFunc(v.Readings, isOwn)]
		}
	}
	return f.Reading
}

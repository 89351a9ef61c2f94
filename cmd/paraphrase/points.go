package main

import (
	"fmt"
	"io"
	"math"

	"github.com/paraphrased/paraphrased/internal/base/list"
	"github.com/paraphrased/paraphrased/internal/train/eval"
)

// pointsReport is the part of evaluate's report that compares our points with the teacher's.
type pointsReport struct {
	WeightedKappa  float64 `json:"weighted_kappa"`
	ExactAgreement float64 `json:"exact_agreement"`
}

func newPointsReport(marks []eval.Mark) *pointsReport {
	const typedDigits = 0.005
	same := list.Count(marks, func(m eval.Mark) bool { return math.Abs(m.Ours-m.Hers) < typedDigits })
	return &pointsReport{eval.WeightedKappa(marks), float64(same) / float64(max(len(marks), 1))}
}

func (r *report) printPoints(table io.Writer) {
	if r.Points == nil {
		return
	}
	fmt.Fprintf(table, "\nIn points, weighted kappa is %.3f, and exact agreement is %.1f%%.\n",
		r.Points.WeightedKappa, 100*r.Points.ExactAgreement)
	if without := r.PointsWithoutExamples; without != nil {
		fmt.Fprintf(table, "Without the marks, they are %.3f and %.1f%%.\n", without.WeightedKappa, 100*without.ExactAgreement)
	}
	if r.Curve == nil {
		return
	}
	fmt.Fprintf(table, "\nIf you marked %d questions in the order of Review:\n", r.CurveQuestions)
	fmt.Fprint(table, "answers read\tmarks unread\tstill wrong\tlikely wrong\tat most\n")
	for round, p := range r.Curve {
		fmt.Fprintf(table, "%d (%d%%)\t%d\t%d (%.1f%%)\t%.0f\t%d\n", p.Marked, 10*round, p.Unread, p.Wrong,
			100*float64(p.Wrong)/float64(r.Curve[0].Unread), p.Likely, p.AtMost)
	}
}

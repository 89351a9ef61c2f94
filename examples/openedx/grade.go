package main

import (
	"fmt"
	"html"
	"math"
)

// grade is what Open edX takes. Msg is HTML with one root.
type grade struct {
	Correct bool    `json:"correct"`
	Score   float64 `json:"score"`
	Msg     string  `json:"msg"`
}

// scale is how a queue reads a score. No queue says which, and the two agree only on a problem of one point.
type scale string

const (
	// points is for classic xqueue, and for edx-submissions up to 4.0.1, which refuses any that are not whole.
	points scale = "points"
	// share is for edx-submissions from 4.0.2, which multiplies it by the problem's points, and rounds that.
	share scale = "share"
)

func (s scale) check(worth int) error {
	if s == "" && worth > 1 {
		return fmt.Errorf("%w: its problem is worth %d points, so start this grader with -score points or -score share", errUngradable, worth)
	}
	return nil
}

// grade gives the whole points of a problem that a result has earned, and never more. Open edX keeps a grade for good,
// and a student with full marks does not try again, so an uncertain result gets at least a point less than that.
func (s scale) grade(r result, worth int) grade {
	const roundingError = 1e-3
	earned := int(math.Floor(r.Points/r.MaxPoints*float64(worth) + roundingError))
	if earned >= worth && r.Uncertain {
		earned, r.Feedback = worth-1, "That may well be right. Please say it in other words, so that we can be sure."
	}
	g := grade{earned >= worth, float64(earned), "<p>" + html.EscapeString(r.Feedback) + "</p>"}
	if s == share {
		g.Score /= float64(worth)
	}
	return g
}

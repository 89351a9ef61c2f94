package pipeline

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"math"
)

// A student who has a copy of this program can work out, for any guess at the key, what a response would be. So
// hiding a key takes more than leaving out its words. Any value that depends finely on the key, such as a digest or
// a score with six decimals, would tell the right guess from all the others without another request.

// digestSecret keys the digests of hidden exercises. Each process makes its own, since nothing else that a server
// knows is both secret from students and hard to guess.
var digestSecret = []byte(rand.Text())

// hiddenDigest returns a digest that changes whenever the given one does, and that only this process can compute.
func hiddenDigest(digest string) string {
	if digest == "" {
		return ""
	}
	mac := hmac.New(sha256.New, digestSecret)
	mac.Write([]byte(digest))
	return hex.EncodeToString(mac.Sum(nil))[:len(digest)]
}

// Hidden returns the description as a student may see it. Its digest is the one in results with
// Options.HideReferences.
func (info ExerciseInfo) Hidden() ExerciseInfo {
	info.Digest = hiddenDigest(info.Digest)
	return info
}

// coarseScore returns a score that says no more than the outcome and the doubt beside it do.
func coarseScore(yes, uncertain bool) float64 {
	switch {
	case yes && uncertain:
		return 0.65
	case yes:
		return 0.9
	case uncertain:
		return 0.35
	}
	return 0.1
}

// coarseConfidence returns one value for each of a few ranges.
func coarseConfidence(confidence float64) float64 {
	for _, band := range [][2]float64{{0.6, 0.5}, {0.8, 0.7}, {0.9, 0.85}, {1, 0.95}} {
		if end, standIn := band[0], band[1]; confidence < end {
			return standIn
		}
	}
	return 1
}

// coarseMinConfidence rounds up to a tenth, since a student could otherwise search out a confidence's digits.
func coarseMinConfidence(least float64) float64 {
	if least < 0.1 {
		return min(least, math.SmallestNonzeroFloat64) // This keeps zero, which stands for the default.
	}
	return math.Ceil(least*10-1e-9) / 10
}

// hideReferences takes out of a result all that quotes the references, or could confirm a guess at them. It runs
// before the reasons are worded, since a reason quotes only the conflicts that the result shows.
func (a *Assessment) hideReferences() {
	a.Model.Exercise, a.Corrections = hiddenDigest(a.Model.Exercise), nil
	a.Score = coarseScore(a.Verdict == Correct, a.Uncertain)
	a.Confidence = coarseConfidence(a.Confidence)
	for i := range a.References {
		r := &a.References[i]
		r.Conflicts, r.Missing, r.Score = []Conflict{}, []Span{}, coarseScore(r.Status == Stated, r.Uncertain)
	}
}

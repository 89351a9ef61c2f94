package examples

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/blas/blas32"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// Each part of the kernel is a way in which two answers can be alike. These are the parts' variances, which were
// chosen on real answers.
const (
	strictnessVariance = 1    // All answers are alike in having one teacher.
	lettersVariance    = 4    // They use their letters in the same proportions.
	sharedVariance     = 4    // They share many runs of letters. This grows with how much both say.
	lengthVariance     = 0.4  // They are about as long.
	referencesVariance = 1    // They state the same references.
	meaningVariance    = 3    // The encoder's vectors for them point the same way.
	trustVariance      = 0.09 // The readers thought as well of both. This learns how far to trust the readers.
)

// space compares answers with a question's examples. Each measure is taken from the examples' own mean, so that what
// all answers have in common counts for nothing.
type space struct {
	letters *index
	// meanShared has the mean number of runs that each example shares with all of them. Its own mean is allShared.
	meanShared []float64
	allShared  float64
	// sharedScale gives the part for shared runs its variance.
	sharedScale float64

	meanLength, lengthSpread float64
	meanScores, meanMeaning  []float64
	// traits has each example's vector for the other parts.
	traits [][]float32
}

func logLength(text string) float64 { return math.Log1p(float64(len(strings.Fields(text)))) }

func newSpace(l Lesson) *space {
	n := float64(len(l.Examples))
	first := l.Examples[0]
	s := &space{meanScores: make([]float64, len(first.Scores)), meanMeaning: make([]float64, len(first.Meaning))}
	var texts []string
	var lengths []float64
	for _, e := range l.Examples {
		texts, lengths = append(texts, e.Text), append(lengths, logLength(e.Text))
		floats.AddScaled(s.meanScores, 1/n, e.Scores)
		for i, value := range e.Meaning {
			s.meanMeaning[i] += float64(value) / n
		}
	}
	// A few examples may happen to be much alike. These keep an answer that differs from them from seeming far off.
	const leastLengthSpread, fewRuns = 0.3, 15
	s.letters = newIndex(texts, l.Wordings)
	s.meanLength, s.lengthSpread = stat.PopMeanStdDev(lengths, nil)
	s.lengthSpread = max(s.lengthSpread+0.1, leastLengthSpread)
	ownRuns := 0.0
	for _, e := range l.Examples {
		_, shared, own := s.letters.compare(e.Text)
		s.meanShared, ownRuns = append(s.meanShared, stat.Mean(shared, nil)), ownRuns+own/n
		s.traits = append(s.traits, s.traitsOf(e.Answer))
	}
	s.allShared = stat.Mean(s.meanShared, nil)
	s.sharedScale = sharedVariance / max(ownRuns-s.allShared, ownRuns/2, fewRuns)
	return s
}

// traitsOf returns a vector whose product with another answer's is the sum of all the parts that are not of letters.
func (s *space) traitsOf(a Answer) []float32 {
	traits := []float64{
		math.Sqrt(strictnessVariance),
		math.Sqrt(lengthVariance) * (logLength(a.Text) - s.meanLength) / s.lengthSpread,
	}
	for i, score := range a.Scores {
		traits = append(traits, math.Sqrt(referencesVariance)*(score-s.meanScores[i]))
	}
	meaning := slices.Clone(s.meanMeaning)
	for i := range meaning {
		meaning[i] = float64(a.Meaning[i]) - meaning[i]
	}
	if length := floats.Norm(meaning, 2); length > 0 {
		floats.Scale(math.Sqrt(meaningVariance)/length, meaning)
	}
	compact := make([]float32, 0, len(traits)+len(meaning))
	for _, value := range slices.Concat(traits, meaning) {
		compact = append(compact, float32(value))
	}
	return compact
}

// comparison is how an answer stands to each example.
type comparison struct {
	// likeness has the cosines of their letters.
	likeness []float64
	// covariances are those of the kernel, and variance is the answer's own. Both lack the part for trust.
	covariances []float64
	variance    float64
}

func (s *space) compare(a Answer) comparison {
	likeness, shared, own := s.letters.compare(a.Text)
	traits, meanShared := s.traitsOf(a), stat.Mean(shared, nil)
	c := comparison{likeness: likeness, covariances: make([]float64, len(shared))}
	for i := range shared {
		c.covariances[i] = lettersVariance*likeness[i] + dot(traits, s.traits[i]) +
			s.sharedScale*(shared[i]-meanShared-s.meanShared[i]+s.allShared)
	}
	c.variance = lettersVariance + dot(traits, traits) + s.sharedScale*(own-2*meanShared+s.allShared)
	return c
}

func dot(a, b []float32) float64 {
	return float64(blas32.Dot(blas32.Vector{N: len(a), Data: a, Inc: 1}, blas32.Vector{N: len(a), Data: b, Inc: 1}))
}

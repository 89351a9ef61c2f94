// Package examples learns how a teacher marks one question, from her marks on some answers to it.
//
// It is a Gaussian process with an ordinal likelihood (Chu and Ghahramani, 2005). Each answer has a hidden quality,
// and cuts in that quality give the points. The quality starts from what the readers found, and a mark moves it for
// the answers that are like the marked one. Where the teacher has ticked ideas, each idea has such a process instead.
package examples

import (
	"context"
	"slices"
)

// Answer is all that the model knows of an answer.
type Answer struct {
	Text string
	// Meaning is the encoder's vector for the text, or nil. Either all of a model's answers have one, or none has.
	Meaning []float32
	// Scores has the probability that the answer states each reference, by the readers alone.
	Scores []float64
	// Share is the share of full points that the readers expect it to earn. It is a half if there are no references.
	Share float64
}

// Example is a marked answer.
type Example struct {
	Answer
	// Level is the place of the teacher's mark among the model's levels.
	Level int
	// Stated says of each reference whether the answer states it. One that is not known has no entry.
	Stated map[int]bool
}

// Lesson is what to learn from.
type Lesson struct {
	Examples []Example
	// Levels are the marks that an answer can get, as shares of full points, rising from 0 to 1.
	Levels []float64
	// Required is how many ideas earn full points.
	Required int
	// FullApart has the model also learn by itself which answers get full points. That suits marks that are verdicts,
	// since a wrong answer may be more like a right one than a partial answer is.
	FullApart bool
	// ByIdea learns each reference from the examples' Stated, in place of learning the levels.
	ByIdea bool
	// LevelOf, if it is set, returns the level that some references earn. The model then learns the levels in both
	// ways, directly and by way of the ideas, and trusts each as far as it foretells the marks.
	LevelOf func(stated []bool) int
	// Wordings are the references' texts. They show which letters are common in answers to this question.
	Wordings []string
}

// Model never changes once it is fitted.
type Model struct {
	space  *space
	levels []int
	// points is nil if the model goes by idea alone, and ideas if it goes by points alone.
	points *process
	ideas  []*process
	// full is nil unless the lesson has FullApart.
	full *process
	// With both, ideasShare is how much of the probability of each level comes from the ideas.
	levelOf    func(stated []bool) int
	ideasShare float64
	// leftOut has the opinion on each example that the others would give.
	leftOut []Opinion
}

// Opinion is what the examples say of an answer.
type Opinion struct {
	// Levels has the probability of each level, unless the model goes by idea. Ideas then has that of each reference.
	Levels, Ideas []float64
	// Likeness has that of its letters to each example's, from 0 to 1. LeftOut does not give it.
	Likeness []float64
	// Nearest has, for each level, the example of that level that it is most like.
	Nearest []Neighbour
}

// Neighbour is an example, and its likeness to an answer. The likeness is zero if there is no such example.
type Neighbour struct {
	Example  int
	Likeness float64
}

// Fit learns a lesson. Its time grows with the cube of the number of examples, and is seconds for two thousand.
func Fit(ctx context.Context, l Lesson) (m *Model, err error) {
	m = &Model{space: newSpace(l), levelOf: l.LevelOf, leftOut: make([]Opinion, len(l.Examples))}
	for _, e := range l.Examples {
		m.levels = append(m.levels, e.Level)
	}
	kernel := make([][]float64, len(l.Examples))
	for i, e := range l.Examples {
		c := m.space.compare(e.Answer)
		c.likeness[i] = 0
		kernel[i], m.leftOut[i].Nearest = c.covariances, m.nearest(c.likeness, len(l.Levels))
	}
	scale := 1.0
	if !l.ByIdea {
		scale = 0.5 // The ideas behind the marks have only been guessed, so they count for less against the readers.
	}
	for reference := 0; reference < len(l.Examples[0].Scores) && (l.ByIdea || l.LevelOf != nil); reference++ {
		if err := m.fitIdea(ctx, kernel, l.Examples, reference, scale); err != nil {
			return nil, err
		}
	}
	if l.ByIdea {
		return m, nil
	}
	var observed []observation
	for i, e := range l.Examples {
		observed = append(observed, observation{i, e.Share, e.Level})
	}
	if m.points, err = fitProcess(ctx, kernel, observed, l.Levels, l.Required, 1); err != nil {
		return nil, err
	}
	for i := range observed {
		m.leftOut[i].Levels = m.points.leftOut(i)
	}
	m.fitIdeasShare()
	if l.FullApart {
		err = m.fitFull(ctx, kernel, observed, len(l.Levels)-1)
	}
	return m, err
}

func (m *Model) fitIdea(ctx context.Context, kernel [][]float64, examples []Example, reference int, scale float64) error {
	var observed []observation
	for i, e := range examples {
		m.leftOut[i].Ideas = append(m.leftOut[i].Ideas, e.Scores[reference])
		if stated, known := e.Stated[reference]; stated {
			observed = append(observed, observation{i, e.Scores[reference], 1})
		} else if known {
			observed = append(observed, observation{i, e.Scores[reference], 0})
		}
	}
	if len(observed) == 0 {
		m.ideas = append(m.ideas, nil)
		return nil
	}
	p, err := fitProcess(ctx, kernel, observed, []float64{0, 1}, 1, scale)
	for n := 0; n < len(observed) && err == nil; n++ {
		m.leftOut[observed[n].example].Ideas[reference] = p.leftOut(n)[1]
	}
	m.ideas = append(m.ideas, p)
	return err
}

func (m *Model) nearest(likeness []float64, levels int) []Neighbour {
	nearest := make([]Neighbour, levels)
	for i, level := range m.levels {
		if likeness[i] > nearest[level].Likeness {
			nearest[level] = Neighbour{i, likeness[i]}
		}
	}
	return nearest
}

// Read compares an answer with the examples.
func (m *Model) Read(a Answer) Opinion {
	c := m.space.compare(a)
	o := Opinion{Likeness: c.likeness, Nearest: m.nearest(c.likeness, len(m.leftOut[0].Nearest))}
	if m.ideas != nil {
		o.Ideas = slices.Clone(a.Scores)
	}
	for reference, idea := range m.ideas {
		if idea != nil {
			o.Ideas[reference] = idea.predict(c, a.Scores[reference])[1]
		}
	}
	if m.points != nil {
		o.Levels = m.points.predict(c, a.Share)
		m.blend(&o)
	}
	if m.full != nil {
		blendFull(o.Levels, m.full.predict(c, a.Share)[1])
	}
	return o
}

// LeftOut returns nearly the opinion on an example that a model of all the others would give. So each mark is a test
// of the model, as well as a lesson.
func (m *Model) LeftOut(example int) Opinion { return m.leftOut[example] }

// Bytes is about how much memory the model takes.
func (m *Model) Bytes() int {
	const perExample, perPosting, perGram = 2200, 10, 60
	n := len(m.levels)
	return n*perExample + 2*n*n*(2+len(m.ideas)) + perPosting*m.space.letters.postings + perGram*len(m.space.letters.grams)
}

package exercise

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
)

// Verdict is the judgement of a whole answer.
type Verdict string

// The verdicts. An answer gets the first that applies, and the set will not grow.
const (
	NoAnswer      Verdict = "no_answer"     // It is blank, gibberish, "I don't know", or the question again.
	Misconception Verdict = "misconception" // It states a misconception.
	Correct       Verdict = "correct"       // It earns full points.
	Contradictory Verdict = "contradictory" // It contradicts an expectation.
	Partial       Verdict = "partial"       // It earns some of the points.
	Irrelevant    Verdict = "irrelevant"    // It earns none.
)

// Incorrect is a teacher's label for an answer that earns nothing, whatever the reason. It is never a verdict.
const Incorrect Verdict = "incorrect"

// Verdicts returns the verdicts, in the order in which they apply.
func Verdicts() []Verdict {
	return []Verdict{NoAnswer, Misconception, Correct, Contradictory, Partial, Irrelevant}
}

// Example is an answer with a teacher's mark. The mark is at least one of a label, points and ideas, and those that
// are given must agree.
type Example struct {
	Answer string `json:"answer"`
	// Label is a verdict, or Incorrect.
	Label Verdict `json:"label,omitempty"`
	// Points is what the teacher gave, from zero to the exercise's Worth.
	Points *float64 `json:"points,omitempty"`
	// Stated has the IDs of the references that she found in the answer. If it is empty and not nil, she found none.
	Stated []string `json:"stated,omitzero"`
	// History and Prompts are the turns before the answer, if she marked a whole dialogue. A file cannot have them.
	History, Prompts []string `json:"-"`
}

// Turns returns each earlier turn followed by its prompt, which may be empty, and then the answer.
func (mark Example) Turns() (turns []string) {
	for i, turn := range mark.History {
		if turns = append(turns, turn, ""); i < len(mark.Prompts) {
			turns[len(turns)-1] = mark.Prompts[i]
		}
	}
	return append(turns, mark.Answer)
}

// Worth returns the points of a full answer.
func (e Exercise) Worth() float64 {
	if e.MaxPoints > 0 {
		return e.MaxPoints
	}
	return round(e.unscaled(func(int) float64 { return 1 }, false))
}

// Earned returns the points, before any Step, of an answer that has a share from 0 to 1 of each reference. Only as
// many expectations count as are required, the best first, and misconceptions' points come off.
func (e Exercise) Earned(share func(reference int) float64) float64 {
	most := e.unscaled(func(int) float64 { return 1 }, false)
	if most == 0 {
		return 0
	}
	return round(max(0, e.unscaled(share, true)) / most * e.Worth())
}

// EarnedBy is Earned for an answer that states some references wholly and the others not at all, rounded to the Step.
func (e Exercise) EarnedBy(stated []bool) float64 {
	return e.Stepped(e.Earned(func(i int) float64 {
		if stated[i] {
			return 1
		}
		return 0
	}))
}

func (e Exercise) unscaled(share func(reference int) float64, withMisconceptions bool) (total float64) {
	var earned []float64
	for i, r := range e.References {
		if points := cmp.Or(r.Points, 1) * share(i); !r.Misconception {
			earned = append(earned, points)
		} else if withMisconceptions {
			total -= points
		}
	}
	slices.Sort(earned)
	for _, points := range earned[max(0, len(earned)-e.Required()):] {
		total += points
	}
	return total
}

// Stepped rounds points to the exercise's Step. Half a step goes down, and only a full answer gets full points.
func (e Exercise) Stepped(points float64) float64 {
	if e.Step == 0 || points >= e.Worth() {
		return points
	}
	steps := min(math.Ceil(round(points/e.Step)-0.5), math.Ceil(round(e.Worth()/e.Step))-1)
	return round(max(0, steps) * e.Step)
}

// round undoes the error of floating point, so that three thirds of 4 points are 4.
func round(points float64) float64 { return math.Round(points*1e6) / 1e6 }

// Resolve returns a mark with both its label and its points, each worked out from what the teacher gave where she
// left it out. Its error names the field that is missing, out of range or at odds with another.
func (e Exercise) Resolve(mark Example) (Example, error) {
	worth, given := e.Worth(), "points"
	switch {
	case mark.Label == "" && mark.Points == nil && mark.Stated == nil:
		return mark, errors.New("label is missing; give a label, points or stated")
	case mark.Label != "" && mark.Label != Incorrect && !slices.Contains(Verdicts(), mark.Label):
		return mark, fmt.Errorf("label must be incorrect or one of %v", Verdicts())
	case mark.Points != nil && !(*mark.Points >= 0 && round(*mark.Points) <= worth):
		return mark, fmt.Errorf("points is %g, and must be from 0 to the question's %g points", *mark.Points, worth)
	}
	misconceived := false
	if mark.Stated != nil {
		shares := make([]float64, len(e.References))
		for _, id := range mark.Stated {
			i := slices.IndexFunc(e.References, func(r Reference) bool { return r.ID == id })
			if i < 0 {
				return mark, fmt.Errorf("stated has %.64q, which is no reference's id", id)
			}
			shares[i], misconceived = 1, misconceived || e.References[i].Misconception
		}
		earned := e.Earned(func(i int) float64 { return shares[i] })
		const typedDigits = 0.005 // A third of a point is typed as 0.33.
		if mark.Points == nil {
			mark.Points, given = new(e.Stepped(earned)), "stated"
		} else if math.Abs(*mark.Points-earned) > typedDigits && *mark.Points != e.Stepped(earned) {
			return mark, fmt.Errorf("points is %g, but the ideas in stated earn %g", *mark.Points, e.Stepped(earned))
		}
	}
	if mark.Points == nil {
		mark.Points = new(e.pointsFor(mark.Label))
	}
	plain := Partial // It is the label that the points call for, if none says more.
	switch {
	case round(*mark.Points) == worth && worth > 0:
		plain = Correct
	case misconceived:
		plain = Misconception
	case *mark.Points == 0:
		plain = Incorrect
	}
	if mark.Label == "" {
		mark.Label = plain
	}
	if !agrees(mark.Label, plain, *mark.Points) && worth > 0 {
		return mark, fmt.Errorf("label is %s, but %s gives %g of %g points", mark.Label, given, *mark.Points, worth)
	}
	return mark, nil
}

// pointsFor returns what a label earns by itself. Partial earns half, which a step rounds unless that leaves nothing.
func (e Exercise) pointsFor(label Verdict) float64 {
	switch label {
	case Correct:
		return e.Worth()
	case Partial:
		return cmp.Or(e.Stepped(round(e.Worth()/2)), e.Worth()/2)
	}
	return 0
}

// agrees reports whether a label can go with some points, whose own label is plain.
func agrees(label, plain Verdict, points float64) bool {
	switch label {
	case Correct:
		return plain == Correct
	case Partial:
		return plain != Correct && points > 0
	case Misconception, Contradictory:
		return plain != Correct
	}
	return points == 0
}

// Levels returns the points that a teacher may give, rising from none to all. They are the steps, if those are few.
// Otherwise they are what whole ideas earn, and whatever she has given in the examples that have points.
func (e Exercise) Levels() []float64 {
	const mostSteps = 20
	worth := e.Worth()
	unit, levels := worth/float64(e.Required()), []float64{0, worth}
	if e.Step > 0 && worth/e.Step <= mostSteps {
		unit = e.Step
	}
	for n := 1.0; round(n*unit) < worth; n++ {
		levels = append(levels, e.Stepped(round(n*unit)))
	}
	for _, example := range e.Examples {
		if example.Points != nil {
			levels = append(levels, e.Stepped(round(*example.Points)))
		}
	}
	slices.Sort(levels)
	// A third of a point is typed as 0.33, which is no level of its own.
	levels = slices.CompactFunc(levels, func(a, b float64) bool { return math.Abs(a-b) <= worth/200 })
	levels[len(levels)-1] = worth
	return levels
}

// Choices returns the points to offer a teacher who marks an answer, rising from none to all. They are the steps, if
// there are any. Otherwise they are the whole numbers if those are few, or else what whole ideas earn, or else a half.
func (e Exercise) Choices() []float64 {
	const mostWhole = 20
	e.Examples = nil
	if worth := e.Worth(); e.Step == 0 && worth > 1 && worth <= mostWhole {
		e.Step = 1
	}
	choices := e.Levels()
	if e.Step == 0 && len(choices) == 2 {
		return slices.Insert(choices, 1, e.pointsFor(Partial))
	}
	return choices
}

// SameMark reports whether two numbers of points are one mark: the same to the nearest Step or, where there is no
// step, both full or both not.
func (e Exercise) SameMark(a, b float64) bool {
	if e.Step == 0 {
		return (round(a) >= e.Worth()) == (round(b) >= e.Worth())
	}
	return e.Stepped(round(a)) == e.Stepped(round(b))
}

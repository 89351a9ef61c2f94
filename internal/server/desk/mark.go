package desk

import (
	"slices"

	"github.com/paraphrased/paraphrased/pkg/exercise"
)

// Mark is a teacher's mark, as responses show it.
type Mark struct {
	Label  exercise.Verdict `json:"label"`
	Points float64          `json:"points"`
	Stated []string         `json:"stated,omitzero"`
	// Unconfirmed is set if the exercise's question or points have changed since. The mark then counts for nothing, and
	// Question and MaxPoints are those that it was given for.
	Unconfirmed bool    `json:"unconfirmed,omitempty"`
	Question    string  `json:"question,omitempty"`
	MaxPoints   float64 `json:"max_points,omitempty"`
}

// givenMark is a mark as the store holds it, with enough of its exercise to tell whether it still holds after an edit.
type givenMark struct {
	Label     exercise.Verdict `json:"label"`
	Points    float64          `json:"points"`
	Stated    []string         `json:"stated,omitzero"`
	Question  string           `json:"question"`
	MaxPoints float64          `json:"max_points"`
	Ideas     []idea           `json:"ideas,omitempty"`
}

// idea is a reference as it was when a mark was given.
type idea struct {
	ID string `json:"id"`
	// Digest identifies its text.
	Digest string `json:"digest"`
	// Points is what it earned by itself.
	Points float64 `json:"points"`
}

// version is as much of an exercise as a mark is held to.
type version struct {
	exercise.Exercise
	// same is the same for questions that differ only in spacing and the like.
	same  string
	ideas []idea
}

func versionOf(e exercise.Exercise) version {
	const digits = 12
	v := version{Exercise: e, same: exercise.Sameness(e.Question, exercise.Text)}
	for i, r := range e.References {
		alone := e.Earned(func(j int) float64 {
			if j == i {
				return 1
			}
			return 0
		})
		v.ideas = append(v.ideas, idea{r.ID, keyedDigest(nil, r.Kind(), r.Text)[:digits], alone})
	}
	return v
}

// give returns a mark for this version. Its error names the field that is missing, out of range or at odds with another.
func (v version) give(mark exercise.Example) (*givenMark, error) {
	mark, err := v.Resolve(mark)
	if err != nil {
		return nil, err
	}
	return &givenMark{mark.Label, *mark.Points, mark.Stated, v.Question, v.Worth(), v.ideas}, nil
}

// successor returns the place of the reference that an earlier one has become, or -1. That is the one with its text,
// since an ID may be only a place in the list. Failing that, it is the one that has its ID and a new text.
func (v version) successor(old idea, all []idea) int {
	if i := slices.IndexFunc(v.ideas, func(now idea) bool { return now.Digest == old.Digest }); i >= 0 {
		return i
	}
	return slices.IndexFunc(v.ideas, func(now idea) bool {
		return now.ID == old.ID && !slices.ContainsFunc(all, func(other idea) bool { return other.Digest == now.Digest })
	})
}

// carry returns a mark as it reads for this version, with its points scaled to this version's. It reports whether the
// mark holds without the teacher's word, which it does unless the question or the points have changed.
func (v version) carry(given *givenMark) (mark exercise.Example, holds bool) {
	mark = exercise.Example{Label: given.Label, Points: new(given.Points)}
	holds = given.MaxPoints == v.Worth() && (given.Question == v.Question || exercise.Sameness(given.Question, exercise.Text) == v.same)
	if given.MaxPoints != v.Worth() && given.MaxPoints > 0 {
		*mark.Points = v.Stepped(given.Points / given.MaxPoints * v.Worth())
	}
	// Ticks say of each reference whether it is stated, so they carry over only while the references are the same ones.
	stated, sameIdeas := []string{}, len(given.Ideas) == len(v.ideas)
	for _, old := range given.Ideas {
		i := v.successor(old, given.Ideas)
		if i < 0 {
			sameIdeas = false
			continue
		}
		if holds = holds && v.ideas[i].Points == old.Points; slices.Contains(given.Stated, old.ID) {
			stated = append(stated, v.ideas[i].ID)
		}
	}
	if given.Stated != nil && sameIdeas {
		if mark.Stated = stated; !holds {
			mark.Points = nil // The ticks say what it earns now.
		}
	}
	for _, candidate := range []exercise.Example{mark, {Points: mark.Points, Stated: mark.Stated}, {Points: mark.Points}} {
		if resolved, err := v.Resolve(candidate); err == nil {
			return resolved, holds
		}
	}
	return exercise.Example{Label: exercise.Incorrect, Points: new(0.0)}, false
}

// show returns a mark as responses show it, or nil for none.
func (v version) show(given *givenMark) *Mark {
	if given == nil {
		return nil
	}
	if mark, holds := v.carry(given); holds {
		return &Mark{Label: mark.Label, Points: *mark.Points, Stated: mark.Stated}
	}
	return &Mark{given.Label, given.Points, given.Stated, true, given.Question, given.MaxPoints}
}

// examples returns the marks of some answers that hold for this version, and counts those that do not.
func (v version) examples(marked []Stored) (examples []exercise.Example, unconfirmed int) {
	for _, a := range marked {
		mark, holds := v.carry(a.given)
		if !holds {
			unconfirmed++
			continue
		}
		example := a.example(v.Format)
		example.Label, example.Points, example.Stated = mark.Label, mark.Points, mark.Stated
		examples = append(examples, example)
	}
	return examples, unconfirmed
}

// MarkFor returns an answer's mark as it reads for an exercise, or nil if it has none.
func (a Stored) MarkFor(e exercise.Exercise) *Mark { return versionOf(e).show(a.given) }

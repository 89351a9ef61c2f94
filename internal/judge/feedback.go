package judge

import (
	"slices"

	"github.com/paraphrased/paraphrased/internal/evidence/exact"
	"github.com/paraphrased/paraphrased/pkg/exercise"
)

// feedback returns words for the student that agree with the points. They are a hint if one applies, or else words
// that give nothing away.
func (m *marking) feedback() string {
	switch correct := m.Verdict == exercise.Correct; {
	case correct && m.Uncertain():
		return "That looks right. Can you say it in other words, so that I can be sure?"
	case m.Uncertain() && m.Verdict == exercise.Partial && m.hint() != "":
		return "That may be part of it. Can you say more, in other words? " + m.hint()
	case m.Uncertain():
		return "I'm not sure that I follow. Can you say that in other words?"
	case correct:
		return "That's right."
	case m.hint() != "":
		return m.hint()
	case m.Has(Code(exact.NoUnit)):
		return "Give the unit too."
	case m.Verdict == exercise.Partial:
		return "That's part of it. What else can you add?"
	case m.Points > 0:
		return "Some of that is right, and some of it isn't. Have another think."
	case m.Verdict == exercise.Contradictory:
		return "That's not right. Have another think, and try again."
	case m.Verdict == exercise.Misconception:
		return "That's a common idea, but it isn't right. Have another think."
	case m.Verdict == exercise.NoAnswer:
		return "Have a go, even if you aren't sure."
	}
	return "That doesn't answer the question yet. Read it again, and have another go."
}

// hint returns that of a misconception that is stated, or else of the first expectation that is not, or else "".
func (m *marking) hint() string {
	misconceptions := slices.Sorted(slices.Values(with(m.Findings, Stated, true)))
	if m.Verdict == exercise.Misconception && misconceptions == nil && m.Best != NoReference {
		misconceptions = []int{m.Best} // The teacher found one where the readers did not.
	}
	for _, i := range misconceptions {
		if hint := m.exercise.References[i].Hint; hint != "" {
			return hint
		}
	}
	for i, r := range m.exercise.References {
		if r.Hint != "" && !r.Misconception && (m.Findings[i].Status != Stated || m.given != nil && m.Points == 0) {
			return r.Hint
		}
	}
	return ""
}

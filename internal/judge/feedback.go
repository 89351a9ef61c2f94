package judge

import (
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/evidence/exact"
	"github.com/paraphrased/paraphrased/pkg/exercise"
)

// The words that a student is told where no hint applies. None gives anything away.
const (
	looksRight   = "That looks right. Can you say it in other words, so that I can be sure?"
	mayBePart    = "That may be part of it. Can you say more, in other words?"
	cannotFollow = "I'm not sure that I follow. Can you say that in other words?"
	giveTheUnit  = "Give the unit too."
	isPart       = "That's part of it. What else can you add?"
	isMixed      = "Some of that is right, and some of it isn't. Have another think."
	isWrong      = "That's not right. Have another think, and try again."
	isCommon     = "That's a common idea, but it isn't right. Have another think."
	fairQuestion = "That's a fair question. What do you think? Have a go, even if you aren't sure."
	haveAGo      = "Have a go, even if you aren't sure."
	isBeside     = "That doesn't answer the question yet. Read it again, and have another go."
)

// feedback returns words for the student that agree with the points. They are a hint if one applies.
func (m *marking) feedback() string {
	switch correct, hint := m.Verdict == exercise.Correct, m.hint(); {
	case correct && m.Uncertain():
		return looksRight
	case m.Uncertain() && m.Verdict == exercise.Partial && hint != "":
		return mayBePart + " " + hint
	case m.Uncertain() && !m.Has(Asks):
		return cannotFollow
	case correct:
		return "That's right."
	case hint != "":
		return hint
	case m.Has(Code(exact.NoUnit)):
		return giveTheUnit
	case m.Has(Asks):
		return fairQuestion
	case m.Verdict == exercise.Partial:
		return isPart
	case m.Points > 0:
		return isMixed
	case m.Verdict == exercise.Contradictory:
		return isWrong
	case m.Verdict == exercise.Misconception:
		return isCommon
	case m.Verdict == exercise.NoAnswer:
		return haveAGo
	}
	return isBeside
}

// hint returns one of a misconception that is stated, or else of the first expectation that is not, or else "".
func (m *marking) hint() string {
	misconceptions := slices.Sorted(slices.Values(with(m.Findings, Stated, true)))
	if m.Verdict == exercise.Misconception && misconceptions == nil && m.Best != NoReference {
		misconceptions = []int{m.Best} // The teacher found one where the readers did not.
	}
	for _, i := range misconceptions {
		if hints := hintsOf(m.exercise.References[i]); hints != nil {
			return m.nextHint(hints, m.Findings[i].first)
		}
	}
	since := 0 // This is the turn from which the next hint has been due.
	for i, r := range m.exercise.References {
		switch hints, f := hintsOf(r), m.Findings[i]; {
		case hints == nil || r.Misconception:
		case f.Status != Stated || m.given != nil && m.Points == 0:
			return m.nextHint(hints, since)
		default:
			since = max(since, f.first)
		}
	}
	return ""
}

func hintsOf(r exercise.Reference) []string {
	if r.Hint == "" {
		return r.Hints
	}
	return append([]string{r.Hint}, r.Hints...)
}

// nextHint returns the first of some hints that the student has not had, or else the last. The tutor's prompts show
// which those are, if they pass on our feedback. Otherwise the student has had one in each turn since they were due.
func (m *marking) nextHint(hints []string, since int) string {
	given := func(words string) bool { return strings.Contains(m.reading.prompts, words) }
	next := m.reading.earlierTurns - max(since, 0)
	passesOn := slices.ContainsFunc([]string{looksRight, cannotFollow, giveTheUnit}, given) ||
		slices.ContainsFunc(m.exercise.References, func(r exercise.Reference) bool { return slices.ContainsFunc(hintsOf(r), given) })
	if passesOn {
		for next = len(hints); next > 0 && !given(hints[next-1]); {
			next--
		}
	}
	return hints[min(next, len(hints)-1)]
}

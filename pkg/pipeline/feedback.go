package pipeline

import (
	"strings"

	"github.com/paraphrased/paraphrased/internal/evidence/exact"
	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/internal/nlp/markup"
)

// plainFeedback gives nothing away.
var plainFeedback = map[judge.Verdict]string{
	judge.Correct:       "That's right.",
	judge.Partial:       "That's part of it. What else can you add?",
	judge.Contradictory: "That's not right. Have another think, and try again.",
	judge.Misconception: "That's a common idea, but it isn't right. Have another think.",
	judge.Irrelevant:    "That doesn't answer the question yet. Read it again, and have another go.",
	judge.NoAnswer:      "Have a go, even if you aren't sure.",
}

const (
	askForOtherWords = "I'm not sure that I follow. Can you say that in other words?"
	askForAUnit      = "Give the unit too."
)

// feedback returns the hint of a misconception that is stated, or else of the first expectation that is not.
func (g *Grader) feedback(a judge.Assessment) string {
	switch {
	case a.Uncertain():
		return askForOtherWords
	case a.Verdict == judge.Correct:
		return plainFeedback[a.Verdict]
	}
	for _, misconceptions := range [...]bool{true, false} {
		for i, r := range g.exercise.References {
			hint := strings.Join(strings.Fields(r.Hint), " ")
			if g.mode.settings.ExerciseHTML {
				hint = strings.Join(strings.Fields(markup.Read(hint, true).String()), " ")
			}
			if hint != "" && r.Misconception == misconceptions &&
				(a.Findings[i].Status == judge.Stated) == misconceptions {
				return hint
			}
		}
	}
	if a.Has(judge.Code(exact.NoUnit)) {
		return askForAUnit
	}
	return plainFeedback[a.Verdict]
}

package judge

import (
	"slices"

	"github.com/paraphrased/paraphrased/internal/evidence/examples"
	"github.com/paraphrased/paraphrased/internal/ml/ensemble"
)

// The values of Assessment.DecidedBy.
const (
	ByTeacher  = "teacher"
	ByExamples = "examples"
)

// Prior returns the log-odds that examples start from. They are bounded, so that
// a few marks can outweigh a judge that is sure and wrong.
func (a *Assessment) Prior() float64 {
	const surest = 4
	return min(max(ensemble.Logit(a.Score), -surest), surest)
}

// Marked returns an assessment with a teacher's own label for this very answer.
func (j Answers) Marked(a Assessment, label Verdict) Assessment {
	a = j.relabelled(a, label)
	a.Score, a.Uncertain, a.DecidedBy = 0, false, ByTeacher
	if a.Verdict == Correct {
		a.Score = 1
	}
	return a
}

// Learned returns an assessment as a teacher's marks on other answers shift it.
// Labels are those of the examples.
func (j Answers) Learned(a Assessment, o examples.Opinion, labels []Verdict) Assessment {
	const (
		// alike answers say much the same, and related ones share some words.
		alike, related = 0.5, 0.2
		// A teacher's leniency reaches no further than this unless an answer is on the topic.
		offTopicScore = 0.2
	)
	if a.Verdict == NoAnswer && o.LikeCorrect < alike {
		return a
	}
	before, p := a.Score, j.params()
	a.Score = ensemble.Sigmoid(a.Prior() + o.Shift)
	onTopic := a.Verdict == Correct || o.LikeCorrect >= alike || a.answer.Whole.OnTopic(o.LikeCorrect >= related)
	// No likeness of letters outweighs a wrong number, sign or case.
	ruledOut := a.Verdict != Correct && a.Best >= 0 && a.Findings[a.Best].Status == Contradicted && a.Findings[a.Best].Reading.Settled()
	if !onTopic || ruledOut {
		a.Score = min(a.Score, max(before, offTopicScore))
	}
	// The profile's cut allows for how lenient teachers are. Marks show that for this one.
	cut := p.Stated.From + (0.5-p.Stated.From)*float64(len(labels))/float64(len(labels)+3)
	label := a.Verdict
	switch {
	case a.Score >= cut && onTopic && !ruledOut:
		label = Correct
	case o.LikeWrong >= alike && labels[o.NearestWrong] != Incorrect && (label == Correct || o.LikeWrong >= 0.8):
		label = labels[o.NearestWrong]
	case label == Correct:
		label = Incorrect
	}
	a.Uncertain = p.Uncertain.holds(a.Score) || a.Uncertain && !p.Uncertain.holds(before) && max(o.LikeCorrect, o.LikeWrong) < alike
	if label != a.Verdict {
		a = j.relabelled(a, label)
		a.DecidedBy = ByExamples
	}
	return a
}

// relabelled changes a verdict and its points. The findings stay as they were read.
func (j Answers) relabelled(a Assessment, label Verdict) Assessment {
	if label == Incorrect {
		label = j.likeliestWrong(a)
	}
	if label == a.Verdict {
		return a
	}
	a.Verdict, a.Points, a.Best = label, 0, -1
	switch label {
	case Correct:
		a.Points = a.MaxPoints
	case Partial:
		a.Points = a.MaxPoints / 2
	case NoAnswer, Irrelevant:
		return a
	default:
	}
	for i, f := range a.Findings {
		if f.Reading.Misconception == (label == Misconception) && (a.Best < 0 || f.Score > a.Findings[a.Best].Score) {
			a.Best = i
		}
	}
	return a
}

// likeliestWrong returns the verdict that an answer would have with no expectation stated.
func (j Answers) likeliestWrong(a Assessment) Verdict {
	if a.Verdict != Correct {
		return a.Verdict
	}
	a.Findings = slices.Clone(a.Findings)
	for _, i := range a.with(Stated, false) {
		a.Findings[i] = j.unstated(a.Findings[i])
	}
	verdict, _ := a.verdict()
	return verdict
}

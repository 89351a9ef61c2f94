package pipeline

import (
	"cmp"
	"encoding/hex"
	"slices"

	"github.com/paraphrased/paraphrased/internal/evidence/examples"
	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/pkg/exercise"
)

// Standing is the little of a result that a review goes by. A program may keep it in place of the result.
type Standing struct {
	Verdict    Verdict `json:"verdict"`
	Points     float64 `json:"points"`
	Confidence float64 `json:"confidence"`
	Uncertain  bool    `json:"uncertain,omitempty"`
	// Marked is set if the teacher gave the mark herself.
	Marked bool `json:"marked,omitempty"`
	// Basis is the Grader's. The standing is out of date under a Grader that has another.
	Basis string `json:"basis"`
}

// Result returns as much of a result as Review needs.
func (s Standing) Result() *Assessment {
	result := &Assessment{Verdict: s.Verdict, Points: s.Points, Confidence: s.Confidence, Uncertain: s.Uncertain, Standing: s}
	if s.Marked {
		result.DecidedBy = judge.ByTeacher
	}
	return result
}

// Basis returns a text that changes with anything that could change a result: the models, the exercise, the marks and
// what has been learned from them.
func (g *Grader) Basis() string { return g.basis }

func (g *Grader) newBasis() string {
	var learned digest
	if g.lesson != nil {
		learned = g.lesson.key
	}
	wanted := g.lessonKey()
	basis := digestOf(string(wanted[:]), string(learned[:]), g.mode.answers.MinConfidence, g.written.MarkingNotes)
	return hex.EncodeToString(basis[:8])
}

// Learning reports whether some of the marks had yet to be learned from when the Grader was prepared.
func (g *Grader) Learning() bool {
	return len(g.written.Examples) > 0 && (g.lesson == nil || g.lesson.key != g.lessonKey())
}

// Graded is an answer to a Grader's exercise, with its result.
type Graded struct {
	Answer           string
	History, Prompts []string
	// Result is nil if the answer could not be assessed.
	Result *Assessment
	// Students is how many gave this answer. Zero stands for one.
	Students int
}

func (a Graded) dialogue() Example {
	return Example{Answer: a.Answer, History: a.History, Prompts: a.Prompts}
}

// Review tells a teacher which of some answers to mark. Its indexes are those of the answers.
type Review struct {
	// SameAs has, for each answer, the first one that is the same as it. That is itself, unless there is an earlier.
	SameAs []int
	// Order has the distinct answers that have a result and no mark, those whose marks would teach most first.
	Order []int
	// Worth has, for each answer in Order, about how many students' marks a mark on it would settle. It is for
	// putting the answers to several exercises in one order.
	Worth []float64
	// SpotCheck is set for each answer that is in Order because it was drawn at random, although its mark is sure.
	SpotCheck []bool
	// Unread counts the students' marks that the teacher has not read, and ExpectedWrong those that are wrong.
	Unread        int
	ExpectedWrong ExpectedWrong
	// Sampled counts the marked answers that make up a random sample, on which ExpectedWrong rests.
	Sampled int
}

// ExpectedWrong says how many unread marks are wrong, in the sense of Assessment.Confidence.
type ExpectedWrong struct {
	Likely float64 `json:"likely"`
	// AtMost holds nine times in ten, even if the confidences are false. Only marks on spot checks bring it far down.
	AtMost int `json:"at_most"`
}

// isSure reports whether a mark is among those that a teacher would not read unless they were drawn at random.
func isSure(confidence float64) bool { return confidence >= judge.DefaultMinConfidence }

// Review puts a class's answers in the order in which to mark them. It reads none of them again.
func (g *Grader) Review(answers []Graded) Review {
	n := len(answers)
	review := Review{SameAs: make([]int, n), Order: []int{}, Worth: make([]float64, n), SpotCheck: make([]bool, n)}
	var candidates []examples.Candidate
	var firsts []int
	places := map[digest]int{} // These are places among the candidates.
	for i, a := range answers {
		if review.SameAs[i] = i; a.Result == nil {
			continue
		}
		key := g.sameness(a)
		if _, seen := places[key]; !seen {
			places[key], firsts = len(candidates), append(firsts, i)
			candidates = append(candidates, g.candidate(a))
		}
		review.SameAs[i] = firsts[places[key]]
		candidates[places[key]].Students += max(a.Students, 1)
	}
	for place, worth := range examples.Worth(candidates) {
		if !candidates[place].Marked {
			review.Order, review.Worth[firsts[place]] = append(review.Order, firsts[place]), worth
		}
	}
	review.sort()
	distinct := make([]Graded, len(firsts))
	for place, first := range firsts {
		distinct[place] = answers[first]
		distinct[place].Students = candidates[place].Students
	}
	checks := g.check(distinct)
	review.Unread, review.ExpectedWrong, review.Sampled = checks.unread, checks.expectedWrong(), checks.done
	review.mixIn(each(checks.next, func(place int) int { return firsts[place] }), checks.done, answers)
	return review
}

func (r *Review) sort() {
	slices.SortStableFunc(r.Order, func(i, j int) int { return cmp.Compare(r.Worth[j], r.Worth[i]) })
}

// mixIn gives every fifth place in the order to the next of some answers that were drawn at random. Done is how many
// such answers the teacher has marked already.
func (r *Review) mixIn(drawn []int, done int, answers []Graded) {
	// Even where all marks are sure, the first few spot checks are worth as much as a doubt, since nothing else would
	// show that the teacher marks by another key.
	const every, firstWorth, halvedAfter = 5, 0.4, 4
	byWorth, worths := r.Order, each(r.Order, func(i int) float64 { return r.Worth[i] })
	placed := make([]bool, len(answers))
	r.Order = make([]int, 0, len(byWorth))
	for place, worth := range worths {
		from := &byWorth
		if place%every == every-1 || worth < firstWorth/(1+float64(done)/halvedAfter) && place%2 == 1 {
			from = &drawn
		}
		for placed[(*from)[0]] {
			*from = (*from)[1:]
		}
		i := (*from)[0]
		r.Order, placed[i] = append(r.Order, i), true
		r.Worth[i] = worth
		if from == &drawn {
			r.SpotCheck[i] = !answers[i].Result.Uncertain && place < mostSpotChecked(len(worths))
			r.Worth[i] = max(worth, firstWorth/(1+float64(done)/halvedAfter))
			done++
		}
	}
	for place := len(r.Order) - 2; place >= 0; place-- { // Sorting by worth must keep this order.
		r.Worth[r.Order[place]] = max(r.Worth[r.Order[place]], r.Worth[r.Order[place+1]])
	}
}

// mostSpotChecked is how far down an order an answer is called a spot check. Past that, few others are left to pass over.
func mostSpotChecked(answers int) int { return max(10, answers/2) }

// sameness is equal for two dialogues whose turns are each the same, unless the teacher has marked them apart.
func (g *Grader) sameness(a Graded) digest {
	same := func(turn string) string { return exercise.Sameness(turn, g.options.Format) }
	return digestOf(same(a.Answer), each(a.History, same), each(a.Prompts, same), a.Result.Points, a.Result.Verdict)
}

func (g *Grader) candidate(a Graded) examples.Candidate {
	const leastDoubt = 0.15 // An uncertain result has at least this much, whatever its confidence.
	c := examples.Candidate{Text: plainText(a.Answer, g.options.Format), Marked: a.Result.DecidedBy == judge.ByTeacher}
	if !c.Marked {
		c.Doubt = 1 - a.Result.Confidence
	}
	if a.Result.Uncertain {
		c.Doubt = max(c.Doubt, leastDoubt)
	}
	return c
}

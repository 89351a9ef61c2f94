package pipeline

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/paraphrased/paraphrased/internal/base/cache"
	"github.com/paraphrased/paraphrased/internal/evidence"
	"github.com/paraphrased/paraphrased/internal/evidence/encoder"
)

// A cost estimates work before it is done, for callers that queue it. Its unit is
// the work on one byte of prose by words alone. The estimates may change. They leave out the
// large encoder, since it is not known beforehand what it will read.
const (
	// Any piece of work costs a little, however short its text.
	baseCost = 32
	// An explanation costs its weight in memory.
	explainFactor = 4
	// Aligning a text takes this fraction of the time that analysing it does.
	alignShare = 4
	// Each sentence of a passage is read against the other text's, so all are read twice, and some a third time.
	passageReadings = 3
	// proseTokenBytes is the length of a token of prose, with its space.
	proseTokenBytes = 5
)

var sentenceGap = regexp.MustCompile(`\pL{3}[.!?]\s+\S|\n\s*\S`)

// size is a text's length, or that of prose with as many tokens if that is more.
func size(text string) int {
	tokens, last := 0, ' '
	for _, r := range text {
		sameRun := unicode.IsLetter(r) && unicode.IsLetter(last) && r < unicode.MaxLatin1 ||
			unicode.IsDigit(r) && unicode.IsDigit(last)
		if !sameRun && !unicode.IsSpace(r) {
			tokens++
		}
		last = r
	}
	return max(len(text), tokens*(proseTokenBytes-1))
}

// passCost estimates the encoder's work on a text of some size, of which it reads at most budget tokens.
func (p *Pipeline) passCost(m *mode, size, budget int) int {
	if m.model.Encoder == "" {
		return 0
	}
	return min(3+size/(proseTokenBytes-1), budget) * p.encoders.Small.TokenCost()
}

func (m *mode) explained(cost int) int {
	if m.settings.Explain {
		return cost * explainFactor
	}
	return cost
}

// ScoreCost estimates the work of Score. Its error is one that Score would give for the options.
func (p *Pipeline) ScoreCost(textA, textB string, options Options) (int, error) {
	m, err := p.mode(options)
	both, readings := size(textA)+size(textB), 1
	if options.Pair.Restatement || sentenceGap.MatchString(textA) || sentenceGap.MatchString(textB) {
		readings = passageReadings
	}
	return baseCost + m.explained(both) + p.passCost(&m, readings*both, encoder.Budget), err
}

// ExerciseCost estimates the work on an exercise.
type ExerciseCost struct {
	// Prepare is the work of Pipeline.Prepare. It counts only the examples that are not in the cache.
	Prepare int
	// Examples has what each example costs when it is not in the cache.
	Examples []int

	grader   *Grader
	question int
	wordings []int
}

// ExerciseCost checks the options as Prepare does, and estimates the work on an exercise.
func (p *Pipeline) ExerciseCost(a *Accepted, options Options) (*ExerciseCost, error) {
	const questionRead, cubeShare = 200, 6000
	e := a.written
	g, err := p.newGrader(a, options)
	if err != nil {
		return nil, err
	}
	c := &ExerciseCost{Prepare: baseCost + size(e.Question), grader: g, question: min(size(e.Question), questionRead)}
	for _, r := range e.References {
		for _, text := range append([]string{r.Text}, r.Wordings...) {
			c.wordings, c.Prepare = append(c.wordings, size(text)), c.Prepare+size(text)
		}
		c.Prepare += size(strings.Join(slices.Concat(r.Reject, r.Ignore), " "))
	}
	if len(e.Examples) == 0 || options.LearnInBackground {
		return c, nil
	}
	_, learned := cache.Find[*lesson](p.gatherer.Cache, g.lessonKey())
	for n, example := range e.Examples {
		fitting := 8 + n*n/cubeShare // These add up to the cube of the number of examples.
		c.Examples = append(c.Examples, fitting+c.reading(size(example.Answer), 1))
		if !learned {
			c.Prepare += fitting + c.ofDialogue(g.asAnswer(example), false) - baseCost
		}
	}
	return c, nil
}

// Assess estimates the work of Grader.AssessDialogue. That is little if the cache has the answer's reading.
func (c *ExerciseCost) Assess(answer string, history, prompts []string) int {
	return c.ofDialogue(c.grader.dialogue(answer, history, prompts), c.grader.mode.large.Reader != nil)
}

func (c *ExerciseCost) ofDialogue(d evidence.Dialogue, withLarge bool) int {
	if _, read := cache.Find[*reading](c.grader.cache, c.grader.readingKey(d, withLarge)); read {
		return baseCost
	}
	said, readings := size(d.Answer), 1
	for _, turn := range slices.Concat(d.History, d.Prompts) {
		said, readings = said+size(turn), 2
	}
	if most := evidence.MaxAligned / max(1, len(c.wordings)); said > most { // Only some turns are then read, and once.
		said, readings = max(most, size(d.Answer)), 1
	}
	return c.reading(said, readings)
}

// reading estimates the work of reading a text of some size against each wording, so many times.
func (c *ExerciseCost) reading(said, readings int) int {
	const windowed, longAnswer = 3, 400 // A long answer is read in windows, which overlap and each repeat the reference.
	read := said
	if said > longAnswer {
		read *= windowed
	}
	cost := said
	if len(c.grader.written.Examples) > 0 {
		cost += c.grader.pipeline.passCost(&c.grader.mode, said, encoder.Budget) // This is for the answer's vector.
	}
	for _, wording := range c.wordings {
		cost += baseCost + c.grader.mode.explained((wording+said)/alignShare) +
			c.grader.pipeline.passCost(&c.grader.mode, c.question+read+wording, max(encoder.Budget/len(c.wordings), 256))
	}
	return readings * cost
}

// Check estimates the work of Pipeline.Check, which reads each wording and example as an answer.
func (c *ExerciseCost) Check() int {
	cost := c.Prepare
	for _, example := range c.Examples {
		cost += example
	}
	for _, wording := range c.wordings {
		cost += c.reading(wording, 1)
	}
	return cost
}

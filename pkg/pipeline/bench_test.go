package pipeline_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/internal/train/shipped"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
	"github.com/paraphrased/paraphrased/pkg/wordnet"
)

// joined returns the MSRPC training pairs, with so many joined into each.
func joined(b *testing.B, n int) (pairs []sheet.Row) {
	for rows := range slices.Chunk(testenv.Must(shipped.ReadLabelled(testenv.Data(b), shipped.MSRPCTrain)), n) {
		var pair sheet.Row
		for _, row := range rows {
			pair.TextA, pair.TextB = pair.TextA+" "+row.TextA, pair.TextB+" "+row.TextB
		}
		pairs = append(pairs, pair)
	}
	return pairs
}

func BenchmarkScore(b *testing.B) {
	loaded()
	for _, sentences := range []int{1, 10} {
		b.Run(fmt.Sprint(sentences, " sentences"), func(b *testing.B) {
			pairs := joined(b, sentences)
			for i := 0; b.Loop(); i++ {
				score(pairs[i%len(pairs)].TextA, pairs[i%len(pairs)].TextB)
			}
		})
	}
}

func BenchmarkAssess(b *testing.B) {
	loaded()
	for b.Loop() {
		assess("Why does a puddle disappear on a sunny day?", "The sun heats the water and the water evaporates.",
			"I think the water gets heated by the sun. Then it evaporates into the air.")
	}
}

func BenchmarkWorstLegalPair(b *testing.B) {
	loaded()
	random := rand.New(rand.NewPCG(1, 1))
	oneOf := func(words ...string) func() string {
		return func() string { return words[random.IntN(len(words))] + " " }
	}
	db := testenv.Must(wordnet.Embedded())
	commonVerbs := slices.DeleteFunc(db.Lemmas(wordnet.Verb),
		func(verb string) bool { return len(verb) > 4 || len(db.Senses(verb, wordnet.Verb)) < 4 })
	kinds := map[string]func() string{
		"endless sentence": oneOf(
			"owls that hunt mice and",
			"the cat is not larger than",
			"water flows from metal to",
			"because it melts",
		),
		"one repeated word": oneOf("a"),
		"one repeated verb": oneOf("go"),
		"negations":         oneOf("no x", "not y", "no up", "no down"),
		"one long word":     func() string { return string(rune('a' + random.IntN(26))) },
		"punctuation":       func() string { return string(`!?.,;"(-)`[random.IntN(9)]) },
		"tiny sentences":    oneOf("I go.", "Go!"),
		"distinct verbs":    oneOf(commonVerbs...),
		"percentages":       func() string { return fmt.Sprint(random.IntN(9), "%") },
		"prices":            func() string { return fmt.Sprint("$", random.IntN(9)) },
		"operators":         oneOf("x+", "y<", "z=", "(1*", "2)-"),
		"prose": oneOf(
			"The committee, which met on Tuesday, said that prices would rise.",
			"Water evaporates when the sun heats it.",
		),
		"numbers": func() string { return fmt.Sprint(random.IntN(1000), " ") },
		"typos": func() string {
			return fmt.Sprintf("zq%c%c%cx ", 'a'+random.IntN(26), 'a'+random.IntN(26), 'a'+random.IntN(26))
		},
	}
	for _, name := range slices.Sorted(maps.Keys(kinds)) {
		var texts [2]strings.Builder
		for i := range texts {
			for texts[i].Len() < pipeline.DefaultMaxTextLength {
				texts[i].WriteString(kinds[name]())
			}
		}
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				score(texts[0].String()[:pipeline.DefaultMaxTextLength], texts[1].String()[1:pipeline.DefaultMaxTextLength])
			}
		})
	}
}

func BenchmarkUnlikeValues(b *testing.B) {
	loaded()
	for b.Loop() {
		score(strings.Repeat("1%", 2500), strings.Repeat("$2", 2500))
	}
}

// BenchmarkCostliestWithTheEncoder also reports the time for each unit of estimated cost.
func BenchmarkCostliestWithTheEncoder(b *testing.B) {
	p, random := withEncoder(b), rand.New(rand.NewPCG(1, 1))
	pairs := joined(b, 50)
	prose := func() string { return pairs[random.IntN(len(pairs)-1)].TextA[:pipeline.DefaultMaxTextLength] }
	dense := func() string {
		text := make([]rune, pipeline.DefaultMaxTextLength)
		for i := range text {
			text[i] = []rune("漢字1%$x+ ")[random.IntN(8)]
		}
		return string(text)
	}
	measure := func(name string, cost int, work func()) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				work()
			}
			b.ReportMetric(float64(cost*b.N)/b.Elapsed().Seconds(), "cost/s")
		})
	}
	short := func() string { return prose()[:100] }
	for name, text := range map[string]func() string{"short": short, "prose": prose, "dense": dense} {
		x, y := text(), text()
		measure(name+" pair", testenv.Must(p.ScoreCost(x, y, pipeline.Options{})),
			func() { testenv.Must(p.Score(b.Context(), x, y, pipeline.Options{})) })
		exercise := pipeline.Exercise{Question: text()}
		for i := range 64 {
			exercise.References = append(exercise.References, pipeline.Reference{Text: text(), Misconception: i%2 == 1})
		}
		turns := []string{x}
		for _, kind := range []string{" answer", " dialogue"} {
			costs := testenv.Must(p.ExerciseCost(testenv.Must(p.Accept(exercise)), pipeline.Options{}))
			measure(name+kind+" with 64 references", costs.Prepare+costs.Assess(x, turns[1:], nil),
				func() { converse(p, exercise, turns...) })
			for range pipeline.MaxHistory {
				turns = append(turns, text())
			}
		}
	}
}

func BenchmarkShortPairs(b *testing.B) {
	loaded()
	pairs := cases("dev-pairs.tsv")
	for i := 0; b.Loop(); i++ {
		score(pairs[i%len(pairs)].TextA, pairs[i%len(pairs)].TextB)
	}
}

func BenchmarkLongestNews(b *testing.B) {
	loaded()
	pair := joined(b, 50)[0]
	for b.Loop() {
		score(pair.TextA[:pipeline.DefaultMaxTextLength], pair.TextB[:pipeline.DefaultMaxTextLength])
	}
}

// BenchmarkRegrade grades a class of 40 with an empty cache, and again after each new mark.
func BenchmarkRegrade(b *testing.B) {
	rows := cases("idea-rubrics.jsonl")[:40]
	grade := func(p *pipeline.Pipeline, marks int) {
		e := rows[0].Exercise
		e.Examples = []pipeline.Example{{Answer: rows[0].Answer, Points: new(e.Worth() / float64(marks+1))}}
		grader := testenv.Must(p.Prepare(b.Context(), e, pipeline.Options{}))
		for _, row := range rows {
			testenv.Must(grader.Assess(b.Context(), row.Answer))
		}
	}
	load := func() *pipeline.Pipeline {
		return testenv.Must(pipeline.Load(pipeline.Config{Encoder: testenv.Encoder(b)}))
	}
	b.Run("first", func(b *testing.B) {
		for b.Loop() {
			b.StopTimer()
			p := load()
			b.StartTimer()
			grade(p, 0)
		}
	})
	b.Run("after a mark", func(b *testing.B) {
		p, marks := load(), 0
		for grade(p, marks); b.Loop(); {
			marks++
			grade(p, marks)
		}
	})
}

// BenchmarkKeyElements assesses a paragraph against a long rubric, with no cache.
func BenchmarkKeyElements(b *testing.B) {
	p := testenv.Must(pipeline.Load(pipeline.Config{Encoder: testenv.Encoder(b), CacheBytes: -1}))
	e := pipeline.Exercise{Require: 3, Question: "A group of students wrote a method to find out which soil holds the " +
		"most water. After reading their method, describe what else you would need to know in order to repeat the " +
		"experiment. Include at least three pieces of information."}
	for text := range strings.SplitSeq("how much water to pour on each sample|what kinds of soil were tested|"+
		"the mass of each soil sample|how long to let the water drain|what size of funnel was used|"+
		"whether the soil was dry at the start|how the drained water was measured|how many trials were done", "|") {
		e.References = append(e.References, pipeline.Reference{Text: "You need to know " + text + "."})
	}
	grader := testenv.Must(p.Prepare(b.Context(), e, pipeline.Options{}))
	for b.Loop() {
		testenv.Must(grader.Assess(b.Context(), "To do it again I would need the amount of liquid that goes in the cups. "+
			"They also never say which dirt they picked, or how heavy it was. Finally the method should tell you "+
			"the time to wait before you check, because that changes things."))
	}
}

package judge_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/evidence"
	"github.com/paraphrased/paraphrased/internal/evidence/encoder"
	"github.com/paraphrased/paraphrased/internal/evidence/examples"
	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/internal/ml/ensemble"
	"github.com/paraphrased/paraphrased/internal/nlp/analysis/analysistest"
	"github.com/paraphrased/paraphrased/internal/profile"
	"github.com/paraphrased/paraphrased/pkg/exercise"
)

// codes lists reasons, with a question mark after each doubt.
func codes(reasons judge.Reasons) (list string) {
	for _, r := range reasons {
		list += " " + string(r.Code) + map[bool]string{true: "?"}[r.Doubt]
	}
	return list
}

// checkStep takes a step off the list of those that no test needs.
func checkStep(t *testing.T, untested *[]string, step, want string, decide func(off string) string) {
	t.Helper()
	if got := decide(""); got != want {
		t.Errorf("%s: got %q, want %q", step, got, want)
	} else if decide(step) == want {
		t.Errorf("%s: %q comes without the step too", step, want)
	}
	*untested = slices.DeleteFunc(*untested, func(name string) bool { return name == step })
}

func TestEachStepOfAPairIsNeeded(t *testing.T) {
	const king, throne = "The king abdicated.", "He gave up his throne."
	g := evidence.Gatherer{Analyzer: analysistest.Analyzer()}
	gathering := testenv.Must(testenv.Must(profile.Open("")).Settings(nil))
	untested, _, _ := judge.Steps()
	for _, test := range []struct {
		step, a, b string
		stated     float64 // or 0 for no encoder
		more       func(*evidence.Pair)
		want       string
	}{
		{"exact_rule", "Prices rose.", "prices rose", 0.01, nil, "true same_text"},
		{"model", king, throne, 0.9, nil, "true same_meaning"},
		{"second_reading", king, throne, 0.6, func(p *evidence.Pair) { p.Large = &encoder.Opinion{Stated: 0.1} },
			"false other_meaning near_cut large_encoder"},
		{"second_reading", king, throne, 0.6, func(p *evidence.Pair) { p.NoTime = true },
			"true same_meaning large_encoder_skipped near_cut?"},
		{"near_cut", king, throne, 0.6, nil, "true same_meaning near_cut?"},
		{"soft_conflict", "Prices rose last year.", "Last year prices fell.", 0.9, nil,
			"true same_meaning conflict_outweighed"},
		{"hard_conflict", "A week has 7 days.", "There are 8 days in a week.", 0.95, nil,
			"true same_meaning amount_differs?"},
		{"other_words", "The old king abdicated in the spring.", "The old monarch stepped down after winter.", 0, nil,
			"false other_meaning other_words?"},
		{"sentences", king + " His son was crowned.", king, 0.9, nil, "false other_meaning left_out"},
		{"markup", king, throne, 0.9, func(p *evidence.Pair) { p.Wrapped = true }, "true same_meaning markup?"},
		{"language_model", king, throne, 0.6, func(p *evidence.Pair) { p.LLM = new(false) },
			"false near_cut llm_overturned"},
		{"language_model", "It weighs 5 kg.", "It weighs 6 kg.", 0.6, func(p *evidence.Pair) { p.LLM = new(true) },
			"false amount_differs llm_disagrees?"},
	} {
		pair, j := testenv.Must(g.Pair(t.Context(), test.a, test.b, gathering)), pairs
		if pair.Encoder = (&encoder.Opinion{Stated: test.stated}); test.stated == 0 {
			pair.Encoder, j.Rows = nil, []*judge.PairParams{{Model: &ensemble.Model{Bias: -3}}}
		}
		if test.more != nil {
			test.more(pair)
		}
		checkStep(t, &untested, test.step, test.want, func(off string) string {
			j.Off = off
			d := j.Decide(pair, 0.5)
			return fmt.Sprint(d.Yes) + codes(d.Reasons)
		})
	}
	if len(untested) > 0 {
		t.Errorf("no test needs %v", untested)
	}
}

// readTurns takes references between bars, each with any wordings after a slash and "!" before a misconception.
// The letters are the encoder's opinions, for the whole dialogue and then for each turn.
func readTurns(t *testing.T, references, turns, letters string) *evidence.Answer {
	var all []exercise.Reference
	for text := range strings.SplitSeq(references, "|") {
		text, misconception := strings.CutPrefix(text, "!")
		wordings := strings.Split(text, "/")
		all = append(all, exercise.Reference{Text: wordings[0], Wordings: wordings[1:], Misconception: misconception})
	}
	g, said := evidence.Gatherer{Analyzer: analysistest.Analyzer()}, strings.Split(turns, "|")
	analysed := testenv.Must(g.Exercise(t.Context(), exercise.Exercise{Question: "What happens?", References: all}, evidence.Settings{}))
	answer := testenv.Must(
		analysed.Read(t.Context(), evidence.Dialogue{History: said[:len(said)-1], Answer: said[len(said)-1]}),
	)
	for _, view := range append([]*evidence.View{answer.Whole}, answer.Turns...) {
		for _, reading := range view.Readings {
			if letters != "" {
				reading.Encoder, letters = &encoder.Reading{Opinion: opinions[letters[0]]}, letters[1:]
			}
		}
	}
	return answer
}

func TestEachStepOfAnAnswerIsNeeded(t *testing.T) {
	const lava, sets = "The hot lava cools quickly.", "Molten rock sets hard."
	type change = func(*evidence.Answer)
	large := func(a *evidence.Answer) { a.Whole.Readings[0].Large = &encoder.Reading{Opinion: opinions['s']} }
	var advice judge.Advice
	likeCorrect := func(*evidence.Answer) {
		opinion := examples.Opinion{Levels: []float64{0.05, 0.95}, Nearest: []examples.Neighbour{{}, {Likeness: 0.9}}}
		advice.Examples = &judge.Lesson{Opinion: opinion, Points: []float64{0, 1}, Marks: []int{1, 1}}
	}
	llmSays := func(*evidence.Answer) {
		advice.LLM = []judge.SecondOpinion{{Status: judge.Stated, Quote: &judge.Finding{}}}
	}
	marked := func(*evidence.Answer) { advice.Mark = &exercise.Example{Label: exercise.Correct, Points: new(1.0)} }
	_, reference, rubric := judge.Steps()
	untested := slices.Concat(reference, rubric)
	for _, test := range []struct {
		step, references, turns, letters string
		more                             change
		want                             string
	}{
		{"exact_rule", "0.5", "1/2", "a", nil, "correct same_value"},
		{"model", lava, sets, "s", nil, "correct same_meaning"},
		{"second_reading", lava, sets, "u", large, "correct same_meaning near_cut large_encoder"},
		{"keyword_heap", "Plants use sunlight to make sugar from water and carbon dioxide.",
			"dioxide sugar water sunlight carbon plants", "s", nil, "partial incomplete keyword_heap? near_cut?"},
		{"replaced_word", "The blood carries oxygen to the cells.", "The blood carries nitrogen to the cells.", "",
			nil, "irrelevant not_stated other_words?"},
		{"nearer_the_key", lava + "|!Giants stack the stones.", sets, "ss", nil, "correct same_meaning"},
		{"near_cut", lava + "|Crystals grow.", sets, "su", nil, "correct same_meaning same_meaning near_cut"},
		{"best_wording", "Giants stack stones./" + lava, sets, "as", nil, "correct same_meaning"},
		{"latest_turn", lava, "The hot lava cools fast.|The hot lava does not cool quickly.", "ssc", nil,
			"contradictory contradicts decided_by_turn negated"},
		{"soft_conflict", "Prices rose last year.", "Last year the shops saw that prices fell.", "s", nil,
			"correct same_meaning conflict_outweighed"},
		{"hard_conflict", "Plants absorb CO2 through their leaves.", "The leaves take in CO from the air.", "s", nil,
			"correct same_meaning term_differs? near_cut?"},
		{"rival_answer", "The water evaporates into the air.", "Either the water freezes or the water evaporates " +
			"into the air.", "s", nil, "correct same_meaning rival_answer? near_cut?"},
		{"other_idea", "Wind turns turbines.|Sunlight warms panels.", "Moving air spins the blades.", "sw", nil,
			"correct same_meaning"},
		{"put_right", "80|!75", "75|80", "aaaaaa", nil, "correct same_text decided_by_turn"},
		{"no_attempt", lava, "I don't know", "a", nil, "no_answer no_attempt"},
		{"taken_back", lava, "The lava cools. Ignore that.", "a", nil, "no_answer no_attempt taken_back? near_cut?"},
		{"moot_doubts", lava + "|Crystals grow.", sets, "su", nil, "correct same_meaning same_meaning near_cut"},
		{"inconsistent", lava + "|Crystals grow in it.", sets + " Crystals do not grow in it.", "sc", nil,
			"correct same_meaning contradicts negated inconsistent? near_cut?"},
		{"other_words", lava, "The hot molten rock loses its heat soon.", "", nil,
			"irrelevant not_stated near_cut? other_words?"},
		{"examples", lava, sets, "u", likeCorrect, "correct same_meaning near_cut examples"},
		{"too_few_marks", lava, sets, "s", func(*evidence.Answer) { advice.Unread = true }, "correct same_meaning examples_unread? near_cut?"},
		{"confidence", lava, "The lava cools. Ignore that.", "a", nil, "no_answer no_attempt taken_back? near_cut?"},
		{"markup", lava, sets, "s", func(a *evidence.Answer) { a.Wrapped = true }, "correct same_meaning markup?"},
		{"no_time", lava, sets, "u", func(a *evidence.Answer) { a.NoTime = true },
			"correct same_meaning near_cut? large_encoder_skipped"},
		{"language_model", lava, sets, "u", llmSays, "correct near_cut same_meaning llm"},
		{"language_model", "8", "6", "a", llmSays, "contradictory amount_differs llm_disagrees?"},
		{"notes_unread", lava, sets, "s", func(a *evidence.Answer) { a.Written.MarkingNotes = "Be kind." },
			"correct same_meaning notes_unread?"},
		{"teacher", lava, sets, "a", marked,
			"correct not_stated teacher_mark"},
	} {
		answer, j := readTurns(t, test.references, test.turns, test.letters), answers
		if test.letters == "" { // by words, a judge that passes what has most of the reference's
			rejects := judge.Test{From: 0.9, Model: neutral.Model}
			j.Rows = []*judge.AssessParams{{Stated: rejects, Contradicted: rejects, Partial: rejects}}
			if answer.Whole.Readings[0].Coverage > 0.7 {
				j.Rows[judge.Words].Stated = neutral
			}
		}
		if advice = (judge.Advice{}); test.more != nil {
			test.more(answer)
		}
		checkStep(t, &untested, test.step, test.want, func(off string) string {
			j.Off = off
			a := j.Mark(&answer.Written, j.Read(answer), advice)
			return string(a.Verdict) + codes(a.Reasons)
		})
	}
	if len(untested) > 0 {
		t.Errorf("no test needs %v", untested)
	}
}

func TestTheManualListsEveryReason(t *testing.T) {
	tutors := string(testenv.Must(os.ReadFile(filepath.Join(testenv.Root(), "docs", "tutors.md"))))
	for code := range judge.Details {
		if !strings.Contains(tutors, "`"+string(code)+"`") {
			t.Errorf("docs/tutors.md lacks the reason %s", code)
		}
	}
}

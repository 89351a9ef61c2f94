package pipeline_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/llm"
	"github.com/paraphrased/paraphrased/internal/llm/llmtest"
	"github.com/paraphrased/paraphrased/internal/profile"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

var restating = pipeline.Options{Pair: pipeline.PairOptions{Restatement: true}}

type attempt struct {
	Passage string `json:"text_a"`
	Attempt string `json:"text_b"`
	// Sentence is the one that was dropped or changed.
	Label, Sentence string
}

func texts(spans []pipeline.Span) (all []string) {
	for _, span := range spans {
		all = append(all, span.Text)
	}
	return all
}

func TestRestatementCases(t *testing.T) {
	p := withEncoder(t)
	for file, floors := range map[string][2]float64{"restatements.jsonl": {0.86, 0.9}, "paragraphs.jsonl": {0.9, 0.96}} {
		var right, notPassed, named tally
		for _, row := range testenv.JSONLines[attempt](casesFile(file)) {
			r := testenv.Must(p.Score(t.Context(), row.Passage, row.Attempt, restating))
			description := fmt.Sprintf("%q is %s, want %s", row.Attempt, r.Restatement, row.Label)
			if right.add(r.Restatement == row.Label, description); row.Label != "own_words" {
				notPassed.add(r.Restatement != "own_words", description)
			}
			if row.Label == "incomplete" && row.Sentence != "" {
				named.add(slices.Equal(texts(r.LeftOut), []string{row.Sentence}), description)
			}
			if r.Restatement == "incomplete" && len(r.LeftOut) == 0 {
				t.Errorf("%q leaves nothing out", row.Attempt)
			}
			if r.Paraphrase != (r.Restatement == "own_words" || r.Restatement == "copied") {
				t.Errorf("%q is %s, and paraphrase is %v", row.Attempt, r.Restatement, r.Paraphrase)
			}
		}
		right.atLeast(t, file+": verdicts", floors[0])
		notPassed.atLeast(t, file+": bad attempts that are not own_words", floors[1])
		if named.all > 0 {
			named.atLeast(t, file+": just the dropped sentence is named", 0.9)
		}
	}
}

// rewordings returns the cases' sentences, each with its rewording in the attempt that is labelled own_words.
func rewordings(t testing.TB, p *pipeline.Pipeline) (all [][2]string) {
	for _, row := range testenv.JSONLines[attempt](casesFile("paragraphs.jsonl")) {
		if row.Label != "own_words" {
			continue
		}
		for _, s := range testenv.Must(p.Score(t.Context(), row.Passage, row.Attempt, pipeline.Options{})).Sentences {
			if len(s.A) == 1 && len(s.B) == 1 && strings.HasSuffix(s.B[0].Text, ".") {
				all = append(all, [2]string{s.A[0].Text, s.B[0].Text})
			}
		}
	}
	return all
}

// randomPassages returns two texts of up to so many characters. The second has each sentence word for word or reworded.
func randomPassages(random *rand.Rand, stock [][2]string, size int, reworded float64) (a, b []string) {
	lengths := [2]int{}
	for _, i := range random.Perm(len(stock)) {
		own := stock[i][0]
		if random.Float64() < reworded {
			own = stock[i][1]
		}
		if lengths[0], lengths[1] = lengths[0]+len(stock[i][0])+1, lengths[1]+len(own)+1; max(lengths[0], lengths[1]) > size {
			break
		}
		a, b = append(a, stock[i][0]), append(b, own)
	}
	return a, b
}

func relations(r *pipeline.Result) map[string]string {
	all := map[string]string{}
	for _, s := range r.Sentences {
		for side, spans := range [][]pipeline.Span{s.A, s.B} {
			for _, span := range spans {
				all[fmt.Sprint(side, span.Text)] = s.Relation
			}
		}
	}
	return all
}

func TestPropertiesOfPassages(t *testing.T) {
	inBothModes(t, func(t *testing.T, p *pipeline.Pipeline) {
		random, stock := rand.New(rand.NewPCG(3, 3)), rewordings(t, p)
		compare := func(a, b []string) *pipeline.Result {
			return testenv.Must(p.Score(t.Context(), strings.Join(a, " "), strings.Join(b, " "), byMode(p, pipeline.Options{}, restating)))
		}
		shuffled := func(all []string) []string {
			all = slices.Clone(all)
			random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
			return all
		}
		for round := range 24 {
			size := []int{400, 400, 700, 700, 1500, 4800}[round%6]
			a, b := randomPassages(random, stock, size, []float64{0, 0.3, 1, 0.3}[round/6])
			place := random.IntN(len(a))
			less := slices.Delete(slices.Clone(b), place, place+1)
			r := compare(a, less)
			got := relations(r)
			for i, sentence := range a {
				if i != place && sentence == b[i] && (got["0"+sentence] != "copied" || slices.Contains(texts(r.LeftOut), sentence)) {
					t.Errorf("%q is there word for word, but is %s", sentence, got["0"+sentence])
				}
			}
			if relation := got["0"+a[place]]; r.Paraphrase && !byMode(p, r.Uncertain, false) ||
				relation != "left_out" && (relation != "changed" || slices.Equal(a, b)) {
				t.Errorf("%q is dropped, but is %s, and paraphrase is %v", a[place], relation, r.Paraphrase)
			}
			if again := relations(compare(shuffled(a), shuffled(less))); !maps.Equal(got, again) {
				t.Errorf("the order changes the relations of %q and %q", a, less)
			}
			year := 1100 + random.IntN(800)
			a = slices.Insert(a, place, fmt.Sprintf("The old harbour wall was rebuilt in %d.", year))
			b = slices.Insert(b, random.IntN(len(b)), fmt.Sprintf([]string{
				"The old harbour wall was rebuilt in %d.", "In %d they put the port's ancient wall up again.",
			}[round%2], year+100))
			if r := compare(a, b); r.Paraphrase && !r.Uncertain || r.Restatement == "own_words" {
				t.Errorf("a changed year passes in %q", b)
			}
		}
	})
}

func TestAPassagesReasonsNameTheSentence(t *testing.T) {
	const fire, wind = "The fire began in a bakery in 1666.", "A strong wind drove it west."
	inBothModes(t, func(t *testing.T, p *pipeline.Pipeline) {
		for _, test := range [][3]string{
			{wind + " The fire began in a bakery in 1766.", "changed copied", "In “" + fire + "”, the first text has “1666” where the second has “1766”."},
			{fire, "copied left_out", "The second text leaves out: “" + wind + "”"},
			{"Cats sleep a lot. " + fire + " " + wind, "copied copied added", "The second text adds: “Cats sleep a lot.”"},
		} {
			r := testenv.Must(p.Score(t.Context(), fire+" "+wind, test[0], pipeline.Options{}))
			var got []string
			for _, s := range r.Sentences {
				got = append(got, s.Relation)
			}
			if strings.Join(got, " ") != test[1] || r.Paraphrase || r.Uncertain || r.Reasons[len(r.Reasons)-1].Detail != test[2] {
				t.Errorf("%q: %v, %v", test[0], got, r.Reasons)
			}
		}
	})
}

func TestASentenceWithOtherNotationIsNoCopy(t *testing.T) {
	inBothModes(t, func(t *testing.T, p *pipeline.Pipeline) {
		compare := func(a, b string) *pipeline.Result {
			const passage = "Read this with care. The answer has %s in it."
			return testenv.Must(p.Score(t.Context(), fmt.Sprintf(passage, a), fmt.Sprintf(passage, b), pipeline.Options{}))
		}
		for _, pair := range [][2]string{
			{"¼ cup", "¾ cup"}, {"⅓ cup", "⅔ cup"}, {"5 Mb", "5 MB"}, {"5 mW", "5 MW"}, {"CO", "Co"}, {"AaBb", "AABB"}, {"Tt", "TT"},
			{"f'(x)", "f(x)"}, {"f''(x)", "f'(x)"}, {"5'", `5"`}, {"n!", "n"},
		} {
			if r := compare(pair[0], pair[1]); r.Paraphrase && !r.Uncertain {
				t.Errorf("%q is surely %q", pair[0], pair[1])
			}
		}
		for _, pair := range [][2]string{{"2 µm", "2 μm"}, {"1,000 g", "1000 g"}, {"two cups", "Two cups"}, {"'salt'", "SALT"}} {
			if r := compare(pair[0], pair[1]); !r.Paraphrase || r.Uncertain {
				t.Errorf("%q is not surely %q", pair[0], pair[1])
			}
		}
	})
}

func TestTheNumbersOfAListAreNoSentences(t *testing.T) {
	const list = "1. The fire began in a bakery.\n2. A strong wind drove it west\n3. It burned for four days."
	inBothModes(t, func(t *testing.T, p *pipeline.Pipeline) {
		r := testenv.Must(p.Score(t.Context(), list, "The fire began in a bakery. A strong wind drove it west. It burned for four days.", pipeline.Options{}))
		if !r.Paraphrase || r.Uncertain {
			t.Errorf("the same words as prose: %v", r.Reasons)
		}
		r = testenv.Must(p.Score(t.Context(), list, "1. The fire began in a bakery. 2. It burned for four days.", pipeline.Options{}))
		want := map[string]string{"0A strong wind drove it west": "left_out"}
		for _, side := range []string{"0", "1"} {
			want[side+"The fire began in a bakery."], want[side+"It burned for four days."] = "copied", "copied"
		}
		if got := relations(r); !maps.Equal(got, want) {
			t.Errorf("numbered anew: %v", got)
		}
	})
}

func TestTwoNumberedListsInDifferentOrdersAreNotSurelyTheSame(t *testing.T) {
	inBothModes(t, func(t *testing.T, p *pipeline.Pipeline) {
		for form, doubted := range map[string]bool{"(a) %s (b) %s": true, "1. %s\n2. %s": true, "- %s\n- %s": false, "%s %s": false} {
			const first, second = "The ball speeds up.", "The rope goes slack."
			r := testenv.Must(p.Score(t.Context(), fmt.Sprintf(form, first, second), fmt.Sprintf(form, second, first), pipeline.Options{}))
			if !r.Paraphrase || r.Uncertain != doubted {
				t.Errorf("%q: %v", form, r.Reasons)
			}
		}
	})
}

func TestAnAbbreviationEndsNoSentence(t *testing.T) {
	const film = "The film was produced by J. Sasikumar and praised by Sens. Kerry and Graham."
	if r := score(film, "Senators praised it."); r.Sentences != nil {
		t.Errorf("%+v", r.Sentences)
	}
	if r := score(film+" It did well.", film); len(r.Sentences) != 2 || r.Sentences[0].A[0].Text != film {
		t.Errorf("%+v", r.Sentences)
	}
}

func TestAFragmentOrPartOfANameIsNoSentence(t *testing.T) {
	const gases = "Some gases trap heat. They warm the planet."
	for text, want := range map[string][]string{
		"Some gases trap heat. Mostly methane. They warm the planet.": {"Some gases trap heat. Mostly methane.", "They warm the planet."},
		gases + " Then call math.sqrt(x) to get it.It runs on .NET and is fast.": {
			"Some gases trap heat.", "They warm the planet.", "Then call math.sqrt(x) to get it.", "It runs on .NET and is fast.",
		},
		"Step 2. " + gases:                   {"Step 2. Some gases trap heat.", "They warm the planet."},
		gases + " Water boils. Prices rise.": {"Some gases trap heat.", "They warm the planet.", "Water boils.", "Prices rise."},
	} {
		var got []string
		for _, s := range score(text, gases).Sentences {
			got = append(got, texts(s.A)...)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q has the sentences %q", text, got)
		}
	}
}

func TestWordsThatChangePlacesInAPassage(t *testing.T) {
	for _, test := range []struct {
		a, b string
		same bool
	}{
		{"The drug is sold in the US and the UK. It is cheap.", "The drug is sold in the UK and the US. It is cheap.", true},
		{"The moth is small. It is found in Peru, Chile and Bolivia.", "The moth is small. It is found in Bolivia, Peru and Chile.", true},
		{"The moth is small. It flies from Peru to Chile.", "The moth is small. It flies from Chile to Peru.", false},
		{"Avel is a village in the Norr district. It is in the Sund parish.", "Avel is a village in the Sund district. It lies in the Norr parish.", false},
	} {
		if r := testenv.Must(withEncoder(t).Score(t.Context(), test.a, test.b, pipeline.Options{})); r.Paraphrase != test.same {
			t.Errorf("%q: %v", test.b, r.Reasons)
		}
	}
}

func TestAChangedNumberIsMarkedInARewordedSentence(t *testing.T) {
	r := testenv.Must(withEncoder(t).Score(t.Context(), "They landed on the Moon in 1969.", "In 1979 they touched down on the lunar surface.", pipeline.Options{}))
	if r.Sentences != nil || len(r.Conflicts) != 1 || r.Conflicts[0].A.Text != "1969" || r.Conflicts[0].B.Text != "1979" {
		t.Errorf("%+v, %+v", r.Conflicts, r.Sentences)
	}
}

func TestOtherReadersKeepAPassagesVerdictsInStep(t *testing.T) {
	both := testenv.Must(pipeline.LoadWith(pipeline.Config{LargeReads: "all"}, profile.Encoders{Small: newTiny(), Large: newTiny()}))
	passing, _ := withLLM(t, both, llmtest.PassAll())
	failing, _ := withLLM(t, both, llmtest.Marking(func(llm.Question) bool { return false }))
	readAgain := 0
	for _, row := range testenv.JSONLines[attempt](casesFile("paragraphs.jsonl"))[:30] {
		for _, p := range []*pipeline.Pipeline{both, passing, failing} {
			r := testenv.Must(p.Score(t.Context(), row.Passage, row.Attempt, restating))
			if r.Paraphrase != (r.Restatement == "own_words" || r.Restatement == "copied") {
				t.Errorf("%q is %s, and paraphrase is %v", row.Attempt, r.Restatement, r.Paraphrase)
			}
			if r.Model.LargeEncoder != "" || r.LargeEncoder != nil {
				readAgain++
			}
		}
		const wall = " The wall was built in "
		if r := testenv.Must(passing.Score(t.Context(), row.Passage+wall+"1666.", row.Attempt+wall+"1766.", always)); r.Paraphrase && !r.Uncertain {
			t.Errorf("the model makes a changed year sure in %q", row.Attempt)
		}
	}
	if readAgain == 0 {
		t.Error("the large encoder read no passage")
	}
}

func BenchmarkPassages(b *testing.B) {
	p := withEncoder(b)
	stock := rewordings(b, p)
	for _, size := range []int{450, 1500, 4500} {
		for _, options := range []pipeline.Options{{}, restating} {
			b.Run(fmt.Sprintf("%d characters, restatement %v", size, options.Pair.Restatement), func(b *testing.B) {
				random := rand.New(rand.NewPCG(1, 1))
				for b.Loop() {
					first, second := randomPassages(random, stock, size, 1)
					testenv.Must(p.Score(b.Context(), strings.Join(first, " "), strings.Join(second, " "), options))
				}
			})
		}
	}
}

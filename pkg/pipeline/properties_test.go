package pipeline_test

import (
	"context"
	"encoding/json"
	"flag"
	"os"
	"reflect"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

func TestMain(m *testing.M) {
	// The command line is parsed later, and can still override these.
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "300", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// pairs draws a real pair, or two texts made of real words and odd ones.
func pairs() *rapid.Generator[[2]string] {
	var whole [][2]string
	words := strings.Fields(`🙂 ȺȺȺ's "it" 'the' don't -2 3.5kg x = + ... ( not no than less because 漢字 İ`)
	for _, row := range cases("training-pairs.tsv") {
		whole, words = append(whole, [2]string{row.TextA, row.TextB}), append(words, strings.Fields(row.TextA)...)
	}
	return rapid.OneOf(rapid.SampledFrom(whole), rapid.Custom(func(t *rapid.T) [2]string {
		chosen := rapid.SliceOfN(rapid.OneOf(rapid.SampledFrom(words), rapid.SampledFrom(words[:18])), 1, 14).
			Draw(t, "words")
		shuffled := rapid.Permutation(chosen).Draw(t, "order")
		return [2]string{
			strings.Join(chosen, " "),
			strings.Join(shuffled[rapid.IntRange(0, len(chosen)/2).Draw(t, "cut"):], " "),
		}
	}))
}

type verdicts struct {
	paraphrase, uncertain bool
	score                 float64
	conflicts             int
	dependency            pipeline.DependencyResult
	pas                   pipeline.PASResult
}

func verdictsOf(a, b string) verdicts {
	r := score(a, b)
	return verdicts{r.Paraphrase, r.Uncertain, r.Score, len(r.Conflicts), r.Dependency, r.PAS}
}

func TestSpacingAndQuoteStyleChangeNothing(t *testing.T) {
	texts := pairs()
	rapid.Check(t, func(t *rapid.T) {
		pair := texts.Draw(t, "pair")
		space := rapid.SampledFrom([]string{"  ", "\t", "\r\n", "\u00a0", " \n\n "}).Draw(t, "space")
		retyped := space + strings.NewReplacer(" ", space, "'", "’", `"`, "“").Replace(pair[0]) + space
		if got, want := verdictsOf(retyped, pair[1]), verdictsOf(pair[0], pair[1]); got != want {
			t.Fatalf("%q gives %+v, want %+v", retyped, got, want)
		}
	})
}

type failer interface{ Fatalf(string, ...any) }

// checkSpans walks an answer's JSON. A span is in text a unless it is under b, evidence or extra.
func checkSpans(t failer, value any, text, b []rune) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			checkSpans(t, item, text, b)
		}
	case map[string]any:
		if want, isSpan := value["text"]; isSpan &&
			string(text[int(value["start"].(float64)):int(value["end"].(float64))]) != want {
			t.Fatalf("%v does not cut its own text out of %q", value, string(text))
		}
		for key, item := range value {
			if score, ok := item.(float64); ok && key == "score" && (score < 0 || score > 1) {
				t.Fatalf("a score is %v", score)
			}
			within := text
			if key == "b" || key == "evidence" || key == "extra" {
				within = b
			}
			checkSpans(t, item, within, b)
		}
	}
}

func checkInvariants(t failer, a, b string) {
	ctx, explain := context.Background(), pipeline.Options{Explain: true}
	r := testenv.Must(loaded().Score(ctx, a, b, explain))
	results := []any{r}
	if strings.TrimSpace(a) != "" {
		exercise := pipeline.Exercise{
			Question:   b[:len(b)/2],
			References: []pipeline.Reference{{Text: a}, {Text: a, Misconception: true}},
		}
		results = append(results, testenv.Must(loaded().Assess(ctx, exercise, b, explain)))
	}
	var decoded any
	if err := json.Unmarshal(testenv.Must(json.Marshal(results)), &decoded); err != nil {
		t.Fatalf("%v", err)
	}
	checkSpans(t, decoded, []rune(a), []rune(b))

	if forward, backward := verdictsOf(a, b), verdictsOf(b, a); forward != backward {
		t.Fatalf("swapping the texts turns %+v into %+v", forward, backward)
	}
	if len(r.Conflicts) > 0 && r.Paraphrase && !r.Uncertain {
		t.Fatalf("a certain paraphrase has the conflicts %v", r.Conflicts)
	}
	if self := score(a, a); len(self.Conflicts) > 0 ||
		!self.Paraphrase && (len(self.Notices) == 0 || self.Notices[0].Code != "empty") {
		t.Fatalf("%q against itself gives %+v", a, self)
	}
}

func TestInvariants(t *testing.T) {
	texts := pairs()
	rapid.Check(t, func(t *rapid.T) {
		pair := texts.Draw(t, "pair")
		checkInvariants(t, pair[0], pair[1])
	})
}

func FuzzPipeline(f *testing.F) {
	for i, row := range cases("training-pairs.tsv") {
		if i%8 == 0 {
			f.Add(row.TextA, row.TextB)
		}
	}
	f.Add("\xff\x00", "'")
	f.Fuzz(func(t *testing.T, a, b string) {
		if max(len(a), len(b)) <= pipeline.DefaultMaxTextLength {
			checkInvariants(t, a, b)
		}
	})
}

func TestConcurrentCallsAgree(t *testing.T) {
	rows := cases("dev-pairs.tsv")[:40]
	all := func() (results []any) {
		for _, row := range rows {
			results = append(results, score(row.TextA, row.TextB), assess("Why?", row.TextA, row.TextB))
		}
		return results
	}
	var got [4][]any
	var callers sync.WaitGroup
	for i := range got {
		callers.Go(func() { got[i] = all() })
	}
	callers.Wait()
	for want, i := all(), 0; i < len(got); i++ {
		if !reflect.DeepEqual(got[i], want) {
			t.Errorf("caller %d got other results", i)
		}
	}
}

func TestAListInAnotherOrderIsRightUnlessAnOrderIsAsked(t *testing.T) {
	words := strings.Fields("solid liquid gas red sweet bitter mean mode reduce reuse read write smooth lift drag north past wind")
	written := func(items []string) string {
		return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
	}
	rapid.Check(t, func(t *rapid.T) {
		items := rapid.SliceOfNDistinct(rapid.SampledFrom(words), 2, 5, rapid.ID).Draw(t, "items")
		key, answer := written(items), written(rapid.Permutation(items).Draw(t, "answer"))
		if a := assess("Name them.", key, answer); a.Verdict != pipeline.Correct || a.Uncertain {
			t.Errorf("%q for %q is %s: %+v", answer, key, a.Verdict, a.Reasons)
		}
		if a := assess("Put them in order.", key, answer); answer != key && a.Verdict == pipeline.Correct && !a.Uncertain {
			t.Errorf("%q for the order %q is surely correct", answer, key)
		}
	})
}

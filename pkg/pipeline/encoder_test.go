package pipeline_test

import (
	"errors"
	"os"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

const abdicated, gaveUp = "The king abdicated.", "The monarch gave up his throne."

func TestARewordingIsAcceptedWithReasonsThatAgree(t *testing.T) {
	p := withEncoder(t)
	if r := testenv.Must(p.Score(t.Context(), abdicated, gaveUp, pipeline.Options{})); !r.Paraphrase ||
		!r.Encoder.Paraphrase ||
		len(r.Conflicts) > 0 ||
		min(r.Coverage.A, r.Coverage.B) < 0.5 {
		t.Errorf("got %+v", r)
	}
	exercise := simple("What do higher interest rates do?", "Higher interest rates make borrowing more expensive.")
	if a := converse(p, exercise, "loans cost more"); a.Verdict != pipeline.Correct ||
		len(a.References[0].Missing) > 0 ||
		len(a.References[0].Evidence) == 0 {
		t.Errorf("a right answer gives %+v", a)
	}
	if a := converse(p, exercise, "banks are big buildings"); a.Verdict == pipeline.Correct ||
		len(a.References[0].Missing) == 0 {
		t.Errorf("a wrong answer gives %+v", a)
	}
}

func TestByWordsAloneARewordingIsUncertain(t *testing.T) {
	if r := score(abdicated, gaveUp); !r.Paraphrase && !r.Uncertain {
		t.Errorf("the pair is surely wrong: %+v", r)
	}
	if a := assess("Why?", "Higher interest rates make borrowing more expensive.",
		"loans cost more"); a.Verdict != pipeline.Correct &&
		!a.Uncertain {
		t.Errorf("the answer is surely wrong: %+v", a)
	}
}

func TestARequestChoosesItsMode(t *testing.T) {
	if _, err := loaded().Score(t.Context(), "a", "b", pipeline.Options{Encoder: new(true)}); !errors.Is(
		err,
		pipeline.ErrNoEncoder,
	) {
		t.Errorf("with none loaded: %v", err)
	}
	p, byWords := withEncoder(t), score(abdicated, gaveUp)
	if off := testenv.Must(p.Score(t.Context(), abdicated, gaveUp,
		pipeline.Options{Encoder: new(false)})); !reflect.DeepEqual(
		off,
		byWords,
	) {
		t.Errorf("turned off, it gives %+v, want %+v", off, byWords)
	}
	on := testenv.Must(p.Score(t.Context(), abdicated, gaveUp, pipeline.Options{}))
	if on.Model.Encoder == "" || on.Model.Version == byWords.Model.Version || on.Dependency != byWords.Dependency ||
		on.PAS != byWords.PAS {
		t.Errorf("turned on, it gives %+v beside %+v", on, byWords)
	}
}

func TestAProfileOfFormat1GoesByWordsOnAnyServer(t *testing.T) {
	p := testenv.Must(
		pipeline.Load(pipeline.Config{DefaultProfileFile: "testdata/format-1-course.json.gz", Encoder: testenv.Encoder(t)}),
	)
	r := testenv.Must(p.Score(t.Context(), abdicated, gaveUp, pipeline.Options{}))
	_, err := p.Score(t.Context(), abdicated, gaveUp, pipeline.Options{Encoder: new(true)})
	if r.Encoder != nil || !errors.Is(err, pipeline.ErrNoEncoder) ||
		!strings.Contains(strings.Join(p.Warnings(), ""), "calibrate") {
		t.Errorf("got %+v, %v and the warnings %q", r, err, p.Warnings())
	}
}

func TestAnEncoderThatCannotBeLoadedIsAnError(t *testing.T) {
	if _, err := pipeline.Load(pipeline.Config{Encoder: os.TempDir()}); err == nil ||
		!strings.Contains(err.Error(), "encoder pull") {
		t.Errorf("got %v", err)
	}
}

func TestOneInputGivesOneAnswer(t *testing.T) {
	p := withEncoder(t)
	var callers sync.WaitGroup
	for _, row := range cases("dev-pairs.tsv")[:60] {
		alone := testenv.Must(p.Score(t.Context(), row.TextA, row.TextB, pipeline.Options{}))
		callers.Go(func() {
			swapped := testenv.Must(p.Score(t.Context(), row.TextB, row.TextA, pipeline.Options{}))
			if swapped.Score != alone.Score || *swapped.Encoder != *alone.Encoder {
				t.Errorf("%q gives %+v alone, and %+v swapped and among others", row.Texts(), alone, swapped)
			}
		})
	}
	callers.Wait()
}

// filler is some 4,000 code points of prose on other matters.
func filler() (sentences []string) {
	for _, row := range cases("dev-pairs.tsv") {
		if strings.HasSuffix(row.TextA, ".") && len(strings.Join(sentences, " ")) < 4000 {
			sentences = append(sentences, row.TextA)
		}
	}
	return sentences
}

func TestAPointCountsAnywhereInALongText(t *testing.T) {
	p, sentences := withEncoder(t), filler()
	exercise := simple("Why do geese leave in autumn?", "They migrate to find food.")
	for _, at := range []int{0, len(sentences) / 2, len(sentences)} {
		with := func(point string) string {
			return strings.Join(sentences[:at], " ") + " " + point + " " + strings.Join(sentences[at:], " ")
		}
		const point, denial = "Geese fly south so they can get enough to eat.", "Geese do not migrate to find food."
		made := converse(p, exercise, with(point))
		if made.Verdict != pipeline.Correct || made.References[0].Evidence[0].Text != strings.TrimSuffix(point, ".") {
			t.Errorf("made at sentence %d, it is %s with %v", at, made.Verdict, made.References[0].Evidence)
		}
		if denied := converse(p, exercise, with(denial)); denied.Verdict != pipeline.Contradictory {
			t.Errorf("denied at sentence %d, it is %s", at, denied.Verdict)
		}
		if r := testenv.Must(p.Score(t.Context(), with("Geese migrate in autumn."), with("Geese hibernate in autumn."),
			pipeline.Options{})); r.Encoder.Paraphrase {
			t.Errorf("the encoder misses a change at sentence %d", at)
		}
	}
}

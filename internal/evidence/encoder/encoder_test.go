package encoder

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/ml/deberta"
	"github.com/paraphrased/paraphrased/internal/ml/kernel"
)

// finetune/reference.py wrote testdata, with the Python libraries.
type example struct {
	Text   string
	IDs    []int32
	Logits []float32
}

func adapter(t testing.TB, arithmetic deberta.Arithmetic) *Adapter {
	return testenv.Must(testenv.Must(load(Small(), testenv.Encoder(t), arithmetic)).Reader("pairs-open")).(*Adapter)
}

var fastest = deberta.Arithmetic{Kernels: kernel.Available()[0]}

func TestTokensMatchPythons(t *testing.T) {
	tokenizer := adapter(t, fastest)
	for _, e := range testenv.JSONLines[example]("testdata/odd-tokens.jsonl") {
		if got := tokenizer.Encode(e.Text); !slices.Equal(got, e.IDs) {
			t.Errorf("%+q gives %v, want %v", e.Text, got, e.IDs)
		}
	}
	var digests map[string]string
	if err := json.Unmarshal(testenv.Must(os.ReadFile("testdata/case-tokens.json")), &digests); err != nil ||
		len(digests) == 0 {
		t.Fatal(err)
	}
	for name, want := range digests {
		hash := sha256.New()
		for line := range strings.Lines(string(testenv.Must(os.ReadFile(filepath.Join(testenv.Root(), "cases",
			name))))) {
			for _, id := range tokenizer.Encode(line) {
				fmt.Fprintf(hash, "%d ", id)
			}
		}
		if fmt.Sprintf("%x", hash.Sum(nil)) != want {
			t.Errorf("the tokens of %s differ; if it has been edited, run finetune/reference.py", name)
		}
	}
}

func probability(logits []float32) float64 {
	var sum float64
	for _, logit := range logits {
		sum += math.Exp(float64(logit - logits[1]))
	}
	return 1 / sum
}

func TestLogitsMatchPyTorchs(t *testing.T) {
	examples := testenv.JSONLines[example]("testdata/logits.jsonl")
	float := adapter(t, deberta.Arithmetic{Kernels: fastest.Kernels, Float: true})
	for _, e := range examples {
		got := testenv.Must(float.Model.Logits(t.Context(), e.IDs))
		if !slices.EqualFunc(got, e.Logits, func(a, b float32) bool { return math.Abs(float64(a-b)) < 2e-3 }) {
			t.Errorf("in floating point, got %v, want %v", got, e.Logits)
		}
	}
	sets := kernel.Available()
	for _, kernels := range sets[:max(1, len(sets)-1)] { // the reference is slow, and is tested on the tiny model
		wantNear(t, kernels.Name, adapter(t, deberta.Arithmetic{Kernels: kernels}), examples)
	}
}

func wantNear(t *testing.T, name string, quantized *Adapter, examples []example) {
	var mean, most float64
	for _, e := range examples {
		moved := math.Abs(probability(testenv.Must(quantized.Model.Logits(t.Context(), e.IDs))) - probability(e.Logits))
		mean, most = mean+moved/float64(len(examples)), max(most, moved)
	}
	t.Logf("%s: int8 moves a probability by %.4f on average, and %.3f at most", name, mean, most)
	if mean > 0.015 || most > 0.25 {
		t.Error("that is too far")
	}
}

func TestTheLargeModelsLogitsMatchPyTorchs(t *testing.T) {
	dir, sets := os.Getenv(testenv.LargeEncoderVariable), kernel.Available()
	if dir == "" {
		t.Skip(testenv.LargeEncoderVariable + " is not set")
	}
	for _, kernels := range sets[:max(1, len(sets)-1)] {
		reader := testenv.Must(testenv.Must(load(Large(), dir, deberta.Arithmetic{Kernels: kernels})).Reader("large"))
		wantNear(t, kernels.Name, reader.(*Adapter), testenv.JSONLines[example]("testdata/large-logits.jsonl"))
	}
}

func TestAMissingOrDamagedFileIsNamed(t *testing.T) {
	for want, dir := range map[string]string{
		"has no config.json; fill it with": t.TempDir(),
		"config.json is damaged":           filepath.Dir(testenv.WriteFile(t, "config.json", "{}")),
	} {
		if _, err := Load(t.Context(), Small(), dir, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestWeightsThatChangeAreNoticedUntilTheyAreRestored(t *testing.T) {
	const content = "weights"
	path := testenv.WriteFile(t, "model", content)
	pinned := file("model", int64(len(content)), fmt.Sprintf("%x", sha256.Sum256([]byte(content))))
	w := weights{file: testenv.Must(os.Open(path)), pinned: pinned}
	defer w.file.Close()
	for i, now := range []string{content, "wei", "wEights", content} {
		when := time.Unix(int64(i), 0)
		if err := errors.Join(os.WriteFile(path, []byte(now), 0o600), os.Chtimes(path, when, when)); err != nil {
			t.Fatal(err)
		}
		if err := w.check(); (err == nil) != (now == content) {
			t.Errorf("as %q: %v", now, err)
		}
	}
}

// numbered returns a text in which no token occurs twice.
func numbered(random *rand.Rand) (text Text) {
	next := int32(0)
	for range 1 + random.IntN(30) {
		sentence := make([]int32, random.IntN(1+random.IntN(200)))
		for i := range sentence {
			sentence[i], next = next, next+1
		}
		text = append(text, sentence)
	}
	return text
}

func TestWindowsLoseNoToken(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 50 {
		first := numbered(random)
		windows := first.windows(windowSize, true)
		for id := int32(1); id < int32(len(first.whole().ids)); id++ {
			if !slices.ContainsFunc(windows, func(w window) bool {
				return len(w.ids) <= windowSize && slices.Contains(w.ids, id-1) && slices.Contains(w.ids, id)
			}) {
				t.Fatalf("no window has token %d with the one before", id)
			}
		}
	}
}

func BenchmarkPass(b *testing.B) {
	sets := kernel.Available()
	for _, set := range sets[:max(1, len(sets)-1)] { // The last is plain Go, and takes minutes.
		b.Run(set.Name, func(b *testing.B) {
			a := adapter(b, deberta.Arithmetic{Kernels: set})
			for _, tokens := range []int{20, 51, passRoom} {
				ids := make([]int32, tokens-3)
				for i := range ids {
					ids[i] = int32(300 + 7*i)
				}
				b.Run(fmt.Sprint(tokens, " tokens"), func(b *testing.B) {
					for b.Loop() {
						testenv.Must(a.pass(b.Context(), ids, nil))
					}
				})
			}
		})
	}
}

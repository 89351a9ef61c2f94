package deberta_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/ml/deberta"
	"github.com/paraphrased/paraphrased/internal/ml/kernel"
	"github.com/paraphrased/paraphrased/internal/ml/safetensors"
)

// finetune/reference.py wrote a tiny seeded model, and the transformers library's logits for it.
type example struct {
	IDs    []int32
	Logits []float32
}

func file(name string) []byte { return testenv.Must(os.ReadFile("testdata/" + name)) }

func tensors(content []byte) (*safetensors.File, error) {
	return safetensors.Open(bytes.NewReader(content), int64(len(content)))
}

func load(weights, adapter []byte, arithmetic deberta.Arithmetic) (*deberta.Model, error) {
	var config deberta.Config
	w, errWeights := tensors(weights)
	a, errAdapter := tensors(adapter)
	if err := errors.Join(errWeights, errAdapter, json.Unmarshal(file("config.json"), &config)); err != nil {
		return nil, err
	}
	base, err := deberta.NewBase(config, w, arithmetic)
	if err != nil {
		return nil, err
	}
	return base.Adapt(a)
}

var fastest = deberta.Arithmetic{Kernels: kernel.Available()[0]}

func TestLogitsMatchTheLibrarys(t *testing.T) {
	for _, kernels := range kernel.Available() {
		for float, tolerance := range map[bool]float64{true: 1e-3, false: 0.15} {
			m := testenv.Must(
				load(
					file("model.safetensors"),
					file("adapter.safetensors"),
					deberta.Arithmetic{Kernels: kernels, Float: float},
				),
			)
			for _, e := range testenv.JSONLines[example]("testdata/logits.jsonl") {
				got := testenv.Must(m.Logits(t.Context(), e.IDs))
				if !slices.EqualFunc(got, e.Logits, func(a, b float32) bool { return math.Abs(float64(a-b)) <= tolerance }) {
					t.Errorf("%s, float %t, %d tokens: got %v, want %v", kernels.Name, float, len(e.IDs), got, e.Logits)
				}
			}
		}
	}
}

func TestNeitherEarlierPassesNorTheFilesPrecisionChangeAResult(t *testing.T) {
	var compact bytes.Buffer
	if err := testenv.Must(tensors(file("model.safetensors"))).WriteHalf(&compact); err != nil {
		t.Fatal(err)
	}
	full := testenv.Must(load(file("model.safetensors"), file("adapter.safetensors"), fastest))
	half := testenv.Must(load(compact.Bytes(), file("adapter.safetensors"), fastest))
	examples := testenv.JSONLines[example]("testdata/logits.jsonl")
	for i, e := range examples {
		examples[i].Logits = testenv.Must(full.Logits(t.Context(), e.IDs))
	}
	for _, e := range slices.Backward(examples) {
		if got := testenv.Must(half.Logits(t.Context(), e.IDs)); !slices.Equal(got, e.Logits) {
			t.Errorf("%d tokens: got %v, and before %v", len(e.IDs), got, e.Logits)
		}
	}
}

func TestBadInputIsAnError(t *testing.T) {
	m := testenv.Must(load(file("model.safetensors"), file("adapter.safetensors"), fastest))
	for _, ids := range [][]int32{nil, {-1}, {40}, make([]int32, deberta.MaxTokens+1)} {
		if _, err := m.Logits(t.Context(), ids); err == nil {
			t.Errorf("%v gives no error", ids)
		}
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := m.Logits(ended, []int32{1}); !errors.Is(err, context.Canceled) {
		t.Errorf("an ended context gives %v", err)
	}
}

func FuzzWeights(f *testing.F) {
	weights, adapter := file("model.safetensors"), file("adapter.safetensors")
	f.Add(uint16(0), []byte{0xff, 0xff})
	f.Add(uint16(90), []byte("9"))
	f.Fuzz(func(t *testing.T, at uint16, patch []byte) {
		const headerBytes = 6000
		for _, damaged := range []int{0, 1} {
			files := [][]byte{slices.Clone(weights), slices.Clone(adapter)}
			copy(files[damaged][at%headerBytes:], patch)
			if m, err := load(files[0], files[1], fastest); err == nil {
				if logits, err := m.Logits(t.Context(), []int32{1, 2, 39}); err != nil || len(logits) == 0 {
					t.Errorf("it loads, and then gives %v (%v)", logits, err)
				}
			}
		}
	})
}

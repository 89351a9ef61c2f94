package linear_test

import (
	"bytes"
	"compress/gzip"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/nlp/linear"
)

const bits = 6

func randomModel() (*linear.Model, []int8) {
	random, weights := rand.New(rand.NewPCG(1, 1)), make([]int8, linear.TableSize(bits))
	for i := range weights {
		weights[i] = int8(random.IntN(255) - 127)
	}
	return linear.New(slices.Repeat([]string{"class"}, 50), bits, weights), weights
}

func TestScoreOfASavedModelIsThePlainSum(t *testing.T) {
	built, weights := randomModel()
	model := testenv.Must(linear.Decode(bytes.NewReader(testenv.Must(built.Encode()))))
	var features linear.Features
	for i := range 256 {
		features.Add(linear.Int(i))
	}
	var scores linear.Scores
	model.Score(features.Hashes, &scores)
	for class := range model.Classes() {
		var want int32
		for _, hash := range features.Hashes {
			want += int32(weights[int(hash>>(32-bits))+class])
		}
		if scores[class] != want {
			t.Errorf("class %d scores %d, want %d", class, scores[class], want)
		}
	}
}

func TestDamagedFilesAreRefused(t *testing.T) {
	built, _ := randomModel()
	file := testenv.Must(built.Encode())
	flipped := slices.Clone(file)
	flipped[len(file)-20] ^= 1
	for name, content := range map[string][]byte{"empty": nil, "cut short": file[:len(file)-4], "changed": flipped} {
		if _, err := linear.Decode(bytes.NewReader(content)); err == nil {
			t.Errorf("a file that is %s was read", name)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(append([]byte(`{"bits":1,"classes":["a","b"]}`+"\n"), make([]byte, linear.TableSize(1))...))
	f.Fuzz(func(t *testing.T, content []byte) {
		// The fuzzer would never get past gzip's checksum by itself.
		var file bytes.Buffer
		zipped := testenv.Must(gzip.NewWriterLevel(&file, gzip.NoCompression))
		testenv.Must(zipped.Write(content))
		if err := zipped.Close(); err != nil {
			t.Fatal(err)
		}
		if model, err := linear.Decode(&file); err == nil {
			var scores linear.Scores
			model.Score([]uint32{0, 1<<32 - 1}, &scores)
			if best, _ := scores.Best(len(model.Classes())); best >= len(model.Classes()) {
				t.Errorf("class %d of %d", best, len(model.Classes()))
			}
		}
	})
}

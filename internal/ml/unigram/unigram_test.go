package unigram_test

import (
	"slices"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/ml/unigram"
)

// The encoder package holds the real vocabulary to the Python tokeniser's ids.
const tiny = `{"added_tokens":[{"content":"[SEP]"}],"normalizer":{"normalizers":[{"precompiled_charsmap":"CAAAAAAAAAAAAAAAAA=="}]},
"model":{"type":"Unigram","unk_id":0,"vocab":[["[UNK]",0],["[SEP]",0],["▁",-2],["▁a",-3],["b",-3],["▁ab",-7],["bb",-4],["[",-5]]}}`

func TestEncode(t *testing.T) {
	tokenizer := testenv.Must(unigram.Parse([]byte(tiny)))
	for text, want := range map[string][]int32{
		" \n": nil, "ab": {3, 4}, "  abb   a ": {3, 6, 3}, "a漢字b": {3, 0, 4}, "[SEP]": {2, 7, 0}, "\xff": {2, 0},
	} {
		if got := tokenizer.Encode(text); !slices.Equal(got, want) {
			t.Errorf("%q gives %v, want %v", text, got, want)
		}
	}
}

func FuzzTokenizer(f *testing.F) {
	f.Add([]byte(tiny), "abb é\u0301 [SEP]")
	f.Fuzz(func(t *testing.T, file []byte, text string) {
		if tokenizer, err := unigram.Parse(file); err == nil &&
			slices.ContainsFunc(tokenizer.Encode(text), func(id int32) bool { return id < 0 }) {
			t.Error("an id is negative")
		}
	})
}

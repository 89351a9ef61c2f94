package pipeline_test

import (
	"bytes"
	"context"
	"encoding/json"
	"hash/crc32"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/base/worker"
	"github.com/paraphrased/paraphrased/internal/evidence/encoder"
	"github.com/paraphrased/paraphrased/internal/ml/deberta"
	"github.com/paraphrased/paraphrased/internal/ml/kernel"
	"github.com/paraphrased/paraphrased/internal/ml/safetensors"
	"github.com/paraphrased/paraphrased/internal/profile"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

// tiny is an encoder with seeded weights. Its opinions mean nothing, but are the same each time.
type tiny struct {
	model  *deberta.Model
	passes atomic.Int32
}

func newTiny() *tiny {
	read := func(name string) []byte {
		return testenv.Must(os.ReadFile(filepath.Join(testenv.Root(), "internal/ml/deberta/testdata", name)))
	}
	open := func(name string) *safetensors.File {
		return testenv.Must(safetensors.Open(bytes.NewReader(read(name)), int64(len(read(name)))))
	}
	var config deberta.Config
	err := json.Unmarshal(read("config.json"), &config)
	base := testenv.Must(
		deberta.NewBase(
			testenv.Must(config, err),
			open("model.safetensors"),
			deberta.Arithmetic{Kernels: kernel.Available()[0]},
		),
	)
	return &tiny{model: testenv.Must(base.Adapt(open("adapter.safetensors")))}
}

func (e *tiny) Reader(string) (encoder.Reader, error) {
	encode := func(text string) (ids []int32) {
		for word := range strings.FieldsSeq(text) {
			ids = append(ids, 4+int32(crc32.ChecksumIEEE([]byte(word))%36))
		}
		return ids
	}
	return &encoder.Adapter{Encode: encode, Model: e.model, Check: func() error { e.passes.Add(1); return nil }}, nil
}

func (*tiny) TokenCost() int { return 1 }
func (*tiny) Check() error   { return nil }

type noTime struct{}

func (noTime) Extend(int) bool { return false }
func (noTime) Leave()          {}

func TestTheLargeEncoderReadsOnlyDoubtsAndOnlyIfThereIsTime(t *testing.T) {
	small, large := newTiny(), newTiny()
	first := testenv.Must(pipeline.LoadWith(pipeline.Config{}, profile.Encoders{Small: small}))
	both := testenv.Must(pipeline.LoadWith(pipeline.Config{}, profile.Encoders{Small: small, Large: large}))
	all := testenv.Must(pipeline.LoadWith(pipeline.Config{LargeReads: "all"}, profile.Encoders{Small: small, Large: large}))
	var doubts, sure, sureButRead int
	for _, row := range cases("rewording-answers.jsonl")[:300] {
		exercise := simple(row.Question, row.References[0].Text)
		assess := func(ctx context.Context, p *pipeline.Pipeline) *pipeline.Assessment {
			return testenv.Must(p.Assess(ctx, exercise, row.Answer, pipeline.Options{}))
		}
		before := large.passes.Load()
		hurried := assess(worker.With(t.Context(), noTime{}), both) // This must leave nothing in the cache.
		own, again := assess(t.Context(), first), assess(t.Context(), both)
		read := large.passes.Load() > before
		if read != (again.Model.LargeEncoder != "") || !read && has(again.Reasons, "large_encoder") ||
			read && !own.Uncertain {
			t.Errorf("%q: read is %t, with %v after %v", row.Answer, read, again.Reasons, own.Reasons)
		}
		if !read {
			if sure++; assess(t.Context(), all).Model.LargeEncoder != "" {
				sureButRead++
			}
			continue
		}
		doubts++
		if hurried.Score != own.Score ||
			!has(hurried.Reasons, "large_encoder_skipped") {
			t.Errorf("%q: with no time it scores %v for %v, with %v", row.Answer, hurried.Score, own.Score, hurried.Reasons)
		}
	}
	if doubts == 0 || sure == 0 || sureButRead == 0 {
		t.Errorf("%d were read again, and of the other %d, %d with all", doubts, sure, sureButRead)
	}
	r := testenv.Must(all.Score(t.Context(), "The king abdicated.", "He gave up his throne.", pipeline.Options{}))
	if r.LargeEncoder == nil || r.Model.LargeEncoder == "" {
		t.Errorf("a pair was not read: %v", r.Reasons)
	}
}

func TestAProfileWithNoJudgeForTheLargeEncoderGoesByTheSmallOne(t *testing.T) {
	large := newTiny()
	config := pipeline.Config{DefaultProfileFile: "testdata/format-2-course.json.gz", LargeReads: "all"}
	p := testenv.Must(pipeline.LoadWith(config, profile.Encoders{Small: newTiny(), Large: large}))
	a, warnings := converse(p, evaporation, doubtful), strings.Join(p.Warnings(), "\n")
	if a.Model.Encoder == "" || large.passes.Load() > 0 || !strings.Contains(warnings, "--large-encoder") ||
		!p.Profiles()[0].Stale {
		t.Errorf("it ran %+v, and warns: %s", a.Model, warnings)
	}
}

package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/internal/train/eval"
	"github.com/paraphrased/paraphrased/internal/train/replay"
	"github.com/paraphrased/paraphrased/internal/train/shipped"
)

// TestThirtyMarksThroughTheAPIImproveLaterAnswers has 80 real answers to each exercise stored, and 30 of them marked
// in the order of the review. It measures on the next 40.
func TestThirtyMarksThroughTheAPIImproveLaterAnswers(t *testing.T) {
	const stored, marks, later = 80, 30, 40
	floors := map[string]float64{"powergrading": 0.84, "quill": 0.7}
	for folder, floor := range floors {
		t.Run(folder, func(t *testing.T) {
			dir, classes := t.TempDir(), map[string][]sheet.Row{}
			for i, class := range replay.Classes(testenv.Must(shipped.RealSet{Folder: folder, Every: 1}.Read(testenv.Data(t)))) {
				if name := fmt.Sprint(i); len(class) == stored+later {
					classes[name] = class
					testenv.Check(t, os.WriteFile(filepath.Join(dir, name+".json"), testenv.Must(json.Marshal(class[0].Numbered())), 0o600))
				}
			}
			server := startReplica(t, filepath.Join(t.TempDir(), "marks.db"), dir, "--encoder", testenv.Encoder(t))
			var before, after eval.Binary
			for name, class := range classes {
				measure := func(figures *eval.Binary) {
					for _, row := range class[stored:] {
						_, result := server.send(http.MethodPost, "/v1/assess", map[string]any{"exercise": name, "answer": row.Answer, "record": false})
						figures.Add(result["verdict"] == "correct", row.Positive)
					}
				}
				measure(&before)
				hers := map[any]float64{}
				for _, row := range class[:stored] {
					_, result := server.assess(name, row.Answer)
					hers[result["answer_id"]] = replay.Hers(&row)
				}
				for range marks {
					_, review := server.send(http.MethodGet, "/v1/exercises/"+name+"/review?limit=1", nil)
					for _, item := range review["answers"].([]any) {
						id := item.(map[string]any)["answer_id"]
						server.send(http.MethodPut, fmt.Sprintf("/v1/answers/%s/mark", id), map[string]any{"points": hers[id]})
					}
				}
				server.send(http.MethodGet, "/v1/exercises/"+name+"/review", nil) // This waits for the last mark to be learned.
				measure(&after)
			}
			t.Logf("on %d answers, κ goes from %.3f to %.3f", after.Count(), before.Kappa(), after.Kappa())
			if after.Kappa() < max(floor, before.Kappa()) {
				t.Errorf("the floor is %.2f", floor)
			}
		})
	}
}

package evidence

import (
	"slices"

	"github.com/paraphrased/paraphrased/internal/ml/ensemble"
)

// A released profile may name these features, so they are computed as they always were.
// New fits leave them out.

// has_rewordings mostly marked the rows of one training corpus.
var retiredEncoderFeatures = []string{"has_rewordings"}

func (r *Reading) addRetiredEncoderFeatures(f *ensemble.Features) {
	f.Flag("has_rewordings", r.rewordings > 0)
}

func (r *Register) retire(names []string) {
	for _, name := range names {
		r.Entries[name] = Entry{Retired: true}
	}
}

// Current returns some features without those that are retired. It reuses their memory.
func (r *Register) Current(features ensemble.Features) ensemble.Features {
	return slices.DeleteFunc(features, func(f ensemble.Feature) bool { return r.Entries[f.Name].Retired })
}

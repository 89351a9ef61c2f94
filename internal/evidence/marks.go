package evidence

import (
	"cmp"
	"context"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/nlp/markup"
)

// Disputes reports whether an answer conflicts with a teacher's example, both in plain text. Their letters may be
// much alike, as those of "thinner" and "thicker" are.
func (e *Exercise) Disputes(ctx context.Context, example, answer string) (bool, error) {
	first, errFirst := e.gatherer.analyseOnce(ctx, example, false, false)
	second, err := e.gatherer.analyse(ctx, markup.Read(answer, false), false)
	if err := cmp.Or(errFirst, err); err != nil {
		return false, err
	}
	return len(align.Align(first, second, nil, e.question).Conflicts) > 0, nil
}

package syntaxfit

import (
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/paraphrased/paraphrased/internal/nlp/linear"
	"github.com/paraphrased/paraphrased/internal/nlp/roles"
	"github.com/paraphrased/paraphrased/internal/train/perceptron"
	"github.com/paraphrased/paraphrased/internal/train/treebank"
	"github.com/paraphrased/paraphrased/pkg/syntax"
	"github.com/paraphrased/paraphrased/pkg/wordnet"
)

// RoleExample is a parse, right or wrong, with the gold roles of its sentence.
type RoleExample struct {
	Sentence syntax.Sentence
	Roles    treebank.Roles
}

// roleClasses is how many of the commonest roles are learned; the others
// together are under 0.3% of the arguments.
const roleClasses = 31

// FitRoles trains the role labeller.
func (t *Trainer) FitRoles(db *wordnet.DB, examples []RoleExample) *linear.Model {
	counts := map[string]int{}
	for _, e := range examples {
		for _, arguments := range e.Roles {
			for _, role := range arguments {
				counts[role]++
			}
		}
	}
	common := slices.Sorted(maps.Keys(counts))
	slices.SortStableFunc(common, func(a, b string) int { return counts[b] - counts[a] })
	classes := append([]string{roles.None}, common[:min(len(common), roleClasses)]...)

	return t.train(roleSettings, classes, len(examples), func(p *perceptron.Perceptron, i int, _ *rand.Rand) {
		e := &examples[i]
		roles.Label(p, db, &e.Sentence, func(verb int, span syntax.Range, features []uint32, scores *linear.Scores) {
			if arguments, annotated := e.Roles[verb]; annotated {
				gold := max(0, slices.Index(classes, arguments[span]))
				margin := roleSettings.margin
				if gold != 0 {
					margin *= 2 // arguments are few among the candidates
				}
				p.Correct(features, scores, gold, margin)
			}
		})
	})
}

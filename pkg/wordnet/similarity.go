package wordnet

// Measure is a way to score how alike two synsets are.
//
// The hierarchy measures give the values of Pedersen's WordNet::Similarity with
// a virtual root above all nouns and another above all verbs, except that WuPalmer
// takes a synset's smallest depth. They exist for two nouns or two verbs.
// The gloss measures accept any parts of speech and rank pairs as that package
// does, without giving its very numbers.
type Measure string

// The measures, by their usual short names.
const (
	Path            Measure = "path"         // in (0, 1]
	LeacockChodorow Measure = "lch"          // at most 3.69 for nouns, 3.33 for verbs
	WuPalmer        Measure = "wup"          // in (0, 1]
	Resnik          Measure = "res"          // the information content that the two share
	Lin             Measure = "lin"          // in [0, 1]; 0 for a synset that was never tagged
	JiangConrath    Measure = "jcn"          // unbounded; 0 for a synset that was never tagged
	Lesk            Measure = "lesk"         // gloss overlap, unbounded
	Vector          Measure = "vector"       // gloss cosine, in [0, 1]
	VectorPairs     Measure = "vector_pairs" // in [0, 1], and not symmetric
)

var measures = map[Measure]struct {
	score     func(db *DB, a, b Synset) float64
	hierarchy bool
}{
	Path:            {(*DB).path, true},
	LeacockChodorow: {(*DB).leacockChodorow, true},
	WuPalmer:        {(*DB).wuPalmer, true},
	Resnik:          {(*DB).resnik, true},
	Lin:             {(*DB).lin, true},
	JiangConrath:    {(*DB).jiangConrath, true},
	Lesk:            {(*DB).lesk, false},
	Vector:          {(*DB).vector, false},
	VectorPairs:     {(*DB).vectorPairs, false},
}

// Similarity returns the best score of any synset in a against any in b, so the
// Senses of two words give the similarity of the words. It reports false if the
// measure is unknown or is defined for none of the pairs.
//
// The first use of Vector or VectorPairs indexes every gloss, which takes about
// a second.
func (db *DB) Similarity(measure Measure, a, b []Synset) (score float64, defined bool) {
	m, ok := measures[measure]
	if !ok {
		return 0, false
	}
	for _, x := range a {
		for _, y := range b {
			if pos := db.synsets[x].pos; m.hierarchy && (pos > Verb || pos != db.synsets[y].pos) {
				continue
			}
			score, defined = max(score, m.score(db, x, y)), true
		}
	}
	return score, defined
}

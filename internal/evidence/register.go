package evidence

import (
	"slices"
	"strings"
	"sync"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/evidence/pas"
)

// Saved profiles hold these features' names. A feature may be added, but none may
// be renamed or take on another meaning.

// Direction says what a feature can speak for. Fitting keeps to it, so that no
// quirk of a corpus makes a conflict look good.
type Direction int

// The directions, toward a paraphrase or a stated reference.
const (
	Against Direction = iota - 1
	Either
	For
)

// Entry describes a feature.
type Entry struct {
	Direction Direction
	Source    string
	// Retired marks a feature that a released profile may name, and that new fits leave out.
	Retired bool
}

// Register lists the features that one kind of judge can read.
type Register struct {
	Entries map[string]Entry
	// wordPrefixes begin the features that stand for single words, which cannot be listed.
	wordPrefixes []string
}

// IsWord reports whether a feature stands for one word, and so is rare.
func (r *Register) IsWord(name string) bool {
	return slices.ContainsFunc(r.wordPrefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// Knows reports whether a feature is one that is gathered.
func (r *Register) Knows(name string) bool {
	_, listed := r.Entries[name]
	return listed || r.IsWord(name)
}

// Direction returns -1, 0 or 1.
func (r *Register) Direction(name string) int { return int(r.Entries[name].Direction) }

// add lists each of names, once with each suffix if there are any.
func (r *Register) add(source string, direction Direction, names string, suffixes ...string) {
	for name := range strings.FieldsSeq(names) {
		if len(suffixes) == 0 {
			r.Entries[name] = Entry{Direction: direction, Source: source}
		}
		for _, suffix := range suffixes {
			r.Entries[name+suffix] = Entry{Direction: direction, Source: source}
		}
	}
}

// each returns a prefix with each of some endings, as one list.
func each[T ~string](prefix string, endings ...T) (names string) {
	for _, ending := range endings {
		names += " " + prefix + string(ending)
	}
	return names
}

func newRegister(wordPrefixes ...string) *Register {
	return &Register{map[string]Entry{}, wordPrefixes}
}

// addAlignment lists what a pair and an answer have in common.
func (r *Register) addAlignment() {
	r.add("surface", Either, "words shared_words shared_bigrams shared_trigrams shared_spellings shared_letters subsequence",
		"_a", "_b")
	r.add("surface", Either, "words_ratio")
	r.add("align", Against, "conflicts conflicts_per_term conflict_alone role_reversed replaced_distance"+
		each(
			"conflict_",
			align.ConflictKinds...)+each("conflict_alone_", align.ConflictKinds...)+each("role_swap_", align.Kinds...))
	r.add(
		"align",
		Either,
		"marker_changed converse negated_opposite negation_shared negation_alone blocks blocks_out_of_order "+
			"replaced_by_neighbour"+
			each(
				"replaced_",
				align.Kinds...)+each(
			"order_moved_",
			align.Separations...),
	)
	for _, separation := range align.Separations {
		r.add("align", Either, "order_swap_"+separation+each("order_swap_"+separation+"_", align.Kinds...))
	}
}

// addSide lists what describeSide gathers. What an answer says beyond its reference has no direction.
func (r *Register) addSide(suffix string, directed bool) {
	against, towards := Against, For
	if !directed {
		against, towards = Either, Either
	}
	r.add("align", against,
		"missing_run missing_predicate missing_argument missing_all links_turned heap"+each("missing_", align.Kinds...),
		suffix)
	r.add("align", towards, "coverage coverage_loose coverage_rare links_kept", suffix)
	r.add("align", Either, "content links_lost links_reworded links_agreeing negations"+each("matched_", align.Relations...),
		suffix)
}

// The registers of the judges that go by words, of those that read the encoder too, and of
// those that weigh the large encoder with the rest.
var (
	PairRegister = sync.OnceValue(func() *Register {
		r := newRegister("only:")
		r.addAlignment()
		r.addSide("_a", true)
		r.addSide("_b", true)
		r.add("dependency", Either, "dependency_score dependency_unpaired")
		r.add("pas", Either, "pas_score"+each("", pas.FeatureNames[:]...))
		r.add("align", For, "coverage_least coverage_most")
		r.add("align", Against, "missing_least missing_most missing_gap")
		return r
	})
	AnswerRegister = sync.OnceValue(func() *Register {
		r := newRegister("lacks:", "shares:", "adds:")
		r.addAlignment()
		r.addSide("_reference", true)
		r.addSide("_extra", false)
		r.add(
			"align",
			For,
			"coverage_with_given coverage_new coverage_weakest_clause"+each(
				"coverage_new_",
				align.Noun,
				align.Verb,
				align.Modifier,
			),
		)
		r.add("align", Against, "missing_outright missing_new rival hard_conflict")
		r.add("align", Either, "stated_content grammar_words rewordings")
		r.add(
			"question",
			Either,
			"question_words answer_from_question question_in_answer new_in_reference new_in_answer new_ratio "+
				"reference_from_question",
		)
		return r
	})
	EncoderRegister = sync.OnceValue(func() *Register {
		r := newRegister()
		r.add("encoder", For, "encoder_stated misconception_stated")
		r.add("encoder", Either, "encoder_contradicted encoder_partial")
		r.add("words", For, "words_for words_against words_on_overlap")
		r.add("encoder", For, "misconception_apart")
		r.add("align", Against, "conflict_alone rival hard_conflict")
		r.add("align", For, "only_reordered")
		r.add("align", Either, "overlap length misconception")
		r.add("question", Either, "in_rubric")
		r.retire(retiredEncoderFeatures)
		r.add("question", Either, "reference_length answer_length answer_from_question")
		return r
	})
	LargeRegister = sync.OnceValue(func() *Register {
		r := newRegister()
		r.add("encoder", For, "small")
		r.add("large_encoder", For, "large_stated")
		r.add("large_encoder", Either, "large_contradicted large_partial")
		r.add("align", Either, "misconception")
		return r
	})
)

package evidence

import (
	"maps"
	"math"
	"slices"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/evidence/pas"
	"github.com/paraphrased/paraphrased/internal/lexical/wordsim"
	"github.com/paraphrased/paraphrased/internal/ml/ensemble"
	"github.com/paraphrased/paraphrased/internal/nlp/token"
)

// Features describes a pair for the judge that goes by words.
func (p *Pair) Features(pasProbability float64) ensemble.Features {
	f := make(ensemble.Features, 0, 128)
	f.Add("dependency_score", p.Dependency.Score())
	f.Add("dependency_unpaired", float64(len(p.Dependency.UnpairedA)+len(p.Dependency.UnpairedB)))
	f.Add("pas_score", pasProbability)
	for i, value := range p.PAS.Features {
		f.Add(pas.FeatureNames[i], value)
	}
	x := p.Alignment
	addSurface(&f, p.A, p.B)
	addConflicts(&f, x)
	coverA, coverB := x.A.Coverage(nil), x.B.Coverage(nil)
	f.Add("coverage_least", min(coverA, coverB))
	f.Add("coverage_most", max(coverA, coverB))
	missA, missB := describeSide(&f, "_a", x.A, x.B, nil), describeSide(&f, "_b", x.B, x.A, nil)
	f.Add("missing_least", min(missA, missB))
	f.Add("missing_most", max(missA, missB))
	f.Add("missing_gap", math.Abs(missA-missB))
	addWords(&f, "only:", append(unshared(x.A, x.B), unshared(x.B, x.A)...))
	return f
}

func addConflicts(f *ensemble.Features, x *align.Alignment) {
	f.Count("conflicts", len(x.Conflicts))
	f.Add("conflicts_per_term", ratio(len(x.Conflicts), len(x.A.Terms)))
	counts := maps.Clone(x.Counts)
	alone := conflictAlone(x)
	for _, conflict := range x.Conflicts {
		counts["conflict_"+string(conflict.Kind)]++
		counts["conflict_alone"], counts["conflict_alone_"+string(conflict.Kind)] = alone, alone
	}
	addCounts(f, counts, "")
}

// conflictAlone is 0 with no conflict, and nears 1 the less else differs.
func conflictAlone(x *align.Alignment) float64 {
	if len(x.Conflicts) == 0 {
		return 0
	}
	var otherwise float64
	for _, s := range [...]*align.Side{x.A, x.B} {
		for i := range s.Terms {
			if s.Matches[i].Strength < 0.5 && !x.Disputed(s, i) {
				otherwise += s.Terms[i].Weight
			}
		}
	}
	return 1 / (1 + otherwise)
}

// addCounts goes in order, as the order of a sum can change its last digit.
func addCounts(f *ensemble.Features, counts map[string]float64, suffix string) {
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		f.Add(name+suffix, counts[name])
	}
}

func addWords(f *ensemble.Features, prefix string, words []string) {
	slices.Sort(words)
	for _, word := range slices.Compact(words) {
		f.Add(prefix+word, 1)
	}
}

// unshared returns the lemmas, function words included, that the other side lacks.
func unshared(s, other *align.Side) (words []string) {
	known := make(map[string]bool, len(other.Tokens)+len(s.Terms))
	for i := range other.Tokens {
		known[other.Tokens[i].Lemma] = true
	}
	for i, m := range s.Matches {
		term := &s.Terms[i]
		lemma := s.Tokens[term.Head].Lemma
		// Names and numbers would tie a model to its training texts.
		known[lemma] = known[lemma] || m.Strength > 0.8 || term.Kind == align.Name || term.Kind == align.Amount ||
			term.Kind == align.Label
	}
	for i := range s.Tokens {
		if t := &s.Tokens[i]; !known[t.Lemma] && t.Tag != "CD" && token.IsWord(t.Norm) {
			words = append(words, t.Lemma)
		}
	}
	return words
}

// describeSide describes what became of a side's terms, and returns the weight of
// those that are missing from the other side. With weights nil, each term has its own.
func describeSide(f *ensemble.Features, suffix string, s, other *align.Side, weights []float64) (missing float64) {
	counts := make(map[string]float64, 16)
	var total, near, rare, rareStated, run float64
	for i, m := range s.Matches {
		term := &s.Terms[i]
		weight := term.Weight
		if weights != nil {
			weight = weights[i]
		}
		rarity := weight * (1 - math.Log1p(float64(term.Word.Frequency()))/10)
		total, rare, rareStated = total+weight, rare+rarity, rareStated+rarity*m.Strength
		if m.Relation != "" {
			run, near = 0, near+weight*m.Strength
			if m.Relation != align.Same {
				counts["matched_"+string(m.Relation)] += weight
			}
			continue
		}
		missing, run, near = missing+weight, run+weight, near+weight*nearestMiss(term, i, s, other)
		counts["missing_"+string(term.Kind)] += weight
		counts["missing_run"] = max(counts["missing_run"], run)
		if term.IsMain() {
			counts["missing_predicate"] += weight
		} else if term.IsCore() {
			counts["missing_argument"] += weight
		}
	}
	links := s.Structure()
	counts["content"], counts["missing_all"], counts["coverage"] = total, missing, s.Coverage(weights)
	counts["coverage_loose"], counts["coverage_rare"] = ratio(near, total), ratio(rareStated, rare)
	counts["links_kept"], counts["links_reworded"] = ratio(links.Kept, links.All), links.Reworded
	counts["links_turned"], counts["links_lost"] = links.RoleTurned, links.Lost
	counts["links_agreeing"] = (0.5 + links.Kept + links.Reworded/2) /
		(0.5 + links.Kept + links.Reworded + links.RoleTurned + links.Lost)
	counts["negations"] = float64(s.Negations())
	counts["heap"] = s.Heap()
	addCounts(f, counts, suffix)
	return missing
}

// nearestMiss returns how like a missing term is to the likest spare one opposite.
func nearestMiss(term *align.Term, position int, s, other *align.Side) (best float64) {
	const reach = 24
	centre := position * len(other.Terms) / len(s.Terms)
	for j := max(0, centre-reach); j < min(len(other.Terms), centre+reach); j++ {
		if rival := &other.Terms[j]; other.Matches[j].Relation == "" && rival.Kind == term.Kind {
			best = max(best, wordsim.Lin.Similarity(term.Word, rival.Word))
		}
	}
	return best
}

package evidence

import (
	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/ml/ensemble"
)

// discounted returns the terms' weights, lowered for what has been said before.
func discounted(s *align.Side, given []bool) []float64 {
	weights := make([]float64, len(s.Terms))
	for i, m := range s.Matches {
		if weights[i] = s.Terms[i].Weight; given[i] || m.Repeat && m.Relation == align.Same {
			weights[i] *= givenWeight
		}
	}
	return weights
}

func (r *Reading) describe(echo align.Matching, echoed []bool) {
	x := r.Alignment
	f := make(ensemble.Features, 0, 128)
	addSurface(&f, x.A.Text, x.B.Text)
	addConflicts(&f, x)
	weights := discounted(x.A, r.given)
	missing := describeSide(&f, "_reference", x.A, x.B, weights)
	extra := describeSide(&f, "_extra", x.B, x.A, discounted(x.B, echoed))
	// What is missing may be there in other words only if there are other words.
	f.Add("missing_outright", max(0, missing-extra))
	f.Count("question_words", len(echo.B.Tokens))
	f.Add("coverage_with_given", x.A.Coverage(nil))
	r.fromQuestion = echo.A.Coverage(nil)
	f.Add("answer_from_question", r.fromQuestion)
	f.Add("question_in_answer", echo.B.Coverage(nil))
	f.Add("grammar_words", grammarShare(x.B.Text))
	var stated, fresh, freshStated float64
	var lacking, shared []string
	for i, m := range x.A.Matches {
		if stated += weights[i] * m.Strength; r.given[i] {
			continue
		}
		if x.A.Terms[i].Kind != align.Pronoun {
			fresh, freshStated = fresh+weights[i], freshStated+weights[i]*m.Strength
		}
		if m.Strength > 0.5 {
			shared = append(shared, x.A.Terms[i].Key)
		} else {
			lacking = append(lacking, x.A.Terms[i].Key)
		}
	}
	f.Add("stated_content", stated)
	r.Coverage = ratio(freshStated, fresh)
	f.Add("coverage_new", r.Coverage)
	f.Add("missing_new", fresh-freshStated)
	f.Add("coverage_weakest_clause", x.A.WeakestClause(weights))
	r.addNovelty(&f, echoed)
	addWords(&f, "lacks:", lacking)
	addWords(&f, "shares:", shared)
	addWords(&f, "adds:", unshared(x.B, x.A))
	f.Flag("rival", r.Rival != nil)
	f.Flag("hard_conflict", len(r.Hard) > 0)
	f.Count("rewordings", r.rewordings)
	r.Features = f
}

// addNovelty describes what each text adds to the question.
func (r *Reading) addNovelty(f *ensemble.Features, echoed []bool) {
	x := r.Alignment
	inReference, inAnswer := newTerms(x.A, r.given), newTerms(x.B, echoed)
	r.newInReference, r.newInAnswer = len(inReference), len(inAnswer)
	f.Count("new_in_reference", len(inReference))
	f.Count("new_in_answer", len(inAnswer))
	f.Add("new_ratio", ratio(len(inAnswer), len(inAnswer)+len(inReference)))
	f.Add("reference_from_question", 1-ratio(len(inReference), len(x.A.Terms)))
	for _, kind := range [...]align.Kind{align.Noun, align.Verb, align.Modifier} {
		stated, total := 0.25, 0.5 // a half, if there is none
		for _, i := range inReference {
			if term := &x.A.Terms[i]; term.Kind == kind && term.Weight >= 0.7 {
				stated, total = stated+x.A.Matches[i].Strength, total+1
			}
		}
		f.Add("coverage_new_"+string(kind), stated/total)
	}
}

// newTerms returns the first mention of each term that is not given.
func newTerms(s *align.Side, given []bool) (terms []int) {
	seen := make(map[string]bool, len(s.Terms))
	for i := range s.Terms {
		if term := &s.Terms[i]; !given[i] && !seen[term.Key] && term.Kind != align.Pronoun {
			terms, seen[term.Key] = append(terms, i), true
		}
	}
	return terms
}

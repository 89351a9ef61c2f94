package align

import (
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/nlp/lexicon"
	"github.com/paraphrased/paraphrased/internal/nlp/token"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// negation is a word that reverses part of a clause.
type negation struct {
	token int
	// scope lists the terms that it bears on, the nearest first.
	scope []int
	// degree marks "less" and "least", which give an adjective's opposite.
	degree bool
	// hindering marks a verb such as "prevent". It is a term too, and negates only if
	// the other text has nothing to match it.
	hindering bool
}

// hinderedBy returns the term of "melting" if token i is the verb of "stops it from
// melting", and otherwise none.
func (t *Text) hinderedBy(i int) int {
	const reach = 7
	if t.termOf[i] == none || !hinderingVerbs[t.Tokens[i].Lemma] {
		return none
	}
	for j := i + 1; j < min(i+reach, len(t.Tokens)-1) && !endsScope(t.Tokens[j]); j++ {
		if t.Tokens[j].Norm == "from" && strings.HasSuffix(t.Tokens[j+1].Norm, "ing") {
			return t.termOf[j+1]
		}
	}
	return none
}

func (t *Text) isNegator(i int) bool {
	word, next := t.token(i), t.token(i+1)
	switch {
	case word.Lemma == "not":
		return next.Norm != "only" && next.Norm != "just" &&
			(t.token(i-1).Norm != "or" || token.IsWord(next.Norm) && t.token(i-2).Norm != "whether")
	case word.Lemma == "no":
		// In "No, it melts" it is an answer, and negates nothing.
		return token.IsWord(next.Norm) && pronouns[next.Norm] == "" && !grammarWords[next.Lemma]
	case word.Lemma == "less" || word.Lemma == "least":
		return t.grades(i)
	case falsehoods[word.Lemma]:
		return next.Norm == "that" && t.child(i, "ccomp", "csubj") != none
	case word.Norm == "free":
		return t.token(i-1).Norm == "-" && lexicon.IsNoun(t.token(i-2).Tag)
	case negativeVerbs[word.Lemma]:
		return t.child(i, "xcomp", "ccomp", "nmod", "advcl") != none ||
			word.Lemma == "lack" && t.child(i, "obj") != none
	}
	return negators[word.Lemma] && len(t.Tokens) > 2
}

func (t *Text) findNegations() {
	for i := range t.Tokens {
		if hindered := t.hinderedBy(i); hindered != none {
			t.negations = append(t.negations, negation{token: i, scope: []int{hindered}, hindering: true})
		}
		if t.termOf[i] != none || !t.isNegator(i) {
			continue
		}
		if subject := t.strandedSubject(i); subject != none {
			t.stranded = append(t.stranded, strandedNegation{i, subject})
			continue
		}
		n := negation{
			token:  i,
			scope:  t.scopeOf(i),
			degree: t.Tokens[i].Lemma == "less" || t.Tokens[i].Lemma == "least",
		}
		if len(n.scope) == 0 {
			continue
		}
		// Two negations of one thing cancel, unless they are "neither" and "nor".
		if last := len(t.negations) - 1; last >= 0 && t.negations[last].scope[0] == n.scope[0] && !n.degree &&
			!t.negations[last].hindering &&
			t.Tokens[i].Lemma != "nor" {
			t.negations = t.negations[:last]
			continue
		}
		t.negations = append(t.negations, n)
	}
}

// scopeOf returns the terms from a negator to the end of its clause, and then
// the clause's predicate if that came before.
func (t *Text) scopeOf(negator int) (scope []int) {
	const maxScope = 8
	next, _ := slices.BinarySearchFunc(t.Terms, negator, func(term Term, token int) int { return term.Start - token })
	if t.Tokens[negator].Norm == "free" && next > 0 {
		return []int{next - 1}
	}
	clause := t.clauseOf(negator)
	if inner := t.child(clause, "ccomp", "csubj"); inner != none && passesNegationOn(t.Tokens[clause].Lemma) {
		if clause = inner; t.termOf[inner] != none {
			scope = append(scope, t.termOf[inner])
		}
	} else if next < len(t.Terms) && t.Terms[next].Start <= negator+3 && t.Terms[next].Kind != Pronoun &&
		!slices.ContainsFunc(t.Tokens[negator:t.Terms[next].Start], endsScope) {
		clause = t.Terms[next].clause // the parse may have attached the negator badly
	}
	for i := next; i < len(t.Terms) && i < next+maxScope; i++ {
		if i > next && slices.ContainsFunc(t.Tokens[t.Terms[i-1].End:t.Terms[i].Start], endsScope) {
			break
		}
		if t.Terms[i].clause == clause && t.Terms[i].Kind != Pronoun && !slices.Contains(scope, i) {
			scope = append(scope, i)
		}
	}
	// "needs water but not light" leaves "needs" as it is.
	inConjunct := len(scope) > 0 && t.Tokens[t.Terms[scope[0]].Head].Relation == "conj" &&
		t.Terms[scope[0]].Head != clause
	if predicate := t.termOf[clause]; predicate != none && !inConjunct && t.Tokens[negator].Lemma != "without" &&
		!slices.Contains(scope, predicate) {
		scope = append(scope, predicate)
	}
	return scope
}

func passesNegationOn(lemma string) bool {
	return opinionVerbs[lemma] || falsehoods[lemma] || lemma == "true"
}

func endsScope(t syntax.Token) bool {
	return t.Norm == "but" || t.Norm == "because" || t.Norm == "so" || t.Norm == ";" || t.Tag == "."
}

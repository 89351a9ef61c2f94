package depweight

import (
	"cmp"
	"strings"

	"github.com/paraphrased/paraphrased/internal/lexical/wordlist"
	"github.com/paraphrased/paraphrased/internal/nlp/analysis"
	"github.com/paraphrased/paraphrased/internal/nlp/lexicon"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// Dependency is one of Stanford's collapsed triples, between two tokens.
type Dependency struct {
	Relation string
	// Head is syntax.Root in the dependency that each sentence has for its root.
	Head, Modifier int
	// Depth is the head's distance from the root.
	Depth int
}

// Label writes a dependency of text as the paper does: nsubj(be, decision).
func (d Dependency) Label(text *analysis.Text) string {
	head := "ROOT"
	if d.Head != syntax.Root {
		head = text.Tokens[d.Head].Lemma
	}
	return d.Relation + "(" + head + ", " + text.Tokens[d.Modifier].Lemma + ")"
}

var (
	stanfordNames = wordlist.Groups(`nsubjpass nsubj:pass, nsubj nsubj:outer, csubj csubj:pass csubj:outer, dobj obj,
		auxpass aux:pass, agent obl:agent, poss nmod:poss, nn compound flat nmod:desc, prt compound:prt, num nummod,
		rcmod acl:relcl advcl:relcl, tmod obl:unmarked nmod:unmarked, det det:predet`)

	// folded relations become part of another's name, or are dropped.
	folded = wordlist.Set("punct case cc fixed goeswith")

	// ofTheClause are the dependents that move from a complement to its copula.
	ofTheClause = wordlist.Set("nsubj csubj aux mark advcl parataxis expl discourse cc vocative")
)

// Collapse converts a text's Universal Dependencies to the paper's: prepositions
// and conjunctions fold into the relation, the copula heads its clause, and
// punctuation goes.
func Collapse(text *analysis.Text) []Dependency {
	tokens := text.Tokens
	// clauseHead is a token's copula, or else the token.
	clauseHead := make([]int, len(tokens))
	for i := range tokens {
		clauseHead[i] = i
	}
	for i := range tokens {
		// Only a leaf is raised. A bad parse can give a copula a copula, and raising
		// both would make a cycle.
		if head := tokens[i].Head; tokens[i].Relation == "cop" && len(text.Children[i]) == 0 &&
			clauseHead[head] == head {
			clauseHead[head] = i
		}
	}

	all := make([]Dependency, len(tokens))
	for i := range tokens {
		head, copula := tokens[i].Head, clauseHead[i]
		if head != syntax.Root && clauseHead[head] == i {
			continue // its complement places it
		}
		if head != syntax.Root && movesToCopula(text, i, clauseHead) {
			head = clauseHead[head]
		}
		all[copula] = Dependency{Relation: relationName(text, i, copula == i), Head: head, Modifier: copula}
		if copula != i {
			all[i] = Dependency{Relation: "attr", Head: copula, Modifier: i}
			if preposition := marker(text, i, "case"); preposition != "" {
				all[i].Relation = "prep_" + preposition
			}
		}
	}

	dependencies := make([]Dependency, 0, len(all))
	for _, d := range all {
		if folded[tokens[d.Modifier].BaseRelation()] {
			continue
		}
		for above := d.Head; above != syntax.Root && all[above].Head != syntax.Root; above = all[above].Head {
			d.Depth++
		}
		dependencies = append(dependencies, d)
	}
	return dependencies
}

func movesToCopula(text *analysis.Text, i int, clauseHead []int) bool {
	t := &text.Tokens[i]
	switch relation := t.BaseRelation(); relation {
	case "conj":
		return lexicon.IsVerb(t.Tag) || clauseHead[i] != i
	case "advmod", "obl":
		return t.Lemma == "not" || i < clauseHead[t.Head]
	default:
		return ofTheClause[relation]
	}
}

func relationName(text *analysis.Text, i int, ownsPreposition bool) string {
	t := &text.Tokens[i]
	switch {
	case t.Head != syntax.Root && (t.Lemma == "not" || t.Lemma == "never"):
		return "neg"
	case t.Relation == "conj":
		return "conj_" + cmp.Or(marker(text, i, "cc"), "and")
	case t.Relation == "obl" || t.Relation == "nmod":
		if preposition := marker(text, i, "case"); preposition != "" && ownsPreposition {
			return "prep_" + preposition
		}
		return "dep"
	}
	return cmp.Or(stanfordNames[t.Relation], t.BaseRelation())
}

// marker joins the words that depend on token i by relation: "because_of".
func marker(text *analysis.Text, i int, relation string) string {
	var words []string
	for _, child := range text.Children[i] {
		if text.Tokens[child].Relation != relation || text.Tokens[child].Tag == "POS" {
			continue
		}
		words = append(words, text.Tokens[child].Norm)
		for _, part := range text.Children[child] {
			if text.Tokens[part].Relation == "fixed" {
				words = append(words, text.Tokens[part].Norm)
			}
		}
	}
	return strings.Join(words, "_")
}

package align

import (
	"cmp"
	"slices"

	"github.com/paraphrased/paraphrased/internal/nlp/lexicon"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// link is a term's role toward another. Roles are the same in an active and a
// passive clause, and for each of several things joined by "and".
type link struct {
	role     string // one of those below, or what a preposition expresses
	governor int    // a term, or none for the main predicate
}

const (
	subject    = "subject"
	object     = "object"
	modifier   = "modifier"
	complement = "complement"
	main       = "main"
	cause      = "cause"
	mutual     = "mutual" // either party to a symmetric predicate

	// maxLinks bounds the work on a term in a sentence that is one long list.
	maxLinks = 6
)

var mutualRoles = wordLists.Set("mutualRoles")

func (t *Text) linkTerms() {
	for i := range t.Terms {
		term := &t.Terms[i]
		term.marker, term.clause = t.markerOf(term), t.clauseOf(term.Head)
	}
	for i := range t.Terms {
		t.linkToGovernor(i)
	}
	for i := range t.Terms {
		t.shareSubject(i)
	}
	repeats := make(map[string]int, len(t.Terms))
	for i := range t.Terms {
		repeats[t.Terms[i].Key]++
	}
	for i := range t.Terms {
		t.inherit(i, repeats)
	}
	t.dependents = make([][]int, len(t.Terms))
	for i := range t.Terms {
		for _, l := range t.Terms[i].links {
			if l.governor != none && len(t.dependents[l.governor]) < maxLinks {
				t.dependents[l.governor] = append(t.dependents[l.governor], i)
			}
		}
	}
}

func (t *Text) addLink(term int, role string, governor int) {
	if term == none || term == governor {
		return
	}
	if governor != none && t.Terms[governor].isSymmetric() &&
		(mutualRoles[role] || t.Terms[governor].Key == "multiply" && role == "by") {
		role = mutual
	}
	if l, links := (link{role, governor}), &t.Terms[term].links; len(*links) < maxLinks && !slices.Contains(*links, l) {
		*links = append(*links, l)
	}
}

// child returns the first dependent of a token with one of the base relations, or none.
func (t *Text) child(head int, relations ...string) int {
	for _, child := range t.Children[head] {
		if slices.Contains(relations, t.Tokens[child].BaseRelation()) {
			return child
		}
	}
	return none
}

// markerToken returns the preposition or subordinator that introduces a term, or none.
func (t *Text) markerToken(term *Term) int {
	first := t.child(term.Head, "case", "mark")
	if before := term.Start - 1; first == none && before >= 0 && t.termOf[before] == none &&
		particles[t.Tokens[before].Norm] {
		return before // the parse may take the "below" of "below 7" for an adverb
	}
	return first
}

func (t *Text) markerOf(term *Term) string {
	first := t.markerToken(term)
	if first == none || t.Tokens[first].Tag == "POS" {
		return ""
	}
	word := t.Tokens[first].Norm
	pair := word + "_" + t.token(first+1).Norm
	return cmp.Or(markers[pair+"_"+t.token(first+2).Norm], markers[pair], markers[word], word)
}

// clauseOf climbs to the predicate of the clause that a token is in.
func (t *Text) clauseOf(i int) int {
	for ; t.Tokens[i].Head != syntax.Root; i = t.Tokens[i].Head {
		switch t.Tokens[i].BaseRelation() {
		case "ccomp", "advcl", "acl", "parataxis", "csubj":
			return i
		case "conj":
			if lexicon.IsVerb(t.Tokens[i].Tag) || t.child(i, "nsubj", "cop") != none {
				return i
			}
		}
	}
	return i
}

// governorOf returns the term that stands for a token's head. A word that is no
// term, such as "able" or the "is" of "there is", gives way to its complement.
func (t *Text) governorOf(i int) int {
	for head := t.Tokens[i].Head; head != syntax.Root; i, head = head, t.Tokens[head].Head {
		if t.termOf[head] != none {
			return t.termOf[head]
		}
		if inner := t.child(head, "xcomp", "ccomp", "obj", "nsubj"); inner != none {
			if other := t.child(head, "xcomp", "ccomp", "obj"); other != none {
				inner = other
			}
			if inner != i && t.termOf[inner] != none {
				return t.termOf[inner]
			}
		}
	}
	return none
}

// subjectRole is the role of the grammatical subject of a predicate.
func (t *Text) subjectRole(predicate int) string {
	auxiliary := t.child(predicate, "aux", "cop")
	if tag := t.Tokens[predicate].Tag; tag == "VBN" &&
		(auxiliary == none || slices.ContainsFunc(t.Children[predicate], func(child int) bool {
			return t.Tokens[child].Lemma == "be" || t.Tokens[child].Relation == "aux:pass"
		})) &&
		t.child(predicate, "obj") == none {
		return object
	}
	return subject
}

func (t *Text) linkToGovernor(i int) {
	term := &t.Terms[i]
	head, governor := &t.Tokens[term.Head], t.governorOf(term.Head)
	if head.Head != syntax.Root &&
		slices.ContainsFunc(t.Children[term.Head], func(child int) bool { return resultWords[t.Tokens[child].Norm] }) &&
		term.clause == term.Head {
		t.addLink(governor, cause, i)
		t.addLink(i, main, none)
		return
	}
	role := modifier
	switch relation := head.BaseRelation(); {
	case relation == "conj" || relation == "appos":
		return
	case governor == none || relation == "parataxis":
		role, governor = main, none
	case relation == "iobj" || relation == "obj" && t.hasLaterObject(term.Head):
		role = "to"
	case head.Relation == "nsubj:pass" || relation == "obj":
		role = object
	case relation == "nsubj" || relation == "csubj":
		role = t.subjectRole(head.Head)
	case head.Relation == "obl:agent" || term.marker == "by" && t.Tokens[head.Head].Tag == "VBN":
		role = subject
	case head.Relation == "nmod:poss":
		role = "of"
	case relation == "acl" && (term.marker == "" || term.marker == "that"):
		t.addLink(governor, t.gapRole(term.Head), i)
		return
	case relation == "xcomp" || relation == "ccomp":
		role = complement
	case term.marker != "":
		role = cmp.Or(axes[term.marker], term.marker)
	}
	t.addLink(i, role, governor)
}

// hasLaterObject finds "the client" in "sends the client a request".
func (t *Text) hasLaterObject(i int) bool {
	return slices.ContainsFunc(t.Children[t.Tokens[i].Head],
		func(sibling int) bool { return sibling > i && t.Tokens[sibling].Relation == "obj" })
}

// gapRole is the role of a noun in the relative clause that modifies it.
func (t *Text) gapRole(predicate int) string {
	if own := t.child(predicate, "nsubj"); own != none && t.termOf[own] != none {
		return object
	}
	return t.subjectRole(predicate)
}

// shareSubject gives a predicate that has no subject the one of the predicate
// that it hangs from: "it was heated and began to boil".
func (t *Text) shareSubject(i int) {
	predicate := t.Terms[i].Head
	if t.Terms[i].Kind != Verb || t.child(predicate, "nsubj", "csubj") != none {
		return
	}
	for at := predicate; t.Tokens[at].Relation == "conj" || t.Tokens[at].Relation == "xcomp"; at = t.Tokens[at].Head {
		above := t.Tokens[at].Head
		shared := t.child(above, "nsubj")
		if controller := t.child(above, "obj"); controller != none && t.Tokens[at].Relation == "xcomp" {
			shared = controller
		}
		if shared != none {
			t.addLink(t.termOf[shared], t.subjectRole(predicate), i)
			return
		}
	}
}

// inherit gives a conjunct the roles of the first one. It also gives a word that
// tells two like things apart (bulb A and bulb B) the roles of its noun.
func (t *Text) inherit(i int, repeats map[string]int) {
	term := &t.Terms[i]
	from := t.governorOf(term.Head)
	if from == none || from == i {
		return
	}
	source := &t.Terms[from]
	switch relation := t.Tokens[term.Head].BaseRelation(); {
	case relation == "conj" || relation == "appos":
		for _, l := range source.links {
			if own := cmp.Or(axes[term.marker], term.marker); own != "" && source.marker != "" {
				l.role = own
			}
			t.addLink(i, l.role, l.governor)
		}
		term.marker = cmp.Or(term.marker, source.marker)
	case source.isNominal() && len(source.links) > 0 && slices.Equal(term.links, []link{{modifier, from}}) &&
		(repeats[source.Key] > 1 && term.Kind != Quantifier || term.Kind == Label && term.amount == nil ||
			relation == "flat"):
		term.links, term.marker = slices.Clone(source.links), source.marker
	}
}

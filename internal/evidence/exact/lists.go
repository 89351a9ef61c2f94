package exact

import (
	"regexp"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/lexical/wordsim"
	"github.com/paraphrased/paraphrased/internal/nlp/lexicon"
	"github.com/paraphrased/paraphrased/internal/nlp/token"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// item is a part of a list, with the terms in it that the question has not said.
type item struct {
	syntax.Range
	terms []int
}

var (
	listJoints = wordLists.Set("listJoints")
	// sequenceWords only mark a place in a list.
	sequenceWords = wordLists.Set("sequenceWords")
	itemNumber    = regexp.MustCompile(`(?:^|\s)\(?(?:\d\d?|[a-h])[.)](?:\s|$)`)
)

// itemsOf splits a text at the joints of a list. It returns nil if some part is
// too long to be an item.
func itemsOf(s *align.Side, known []bool) (items []item) {
	const longestItem, longestList = 3, 120
	if len(s.Tokens) > longestList {
		return nil
	}
	numbered := len(itemNumber.FindAllString(s.Source.String(), 2)) == 2
	open := false
	for i, token := range s.Tokens {
		number := numbered && len(strings.TrimSuffix(token.Norm, ".")) <= 2 &&
			(word(s.Text, i+1) == "." || word(s.Text, i+1) == ")") &&
			i+2 < len(s.Tokens)
		if i > 0 && strings.Contains(s.Source.Slice(s.Tokens[i-1].End, token.Start).String(), "\n") {
			open = false
		}
		term := s.TermAt(i)
		switch {
		case number || listJoints[token.Norm] && (term < 0 || s.Terms[term].Amount() == nil):
			open = false
		case term < 0 || s.Terms[term].Start != i || s.Terms[term].Weight <= light || known != nil && known[term] ||
			sequenceWords[token.Norm]:
		case open:
			last := &items[len(items)-1]
			last.End, last.terms = s.Terms[term].End, append(last.terms, term)
		default:
			items, open = append(items, item{s.Terms[term].Range, []int{term}}), true
		}
	}
	if slices.ContainsFunc(items, func(it item) bool { return len(it.terms) > longestItem }) {
		return nil
	}
	return items
}

// bareItems makes an item of each term, if a text is terms and nothing else.
func bareItems(s *align.Side) (items []item) {
	for i, token := range s.Tokens {
		if s.TermAt(i) < 0 && token.Norm != "." {
			return nil
		}
	}
	for i, term := range s.Terms {
		items = append(items, item{term.Range, []int{i}})
	}
	return items
}

func areOfAKind(s *align.Side, items []item) bool {
	return !slices.ContainsFunc(items, func(it item) bool {
		return !slices.ContainsFunc(items,
			func(other item) bool { return other.Range != it.Range && ofAKind(it.head(s), other.head(s)) })
	})
}

// stated reports whether the other text has all of an item, and touched whether it has any.
func (it item) stated(s *align.Side) bool {
	return !slices.ContainsFunc(it.terms, func(i int) bool { return s.Matches[i].Strength < sure })
}

func (it item) touched(s *align.Side) bool {
	return slices.ContainsFunc(it.terms, func(i int) bool { return s.Matches[i].Strength > 0 })
}

func (it item) head(s *align.Side) *align.Term { return &s.Terms[it.terms[len(it.terms)-1]] }

// ofAKind reports whether two terms could be items of one list, and are not one thing.
func ofAKind(a, b *align.Term) bool {
	const alike = 0.55
	switch {
	case a.Amount() != nil || b.Amount() != nil:
		return a.Amount() != nil && b.Amount() != nil && a.Amount().Dimension == b.Amount().Dimension
	case a.Kind == align.Label || b.Kind == align.Label:
		return a.Kind == b.Kind
	case wordsim.Includes(a.Word, b.Word):
		return false
	}
	return wordsim.Opposite(a.Word, b.Word) || wordsim.Siblings(a.Word, b.Word) || a.Word.Proper && b.Word.Proper ||
		a.Kind == align.Noun && b.Kind == align.Noun && a.Word.Concrete() && b.Word.Concrete() &&
			wordsim.Lin.Similarity(a.Word, b.Word) >= alike
}

var subordinators = wordLists.Set("subordinators")

// closedList returns a text's items if it is a list that is meant item for item, and otherwise nil. Such a
// list is things, joined by commas and "and". Any other word among them or after them makes it a sentence,
// or leaves it open. Two things with only a comma between them are one, as in "Paris, France".
func closedList(s *align.Side, known []bool) []item {
	items := itemsOf(s, known)
	if bare := bareItems(s); len(items) == 1 && len(bare) > 2 && areOfAKind(s, bare) {
		return bare
	} else if len(items) == 0 || s.Negations() > 0 {
		return nil
	}
	joined := len(items) != 2
	for i, t := range s.Tokens {
		term := s.TermAt(i)
		within := slices.IndexFunc(items, func(it item) bool { return it.Start <= i && i < it.End })
		switch {
		case choiceJoints[t.Norm] || term >= 0 && s.Terms[term].Kind == align.Quantifier || t.Lemma == "etc" ||
			t.Norm == "etc.":
			return nil
		case i < items[0].Start || term >= 0 && marked(known, term) || t.Tag == "DT" || t.Norm == "of":
		case within >= 0 && term >= 0 && (len(items[within].terms) == 1 || !lexicon.IsVerb(t.Tag)):
		case listJoints[t.Norm] || !token.IsWord(t.Norm) && t.Norm != "(" || t.Tag == "CD" && within < 0:
			joined = joined || t.Norm != "," && i < items[len(items)-1].Start
		default:
			return nil
		}
	}
	if !joined {
		return nil
	}
	return items
}

// compareItems rules where the reference is a closed list, or one thing, and the answer is a list.
func (c *Case) compareItems() Ruling {
	wanted, said := closedList(c.A, c.Given), itemsOf(c.B, c.Echoed)
	oneWordEach := len(wanted) > 2 && !slices.ContainsFunc(wanted, func(it item) bool { return len(it.terms) > 1 })
	if bare := bareItems(c.B); oneWordEach && len(bare) > 1 && !slices.Contains(c.Echoed, true) {
		said = bare
	}
	if len(wanted) == 0 || len(said) == 0 || c.AmongOthers || c.B.Negations() > 0 {
		return Ruling{}
	}
	missing := slices.DeleteFunc(slices.Clone(wanted), func(it item) bool { return it.stated(c.A) })
	extra := slices.DeleteFunc(slices.Clone(said), func(it item) bool {
		return it.touched(c.B) || slices.ContainsFunc(it.terms, func(j int) bool { return c.Accepted[j] })
	})
	clean := !slices.ContainsFunc(said, func(it item) bool { return !it.stated(c.B) })
	lacksOne := len(wanted) > 1 && slices.ContainsFunc(missing, func(it item) bool { return !it.touched(c.A) })
	closed, needed := closedList(c.B, c.Echoed) != nil, asksFor(c.Question, len(wanted))
	switch {
	case len(missing) == 0 && clean && len(wanted) > 1 && len(c.Conflicts) == 0 && !hasWord(c.B.Text, choiceJoints) &&
		!slices.ContainsFunc(wanted, c.isCompoundOf(said)):
		return Ruling{Outcome: Stated}
	case lacksOne && clean && len(wanted)-len(missing) < needed:
		return Ruling{Outcome: Incomplete}
	case lacksOne && closed && len(extra) > 0 && len(said) > len(extra) && needed >= len(wanted):
		if rival := extra[0].head(c.B); c.Disputed(c.B, extra[0].terms[0]) && !isCode(rival) &&
			rival.Kind != align.Name {
			return Ruling{Outcome: Unproven, Conflicts: c.Conflicts}
		}
		return Ruling{Outcome: Replaced}
	case len(missing) == 0 && closed && asksFor(c.Question, 0) == 0:
		return c.ruleOnExtra(wanted, extra, oneWordEach)
	}
	return Ruling{}
}

// ruleOnExtra is for a list that has every item, and perhaps more of the same kind.
func (c *Case) ruleOnExtra(wanted, extra []item, oneWordEach bool) Ruling {
	for _, it := range extra {
		j := slices.IndexFunc(wanted, func(w item) bool { return ofAKind(w.head(c.A), it.head(c.B)) })
		if j >= 0 && len(it.terms) <= len(wanted[j].terms) {
			conflict := align.Conflict{
				Kind: align.Substitution,
				A:    run(wanted[0].Start, wanted[len(wanted)-1].End),
				B:    it.Range,
			}
			return Ruling{Outcome: Incomplete, Remark: Hedged, Conflicts: []align.Conflict{conflict}}
		}
	}
	if oneWordEach && len(extra) > 0 && len(extra[0].terms) == 1 &&
		extra[0].head(c.B).Kind == wanted[0].head(c.A).Kind {
		return Ruling{Outcome: Unproven, Remark: Hedged}
	}
	return Ruling{}
}

// isCompoundOf finds an item whose words the answer has shared out among several of its own.
func (c *Case) isCompoundOf(said []item) func(item) bool {
	return func(it item) bool {
		return !slices.ContainsFunc(said, func(other item) bool {
			return !slices.ContainsFunc(it.terms,
				func(i int) bool { return !slices.Contains(other.terms, c.A.Matches[i].Partner) })
		}) && len(it.terms) > 1
	}
}

var (
	choosing = wordLists.Set("choosing")
	counts   = map[string]int{
		"a":     1,
		"an":    1,
		"one":   1,
		"1":     1,
		"two":   2,
		"2":     2,
		"three": 3,
		"3":     3,
		"four":  4,
		"4":     4,
	}
)

// asksFor returns how many items a question lets the student choose: "name two", but not "name the two".
func asksFor(question *align.Text, otherwise int) int {
	for i, token := range question.Tokens {
		next := word(question, i+1)
		if n := counts[next]; n > 0 && choosing[token.Lemma] &&
			(token.Lemma != "be" || next == "one" || word(question, i+2) == "example") {
			return n
		}
	}
	return otherwise
}

package exact

import (
	"regexp"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/nlp/lexicon"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// Order says whether a question asks for its answer's items in an order.
type Order int

// What a question may say of order.
const (
	AnyOrder Order = iota
	// These two are for a question that does not make it plain, such as "Name the links in the food chain".
	LikelyAnyOrder
	LikelyInOrder
	InOrder
)

var (
	orderWords     = wordLists.Set("orderWords")
	commandLeadIns = wordLists.Set("commandLeadIns")
	starters       = wordLists.Set("starters")
	inOrder        = regexp.MustCompile(`(?i)\bin(?:to)?\s+(?:\w+\s+){0,2}order\b|\b(?:what|which)\s+(?:order|sequence)\b|` +
		`\bin\s+sequence\b|\b(?:chronologically|alphabetically)\b|\brespectively\W*$`)
	// direction asks for an order in a command. In a question, it may be what the question is about.
	direction = regexp.MustCompile(`(?i)\bby\s+(?:in|de)creasing\b|` +
		`\bfrom\s+(?:the\s+)?(?:top|bottom|left|right|inside|outside|start|beginning)\s+to\b`)
	// noOrder matches phrases that have such a word and ask for no order.
	noOrder = regexp.MustCompile(`(?i)\b(?:order\s+(?:to|for|that)|(?:any|no\s+particular)\s+order|sorts?\s+(?:of|out)|` +
		`the\s+order\s+(?-i:\p{Lu}\p{Ll}+))\b`)
	// orderedThings have an order, though a question may only want their names.
	orderedThings  = wordLists.Set("orderedThings")
	asksForAMethod = regexp.MustCompile(`(?i)\bhow\s+(?:to|\w+\s+you)\b`)
	// takenTogether show that a question asks one thing about several, as "What do X and Y share?" does.
	takenTogether = wordLists.Set("takenTogether")
	and           = map[string]bool{"and": true}
	labels        = regexp.MustCompile(`\b[A-Z](?:, [A-Z])*,? and [A-Z]\b`)
	// blank is a gap that an answer fills in.
	blank = regexp.MustCompile(`_{2,}|\.{4,}|…{2,}|\[ *(?i:blank ?\d?)? *\]`)
)

// OrderAsked reads a question, and the way that its key is written, for the order of an answer's items.
func OrderAsked(question, key *align.Text) Order {
	text := noOrder.ReplaceAllString(question.Source.String(), " ")
	hinted := direction.MatchString(text)
	if hasWord(key, sequencers) || len(blank.FindAllString(text, 2)) == 2 || inOrder.MatchString(text) ||
		hinted && !strings.Contains(text, "?") {
		return InOrder
	}
	for i, token := range question.Tokens {
		mentions := orderWords[token.Lemma] && !noOrder.MatchString(word(question, i-1)+" "+token.Norm+" "+word(question, i+1))
		if mentions && isAskedFor(question, i) || startsAnOrder(question, i) {
			return InOrder
		}
		hinted = hinted || mentions || orderedThings[token.Lemma] && token.Relation != "obl" && token.Relation != "nmod"
	}
	items := len(typedItems(key, nil))
	parts, eachAsked := partsOf(question)
	switch partEach := items > 1 && items == parts; {
	case partEach && eachAsked, hinted && !hasWord(key, and):
		return LikelyInOrder
	case partEach, hinted, items > 1 && asksForAMethod.MatchString(text):
		return LikelyAnyOrder
	}
	return AnyOrder
}

// partsOf counts the things that a question's last sentence joins with "and", each of which may have its own item in the
// answer. They are each asked for in "Name parts X and Y" and "Who won and who lost?", and only perhaps in "Give the
// capitals of France and Spain".
func partsOf(question *align.Text) (parts int, eachAsked bool) {
	if !hasWord(question, and) || hasWord(question, takenTogether) {
		return 0, false
	}
	if found := labels.FindString(question.Source.String()); found != "" {
		return strings.Count(strings.Replace(found, ", and", " and", 1), ",") + 2, true
	}
	start := question.Sentences[len(question.Sentences)-1].Start
	for i := start; i < len(question.Tokens); i++ {
		if token := &question.Tokens[i]; token.Relation == "conj" {
			first := &question.Tokens[token.Head]
			parts, eachAsked = parts+1, eachAsked || first.Head == start && first.Relation == "obj"
		} else if word(question, i-1) == "and" && strings.HasPrefix(token.Tag, "W") {
			eachAsked = true
		}
	}
	return parts + 1, eachAsked
}

// startsAnOrder is true of the first word of "largest to smallest" and "oldest first", and of the last of "starting with
// the lightest". It is false in "closest to the Sun".
func startsAnOrder(question *align.Text, i int) bool {
	isExtreme := func(t syntax.Token) bool {
		return t.Tag == "JJS" || t.Tag == "RBS" || t.Norm == "first" || t.Norm == "last"
	}
	if !isExtreme(question.Tokens[i]) {
		return false
	}
	after := question.Tokens[i+1 : min(i+5, len(question.Tokens))]
	to := slices.IndexFunc(after, func(t syntax.Token) bool { return t.Norm == "to" })
	return word(question, i+1) == "first" || word(question, i-2) == "with" && starters[word(question, i-3)] ||
		(to == 0 || to == 1 && question.Tokens[i].Tag != "JJ") && slices.ContainsFunc(after[to:], isExtreme)
}

// isAskedFor reports whether a word is a question's command, as in "Sort these", or what its last sentence asks to be
// given, as in "Write the food chain" and "What is the sequence?".
func isAskedFor(question *align.Text, i int) bool {
	token, last := &question.Tokens[i], question.Sentences[len(question.Sentences)-1]
	opens := slices.ContainsFunc(question.Sentences, func(s syntax.Range) bool { return s.Start == i })
	if opens || commandLeadIns[word(question, i-1)] {
		return token.Norm == token.Lemma && !hasWord(question, map[string]bool{"into": true})
	}
	verbFollows := slices.ContainsFunc(question.Tokens[i:], func(t syntax.Token) bool { return lexicon.IsVerb(t.Tag) })
	return token.Tag == "NN" && token.Head == last.Start &&
		(token.Relation == "obj" || token.Relation == "nsubj" && question.Tokens[token.Head].Tag == "WP" && !verbFollows)
}

// ruleInOrderAsked applies the rules. Where it is unclear whether the order of items counts, and that matters to the
// answer, the ruling is a doubt.
func (c *Case) ruleInOrderAsked(rules []rule) Ruling {
	strict := c.first(rules)
	if c.Order == AnyOrder || c.Order == InOrder || strict.Accepts() {
		return strict
	}
	unordered := *c
	unordered.Order = AnyOrder
	doubt := Ruling{Outcome: Probable, Rule: strict.Rule, Remark: OtherOrder}
	switch lenient := unordered.first(rules); {
	case lenient.Outcome == strict.Outcome || lenient.Decides() && !lenient.Accepts():
		return lenient
	case !lenient.Accepts():
		doubt.Outcome = Ambiguous
	case c.Order == LikelyInOrder:
		doubt.Outcome, doubt.Conflicts = Unproven, strict.Conflicts
	}
	return doubt
}

// misplaced returns the first item that the other text has before the item before it, or -1.
func misplaced(s *align.Side, items []item) int {
	last := -1
	for n, it := range items {
		// The last word of an item tells it from the others, as a rule.
		if m := s.Matches[it.terms[len(it.terms)-1]]; m.Partner >= 0 && !m.Repeat && m.Strength >= sure {
			if m.Partner < last {
				return n
			}
			last = m.Partner
		}
	}
	return -1
}

var (
	// reorderings let a text name things in another order than they happen in.
	reorderings = wordLists.Set("reorderings")
	sequencers  = wordLists.Set("sequencers")
	// lessThan lets an answer give an order from either end.
	lessThan = map[string]bool{"<": true}
)

func (c *Case) ruleOnOrder(items []item) Ruling {
	if n := misplaced(c.A, items); n >= 0 && !hasWord(c.B.Text, reorderings) && !hasWord(c.A.Text, reorderings) {
		first, second := items[n-1].terms, items[n].terms
		p, q := c.B.Terms[max(0, c.A.Matches[second[len(second)-1]].Partner)],
			c.B.Terms[max(0, c.A.Matches[first[len(first)-1]].Partner)]
		return contradiction(align.SwappedRoles, run(items[n-1].Start, items[n].End),
			run(min(p.Start, q.Start), max(p.End, q.End)))
	}
	return Ruling{}
}

func (c *Case) compareOrder() Ruling {
	if c.Order == AnyOrder || hasWord(c.A.Text, map[string]bool{"+": true}) || hasWord(c.B.Text, lessThan) {
		return Ruling{}
	}
	return c.ruleOnOrder(itemsOf(c.A, nil))
}

// compareSequences is compareOrder for a pair.
func (c *Case) compareSequences() Ruling {
	then := map[string]bool{"then": true}
	if !hasWord(c.A.Text, then) || !hasWord(c.B.Text, then) || word(c.A.Text, 0) == "if" {
		return Ruling{}
	}
	items := itemsOf(c.A, nil)
	for i := range items {
		items[i].terms = items[i].terms[:1] // "the Romans came" and "the Normans came" end alike
	}
	if len(items) < 2 || !c.followsThen(items[len(items)-1]) {
		return Ruling{}
	}
	return c.ruleOnOrder(items)
}

func (c *Case) followsThen(it item) bool {
	return word(c.A.Text, it.Start-1) == "then" || word(c.A.Text, it.Start-2) == "then"
}

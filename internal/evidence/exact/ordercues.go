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
	noOrder = regexp.MustCompile(`(?i)\b(?:in\s+order\s+(?:to|for|that)|(?:any|no\s+particular)\s+order|sorts?\s+(?:of|out)|` +
		`the\s+order\s+(?-i:\p{Lu}\p{Ll}+))\b`)
	// orderedThings have an order, though a question may only want their names.
	orderedThings  = wordLists.Set("orderedThings")
	asksForAMethod = regexp.MustCompile(`(?i)\bhow\s+(?:to|\w+\s+you)\b`)
	// takenTogether show that a question asks one thing about several, as "What do X and Y share?" does.
	takenTogether = wordLists.Set("takenTogether")
	and           = map[string]bool{"and": true}
	// labels are the letters on a diagram, as in "P, Q and R".
	labels = regexp.MustCompile(`\b[A-Z](?:, [A-Z])*,? and [A-Z]\b`)
	// blank is a gap that an answer fills in.
	blank = regexp.MustCompile(`_{2,}|\.{4,}|…{2,}|\[ *(?i:blank ?\d?)? *\]`)
)

// OrderCues are what a question shows of the order of its answer's items.
type OrderCues struct {
	// asked is set if it plainly wants an order, and hinted if it only speaks of one.
	asked, hinted, wantsMethod bool
	// parts and eachAsked are as partsOf gives them.
	parts     int
	eachAsked bool
}

// OrderCuesOf reads a question. Several blanks are to be filled in order.
func OrderCuesOf(question *align.Text) (q OrderCues) {
	text := noOrder.ReplaceAllString(question.Source.String(), " ")
	q.hinted, q.wantsMethod = direction.MatchString(text), asksForAMethod.MatchString(text)
	q.asked = len(blank.FindAllString(text, 2)) == 2 || inOrder.MatchString(text) || q.hinted && !strings.Contains(text, "?")
	q.parts, q.eachAsked = partsOf(question)
	for i, token := range question.Tokens {
		mentions := orderWords[token.Lemma] && !noOrder.MatchString(word(question, i-1)+" "+token.Norm+" "+word(question, i+1))
		q.asked = q.asked || mentions && isAskedFor(question, i) || startsAnOrder(question, i)
		q.hinted = q.hinted || mentions || orderedThings[token.Lemma] && token.Relation != "obl" && token.Relation != "nmod"
	}
	return q
}

// With weighs the cues with the way that a key is written. One that has "and" is more likely a set than a sequence.
func (q OrderCues) With(key *align.Text) Order {
	if q.asked || hasWord(key, sequencers) {
		return InOrder
	}
	items := len(typedItems(key, nil))
	switch partEach := items > 1 && items == q.parts; {
	case partEach && q.eachAsked, q.hinted && !hasWord(key, and):
		return LikelyInOrder
	case partEach, q.hinted, items > 1 && q.wantsMethod:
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
		if token := &question.Tokens[i]; token.Relation == "conj" && token.Head != syntax.Root {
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
	if token.Tag != "NN" || token.Head != last.Start {
		return false
	}
	verbFollows := slices.ContainsFunc(question.Tokens[i:], func(t syntax.Token) bool { return lexicon.IsVerb(t.Tag) })
	return token.Relation == "obj" || token.Relation == "nsubj" && question.Tokens[token.Head].Tag == "WP" && !verbFollows
}

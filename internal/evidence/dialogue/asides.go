package dialogue

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/paraphrased/paraphrased/internal/lexical/notation"
	"github.com/paraphrased/paraphrased/internal/nlp/markup"
)

// Part is some code points of a text.
type Part struct{ Start, End int }

func partOf(text string, start, end int) Part {
	return Part{utf8.RuneCountInString(text[:start]), utf8.RuneCountInString(text[:end])}
}

// Asking says how a sentence asks something.
type Asking int

// The ways to ask.
const (
	// Claims is for a statement, and for a guess such as "is it 60?".
	Claims Asking = iota
	// Wonders is for a question with the answer yes or no, which may hold the very idea that is wanted.
	Wonders
	// Asks is for one that holds no answer: "what does it mean?", "do I divide?".
	Asks
)

const (
	opening   = `(?i)^\W*(?:(?:so|but|and|ok|okay|um+|hm+|oh|wait|sorry|miss|sir|please|hang on|not sure|quick question|i have a question|i'?m confused|i'?m stuck)\b\W*)*`
	auxiliary = `(?:do|does|did|can|could|should|shall|would|will|must|am|is|are|was|were|has|have)(?:n['’]?t)?`
	asker     = `(?:what|why|how|which|where|when|who)`
)

var (
	sentence = regexp.MustCompile(`(?:[^.!?\n]|\.\S)+[.!?]*`)
	guessing = regexp.MustCompile(opening + `(?:(?:is|was|isn['’]?t|wasn['’]?t)\s+(?:it|that|this|the\s+(?:answer|reason|\w+\s+answer))\b|` +
		`(?:could|would|might|can|will|should)\s+(?:it|that|this|the\s+answer)\s+(?:\w+\s+)?(?:be|have)\b|(?:what|how)\s+about\b|(?:do|did)\s+you\s+mean\b|` +
		auxiliary + `\s+(?:it|that|this)\s+(?:got|have|something)\b.*\bto\s+do\s+with|is\s+\S+(?:\s\S+)?\s+(?:right|correct|the\s+answer))`)
	// checking asks only whether what came before is right.
	checking = regexp.MustCompile(opening + `(?:is\s+(?:that|this|it)\s+(?:right|correct|ok|okay|it|wrong)|am\s+i\s+(?:right|correct|close|wrong))\W*$`)
	// asking needs no question mark, since no statement starts so.
	asking = regexp.MustCompile(opening + `(?:(?:do|can|could|should|shall|must|am|are|would)\s+(?:i|we)\b|(?:can|could|will|would)\s+you\b|` +
		asker + `\s+(?:\w+\s+){0,2}?(?:do|does|should|can|shall|am)\s+(?:i|we|you)\b|what\s+(?:does|do)\s.*\bmean\b|is\s+it\s+(?:ok|okay|alright|enough)\s+(?:if|to)\b)`)
	openQuestion = regexp.MustCompile(opening + `(?:` + asker + `(?:['’]?s\b|\s+(?:exactly\s+|else\s+)?` + auxiliary + `\b|\s+if\b|\s+come\b|\W*$)|` +
		`(?:what|which|how|who|why)\s+(?:(?:\w+\s+){1,2}?` + auxiliary + `|\w+s)\b)`)
	// answeringClause only opens like a question, as "what we think will happen?" does.
	answeringClause = regexp.MustCompile(opening + `(?:` + asker + `|how\s+\w+)\s+(?:i|we|you|they|he|she|it)\s+\w`)
	howInverted     = regexp.MustCompile(opening + `how\s+(?:come|` + auxiliary + `)\s`)
	closedQuestion  = regexp.MustCompile(opening + auxiliary + `\s+\w+\s+\w`)

	// mentioned matches an idea that is named only to be set aside: a whole clause that calls it a mistake, or a phrase
	// that contrasts it with the answer.
	mentioned = regexp.MustCompile(`(?i)(?:(?:[^.!?\n,;]|\.\S)*\b(?:(?:common|classic|easy|usual|typical)\s+(?:mistake|error|trap|misconception|belief|myth)|` +
		`(?:an?|the)\s+(?:myth|misconception|mistake|trap)|wrong\s+to|tempting\s+to|(?:people|students|some|many|others)\s+(?:\w+\s+)?(?:think|believe|assume|thought)|` +
		`(?:might|may|could)\s+(?:think|assume|expect)|not\s+(?:true|the\s+case)\s+that)\b(?:[^.!?\n;]|\.\S)*?(?:\b(?:but|however|actually|really|in\s+fact)\b|[.!?;](?:\s|$)|\n|$))|` +
		`\b(?:unlike|rather\s+than|instead\s+of|as\s+opposed\s+to|contrary\s+to|(?:not|n['’]t)\s+because)\b(?:[^.!?\n,;]|\.\S)*?(?:,\s*(?:which|where|who)\b[^.!?\n,;]*)?(?:\bbut\b|[,;!?\n]|\.(?:\s|$)|$)`)
	mayMention = regexp.MustCompile(`(?i)mistake|error|trap|misconc|belie|myth|wrong|tempt|think|thought|assum|expect|that|unlike|rather|instead|oppos|contrary|because`)
)

func askingOf(s string) Asking {
	marked := strings.HasSuffix(strings.TrimRight(s, " !."), "?")
	switch {
	case asking.MatchString(s) || checking.MatchString(s):
		return Asks
	case !marked || guessing.MatchString(s) || answeringClause.MatchString(s) && !howInverted.MatchString(s):
		return Claims
	case openQuestion.MatchString(s):
		return Asks
	case closedQuestion.MatchString(s):
		return Wonders
	}
	return Claims
}

// wantsAQuestion leaves out "answer the question", which speaks of the exercise itself.
var wantsAQuestion = regexp.MustCompile(`(?i)\b(?:what|which|write|suggest|give|state|pose|ask)\s+(?:(?:a|an|one|two|three)\s+)?` +
	`(?:(?:good|testable|scientific|research|other|further)\s+)?questions?\b|\b(?:what|how)\s+(?:\w+\s+){1,5}ask\b`)

// WantsAQuestion reports whether an exercise asks the student for a question, as "What would you ask the doctor?" does.
func WantsAQuestion(exercise string) bool { return wantsAQuestion.MatchString(exercise) }

// Questions returns a turn without the sentences that only ask, unless it has no others, and how what is left asks.
func Questions(turn markup.Text) (markup.Text, Asking) {
	text, least := turn.String(), Asks
	var cut [][]int
	for _, found := range sentence.FindAllStringIndex(text, -1) {
		if s := text[found[0]:found[1]]; !hasWords(s) {
			continue
		} else if kind := askingOf(s); kind == Asks {
			cut = append(cut, found)
		} else {
			least = min(least, kind)
		}
	}
	switch {
	case least == Asks && cut == nil:
		return turn, Claims
	case least == Asks || cut == nil:
		return turn, least
	}
	return markup.Join(outside(turn, cut)...), least
}

// Asides returns the parts of a text in which the student does not hold what is said: questions, and ideas that are
// mentioned only to be set aside.
func Asides(text string) (parts []Part) {
	if mayMention.MatchString(text) {
		for _, found := range mentioned.FindAllStringIndex(text, -1) {
			parts = append(parts, partOf(text, found[0], found[1]))
		}
	}
	if !strings.Contains(text, "?") {
		return parts
	}
	for _, found := range sentence.FindAllStringIndex(text, -1) {
		if askingOf(text[found[0]:found[1]]) != Claims {
			parts = append(parts, partOf(text, found[0], found[1]))
		}
	}
	return parts
}

var (
	endsInNumber = regexp.MustCompile(`\d[\s.!?]*$`)
	unitLeadIn   = regexp.MustCompile(`(?i)^(?:\W*\b(?:oh|ok|okay|oops|sorry|right|yes|yeah|um|it['’]?s|it\s+is|they['’]?re|the\s+units?\s+(?:is|are)|i\s+meant?|in)\b)*[\s,.:!]*`)
)

// CompleteNumbers moves a turn that ends in a number into the next one, where that is only a unit.
func CompleteNumbers(turns []markup.Text) {
	for i := 1; i < len(turns); i++ {
		before, reply := turns[i-1].String(), turns[i].String()
		end := endsInNumber.FindStringIndex(before)
		if end == nil {
			continue
		}
		start := len(unitLeadIn.FindString(reply))
		unit := strings.TrimRight(reply[start:], " .!?")
		if _, isUnit := notation.SameUnit(unit, unit); isUnit {
			part := partOf(reply, start, start+len(unit))
			turns[i] = turns[i-1].Slice(0, partOf(before, 0, end[0]+1).End).Then(turns[i].Slice(part.Start, part.End))
			turns[i-1] = turns[i-1].Slice(0, 0)
		}
	}
}

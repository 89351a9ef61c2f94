package evidence

import (
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/nlp/token"
	"github.com/paraphrased/paraphrased/pkg/syntax"
	"github.com/paraphrased/paraphrased/pkg/wordnet"
)

// wholeSentences returns a text's sentences, less the breaks that were made for length, at an abbreviation, within a
// name, or beside a fragment.
func wholeSentences(db *wordnet.DB, t *align.Text) (whole []syntax.Range) {
	onlyFragments := false // This is set while the last of them has nothing else.
	for i, after := range t.Sentences {
		last, fragment := len(whole)-1, isFragment(db, t, after)
		if i > 0 && (onlyFragments || fragment || wasCutForLength(t, t.Sentences[i-1]) || endsInAbbreviation(t, whole[last], after) ||
			isWithinAName(t, after.Start)) {
			whole[last].End, onlyFragments = after.End, onlyFragments && fragment
		} else {
			whole, onlyFragments = append(whole, after), fragment
		}
	}
	return whole
}

func wasCutForLength(t *align.Text, r syntax.Range) bool {
	return r.End-r.Start > token.MaxSentenceTokens/2 && !strings.ContainsAny(t.Tokens[r.End-1].Norm, `.!?"')`)
}

// isWithinAName reports whether a token follows a stop with no space, and is in capitals or is called as a function:
// ".NET", "math.sqrt(x)". An ordinary word there starts a sentence that was typed in haste.
func isWithinAName(t *align.Text, at int) bool {
	touches := func(i int, mark string) bool {
		return i+1 < len(t.Tokens) && t.Tokens[i].End == t.Tokens[i+1].Start && (t.Tokens[i].Text == mark || t.Tokens[i+1].Text == mark)
	}
	word := t.Tokens[at].Text
	inCapitals := word == strings.ToUpper(word) && word != strings.ToLower(word) && word != "I" && word != "A"
	return touches(at-1, ".") && (inCapitals || touches(at, "("))
}

// isFragment reports whether some words have no verb, and so state nothing by themselves: "Step 2." or "e.g. copper".
// The tagger may take the verb of "Water boils" for a noun, so no later word may be one that could be a verb.
func isFragment(db *wordnet.DB, t *align.Text, r syntax.Range) bool {
	mayBeVerb := func(word syntax.Token) bool { return len(db.BaseForms(word.Norm, wordnet.Verb)) > 0 }
	return !hasVerb(t, r) && !slices.ContainsFunc(t.Tokens[r.Start+1:r.End], mayBeVerb)
}

// endsInAbbreviation reports whether a stop after a capitalised word leaves no verb on one side, or is an initial's
// before a name, or has a word with another stop after it: "Sens. Kerry", "J. Sasikumar", "BEA Inc. BEAS.O".
func endsInAbbreviation(t *align.Text, before, after syntax.Range) bool {
	last, next := t.Tokens[before.End-1].Text, t.Tokens[after.Start]
	if last == "." && before.End-before.Start > 1 {
		last = t.Tokens[before.End-2].Text + last
	}
	if !strings.HasSuffix(last, ".") || last == strings.ToLower(last) {
		return false
	}
	const longest = len("Lieut.")
	isName := strings.HasPrefix(next.Tag, "NNP") || !t.Word(after.Start).Known && len(next.Text) > longest
	return len(last) == len("J.") && isName || strings.Contains(strings.Trim(next.Text, "."), ".") ||
		len(last) <= longest && (!hasVerb(t, before) || !hasVerb(t, after))
}

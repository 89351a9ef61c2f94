package equivalents

import (
	"strconv"
	"strings"

	"github.com/paraphrased/paraphrased/internal/lexical/quantity"
	"github.com/paraphrased/paraphrased/internal/nlp/analysis"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

var skippedInAcronyms = wordLists.Set("skippedInAcronyms")

// acronyms pairs each acronym in short with the words in long whose initials it is.
func acronyms(short, long *analysis.Text) (found []Match) {
	const longest = 8
	wanted := map[string]int{}
	for i := range short.Tokens {
		t := &short.Tokens[i]
		letters := strings.ReplaceAll(t.Norm, ".", "")
		capitals := t.Text == strings.ToUpper(t.Text) && t.Text != t.Norm
		if len(letters) >= 2 && len(letters) <= longest && (capitals || len(letters) > 2 && !short.Word(i).Known) {
			wanted[letters] = i
			if stem := strings.TrimRight(letters, "i"); stem != letters { // WWII
				wanted[stem+strconv.Itoa(len(letters)-len(stem))] = i
			}
		}
	}
	for i := 0; i < len(long.Tokens) && len(wanted) > 0; i++ {
		delete(wanted, strings.ReplaceAll(long.Tokens[i].Norm, ".", ""))
	}
	for start := 0; start < len(long.Tokens) && len(wanted) > 0; start++ {
		initials := make([]byte, 0, longest)
		for end := start; end < min(len(long.Tokens), start+longest); end++ {
			t := &long.Tokens[end]
			if skippedInAcronyms[t.Norm] && end > start {
				continue
			}
			if i, ok := wanted[string(initials)+numeral(long.Tokens[end:])]; ok && len(initials) > 1 &&
				numeral(long.Tokens[end:]) != "" {
				found = append(found,
					Match{A: syntax.Range{Start: i, End: i + 1}, B: syntax.Range{Start: start, End: end + 1}})
			}
			if t.Tag[0] != 'N' && t.Tag[0] != 'J' && t.Tag != "VBN" {
				break
			}
			initials = append(initials, t.Norm[0])
			// Any two words might fit two letters, so those must be a name.
			if i, ok := wanted[string(initials)]; ok && (len(initials) > 2 || long.Word(end).Proper) {
				found = append(found,
					Match{A: syntax.Range{Start: i, End: i + 1}, B: syntax.Range{Start: start, End: end + 1}})
			}
		}
	}
	return found
}

// joined pairs a word in short with the two in long that spell it: "lightbulb"
// with "light bulb" or "light-bulb".
func joined(short, long *analysis.Text) (found []Match) {
	const shortest = 6
	wanted := make(map[string]int, len(short.Tokens))
	for i := range short.Tokens {
		if t := &short.Tokens[i]; len(t.Lemma) >= shortest && t.Tag != "CD" {
			wanted[strings.ReplaceAll(t.Lemma, "-", "")] = i
		}
	}
	for start := 0; start+1 < len(long.Tokens); start++ {
		last := start + 1
		if long.Tokens[last].Norm == "-" && last+1 < len(long.Tokens) {
			last++
		}
		if i, ok := wanted[long.Tokens[start].Norm+long.Tokens[last].Lemma]; ok {
			found = append(found, Match{A: syntax.Range{Start: i, End: i + 1}, B: syntax.Range{Start: start, End: last + 1}})
		}
	}
	return found
}

// numeral returns the digits of a one-word number, such as an acronym may end in, or "".
func numeral(tokens []syntax.Token) string {
	q, ok := quantity.Roman(tokens[0].Norm)
	if !ok {
		var length int
		if q, length = quantity.Read(tokens[:1]); length == 0 {
			return ""
		}
	}
	return strconv.Itoa(int(q.Number))
}

package conllu

import (
	"fmt"
	"strings"

	"github.com/paraphrased/paraphrased/internal/lexical/wordlist"
	"github.com/paraphrased/paraphrased/pkg/srl"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

var universalTags = wordlist.Groups(`NOUN NN NNS, PROPN NNP NNPS, VERB VB VBD VBG VBN VBP VBZ, AUX MD, ADJ JJ JJR JJS,
	ADV RB RBR RBS WRB, PRON PRP PRP$ WP WP$ EX, DET DT PDT WDT, ADP IN RP, NUM CD LS, CCONJ CC, PART TO POS, INTJ UH,
	SYM $, X FW GW AFX XX, PROPN ADD`)

// Format returns a sentence as a CoNLL-U block. Roles go in the MISC column: a
// verb has Frame=lemma, and the head of each argument has
// Roles=verb:role:first-last, by word number, with commas between several.
// It keeps the ID, text, multiword tokens and spacing that are given.
func Format(given Sentence, sentence syntax.Sentence, frames []srl.Frame) string {
	tokens := sentence.Tokens
	misc, roles := make([][]string, len(tokens)), make([][]string, len(tokens))
	for _, frame := range frames {
		misc[frame.Predicate] = []string{"Frame=" + tokens[frame.Predicate].Lemma}
		for _, a := range frame.Arguments {
			roles[a.Head] = append(roles[a.Head], fmt.Sprintf("%d:%s:%d-%d", frame.Predicate+1, a.Role, a.Start+1, a.End))
		}
	}
	var block strings.Builder
	fmt.Fprintf(&block, "# sent_id = %s\n# text = %s\n", given.ID, strings.Join(strings.Fields(given.Text), " "))
	for i := range tokens {
		t := &tokens[i]
		if len(roles[i]) > 0 {
			misc[i] = append(misc[i], "Roles="+strings.Join(roles[i], ","))
		}
		if given.Joined[i] || i+1 < len(tokens) && tokens[i+1].Start == t.End {
			misc[i] = append(misc[i], noSpace)
		}
		if line, ok := given.Multiwords[i]; ok {
			block.WriteString(line + "\n")
		}
		if len(misc[i]) == 0 {
			misc[i] = []string{"_"}
		}
		fmt.Fprintf(&block, "%d\t%s\t%s\t%s\t%s\t_\t%d\t%s\t_\t%s\n",
			i+1, t.Text, t.Lemma, universalTag(t), t.Tag, t.Head+1, t.Relation, strings.Join(misc[i], "|"))
	}
	return block.String() + "\n"
}

// universalTag derives UPOS from the Penn tag and the relation.
func universalTag(t *syntax.Token) string {
	tag, relation := universalTags[t.Tag], t.BaseRelation()
	switch {
	case tag == "":
		return "PUNCT"
	case tag == "VERB" && (relation == "aux" || relation == "cop"):
		return "AUX"
	case tag == "ADP" && relation == "mark":
		return "SCONJ"
	case tag == "DET" && relation != "det" && t.Lemma != "all" && t.Lemma != "some":
		return "PRON"
	case tag == "ADV" && t.Lemma == "not":
		return "PART"
	case tag == "NOUN" && indefinitePronouns[t.Lemma]:
		return "PRON"
	}
	return tag
}

var indefinitePronouns = wordlist.Set(`something anything nothing everything someone anyone everyone somebody anybody
	nobody everybody none`)

package treebank

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/lexical/wordlist"
	"github.com/paraphrased/paraphrased/internal/nlp/conllu"
	"github.com/paraphrased/paraphrased/pkg/syntax"
	"github.com/paraphrased/paraphrased/pkg/wordnet"
)

// Lexicographer files of the nouns that science sentences are about: animal,
// artifact, attribute, body, food, object, person, phenomenon, plant, process
// and substance. Those from attribute on that name stuff need no article.
var (
	topicCategories = []int{5, 6, 7, 8, 13, 17, 18, 19, 20, 22, 27}
	massCategories  = []int{7, 13, 19, 22, 27}

	// unfitVerbs take no plain object, or are auxiliaries.
	unfitVerbs = wordlist.Set("be do go come seem say think look appear become happen exist occur remain will can")
)

// Generate makes sentences of the bare kind that textbooks and students write
// and treebanks lack ("Owls hunt mice", "bulb A heats the wire"), and some noun
// phrases, so that a tagger does not learn to find a verb in every fragment.
// The words are drawn from WordNet, and make no sense together.
func Generate(db *wordnet.DB, count int, random *rand.Rand) []conllu.Sentence {
	g := generator{db: db, random: random}
	g.nouns = g.vocabulary(wordnet.Noun, func(lemma string) bool {
		return slices.Contains(topicCategories, db.Category(db.Senses(lemma, wordnet.Noun)[0])) &&
			db.TagCount(lemma, wordnet.Noun) >= db.TagCount(lemma, wordnet.Adjective) &&
			3*db.TagCount(lemma, wordnet.Noun) >= db.TagCount(lemma, wordnet.Verb)
	})
	g.verbs = g.vocabulary(wordnet.Verb, func(lemma string) bool {
		return !unfitVerbs[lemma] && 12*db.TagCount(lemma, wordnet.Verb) >= db.TagCount(lemma, wordnet.Noun)
	})
	g.adjectives = g.vocabulary(wordnet.Adjective, func(lemma string) bool {
		count := func(pos wordnet.POS) int { return db.TagCount(lemma, pos) }
		return count(wordnet.Adjective) > count(wordnet.Noun)+count(wordnet.Adverb)+count(wordnet.Verb)
	})
	for _, lemma := range db.Lemmas(wordnet.Noun) {
		first, second, _ := strings.Cut(lemma, "_")
		if _, ok := slices.BinarySearch(g.nouns, first); ok && slices.Contains(g.nouns, second) {
			g.compounds = append(g.compounds, lemma)
		}
	}
	sentences := make([]conllu.Sentence, count)
	for i := range sentences {
		sentences[i].Tokens = g.sentence()
	}
	return sentences
}

type generator struct {
	db                                  *wordnet.DB
	random                              *rand.Rand
	nouns, verbs, adjectives, compounds []string
	tokens                              []syntax.Token
}

// vocabulary lists plain words in order, the commoner ones several times.
func (g *generator) vocabulary(pos wordnet.POS, fits func(lemma string) bool) (words []string) {
	for _, lemma := range g.db.Lemmas(pos) {
		count := g.db.TagCount(lemma, pos)
		plain := len(lemma) > 2 && strings.Trim(lemma, "abcdefghijklmnopqrstuvwxyz") == ""
		if count > 0 && plain && fits(lemma) && slices.Contains(g.db.Words(g.db.Senses(lemma, pos)[0]), lemma) &&
			len(g.db.BaseForms(lemma, pos)) == 1 {
			words = append(words, slices.Repeat([]string{lemma}, min(4, int(math.Sqrt(float64(count)))))...)
		}
	}
	return words
}

func (g *generator) chance(p float64) bool { return g.random.Float64() < p }

func (g *generator) pick(words ...string) string { return words[g.random.IntN(len(words))] }

func (g *generator) add(text, tag, relation string) int {
	g.tokens = append(g.tokens, syntax.Token{Text: text, Tag: tag, Relation: relation, Head: syntax.Root})
	return len(g.tokens) - 1
}

func (g *generator) sentence() []syntax.Token {
	g.tokens = nil
	if g.chance(0.15) {
		g.nounPhrase("root", 0.6)
		return g.tokens
	}
	_, plural := g.nounPhrase("nsubj", 0.1)
	verb := g.add(g.pick(g.verbs...), "VBP", "root")
	if !plural {
		g.tokens[verb].Text, g.tokens[verb].Tag = withS(g.tokens[verb].Text), "VBZ"
	}
	transitive := g.chance(0.85)
	if transitive {
		g.nounPhrase("obj", 0.1)
	}
	if transitive && g.chance(0.12) || !transitive && g.chance(0.7) {
		preposition := g.add(g.pick("in", "into", "from", "through", "with", "on", "during", "at"), "IN", "case")
		noun, _ := g.nounPhrase("obl", 0.1)
		g.tokens[preposition].Head = noun
	}
	if g.chance(0.6) {
		g.add(".", ".", "punct")
	}
	for i := range g.tokens {
		if i != verb && g.tokens[i].Head == syntax.Root {
			g.tokens[i].Head = verb
		}
	}
	if first := &g.tokens[0]; g.chance(0.7) {
		first.Text = strings.ToUpper(first.Text[:1]) + first.Text[1:]
	}
	return g.tokens
}

func (g *generator) nounPhrase(relation string, compoundChance float64) (head int, plural bool) {
	start := len(g.tokens)
	noun, modifier := g.pick(g.nouns...), ""
	if g.chance(compoundChance) {
		modifier, noun, _ = strings.Cut(g.pick(g.compounds...), "_")
	}
	mass := slices.Contains(massCategories, g.db.Category(g.db.Senses(noun, wordnet.Noun)[0]))
	labelled := !mass && modifier == "" && g.chance(0.06)
	plural = !labelled && (mass && g.chance(0.15) || !mass && g.chance(0.65))
	if !labelled && (g.chance(0.12) || !mass && !plural && g.chance(0.75)) {
		g.add("the", "DT", "det")
	}
	if !labelled && g.chance(0.15) {
		g.add(g.pick(g.adjectives...), "JJ", "amod")
	}
	if modifier != "" {
		g.add(modifier, "NN", "compound")
	}
	if head = g.add(noun, "NN", relation); plural {
		g.tokens[head].Text, g.tokens[head].Tag = withS(noun), "NNS"
	}
	if labelled {
		g.add(g.pick("A", "A", "B", "C", "D", "X", "Y", "Z"), "NN", "flat")
	}
	for i := start; i < len(g.tokens); i++ {
		if i != head {
			g.tokens[i].Head = head
		}
	}
	return head, plural
}

// withS returns the regular plural of a noun, or third person of a verb.
func withS(word string) string {
	last := len(word) - 1
	switch {
	case word == "have":
		return "has"
	case strings.ContainsAny(word[last:], "sxz") || strings.HasSuffix(word, "ch") || strings.HasSuffix(word, "sh"):
		return word + "es"
	case word[last] == 'y' && !strings.ContainsAny(word[last-1:last], "aeiou"):
		return word[:last] + "ies"
	}
	return word + "s"
}

package nlp_test

import (
	"strings"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/nlp/analysis/analysistest"
	"github.com/paraphrased/paraphrased/internal/train/syntaxfit"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

var analyzer = analysistest.Analyzer

func parse(t *testing.T, text string) syntax.Sentence {
	return testenv.Must(analyzer().Parser.Parse(t.Context(), text))[0]
}

func TestAccuracyOnEWT(t *testing.T) {
	f := testenv.Must(syntaxfit.Measure(t.Context(), analyzer().Parser, analyzer().Labeler, testenv.Data(t), "test"))
	t.Log(f)
	if f.Tags < 95 || f.LAS < 84 || f.RawLAS < f.LAS-3 || f.CasualLAS < f.LAS-1 || f.RoleF1 < 71 || f.Lemmas < 97 {
		t.Error("want tags 95, LAS 84 (3 less from raw text, 1 less in lower case), role F1 71 and lemmas 97")
	}
}

const bareSentences = `Owls hunt mice, copper conducts heat, Magnets attract iron, plants need water, Bees pollinate flowers,
	enzymes digest proteins, Friction produces heat, gravity pulls objects, Acids corrode metals, wolves chase deer,
	Mirrors reflect light, roots absorb minerals, Leaves release oxygen, muscles move bones, Rivers erode rock,
	batteries store energy, Cats catch birds, sugar feeds yeast, Wind moves sand, viruses infect cells,
	Volcanoes emit gas, kidneys filter blood, Heat melts ice, lenses bend light, Spiders spin webs,
	insulin lowers glucose, Glaciers carve valleys, salt preserves food, Frogs eat insects, nerves carry signals,
	Engines burn fuel, clouds block sunlight, Genes control traits, bacteria cause disease, Farmers grow wheat,
	water dissolves salt, Fuses protect circuits, sharks attack seals, Stars produce light, ozone absorbs radiation,
	Turbines generate power, predators limit populations, Taxes fund schools, forces change motion, Birds build nests,
	chlorophyll traps light, Resistors reduce current, waves transfer energy, Snakes swallow eggs, pressure affects volume,
	Electrons orbit nuclei, rust weakens steel, Cows produce milk, fungi decompose wood, Rain fills lakes,
	vaccines prevent illness, Atoms form molecules, sunlight warms soil, Beavers build dams, demand drives prices`

func TestBareSentencesGetSubjectVerbAndObject(t *testing.T) {
	var wrong []string
	probes := strings.Split(bareSentences, ",")
	for _, text := range probes {
		w := parse(t, text).Tokens
		if w[0].Relation != "nsubj" || w[1].Relation != "root" || !strings.HasPrefix(w[1].Tag, "VB") ||
			w[2].Relation != "obj" {
			wrong = append(wrong, strings.TrimSpace(text))
		}
	}
	t.Logf("%d of %d are wrong: %q", len(wrong), len(probes), wrong)
	if 10*len(wrong) > len(probes) {
		t.Error("want nine in ten right")
	}
}

func TestNounPhrasesStayVerbless(t *testing.T) {
	for _, text := range []string{"carbon dioxide gas", "a closed circuit", "the cell wall", "kinetic energy",
		"water vapor", "red blood cells"} {
		for _, token := range parse(t, text).Tokens {
			if token.Relation == "root" && !strings.HasPrefix(token.Tag, "NN") {
				t.Errorf("%s: the root is %s/%s", text, token.Text, token.Tag)
			}
		}
	}
}

func TestPhrasesEntitiesAndLemmas(t *testing.T) {
	s := parse(t, "The Bank of England has not raised its main rates in New York.")
	words := func(r syntax.Range) (text string) {
		for _, token := range s.Tokens[r.Start:r.End] {
			text += " " + token.Lemma
		}
		return text
	}
	var phrases, entities string
	for _, phrase := range s.Phrases {
		phrases += "[" + phrase.Kind + words(phrase.Range) + "]"
	}
	for _, entity := range s.Entities {
		entities += words(entity) + ";"
	}
	if want := "[NP the bank][PP of][NP england][VP have not raise][NP its main rate][PP in][NP new york]"; phrases != want {
		t.Errorf("phrases are %s, want %s", phrases, want)
	}
	if want := " bank of england; new york;"; entities != want {
		t.Errorf("entities are %q, want %q", entities, want)
	}
}

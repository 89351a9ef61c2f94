package align

// Closed classes go by the word and not by its tag, so that they are still
// recognised when a parse is useless.
var (
	grammarWords = wordLists.Set("grammarWords")

	// particles are content words when they introduce no phrase: "the light is on".
	particles = wordLists.Set("particles")

	pronouns = wordLists.Groups("pronouns")

	quantifiers = wordLists.Groups("quantifiers")

	negators = wordLists.Set("negators")
	// negativeVerbs negate their complement, where they have one.
	negativeVerbs = wordLists.Set("negativeVerbs")
	// hinderingVerbs negate what follows "from": "it stops the ice from melting".
	hinderingVerbs = wordLists.Set("hinderingVerbs")
	// falsehoods negate the clause after them: "it is false that it melts".
	falsehoods = wordLists.Set("falsehoods")
	// opinionVerbs pass their negation on: "I don't think it melts".
	opinionVerbs = wordLists.Set("opinionVerbs")

	// lightWords carry little by themselves.
	lightWords = wordLists.Set("lightWords")

	// supportVerbs only carry a noun that names the action: "make a decision".
	supportVerbs = wordLists.Set("supportVerbs")

	// operators are the symbols that matter in a formula.
	operators = wordLists.Groups("operators")

	// markers names what a preposition or subordinator expresses.
	markers = wordLists.Groups("markers")
	// axes gives opposite markers one name.
	axes = wordLists.Groups("axes")

	// rivalMarkers are different places or times, though not opposite ones.
	rivalMarkers = wordLists.Pairs("rivalMarkers")

	resultWords = wordLists.Set("resultWords")

	// symmetric predicates mean the same with their arguments swapped.
	symmetric = wordLists.Set("symmetric")

	// converses mean the same with their arguments swapped.
	converses = wordLists.Pairs("converses")

	// senseGroups are everyday synonyms, most of which WordNet leaves apart.
	// Verbs and adjectives that share a spelling share a group.
	senseGroups = wordLists.Groups("senseGroups")

	// trends state a rise or a fall: "it goes up", "there is less".
	trends = wordLists.Groups("trends")

	// multiples differ as numbers do.
	multiples = wordLists.Set("multiples")

	// opposites are between words or the first words of sense groups.
	opposites = wordLists.Pairs("opposites")

	// contrastPrefixes and contrastSuffixes make opposites of one stem: uphill, downhill.
	contrastPrefixes = wordLists.Pairs("contrastPrefixes")
	contrastSuffixes = wordLists.Pairs("contrastSuffixes")

	negativePrefixes = []string{"un", "non", "non-", "dis", "in", "im", "ir", "il", "de", "anti", "counter", "a"}

	// contrastEndings tell chemicals apart, so a change from one to another of a
	// group is never a typing mistake.
	contrastEndings = wordLists.Groups("contrastEndings")
)

package align

import "github.com/paraphrased/paraphrased/internal/lexical/wordlist"

// Closed classes go by the word and not by its tag, so that they are still
// recognised when a parse is useless.
var (
	grammarWords = wordlist.Set(`the a an this that these those be do have 's will would shall can could may might must
		should to of and or but so then there here which who whom whose what when where why how whether if because
		since as than while although though therefore thus hence however also too both either for by with from at
		in on into onto within through throughout across along around about between among during per via toward
		towards upon against until till before after above below over under inside outside behind beneath near
		despite not such able capable just really very quite rather actually basically simply
		maybe perhaps probably um uh like own itself themselves himself herself mr. mrs. ms. na = due
		cuz coz bcuz bcoz thru tho`)

	// particles are content words when they introduce no phrase: "the light is on".
	particles = wordlist.Set("in on over before after above below under inside outside behind near like")

	pronouns = wordlist.Groups(`it its, they their theirs, he his, she her hers, i my mine, we our ours, you your yours u ur`)

	quantifiers = wordlist.Groups(`all every each everything everyone everybody, some several something someone somebody,
		most, many much numerous, few, only, always, usually normally typically often frequently,
		sometimes occasionally, rarely seldom`)

	negators = wordlist.Set("not no never neither nor none nothing nobody nowhere without non hardly scarcely")
	// negativeVerbs negate their complement, where they have one.
	negativeVerbs = wordlist.Set("fail unable incapable lack refuse absence impossible")
	// hinderingVerbs negate what follows "from": "it stops the ice from melting".
	hinderingVerbs = wordlist.Set("stop prevent keep block bar prohibit ban inhibit discourage")
	// falsehoods negate the clause after them: "it is false that it melts".
	falsehoods = wordlist.Set("false untrue")
	// opinionVerbs pass their negation on: "I don't think it melts".
	opinionVerbs = wordlist.Set("think believe suppose guess")

	// lightWords carry little by themselves.
	lightWords = wordlist.Set(`have get make go come take give put use cause thing stuff kind type sort way order amount
		lot bit one other another more any think guess believe know sure mean happen occur become begin start say
		tell show exist call located contain let allow help seem`)

	// supportVerbs only carry a noun that names the action: "make a decision".
	supportVerbs = wordlist.Set("make take give have do cause carry conduct perform undergo launch reach occur happen")

	// operators are the symbols that matter in a formula.
	operators = wordlist.Groups("+ plus, - minus, * × · times, / ÷, < ≤, > ≥, ^, √")

	// markers names what a preposition or subordinator expresses.
	markers = wordlist.Groups(`cause because cuz coz bc because_of due_to since owing_to thanks_to, if when whenever once,
		in into inside within inside_of, out out_of outside outside_of, on onto upon on_top_of, off off_of,
		above over, below under beneath underneath, before prior_to, after, to toward towards, from away_from,
		with without, front in_front_of ahead_of, behind`)
	// axes gives opposite markers one name.
	axes = wordlist.Groups("in out, on off, above below, before after, front behind, up down, for against")

	// rivalMarkers are different places or times, though not opposite ones.
	rivalMarkers = wordlist.NewPairs("below|behind|front|between|beside|near/in|on before|after/during behind|front|beside/above|below")

	resultWords = wordlist.Set("so therefore thus hence consequently")

	// symmetric predicates mean the same with their arguments swapped.
	symmetric = wordlist.Set(`equal equivalent same identical similar different differ resemble match border adjoin
		adjacent neighbor neighbour next beside near close opposite parallel perpendicular proportional touch meet marry
		married connect attach link join separate disconnect collide react mix combine bond merge interact intersect
		overlap coincide correspond relate associate correlate agree sibling friend partner share contact multiply + *`)

	// converses mean the same with their arguments swapped.
	converses = wordlist.NewPairs(`buy|purchase/sell lend|loan/borrow give|send|donate/receive|get teach/learn
		precede|lead/follow win|beat|defeat/lose export/import own/belong north/south east/west left/right
		parent|mother|father/child|son|daughter predator/prey ancestor/descendant husband/wife`)

	// senseGroups are everyday synonyms, most of which WordNet leaves apart.
	// Verbs and adjectives that share a spelling share a group.
	senseGroups = wordlist.Groups(`increase rise raise grow climb boost gain, decrease fall drop lower reduce decline
		lessen diminish shrink sink, big large great huge, small little tiny, fast quick rapid quickly rapidly swiftly,
		slow slowly, hot warm, cold cool, produce make create generate form, need require, show indicate demonstrate
		reveal, say tell state announce, move travel flow go pass, contain have hold include possess,
		begin start commence, end finish stop halt cease, change alter transform convert turn,
		connect attach link join, separate disconnect detach, absorb take, release emit, carry transport transfer,
		same identical equal, different distinct, allow let permit enable, prevent block, expand swell enlarge dilate,
		contract compress, melt thaw, freeze solidify, use utilize employ, provide supply give, help aid assist,
		destroy ruin wreck, damage harm break, choose pick select, remain stay keep, get obtain receive acquire`)

	// trends state a rise or a fall: "it goes up", "there is less".
	trends = wordlist.Groups("increase up more higher greater, decrease down less fewer lower")

	// multiples differ as numbers do.
	multiples = wordlist.Set("halve double triple treble quadruple")

	// opposites are between words or the first words of sense groups.
	opposites = wordlist.NewPairs(`increase/decrease big/small fast/slow hot/cold begin/end connect/separate|disconnected
		absorb/release|reflect allow/prevent expand/contract|decrease melt/freeze same/different|separate
		evaporate|boil/condense evaporation/condensation heat/cold more/less|fewer|few yes/no up/down on/off in/out
		before/after above|over/below|under inside/outside </> float/sink push/pull produce/destroy|consume
		gain|increase/lose accept/reject|donate bright/dim|dark|dull high/low true|correct/false|wrong
		open|incomplete|broken/closed|close|complete|shut conduct/insulate conductor/insulator acid|acidic/base|basic|alkaline
		series/parallel inhale/exhale import/export add/remove|subtract strengthen/weaken accelerate/decelerate|slow
		positive/negative solid/hollow most/least maximum/minimum support|favor|favour|approve/oppose|reject|veto
		allow|legalize|legalise/ban|forbid|prohibit help/hinder|destroy improve/worsen|damage win/lose save/spend|waste
		profit|surplus/loss|deficit|shortage enter/exit|leave join/leave include/omit expand/shrink stretch/compress|contract
		oxidize|oxidise/reduce oxidation/reduction fusion/fission multiply/divide numerator/denominator inflation/deflation
		move|moving/stationary|motionless|rest contract|tense/relax direct|directly/inverse|inversely ad|ce/bc|bce a.m.|am/p.m.|pm`)

	// contrastPrefixes and contrastSuffixes make opposites of one stem: uphill, downhill.
	contrastPrefixes = wordlist.NewPairs(`up/down in/out over/under endo/exo|ecto hyper/hypo pre/post intra/inter|extra
		micro/macro homo/hetero in|im/ex in|en/de pro/anti|con`)
	contrastSuffixes = wordlist.NewPairs("ful/less philic/phobic")

	negativePrefixes = []string{"un", "non", "non-", "dis", "in", "im", "ir", "il", "de", "anti", "counter", "a"}

	// contrastEndings tell chemicals apart, so a change from one to another of a
	// group is never a typing mistake.
	contrastEndings = wordlist.Groups("ate ite ide, ane ene yne, ase ose")
)

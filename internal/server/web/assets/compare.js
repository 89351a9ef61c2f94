import { arcDiagram, arcKey } from "./arcs.js";
import { card, conflictList, el, fieldNames, legend, marked, modelLine, noticeList, percent, quoted, readerOf, reasonList, setValue } from "./dom.js";

const pair = (text_a, text_b) => ({ text_a, text_b });

const verdictText = (paraphrase) => (paraphrase ? "✓ Paraphrase" : "✗ Not a paraphrase");

function verdictCard(title, result, extraClass, ...details) {
  return el("section", { class: `card verdict ${result.paraphrase ? "yes" : "no"} ${extraClass}` },
    el("h2", {}, title),
    el("p", { class: "headline" }, verdictText(result.paraphrase)),
    el("p", {}, el("meter", { value: result.score, "aria-label": `${title}: score` }), ` ${result.score.toFixed(2)}`),
    details);
}

const roleNames = {
  ARG0: "doer", ARG1: "thing affected", ARG2: "second thing", "ARGM-NEG": "negation", "ARGM-TMP": "when",
  "ARGM-LOC": "where", "ARGM-MNR": "how", "ARGM-CAU": "why", "ARGM-PRP": "what for", "ARGM-MOD": "modal",
};

function frames(side, tuples) {
  if (side.frames.length === 0) return el("p", {}, "No verb.");
  return side.frames.map((frame, i) =>
    el("table", { class: "frame" },
      el("caption", {}, el("strong", {}, frame.predicate.text), ` ${tuples[i].status.replace("_", " ")}, ${tuples[i].score.toFixed(2)}`),
      frame.arguments.map((argument) =>
        el("tr", {}, el("th", { scope: "row" }, argument.role, " ", el("small", {}, roleNames[argument.role])), el("td", {}, argument.text)))));
}

const bothSides = (show) =>
  el("div", { class: "columns" }, ["a", "b"].map((s) => el("div", {}, el("h3", {}, `Text ${s.toUpperCase()}`), show(s))));

const restatements = {
  own_words: ["✓ In their own words", "yes"], copied: ["◐ Copied", "partly"], incomplete: ["◐ Incomplete", "partly"],
  changed: ["✗ The meaning has changed", "no"], unrelated: ["✗ Unrelated", "no"],
};

const restatementCard = ({ restatement, left_out: leftOut = [] }, ...details) =>
  el("section", { class: `card verdict main restatement ${restatements[restatement][1]}` },
    el("h2", {}, "Text B as a restatement of Text A"),
    el("p", { class: "headline" }, restatements[restatement][0]),
    restatement === "incomplete" && el("p", {}, el("strong", {}, "Left out: "), quoted(leftOut)),
    details);

// layersOf returns the spans to mark in one of the texts.
function layersOf(result, side) {
  const { matched, reworded, unmatched } = result.explanation[side];
  const copied = result.restatement && side === "b" ? result.copied : [];
  return { matched, reworded, missing: unmatched, copied, conflict: result.conflicts.map((c) => c[side]) };
}

const relations = {
  copied: ["= Copied", "partly"], reworded: ["✓ Reworded", "yes"], changed: ["✗ Changed", "no"],
  left_out: ["− Left out", "no"], added: ["+ Added", "no"],
};

function sentence({ start, text }, layers) {
  const within = (span) => ({ start: Math.max(0, span.start - start), end: Math.max(0, span.end - start) });
  return marked(text, Object.fromEntries(Object.entries(layers).map(([kind, spans]) => [kind, spans.map(within)])));
}

const sideBySide = (result) =>
  el("table", { class: "passages" },
    el("thead", {}, el("tr", {}, ["Relation", "Text A", "Text B"].map((name) => el("th", { scope: "col" }, name)))),
    result.sentences.map((group) =>
      el("tr", { class: `verdict ${relations[group.relation][1]}` },
        el("th", { scope: "row" }, relations[group.relation][0]),
        ["a", "b"].map((s) => el("td", {}, group[s].map((span) => sentence(span, layersOf(result, s))))))));

const wordByWord = (request, result) => bothSides((s) => [
  marked(request[`text_${s}`], layersOf(result, s)),
  result.conflicts.length === 0 && el("small", {}, `The other text has ${percent(result.coverage[s])} of its content.`),
]);

export const compare = {
  complete: (given) => ({ restatement: false, ...given }),
  read: ({ elements }) => ({ ...pair(elements.text_a.value, elements.text_b.value), restatement: elements.restatement.checked }),
  draw({ elements }, fields) {
    setValue(elements.text_a, fields.text_a);
    setValue(elements.text_b, fields.text_b);
    elements.restatement.checked = fields.restatement;
  },
  examples: {
    "Swapped roles": pair("The Moon orbits the Earth once a month.", "The Earth orbits the Moon once a month."),
    "Other words": pair("The king abdicated.", "The monarch gave up his throne."),
    Passive: pair("Owls hunt mice at night.", "At night, mice are hunted by owls."),
    Negation: pair("Copper conducts heat.", "copper doesnt conduct heat"),
    Units: pair("The rope is 2 m long.", "The rope is 200 cm long."),
    Typos: pair("The battery is connected to the terminal.", "the batery is conected to the terminal"),
    "Half of it": pair("The heart pumps blood and the lungs take in oxygen.", "The heart pumps blood."),
    Restatement: {
      ...pair("Bees carry pollen between flowers, which lets the plants make seeds.", "Plants can produce seeds because bees move pollen from one flower to another."),
      restatement: true,
    },
    Passage: {
      ...pair("The fire began in a bakery in 1666. A strong wind drove it west. It burned for four days. Few people died.",
        "In 1766 a blaze started at a baker's shop. It burned for four days. Powerful gusts pushed it westwards."),
      restatement: true,
    },
  },
  request: ({ restatement, ...texts }) =>
    ({ path: "v1/score", request: { ...texts, ...(restatement && { restatement }), explain: true }, nameOf: (field) => fieldNames[field] ?? field }),
  render({ request, result }) {
    const { dependency, pas, encoder, explanation } = result;
    const unpaired = (s) => explanation.dependency[`unpaired_${s}`];
    const why = [reasonList(result), noticeList(result), modelLine(result.model, readerOf(result))];
    return [
      result.restatement ? restatementCard(result, why) : verdictCard("Our verdict", result, "main", why),
      card(result.sentences ? "Sentence by sentence" : "Word by word",
        result.sentences ? sideBySide(result) : wordByWord(request, result),
        conflictList(result.conflicts), legend("matched", "reworded", "missing", "conflict", ...(result.restatement ? ["copied"] : []))),
      el("p", { class: "aside" }, "Our verdict weighs the methods below, and they can disagree. The two published ones count shared words and grammar, ",
        "so they miss a rewording and forgive one changed word. The encoder reads for meaning, but is weaker on numbers and symbols."),
      el("div", { class: "verdicts" },
        verdictCard("Weighted dependencies", dependency, "", el("small", {}, `Lintean and Rus. The cut is at ${dependency.threshold.toFixed(2)}.`)),
        verdictCard("Predicate-argument matching", pas, "", el("small", {}, `Chitra and Rajkumar. Category ${pas.category}.`)),
        encoder && verdictCard("Encoder", encoder, "", el("small", {}, "A small transformer, tuned on rewordings.")),
        result.large_encoder && verdictCard("Large encoder", result.large_encoder, "", el("small", {}, "It reads what the small one leaves in doubt."))),
      card("Dependencies",
        el("p", {}, `Solid arcs have a partner in the other text, and add up to ${dependency.similarity.toFixed(2)}. `,
          `Dashed arcs, marked ✗, have none, and weigh ${dependency.dissimilarity.toFixed(2)}.`),
        ["a", "b"].map((s) => [el("h3", {}, `Text ${s.toUpperCase()}`), arcDiagram(`Text ${s.toUpperCase()}`, explanation[s], unpaired(s))]),
        arcKey([...explanation.a.dependencies, ...explanation.b.dependencies])),
      card("Role frames", bothSides((s) => frames(explanation[s], explanation.pas[`tuples_${s}`]))),
    ];
  },
};

import { arcDiagram, arcKey } from "./arcs.js";
import { askAgain, card, conflictList, el, fieldNames, legend, marked, modelLine, noticeList, percent, quoted } from "./dom.js";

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

function reason({ paraphrase, conflicts, explanation: { a, b } }) {
  if (conflicts.length > 0) return paraphrase ? "They say much the same, but may disagree here:" : "They disagree here:";
  if (paraphrase && a.reworded.length > 0) return `${quoted(a.reworded)} and ${quoted(b.reworded)} say the same in other words.`;
  if (paraphrase) return "Each states what the other does.";
  const only = [["A", a], ["B", b]].filter(([, side]) => side.unmatched.length > 0).map(([name, side]) => `Only Text ${name} has ${quoted(side.unmatched)}.`);
  return only.join(" ") || "They have the same words, but not the same meaning.";
}

export const compare = {
  read: (form) => pair(form.elements.text_a.value, form.elements.text_b.value),
  write(form, fields) {
    for (const [name, text] of Object.entries(fields)) form.elements[name].value = text;
  },
  examples: {
    "Swapped roles": pair("The Moon orbits the Earth once a month.", "The Earth orbits the Moon once a month."),
    "Other words": pair("The king abdicated.", "The monarch gave up his throne."),
    Passive: pair("Owls hunt mice at night.", "At night, mice are hunted by owls."),
    Negation: pair("Copper conducts heat.", "copper doesnt conduct heat"),
    Units: pair("The rope is 2 m long.", "The rope is 200 cm long."),
    Typos: pair("The battery is connected to the terminal.", "the batery is conected to the terminal"),
    "Half of it": pair("The heart pumps blood and the lungs take in oxygen.", "The heart pumps blood."),
  },
  request: (fields) => ({ path: "v1/score", request: { ...fields, explain: true }, nameOf: (field) => fieldNames[field] ?? field }),
  render(request, result) {
    const { dependency, pas, encoder, explanation } = result;
    const unpaired = (s) => explanation.dependency[`unpaired_${s}`];
    return [
      verdictCard("Our verdict", result, "main",
        el("p", { class: "reason" }, reason(result)), conflictList(result.conflicts), askAgain(result.uncertain), noticeList(result), modelLine(result.model)),
      card("Word by word",
        bothSides((s) => [
          marked(request[`text_${s}`], {
            matched: explanation[s].matched,
            reworded: explanation[s].reworded,
            missing: explanation[s].unmatched,
            conflict: result.conflicts.map((c) => c[s]),
          }),
          result.conflicts.length === 0 && el("small", {}, `The other text has ${percent(result.coverage[s])} of its content.`),
        ]),
        legend("matched", "reworded", "missing", "conflict")),
      el("p", { class: "aside" }, "Our verdict weighs the methods below, and they can disagree. The two published ones count shared words and grammar, ",
        "so they miss a rewording and forgive one changed word. The encoder reads for meaning, but is weaker on numbers and symbols."),
      el("div", { class: "verdicts" },
        verdictCard("Weighted dependencies", dependency, "", el("small", {}, `Lintean and Rus. The cut is at ${dependency.threshold.toFixed(2)}.`)),
        verdictCard("Predicate-argument matching", pas, "", el("small", {}, `Chitra and Rajkumar. Category ${pas.category}.`)),
        encoder && verdictCard("Encoder", encoder, "", el("small", {}, "A small transformer, tuned on rewordings."))),
      card("Dependencies",
        el("p", {}, `Solid arcs have a partner in the other text, and add up to ${dependency.similarity.toFixed(2)}. `,
          `Dashed arcs, marked ✗, have none, and weigh ${dependency.dissimilarity.toFixed(2)}.`),
        ["a", "b"].map((s) => [el("h3", {}, `Text ${s.toUpperCase()}`), arcDiagram(`Text ${s.toUpperCase()}`, explanation[s], unpaired(s))]),
        arcKey([...explanation.a.dependencies, ...explanation.b.dependencies])),
      card("Role frames", bothSides((s) => frames(explanation[s], explanation.pas[`tuples_${s}`]))),
    ];
  },
};

import { arcDiagram } from "./arcs.js";
import { askAgain, card, conflictList, el, legend, marked, noticeList, percent } from "./dom.js";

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

export const compare = {
  path: "v1/score",
  examples: {
    "Swapped roles": pair("The Moon orbits the Earth once a month.", "The Earth orbits the Moon once a month."),
    Passive: pair("Owls hunt mice at night.", "At night, mice are hunted by owls."),
    Negation: pair("Copper conducts heat.", "copper doesnt conduct heat"),
    Units: pair("The rope is 2 m long.", "The rope is 200 cm long."),
    Typos: pair("The battery is connected to the terminal.", "the batery is conected to the terminal"),
    "Half of it": pair("The heart pumps blood and the lungs take in oxygen.", "The heart pumps blood."),
  },
  request: (fields) => ({ ...fields, explain: true }),
  summary: (result) => verdictText(result.paraphrase),
  render(request, result) {
    const { dependency, pas, explanation } = result;
    return [
      el("div", { class: "verdicts" },
        verdictCard("Our verdict", result, "main", el("small", {}, "The probability that they mean the same."), askAgain(result.uncertain)),
        verdictCard("Weighted dependencies", dependency, "", el("small", {}, `Lintean and Rus. The cut is at ${dependency.threshold.toFixed(2)}.`)),
        verdictCard("Predicate-argument matching", pas, "", el("small", {}, `Chitra and Rajkumar. Category ${pas.category}.`))),
      card("Why",
        bothSides((s) => [
          marked(request[`text_${s}`], {
            matched: explanation[s].matched,
            missing: explanation[s].unmatched,
            conflict: result.conflicts.map((c) => c[s]),
          }),
          el("small", {}, `The other text has ${percent(result.coverage[s])} of its content.`),
        ]),
        legend("matched", "missing", "conflict"), conflictList(result.conflicts), noticeList(result.notices)),
      card("Dependencies",
        el("p", {}, `Solid arcs have a partner in the other text, and add up to ${dependency.similarity.toFixed(2)}. `,
          `Dashed arcs, marked ✗, have none, and weigh ${dependency.dissimilarity.toFixed(2)}.`),
        bothSides((s) => arcDiagram(`Text ${s.toUpperCase()}`, explanation[s], explanation.dependency[`unpaired_${s}`]))),
      card("Role frames", bothSides((s) => frames(explanation[s], explanation.pas[`tuples_${s}`]))),
    ];
  },
};

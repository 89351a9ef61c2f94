import { el, svg } from "./dom.js";

const letterWidth = 8;
const levelHeight = 24;
const maxTokens = 150;
const smallest = 0.92; // The labels are then 11 px.

// levels stacks each arc above the shorter ones that it spans.
function levels(arcs) {
  const placed = [];
  for (const arc of arcs.toSorted((a, b) => a.right - a.left - (b.right - b.left))) {
    const under = placed.filter((other) => other.left < arc.right && arc.left < other.right);
    placed.push({ ...arc, level: 1 + Math.max(0, ...under.map((other) => other.level)) });
  }
  return placed;
}

// arcDiagram draws a text's dependencies: solid if paired, dashed and crossed if not.
export function arcDiagram(name, side, unpaired) {
  if (side.tokens.length === 0) return null;
  if (side.tokens.length > maxTokens) return el("p", {}, `${name} is too long to draw.`);
  const lonely = new Set(unpaired.map((d) => d.modifier));
  const labels = new Map(side.dependencies.map((d) => [d.modifier, (lonely.has(d.modifier) ? "✗ " : "") + d.relation]));

  let width = 0;
  const centres = side.tokens.map((token, i) => {
    const room = Math.max(Array.from(token.text).length * letterWidth + 12, (labels.get(i)?.length ?? 0) * 6.5 + 12);
    width += room;
    return width - room / 2;
  });
  const arcs = levels(side.dependencies.filter((d) => d.head >= 0).map((d) =>
    ({ ...d, left: Math.min(d.head, d.modifier), right: Math.max(d.head, d.modifier) })));
  const top = 1 + Math.max(0, ...arcs.map((arc) => arc.level));
  const floor = top * levelHeight + 10;
  const roots = side.dependencies.filter((d) => d.head < 0).map((d) => ({ ...d, level: top }));

  const drawn = [...arcs, ...roots].map((arc) => {
    const to = centres[arc.modifier];
    const from = arc.head < 0 ? to : centres[arc.head] + Math.sign(arc.modifier - arc.head) * 7;
    const y = floor - arc.level * levelHeight + 4;
    return svg("g", { class: lonely.has(arc.modifier) ? "arc unpaired" : "arc paired" },
      svg("title", {}, arc.label),
      svg("path", { d: arc.head < 0 ? `M${to} ${y}V${floor}` : `M${from} ${floor}V${y}H${to}V${floor}` }),
      svg("polygon", { points: `${to - 4},${floor - 6} ${to + 4},${floor - 6} ${to},${floor + 1}` }),
      svg("text", { x: (from + to) / 2, y: y - 4 }, labels.get(arc.modifier)));
  });
  const words = side.tokens.map((token, i) => svg("text", { class: "word", x: centres[i], y: floor + 19 }, token.text));
  const summary = `${name}. Unpaired: ${unpaired.map((d) => d.label).join(", ") || "none"}.`;
  const height = floor + 28;
  const drawing = svg("svg", { viewBox: `0 0 ${width} ${height}`, width, role: "img", "aria-label": summary }, drawn, words);
  // It shrinks to fit while it can still be read. Past that it scrolls, to the first arc that differs.
  drawing.style.minWidth = `${smallest * width}px`;
  const frame = el("div", { class: "scroll arcs", tabindex: "0" }, drawing);
  requestAnimationFrame(() => {
    const first = frame.querySelector(".unpaired");
    const beyond = first ? first.getBoundingClientRect().right - frame.getBoundingClientRect().right : 0;
    if (beyond > 0) frame.scrollLeft = beyond + 20;
  });
  return frame;
}

const meanings = {
  root: "main word", nsubj: "subject", nsubjpass: "subject of a passive", csubj: "clause as subject", agent: "doer of a passive",
  dobj: "object", iobj: "indirect object", attr: "what the subject is", neg: "negation", num: "number", det: "article",
  amod: "adjective", advmod: "adverb", nn: "noun before a noun", poss: "owner", appos: "another name", tmod: "time",
  aux: "auxiliary verb", auxpass: "auxiliary of a passive", mark: "word that opens a clause", prt: "particle", expl: "filler subject",
  ccomp: "clause as object", xcomp: "verb after a verb", advcl: "adverbial clause", rcmod: "relative clause", acl: "clause about a noun",
  prep: "joined by that preposition", conj: "joined by that conjunction", parataxis: "clause set beside another",
};

// arcKey explains the labels that are drawn.
export function arcKey(dependencies) {
  const labels = [...new Set(dependencies.map((d) => d.relation))].sort();
  return el("p", { class: "legend key" }, labels.map((label) => el("span", {}, el("code", {}, label), ` ${meanings[label.split("_")[0]] ?? "another link"}`)));
}

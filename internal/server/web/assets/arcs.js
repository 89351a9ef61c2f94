import { el, svg } from "./dom.js";

const letterWidth = 9;
const levelHeight = 24;
const maxTokens = 150;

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
    const room = Math.max(Array.from(token.text).length * letterWidth + 18, (labels.get(i)?.length ?? 0) * 7 + 30);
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
  return el("div", { class: "scroll", tabindex: "0" },
    svg("svg", { width, height: floor + 28, role: "img", "aria-label": summary }, drawn, words));
}

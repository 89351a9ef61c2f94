import { el } from "./dom.js";
import { pointsOf } from "./marking.js";

// Each verdict's headline, meaning and colour.
export const verdicts = {
  correct: ["✓ Correct", "The answer states the ideas that are required.", "yes"],
  partial: ["◐ Partly right", "The answer states some of what is required.", "partly"],
  contradictory: ["✗ Contradictory", "The answer contradicts an idea.", "no"],
  misconception: ["✗ Misconception", "The answer states a misconception.", "no"],
  irrelevant: ["○ Irrelevant", "The answer earns no points.", "no"],
  no_answer: ["○ No answer", "It is blank, gibberish, a plea for help, or a question.", "no"],
};

export const pointsText = (result) => pointsOf(result.points, result.max_points);

export const schemeNotes = ({ wordings, reject, ignore }) =>
  Object.entries({ Allow: wordings, "Do not accept": reject, Ignore: ignore })
    .map(([label, texts]) => texts?.length > 0 && el("small", { class: "why" }, `${label}: ${texts.join("; ")}`));

// evidenceIn returns the parts of one turn that earn points, and those that lose them. The answer's turn is undefined.
export function evidenceIn(result, references, turn) {
  const layers = { matched: [], conflict: [] };
  result.references.forEach((found, i) => {
    // It is right to deny a misconception.
    const layer = (references[i].kind === "misconception" ? { stated: "conflict", contradicted: "matched" } : { stated: "matched", partial: "matched", contradicted: "conflict" })[found.status];
    layers[layer]?.push(...found.evidence.filter((span) => span.turn === turn));
  });
  return layers;
}

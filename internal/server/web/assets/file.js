// An exercise as a file, in the form that a server's --exercises takes.

import { el } from "./dom.js";
import { topicOf } from "./marks.js";

const maxFileBytes = 4 << 20;

export function saveFile(exercise) {
  const name = exercise.question.toLowerCase().match(/[a-z0-9]+/g)?.slice(0, 8).join("-") ?? "exercise";
  const href = URL.createObjectURL(new Blob([`${JSON.stringify(exercise, null, 2)}\n`], { type: "application/json" }));
  el("a", { href, download: `${name}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const isText = (value) => typeof value === "string";

// fieldsOfFile checks only what the form needs. What the form has no control for is kept, for the server to check.
export async function fieldsOfFile(file) {
  if (file.size > maxFileBytes) throw new Error(`${file.name} is over the limit of 4 MiB.`);
  let given;
  try {
    given = JSON.parse(await file.text());
  } catch {
    throw new Error(`${file.name} is not JSON in UTF-8, so it is not an exercise.`);
  }
  const { question = "", references = given?.max_points && [], require = 1, max_points = "", step = "", marking_notes: notes = "", examples = [], ...kept } = given ?? {};
  const wellFormed = Array.isArray(references) && Array.isArray(examples) &&
    [question, notes, ...references.flatMap((r) => [r?.text, r?.hint ?? ""]), ...examples.map((e) => e?.answer)].every(isText) &&
    references.every((r) => [undefined, "expectation", "misconception"].includes(r.kind) && [undefined, "meaning", "unit", "exact"].includes(r.match));
  if (!wellFormed) throw new Error(`${file.name} is not an exercise. Run paraphrase check on it to see why.`);
  const ideas = (misconceptions) => references
    .map((reference, i) => ({ id: String(i + 1), ...reference })) // Marks by idea name these ids.
    .filter(({ kind }) => (kind === "misconception") === misconceptions)
    .map(({ kind, points = 1, ...idea }) => ({ ...idea, points: String(points) }));
  const fields = {
    question, notes, require: String(require), max_points: String(max_points), step: String(step),
    expectations: ideas(false), misconceptions: ideas(true), kept,
  };
  return { ...fields, marks: examples.map((example) => ({ ...example, topic: topicOf(fields) })) };
}

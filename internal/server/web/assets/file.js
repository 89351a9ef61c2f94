// An exercise as a file, in the form that a server's --exercises takes.

import { el } from "./dom.js";
import { matches, phraseLists } from "./ideas.js";
import { topicOf } from "./marks.js";

const maxFileBytes = 4 << 20;

export function saveFile(exercise) {
  const name = exercise.question.toLowerCase().match(/[a-z0-9]+/g)?.slice(0, 8).join("-") ?? "exercise";
  const href = URL.createObjectURL(new Blob([`${JSON.stringify(exercise, null, 2)}\n`], { type: "application/json" }));
  el("a", { href, download: `${name}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const isText = (value) => typeof value === "string";
const areTexts = (value = []) => Array.isArray(value) && value.every(isText);

function isReference(given) {
  const { id = "", text, kind = "expectation", points = 1, hint = "", match = "meaning", exact_case: exactCase = false, ...others } = given ?? {};
  return areTexts([id, text, hint]) && ["expectation", "misconception"].includes(kind) && typeof points === "number" &&
    Object.hasOwn(matches, match) && typeof exactCase === "boolean" &&
    Object.entries(others).every(([name, value]) => Object.hasOwn(phraseLists, name) && areTexts(value));
}

// fieldsOfFile refuses a file that has anything which the form could not show.
export async function fieldsOfFile(file) {
  if (file.size > maxFileBytes) throw new Error(`${file.name} is over the limit of 4 MiB.`);
  let given;
  try {
    given = JSON.parse(await file.text());
  } catch {
    throw new Error(`${file.name} is not JSON in UTF-8, so it is not an exercise.`);
  }
  const {
    question = "", references = given?.max_points && [], require = 1, max_points = "", step = "", marking_notes: notes = "",
    examples = [], equivalents = [], format = "text", ...others
  } = given ?? {};
  const wellFormed = [references, examples, equivalents].every(Array.isArray) && references.every(isReference) && equivalents.every((group) => areTexts(group)) &&
    areTexts([question, notes]) && examples.every((e) => isText(e?.answer) && areTexts(e.stated)) && ["text", "html"].includes(format);
  if (!wellFormed || Object.keys(others).length > 0) throw new Error(`${file.name} is not an exercise. Run paraphrase check on it to see why.`);
  const ideas = (misconceptions) => references
    .map((reference, i) => ({ id: String(i + 1), ...reference })) // Marks by idea name these ids.
    .filter(({ kind }) => (kind === "misconception") === misconceptions)
    .map(({ kind, points = 1, ...idea }) => ({ ...idea, points: String(points) }));
  const fields = {
    question, notes, format, equivalents: equivalents.map((group) => group.join(" = ")).join("\n"), require: String(require), max_points: String(max_points), step: String(step),
    expectations: ideas(false), misconceptions: ideas(true),
  };
  return { ...fields, marks: examples.map((example) => ({ ...example, topic: topicOf(fields) })) };
}

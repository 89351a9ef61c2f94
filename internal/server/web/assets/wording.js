// The server's messages name the fields of a file. These are the page's names for them.

import { lists, matches, phraseLists } from "./ideas.js";

const fieldNames = {
  question: "The question", answer: "The answer", answers: "Answers", history: "Earlier turns", prompts: "The tutor's turn", references: "Ideas",
  require: "“Ideas required”", max_points: "“Points for the question”", step: "“In steps of”", examples: "Your marks",
  marking_notes: "“Marking notes”", equivalents: "“Phrases that mean the same”",
};

export const namesOf = (fields) =>
  new Map(Object.entries(lists).flatMap(([list, name]) => fields[list].map(({ id }, i) => [id, `${name} ${i + 1}`])));

// nameOfField takes the first word of an error.
export function nameOfField(field, exercise, names) {
  const [, name, index, part] = /^(\w+)(?:\[(\d+)\])?(?:\.(\w+))?/.exec(field) ?? [];
  if (!index) return fieldNames[name] ?? field;
  const whole = {
    references: () => names.get(exercise.references[index]?.id) ?? "An idea", history: () => `Earlier turn ${Number(index) + 1}`, answers: () => "This answer",
    examples: () => `Your mark on “${exercise.examples[index].answer.slice(0, 60)}”`,
  }[name]?.() ?? fieldNames[name] ?? field;
  return part && part !== "text" && part !== "answer" ? `${whole}: ${phraseLists[part] ? `“${phraseLists[part]}”` : part}` : whole;
}

const advice = [
  [/Set match to (\w+)/, (_, match) => `Choose “${matches[match]}” beside it`],
  [/Add --llm, or remove it/, "This server has none, so remove the note"],
  [/\b(set|raise) require\b/, `$1 ${fieldNames.require}`],
  [/\b(marking_notes|max_points)\b/, (name) => fieldNames[name]],
  [/examples\[\d+\] and examples\[\d+\] mark/, "You have marked"],
  [/examples\[\d+\] marks/, "You have marked"],
  [/make one a wording of the other|add a wording/, (words) => `${words} (under “More”)`],
  [/\ban? (reference|expectation)\b/g, "an idea"],
  [/\b(reference|expectation)(s?)\b/g, "idea$2"],
];

// inPageWords rewords a problem that the check has found, but not the teacher's own words that it quotes.
export const inPageWords = (detail, names) => detail
  .replace(/the (?:misconception|expectation) “([^”]*)”/, (words, id) => names.get(id) ?? words)
  .split(/(“[^”]*”)/).map((part, i) => (i % 2 ? part : advice.reduce((text, [old, now]) => text.replace(old, now), part))).join("");

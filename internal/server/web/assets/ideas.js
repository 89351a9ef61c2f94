// The rows of the Assess form that hold ideas and misconceptions.

import { el, setRowCount, setValue } from "./dom.js";

export const lists = { expectations: "Idea", misconceptions: "Misconception" };
export const matches = { meaning: "same meaning", unit: "with a unit", exact: "exactly" };

// phraseLists are typed one a line.
export const phraseLists = { wordings: "Other ways to say it", reject: "Do not accept", ignore: "Ignore", hints: "Later hints" };
const typedFields = ["text", "points", "hint", "match", ...Object.keys(phraseLists)];

export const linesOf = (text) => text.split("\n").map((line) => line.trim()).filter(Boolean);
const asLines = (given = "") => (Array.isArray(given) ? given.map((text) => text.replace(/\s*\n\s*/g, " ")).join("\n") : given);

const completeIdea = (given) => ({
  text: "", points: "1", hint: "", match: "meaning", exact_case: false, ...given,
  ...Object.fromEntries(Object.keys(phraseLists).map((name) => [name, asLines(given[name])])),
});

// idsIn has those that a mark or an undo may still name too.
export const idsIn = (fields) =>
  [...fields.expectations, ...fields.misconceptions, ...fields.marks, ...fields.removed.flatMap(({ items }) => items)]
    .flatMap(({ id, stated }) => stated ?? id ?? []);

// withIds gives each idea an id that it keeps, since marks name the ideas that they have ticked.
export function withIds(fields) {
  const taken = new Set(idsIn(fields));
  const unused = (letter, n = 1) => (taken.has(letter + n) ? unused(letter, n + 1) : letter + n);
  const named = (list) => fields[list].map((given) => {
    const id = given.id ?? unused(list[0]);
    taken.add(id);
    return completeIdea({ ...given, id });
  });
  return { ...fields, expectations: named("expectations"), misconceptions: named("misconceptions") };
}

// renamed gives an idea another id, in the marks too.
export function renamed(fields, list, index, id) {
  const old = fields[list][index].id;
  const follow = (own) => (own === old || own.startsWith(`${old}.`) ? id + own.slice(old.length) : own);
  return {
    [list]: fields[list].with(index, { ...fields[list][index], id }),
    marks: fields.marks.map((mark) => ({ ...mark, ...(mark.stated && { stated: mark.stated.map(follow) }) })),
  };
}

function ideaRow(list) {
  const name = lists[list];
  return el("div", { class: "idea" },
    el("textarea", { rows: 1, "data-field": "text", "aria-label": name, autocomplete: "off" }),
    el("input", { type: "number", "data-field": "points", min: 0, step: "any", required: "", "aria-label": `${name}: points`, title: "Points" }),
    el("button", { type: "button", class: "remove", "aria-label": `Remove this ${name.toLowerCase()}` }, "✕"),
    el("input", { "data-field": "hint", placeholder: "Hint for the student (optional)", "aria-label": `${name}: hint` }),
    el("select", { "data-field": "match", "aria-label": `${name}: how an answer must match` },
      Object.entries(matches).map(([value, text]) => new Option(text, value))),
    el("details", {}, el("summary"),
      Object.entries(phraseLists).map(([field, label]) =>
        el("label", {}, `${label} `, el("small", {}, "one a line"), el("textarea", { rows: 1, "data-field": field }))),
      el("label", { class: "inline" }, el("input", { type: "checkbox", "data-field": "exact_case" }), " Capitals count"),
      el("label", { class: "inline" }, "Its id, for a tutor ", el("input", { "data-field": "id", size: 8 }))));
}

const control = (row, field) => row.querySelector(`[data-field=${field}]`);

export const readIdeas = (rows, ideas) => [...rows.children].map((row, i) => ({
  ...ideas[i], ...Object.fromEntries(typedFields.map((field) => [field, control(row, field).value])),
  exact_case: control(row, "exact_case").checked,
}));

// drawIdeas opens an idea's further parts when they first have something in them. Closed, they are still summed up.
export function drawIdeas(rows, ideas) {
  setRowCount(rows, ideas.length, () => ideaRow(rows.id));
  ideas.forEach((idea, i) => {
    const row = rows.children[i];
    typedFields.forEach((field) => setValue(control(row, field), idea[field]));
    control(row, "exact_case").checked = idea.exact_case;
    if (document.activeElement !== control(row, "id")) control(row, "id").value = idea.id;
    const parts = Object.entries(phraseLists).filter(([field]) => idea[field].trim()).map(([, label]) => label).concat(idea.exact_case ? "Capitals count" : []);
    const summary = parts.length > 0 ? `More: ${parts.join(", ").toLowerCase()}` : "More";
    const details = row.querySelector("details");
    if (details.firstChild.textContent !== summary && parts.length > 0) details.open = true;
    details.firstChild.textContent = summary;
  });
}

// referenceOf returns an idea as the server takes it.
export const referenceOf = (idea, kind) => ({
  id: idea.id, text: idea.text, kind, points: Number(idea.points),
  ...(idea.hint.trim() && { hint: idea.hint }), ...(idea.match !== "meaning" && { match: idea.match }), ...(idea.exact_case && { exact_case: true }),
  ...Object.fromEntries(Object.keys(phraseLists).map((name) => [name, linesOf(idea[name])]).filter(([, lines]) => lines.length > 0)),
});

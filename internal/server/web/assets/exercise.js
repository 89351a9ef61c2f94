// The Assess form: a question, ideas with their points, and one answer or a column of them.

import { el } from "./dom.js";

const lists = { expectations: "Idea", misconceptions: "Misconception" };
const plainFields = ["question", "require", "history", "answer", "column", "mode"];

// The teacher's marks, as [answer, label], have no control in the form.
let marks = [];

function ideaRow(list, { text = "", points = "1" } = {}) {
  return el("div", { class: "idea" },
    el("textarea", { rows: 1, "aria-label": lists[list], autocomplete: "off" }, text),
    el("input", { type: "number", min: 0.01, step: "any", value: points, required: "", "aria-label": `${lists[list]}: points`, title: "Points" }),
    el("button", { type: "button", class: "remove", "aria-label": `Remove this ${lists[list].toLowerCase()}` }, "✕"));
}

function showMode(form) {
  for (const part of form.querySelectorAll("[data-mode]")) part.hidden = part.dataset.mode !== form.elements.mode.value;
}

export function setUp(form, changed) {
  form.addEventListener("input", () => showMode(form));
  form.addEventListener("click", ({ target }) => {
    if (target.matches(".remove")) {
      target.closest(".idea").remove();
      changed();
    } else if (target.dataset.add) {
      const row = ideaRow(target.dataset.add);
      form.querySelector(`#${target.dataset.add}`).append(row);
      row.firstChild.focus();
    }
  });
}

export function read(form) {
  const fields = Object.fromEntries(plainFields.map((name) => [name, form.elements[name].value]));
  for (const list of Object.keys(lists)) {
    fields[list] = [...form.querySelectorAll(`#${list} .idea`)].map((row) => ({ text: row.children[0].value, points: row.children[1].value }));
  }
  return { ...fields, marks };
}

export function write(form, given) {
  const fields = { require: "1", mode: "one", expectations: [{}], misconceptions: [], marks: [], ...given };
  for (const name of plainFields) form.elements[name].value = fields[name] ?? "";
  for (const list of Object.keys(lists)) form.querySelector(`#${list}`).replaceChildren(...fields[list].map((idea) => ideaRow(list, idea)));
  marks = fields.marks;
  showMode(form);
}

export const referenceName = (id) => `${id[0] === "e" ? lists.expectations : lists.misconceptions} ${id.slice(1)}`;

// exerciseOf returns the fields of a request that the teacher wrote, and the page's names for them.
export function exerciseOf(fields) {
  const references = (list, kind) => fields[list]
    .map((idea, i) => ({ id: `${list[0]}${i + 1}`, text: idea.text, kind, points: Number(idea.points) }))
    .filter((reference) => reference.text.trim());
  const expected = references("expectations", "expectation");
  if (expected.length === 0) throw new Error("Write at least one idea to assess the answer against.");
  if (Number(fields.require) > expected.length) throw new Error(`${fields.require} ideas are required, but there are only ${expected.length}.`);
  const exercise = { question: fields.question, references: [...expected, ...references("misconceptions", "misconception")], require: Number(fields.require) || 1 };
  const nameOf = (field) => {
    const [, name, index] = /^(\w+)(?:\[(\d+)\])?/.exec(field) ?? [];
    if (name === "references" && index) return referenceName(exercise.references[index].id);
    if (name === "history" && index) return `Earlier turn ${Number(index) + 1}`;
    const names = { question: "The question", answer: "The answer", answers: index ? "This answer" : "Answers", history: "Earlier turns", references: "Ideas" };
    return { ...names, examples: index ? "A marked answer" : "Marked answers" }[name] ?? field;
  };
  return { exercise, nameOf };
}

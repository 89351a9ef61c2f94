// The Assess form: a question, ideas with their points, and one answer or a column of them.

import { el, setValue } from "./dom.js";
import { fieldsOfFile, saveFile } from "./file.js";
import { earlierMarks, ownMarks, topicOf } from "./marks.js";

const lists = { expectations: "Idea", misconceptions: "Misconception" };
const plainFields = ["question", "require", "max_points", "step", "notes", "history", "answer", "column", "mode"];
const ideaFields = ["text", "points", "hint", "match"];
const matches = { meaning: "same meaning", unit: "with a unit", exact: "exactly" };

// An idea may have more fields, from a file. So may kept.
const idea = (given) => ({ text: "", points: "1", hint: "", match: "meaning", ...given });

// withIds gives each idea an id that it keeps, since marks name the ideas that they have ticked.
function withIds(fields) {
  const taken = new Set([...fields.expectations, ...fields.misconceptions].map(({ id }) => id).concat(fields.marks.flatMap(({ stated }) => stated ?? [])));
  const unused = (letter, n = 1) => (taken.has(letter + n) ? unused(letter, n + 1) : letter + n);
  const named = (list) => fields[list].map((given) => {
    const id = given.id ?? unused(list[0]);
    taken.add(id);
    return idea({ ...given, id });
  });
  return { ...fields, expectations: named("expectations"), misconceptions: named("misconceptions") };
}

export function complete(given) {
  const fields = {
    question: "", require: "1", max_points: "", step: "", notes: "", history: "", answer: "", column: "", mode: "one",
    expectations: [{}], misconceptions: [], marks: [], kept: {}, ...given,
  };
  return withIds(fields);
}

function ideaRow(list) {
  const name = lists[list];
  return el("div", { class: "idea" },
    el("textarea", { rows: 1, "data-field": "text", "aria-label": name, autocomplete: "off" }),
    el("input", { type: "number", "data-field": "points", min: 0.01, step: "any", required: "", "aria-label": `${name}: points`, title: "Points" }),
    el("button", { type: "button", class: "remove", "aria-label": `Remove this ${name.toLowerCase()}` }, "✕"),
    el("input", { "data-field": "hint", placeholder: "Hint for the student (optional)", "aria-label": `${name}: hint` }),
    el("select", { "data-field": "match", "aria-label": `${name}: how an answer must match` },
      Object.entries(matches).map(([value, text]) => new Option(text, value))));
}

const control = (row, field) => row.querySelector(`[data-field=${field}]`);

export function read(form, fields) {
  const typed = Object.fromEntries(plainFields.map((name) => [name, form.elements[name].value]));
  for (const list of Object.keys(lists)) {
    typed[list] = [...form.querySelector(`#${list}`).children].map((row, i) =>
      ({ ...fields[list][i], ...Object.fromEntries(ideaFields.map((field) => [field, control(row, field).value])) }));
  }
  return typed;
}

function drawNotes(form, fields) {
  const ideas = fields.expectations.filter(({ text }) => text.trim()).length;
  const [own, earlier] = [ownMarks(fields).length, earlierMarks(fields).length];
  const show = (id, shown, text) => {
    form.querySelector(id).hidden = !shown;
    form.querySelector(`${id} span`).textContent = text;
  };
  show("#any-of", fields.require < ideas, `Any ${fields.require || 1} of these ${ideas} ideas earns full marks.`);
  show("#own-marks", own > 0, `Your marks on ${own} ${own === 1 ? "answer" : "answers"} are used for this question.`);
  show("#earlier-marks", earlier > 0, `Your ${earlier === 1 ? "mark" : `${earlier} marks`} for the last question will not be used for this one.`);
}

export function draw(form, fields) {
  for (const name of plainFields) setValue(form.elements[name], fields[name]);
  for (const list of Object.keys(lists)) {
    const rows = form.querySelector(`#${list}`);
    while (rows.children.length > fields[list].length) rows.lastChild.remove();
    while (rows.children.length < fields[list].length) rows.append(ideaRow(list));
    fields[list].forEach((values, i) => ideaFields.forEach((field) => setValue(control(rows.children[i], field), values[field])));
  }
  for (const part of form.querySelectorAll("[data-mode]")) part.hidden = part.dataset.mode !== fields.mode;
  if (fields.notes) form.querySelector("#notes").open = true;
  drawNotes(form, fields);
}

const actions = {
  "require-all": (fields) => ({ require: String(fields.expectations.filter(({ text }) => text.trim()).length) }),
  "clear-marks": (fields) => ({ marks: fields.marks.filter((mark) => mark.topic !== topicOf(fields)) }),
  "use-marks": (fields) => ({ marks: [...fields.marks, ...earlierMarks(fields).map((mark) => ({ ...mark, topic: topicOf(fields) }))] }),
};

export function setUp(form, panel) {
  const picker = form.querySelector("#exercise-file");
  const trying = async (work) => {
    try {
      await work();
    } catch (error) {
      panel.fail(error.message);
    }
  };
  form.addEventListener("click", ({ target }) => {
    const { fields } = panel;
    if (target.matches(".remove")) {
      const rows = target.closest(".idea").parentNode;
      panel.edit({ [rows.id]: fields[rows.id].toSpliced([...rows.children].indexOf(target.closest(".idea")), 1) });
    } else if (target.dataset.add) {
      panel.edit(withIds({ ...fields, [target.dataset.add]: [...fields[target.dataset.add], {}] }));
      form.querySelector(`#${target.dataset.add} .idea:last-child textarea`).focus();
    } else if (target.id in actions) {
      panel.edit(actions[target.id](fields));
      panel.submit();
    } else if (target.id === "save-exercise") {
      trying(() => saveFile(exerciseOf(fields).exercise));
    } else if (target.id === "load-exercise") {
      picker.click();
    }
  });
  picker.addEventListener("change", () => trying(async () => {
    const [file] = picker.files;
    picker.value = "";
    const { mode, column, answer } = panel.fields;
    if (file) panel.load({ mode, column, answer, ...(await fieldsOfFile(file)) }, { edited: true });
  }));
}

// exerciseOf returns what the teacher wrote as the server takes it, and the page's names for its fields and references.
export function exerciseOf(fields) {
  const names = new Map();
  const references = (list, kind) => fields[list].flatMap(({ text, points, hint, match, ...kept }, i) => {
    names.set(kept.id, `${lists[list]} ${i + 1}`);
    const reference = { ...kept, text, kind, points: Number(points), ...(hint.trim() && { hint }), ...(match !== "meaning" && { match }) };
    return text.trim() ? [reference] : [];
  });
  const expected = references("expectations", "expectation");
  if (expected.length === 0 && !fields.max_points) throw new Error("Write at least one idea to assess the answer against, or give the points for the question and mark some answers.");
  const all = [...expected, ...references("misconceptions", "misconception")];
  const stillThere = (id) => all.some((reference) => reference.id === id || id.startsWith(`${reference.id}.`));
  const examples = ownMarks(fields).map(({ topic, ...example }) => ({ ...example, ...(example.stated && { stated: example.stated.filter(stillThere) }) }));
  const exercise = {
    question: fields.question, references: all,
    ...(expected.length > 0 && fields.require > 1 && { require: Number(fields.require) }),
    ...(fields.max_points && { max_points: Number(fields.max_points) }), ...(fields.step && { step: Number(fields.step) }),
    ...(fields.notes.trim() && { marking_notes: fields.notes }), ...(examples.length > 0 && { examples }), ...fields.kept,
  };
  const nameOf = (field) => {
    const [, name, index] = /^(\w+)(?:\[(\d+)\])?/.exec(field) ?? [];
    if (name === "references" && index) return names.get(exercise.references[index].id);
    if (name === "history" && index) return `Earlier turn ${Number(index) + 1}`;
    return {
      question: "The question", answer: "The answer", answers: index ? "This answer" : "Answers", history: "Earlier turns", references: "Ideas",
      require: "“Ideas required”", max_points: "Points for the question", step: "The step", examples: index ? "A marked answer" : "Marked answers", marking_notes: "The marking notes", prompts: "The tutor's turn",
    }[name] ?? field;
  };
  return { exercise, nameOf, names };
}

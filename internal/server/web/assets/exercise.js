// The Assess form: a question, ideas with their points, and one answer or a column of them.

import { call } from "./api.js";
import { quotedIn, quotedLines } from "./cells.js";
import { el, replace, setValue } from "./dom.js";
import { fieldsOfFile, saveFile } from "./file.js";
import { drawIdeas, idsIn, linesOf, lists, readIdeas, referenceOf, renamed, withIds } from "./ideas.js";
import { earlierMarks, ownMarks, topicOf } from "./marks.js";
import { drawTurns, readTurns } from "./turns.js";
import { asTyped } from "./typed.js";
import { inPageWords, nameOfField, namesOf } from "./wording.js";

const plainFields = ["question", "require", "max_points", "step", "notes", "equivalents", "format", "answer", "column", "mode"];

// Removed has what can be put back, the latest last. Quoted says how to read lines of the column that are between quote marks.
export const complete = (given) => withIds({
  question: "", require: "1", max_points: "", step: "", notes: "", equivalents: "", format: "text", answer: "", column: "", mode: "one",
  expectations: [{}], misconceptions: [], turns: [], marks: [], removed: [], quoted: "", ...given,
});

export const read = (form, fields) => ({
  ...Object.fromEntries(plainFields.map((name) => [name, form.elements[name].value])),
  ...Object.fromEntries(Object.keys(lists).map((list) => [list, readIdeas(form.querySelector(`#${list}`), fields[list])])),
  turns: readTurns(form.querySelector("#turns")),
});

const written = (ideas) => ideas.filter(({ text }) => text.trim());

function whichIdeasCount({ expectations, require }) {
  const ideas = written(expectations);
  const count = Number(require) || 1;
  if (new Set(ideas.map(({ points }) => Number(points))).size === 1) return `Any ${count} of these ${ideas.length} ideas earns full marks.`;
  return `Only an answer's best ${count} of these ${ideas.length} ideas will count, so full marks need the ${count > 1 ? `${count} that are` : "one that is"} worth most.`;
}

function drawMarks(list, fields) {
  const names = namesOf(fields);
  replace(list.querySelector("ul"), list.open && ownMarks(fields).map((mark) => {
    const given = [mark.label, mark.points !== undefined && `points: ${mark.points}`, mark.stated && `has ${mark.stated.map((id) => names.get(id) ?? id).join(", ") || "no idea"}`];
    return el("li", {}, `“${asTyped(mark.answer, fields.format)}” `, el("small", {}, given.filter(Boolean).join("; ")), " ",
      el("button", { type: "button", "data-mark": fields.marks.indexOf(mark), "aria-label": "Remove this mark" }, "✕"));
  }));
}

function drawNotes(form, fields) {
  const [own, earlier, quoted] = [ownMarks(fields).length, earlierMarks(fields).length, quotedLines(fields)];
  const show = (id, shown, text) => {
    form.querySelector(id).hidden = !shown;
    form.querySelector(`${id} span`).textContent = shown ? text : "";
  };
  show("#any-of", fields.require < written(fields.expectations).length, whichIdeasCount(fields));
  show("#own-marks", own > 0, `Your marks on ${own} ${own === 1 ? "answer" : "answers"} are used for this question.`);
  form.querySelector("#clear-marks").parentNode.hidden = own === 0;
  show("#earlier-marks", earlier > 0, `Your ${earlier === 1 ? "mark" : `${earlier} marks`} for the last question will not be used for this one.`);
  show("#removed", fields.removed.length > 0, fields.removed.at(-1)?.said);
  show("#quoted", fields.mode === "column" && quoted, `Lines ${quoted?.first} to ${quoted?.last} are between quote marks, and are read as ${quoted?.joined ? "one answer" : "separate answers"}.`);
  drawMarks(form.querySelector("#own-marks"), fields);
}

export function draw(form, fields) {
  const more = form.querySelector("#notes");
  if (["notes", "equivalents", "format"].some((name) => form.elements[name].value !== fields[name] && fields[name] && fields[name] !== "text")) more.open = true;
  for (const name of plainFields) setValue(form.elements[name], fields[name]);
  for (const list of Object.keys(lists)) drawIdeas(form.querySelector(`#${list}`), fields[list]);
  drawTurns(form.querySelector("#turns"), fields.turns);
  for (const part of form.querySelectorAll("[data-mode]")) part.hidden = part.dataset.mode !== fields.mode;
  drawNotes(form, fields);
}

// without takes some items out of a list, in a way that can be undone.
const without = (fields, list, items, said) => ({
  [list]: fields[list].filter((item) => !items.includes(item)),
  removed: [...fields.removed, { list, items, said, index: fields[list].indexOf(items[0]) }],
});

const actions = {
  "require-all": (fields) => ({ require: String(written(fields.expectations).length) }),
  "clear-marks": (fields) => without(fields, "marks", ownMarks(fields), "Your marks were cleared."),
  "use-marks": (fields) => ({ marks: [...fields.marks, ...earlierMarks(fields).map((mark) => ({ ...mark, topic: topicOf(fields) }))] }),
  "other-quoted": (fields) => ({ quoted: quotedLines(fields).joined ? "apart" : "joined" }),
  "put-back": (fields) => {
    const { list, items, index } = fields.removed.at(-1);
    const markedSince = (mark) => list === "marks" && fields.marks.some(({ topic, answer }) => topic === mark.topic && answer === mark.answer);
    return { [list]: fields[list].toSpliced(index, 0, ...items.filter((item) => !markedSince(item))), removed: fields.removed.slice(0, -1) };
  },
};

// save writes no file that a server would refuse, or that fails its check. Very many marks may take too long to check.
async function save(fields) {
  const { exercise, nameOf, names } = exerciseOf(fields);
  const { problems } = await call("v1/check", exercise, { nameOf }).catch((error) => {
    if (!error.passing && error.status !== 413 || !exercise.examples) throw error;
    return call("v1/check", { ...exercise, examples: undefined }, { nameOf });
  });
  const error = problems.find(({ severity }) => severity === "error");
  if (error) throw new Error([names.get(error.reference), inPageWords(error.detail, names)].filter(Boolean).join(": "));
  saveFile(exercise);
}

// placeOf returns the list that a control's row is in, and its place there.
function placeOf(control) {
  const row = control.closest(".idea, .turn");
  return [row.parentNode.id, [...row.parentNode.children].indexOf(row)];
}

export function setUp(form, panel) {
  const picker = form.querySelector("#exercise-file");
  form.addEventListener("click", ({ target }) => {
    const { fields } = panel;
    if (target.matches(".remove")) {
      const [list, index] = placeOf(target);
      panel.edit(without(fields, list, [fields[list][index]], `${lists[list] ?? "Turn"} ${index + 1} was removed.`));
      form.querySelector("#put-back").focus();
    } else if (target.dataset.mark) {
      panel.edit(without(fields, "marks", [fields.marks[target.dataset.mark]], "A mark was removed."));
    } else if (target.dataset.add) {
      panel.edit(withIds({ ...fields, [target.dataset.add]: [...fields[target.dataset.add], {}] }));
      form.querySelector(`#${target.dataset.add} > :last-child textarea`).focus();
    } else if (target.id in actions) {
      panel.edit(actions[target.id](fields));
      panel.submit();
    } else if (target.id === "new-exercise") {
      panel.startAfresh({ mode: fields.mode });
      form.elements.question.focus();
    } else if (target.id === "save-exercise") {
      panel.error.hidden = true;
      panel.edit(read(form, fields));
      save(panel.fields).catch((error) => panel.fail(`Not saved. ${error.message}`));
    } else if (target.id === "load-exercise") {
      picker.click();
    }
  });
  form.addEventListener("change", ({ target }) => {
    if (target.dataset.field !== "id") return;
    const [[list, index], id] = [placeOf(target), target.value.trim()];
    if (id && !idsIn(panel.fields).includes(id)) panel.edit(renamed(panel.fields, list, index, id));
    else panel.fail("Each idea needs an id of its own.");
    target.value = panel.fields[list][index].id;
  });
  form.querySelector("#own-marks").addEventListener("toggle", () => drawNotes(form, panel.fields));
  form.elements.column.addEventListener("paste", (event) => panel.edit({ quoted: quotedIn(event.clipboardData) }));
  picker.addEventListener("change", () => {
    const [[file], { mode, column, answer }] = [picker.files, panel.fields];
    picker.value = "";
    if (file) fieldsOfFile(file).then((loaded) => panel.load({ mode, column, answer, ...loaded }, { edited: true }), (error) => panel.fail(error.message));
  });
}

// exerciseOf returns what the teacher wrote as the server takes it, and the page's names for its fields and references.
export function exerciseOf(fields) {
  const expected = written(fields.expectations).map((idea) => referenceOf(idea, "expectation"));
  if (expected.length === 0 && !fields.max_points) throw new Error("Write at least one idea to assess the answer against, or give the points for the question and mark some answers.");
  if (expected.length > 0 && fields.require > expected.length) throw new Error(`“Ideas required” is ${fields.require}, which is more than the ideas that are written.`);
  const all = [...expected, ...written(fields.misconceptions).map((idea) => referenceOf(idea, "misconception"))];
  const stillThere = (id) => all.some((reference) => reference.id === id || id.startsWith(`${reference.id}.`));
  const examples = ownMarks(fields).map(({ topic, ...example }) => ({ ...example, ...(example.stated && { stated: example.stated.filter(stillThere) }) }));
  const equivalents = linesOf(fields.equivalents).map((line) => line.split(/\s+=\s+/));
  if (equivalents.some((group) => group.length < 2)) throw new Error("Under “Phrases that mean the same”, put “ = ” between the phrases of each line.");
  const exercise = {
    question: fields.question, references: all,
    ...(expected.length > 0 && fields.require > 1 && { require: Number(fields.require) }),
    ...(fields.max_points && { max_points: Number(fields.max_points) }), ...(fields.step && { step: Number(fields.step) }),
    ...(fields.notes.trim() && { marking_notes: fields.notes }), ...(examples.length > 0 && { examples }),
    ...(equivalents.length > 0 && { equivalents }), ...(fields.format === "html" && { format: "html" }),
  };
  const names = namesOf(fields);
  return { exercise, names, nameOf: (field) => nameOfField(field, exercise, names) };
}

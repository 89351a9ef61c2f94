// A pasted column of answers, as a table in which the teacher corrects marks.

import { describe } from "./api.js";
import { copyButton, el, modelLine, readerOf } from "./dom.js";
import { markOf, sameness, topicOf, withMark } from "./marks.js";
import { pointsText, verdicts } from "./verdicts.js";

// cellsOf reads a column as spreadsheets copy it: a cell that has a line break is in quotes, and
// the last one ends in a line break. Any more are empty cells.
export function cellsOf(text) {
  const cells = [...text.replace(/\n$/, "").matchAll(/^(?:"((?:[^"]|"")*\n(?:[^"]|"")*)"|(.*))$/gm)];
  return cells.map(([, quoted, plain]) => plain ?? quoted.replaceAll('""', '"'));
}

// asCell keeps a student's text from running as a formula where it is pasted.
function asCell(text) {
  const safe = /^\s*["=+\-@]/.test(text) && !/^-\d+(\.\d+)?$/.test(text) ? `'${text}` : text;
  return /[\t\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

const labels = { "": "not marked", correct: "correct", partial: "partly right", incorrect: "wrong" };
const shortcuts = { n: "", c: "correct", p: "partial", w: "incorrect" };

// markControl reads the panel's state when it is used, since the result that it stands in may be older.
function markControl(answer, panel) {
  const mark = markOf(panel.fields, answer);
  const topic = topicOf(panel.fields);
  const select = el("select", { "aria-label": `Your mark for: ${answer}`, "data-focus": `mark ${answer}` },
    Object.entries({ ...labels, [mark]: labels[mark] ?? mark }).map(([value, name]) => new Option(name, value, false, value === mark)));
  const save = (label) => {
    if (topic !== topicOf(panel.fields)) {
      select.value = mark;
      panel.fail("The question has changed since these answers were graded. Press Assess, and then mark them.");
      return;
    }
    select.value = label;
    panel.edit({ marks: withMark(panel.fields, answer, label) });
    panel.submit();
  };
  select.addEventListener("change", () => save(select.value));
  select.addEventListener("keypress", (event) => event.key.toLowerCase() in shortcuts && event.preventDefault());
  select.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (event.altKey || event.ctrlKey || event.metaKey || !(key in shortcuts || key === "arrowdown" || key === "arrowup")) return;
    event.preventDefault();
    if (key in shortcuts) save(shortcuts[key]);
    const all = [...select.closest("table").querySelectorAll("select")];
    all[all.indexOf(select) + (key === "arrowup" ? -1 : 1)]?.focus();
  });
  return select;
}

// rank puts the doubtful first, and those that the teacher has marked last.
function rank(result) {
  if (result.error) return -2;
  if (result.decided_by === "teacher") return 2;
  return Math.abs(result.score - 0.5) - (result.uncertain ? 1 : 0);
}

// The rows keep their places for as long as the question and the answers stay the same.
let order = { of: null, places: [] };

function inOrder(groups, fields) {
  const of = JSON.stringify([topicOf(fields), [...groups.keys()]]);
  if (order.of !== of) order = { of, places: [...groups.keys()].sort((a, b) => rank(groups.get(a)[0].result) - rank(groups.get(b)[0].result)) };
  return order.places.map((key) => groups.get(key));
}

// The server takes "incorrect" for any verdict but correct, which may be partial. Here it means no points.
const asMarked = (result, mark) =>
  (mark === "incorrect" && !result.error ? { ...result, points: 0, verdict: result.verdict === "partial" ? "incorrect" : result.verdict } : result);

function row(same, panel, nameOf) {
  const { answer, result } = same[0];
  const [headline, , tone] = result.error ? ["Not graded", "", "no"] : verdicts[result.verdict];
  const remark = result.error ? describe(result.error, nameOf) : [pointsText(result), result.uncertain && "doubtful", readerOf(result)].filter(Boolean).join(", ");
  const why = result.reasons?.find((reason) => reason.doubt)?.detail;
  return el("tr", { class: `verdict ${tone} ${result.uncertain ? "doubtful" : ""}` },
    el("td", {}, answer.trim() ? answer : el("em", {}, "(empty)"), same.length > 1 && el("small", {}, ` × ${same.length}`)),
    el("td", {}, el("strong", {}, headline), " ", el("small", {}, remark), el("small", { class: "why" }, why)),
    el("td", {}, !result.error && markControl(answer, panel)));
}

export function renderColumn({ request, result: { results }, fields, panel }, nameOf) {
  const answers = request.answers.map(({ answer }, i) => ({ answer, result: asMarked(results[i], markOf(fields, answer)) }));
  const rows = inOrder(Map.groupBy(answers, ({ answer }) => sameness(fields, answer)), fields).map((same) => row(same, panel, nameOf));
  const count = (test) => results.filter(test).length;
  const marks = () => {
    if (panel.stale) throw new Error("Not copied: press Assess first");
    if (count((r) => r.error) > 0) throw new Error(`Not copied: ${count((r) => r.error)} not graded`);
    return answers.map(({ answer, result }) => [asCell(answer), result.verdict, result.points].join("\t")).join("\n");
  };
  const sort = el("button", { type: "button" }, "Put the doubtful first");
  sort.addEventListener("click", () => {
    order.of = null;
    panel.submit({ reveal: true });
  });
  return el("section", { class: "card" },
    el("div", { class: "main" },
      el("p", { class: "headline" }, `${count((r) => r.verdict === "correct")} of ${results.length} correct, ${count((r) => r.uncertain)} doubtful`),
      el("p", {}, "Correct a mark, and the others are graded again from it. In the last column, C, P and W mark an answer as correct, ",
        "partly right or wrong and go to the next. N takes a mark away, and the arrows move."),
      modelLine(results.find((r) => r.model)?.model)),
    el("table", { class: "class" }, el("thead", {}, el("tr", {}, ["Answer", "Verdict", "Your mark"].map((name) => el("th", {}, name)))), el("tbody", {}, rows)),
    el("div", { class: "actions" }, copyButton("Copy the marks", marks), copyButton("Copy the request", () => JSON.stringify(request, null, 2)), sort));
}

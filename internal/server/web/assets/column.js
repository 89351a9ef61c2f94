// A pasted column of answers, as a table in which the teacher corrects marks.

import { describe } from "./api.js";
import { copyButton, el, modelLine, readerOf } from "./dom.js";
import { markOf, topicOf, withMark } from "./marks.js";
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

// A choice in the list of marks is a label, a number of points, or "" for no mark.
const choiceOf = (mark) => String(mark?.points ?? mark?.label ?? (mark ? "by ideas" : ""));
const markFor = (choice) => choice && (Number.isNaN(Number(choice)) ? { label: choice } : { points: Number(choice) });

// pointChoices returns each number of points that a question allows, unless that is only none and all, or too many.
function pointChoices(most, step) {
  const steps = Math.floor(most / step);
  return steps < 2 || steps > 20 ? [] : Array.from({ length: steps + 1 }, (_, i) => String(Number((i * step).toFixed(6))));
}

// markControl reads the panel's state when it is used, since the result that it stands in may be older.
function markControl(texts, most, panel) {
  const [answer] = texts;
  const mark = choiceOf(markOf(panel.fields, texts));
  const topic = topicOf(panel.fields);
  const choices = new Set([...Object.keys(labels), ...pointChoices(most, Number(panel.fields.step) || 1), mark]);
  const nameOf = (choice) => labels[choice] ?? (markFor(choice).label ?? `${choice} of ${most}`);
  const select = el("select", { "aria-label": `Your mark for: ${answer}`, "data-focus": `mark ${answer}` },
    [...choices].map((choice) => new Option(nameOf(choice), choice, false, choice === mark)));
  const keys = { ...shortcuts, ...Object.fromEntries([...choices].filter((choice) => /^\d$/.test(choice)).map((digit) => [digit, digit])) };
  const save = (choice) => {
    if (topic !== topicOf(panel.fields)) {
      select.value = mark;
      panel.fail("The question has changed since these answers were graded. Press Assess, and then mark them.");
      return;
    }
    select.value = choice;
    panel.edit({ marks: withMark(panel.fields, texts, markFor(choice)) });
    panel.submit();
  };
  select.addEventListener("change", () => save(select.value));
  select.addEventListener("keypress", (event) => event.key.toLowerCase() in keys && event.preventDefault());
  select.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (event.altKey || event.ctrlKey || event.metaKey || !(key in keys || key === "arrowdown" || key === "arrowup")) return;
    event.preventDefault();
    if (key in keys) save(keys[key]);
    const all = [...select.closest("table").querySelectorAll("select")];
    all[all.indexOf(select) + (key === "arrowup" ? -1 : 1)]?.focus();
  });
  return select;
}

// The rows keep their places for as long as the question and the answers stay the same.
let order = { of: null, places: [] };

// inOrder puts first the answers that failed, then those that the server asks to have marked, and the marked ones last.
function inOrder(groups, review, fields) {
  const of = JSON.stringify([topicOf(fields), [...groups.values()].map((same) => same.map(({ answer }) => answer))]);
  const failed = [...groups.keys()].filter((first) => groups.get(first)[0].result.error);
  if (order.of !== of) order = { of, places: [...new Set([...failed, ...review, ...groups.keys()])] };
  return order.places.map((first) => groups.get(first));
}

function row(same, panel, nameOf) {
  const { answer, result } = same[0];
  const [headline, , tone] = result.error ? ["Not graded", "", "no"] : verdicts[result.verdict];
  const remark = result.error ? describe(result.error, nameOf) : [pointsText(result), result.uncertain && "doubtful", readerOf(result)].filter(Boolean).join(", ");
  const why = result.reasons?.find((reason) => reason.doubt)?.detail;
  return el("tr", { class: `verdict ${tone} ${result.uncertain ? "doubtful" : ""}` },
    el("td", {}, answer.trim() ? answer : el("em", {}, "(empty)"), same.length > 1 && el("small", {}, ` × ${same.length}`)),
    el("td", {}, el("strong", {}, headline), " ", el("small", {}, remark), el("small", { class: "why" }, why)),
    el("td", {}, !result.error && markControl(same.map((s) => s.answer), result.max_points, panel)));
}

export function renderColumn({ request, result: { results, review, expected_wrong: wrong }, fields, panel }, nameOf) {
  const answers = request.answers.map(({ answer }, i) => ({ answer, result: results[i] }));
  const rows = inOrder(Map.groupBy(answers, ({ result }, i) => result.same_as ?? i), review, fields).map((same) => row(same, panel, nameOf));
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
      review.length > 0 && el("p", { class: "expected" }, `Of the marks that you have not given yourself, about ${Math.round(wrong.likely)} are wrong, and at most ${wrong.at_most}.`),
      el("p", {}, "Correct a mark, and the others are graded again from it. In the last column, C, P and W mark an answer as correct, ",
        "partly right or wrong and go to the next. A digit gives that many points, N takes a mark away, and the arrows move."),
      modelLine(results.find((r) => r.model)?.model)),
    el("table", { class: "class" }, el("thead", {}, el("tr", {}, ["Answer", "Verdict", "Your mark"].map((name) => el("th", {}, name)))), el("tbody", {}, rows)),
    el("div", { class: "actions" }, copyButton("Copy the marks", marks), copyButton("Copy the request", () => JSON.stringify(request, null, 2)), sort));
}

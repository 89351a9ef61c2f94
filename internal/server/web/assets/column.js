// A pasted column of answers, as a table in which the teacher corrects marks.

import { describe } from "./api.js";
import { copyButton, el, modelLine } from "./dom.js";
import { pointsText, verdicts } from "./verdicts.js";

// cellsOf reads a column as spreadsheets copy it: a cell that has a line break is in quotes.
export function cellsOf(text) {
  const cells = [...text.replace(/\n+$/, "").matchAll(/^(?:"((?:[^"]|"")*\n(?:[^"]|"")*)"|(.*))$/gm)];
  return cells.map(([, quoted, plain]) => plain ?? quoted.replaceAll('""', '"'));
}

// asCell keeps a student's text from running as a formula where it is pasted.
function asCell(text) {
  const safe = /^\s*["=+\-@]/.test(text) && !/^-\d+(\.\d+)?$/.test(text) ? `'${text}` : text;
  return /[\t\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

const labels = { "": "not marked", correct: "correct", partial: "partly right", incorrect: "wrong" };

function markControl(answer, marks, update) {
  const mark = marks.find(([text]) => text === answer)?.[1] ?? "";
  const select = el("select", { "aria-label": `Your mark for: ${answer}`, "data-focus": `mark ${answer}` },
    Object.entries(labels).map(([value, name]) => new Option(name, value, false, value === mark)));
  select.addEventListener("change", () => {
    const others = marks.filter(([text]) => text !== answer);
    update({ marks: select.value ? [...others, [answer, select.value]] : others });
  });
  return select;
}

// rank puts the doubtful first, and those that the teacher has marked last.
function rank(result) {
  if (result.error) return -2;
  if (result.decided_by === "teacher") return 2;
  return Math.abs(result.score - 0.5) - (result.uncertain ? 1 : 0);
}

export function renderColumn(request, { results }, fields, update, nameOf) {
  const answers = request.answers.map(({ answer }, i) => ({ answer, result: results[i] }));
  const distinct = [...Map.groupBy(answers, ({ answer }) => answer).values()].sort((a, b) => rank(a[0].result) - rank(b[0].result));
  const rows = distinct.map((same) => {
    const { answer, result } = same[0];
    const [headline, , tone] = result.error ? ["Not graded", "", "no"] : verdicts[result.verdict];
    const remark = result.error ? describe(result.error, nameOf) : [
      pointsText(result), result.uncertain && "doubtful",
      { teacher: "your mark", examples: "regraded from your marks" }[result.decided_by],
    ].filter(Boolean).join(", ");
    return el("tr", { class: `verdict ${tone} ${result.uncertain ? "doubtful" : ""}` },
      el("td", {}, answer || el("em", {}, "(empty)"), same.length > 1 && el("small", {}, ` × ${same.length}`)),
      el("td", {}, el("strong", {}, headline), el("br"), el("small", {}, remark)),
      el("td", {}, !result.error && markControl(answer, fields.marks, update)));
  });
  const count = (test) => results.filter(test).length;
  const marks = answers.map(({ answer, result }) => [asCell(answer), result.verdict ?? "", result.points ?? ""].join("\t")).join("\n");
  const clear = el("button", { type: "button" }, "Clear my marks");
  clear.addEventListener("click", () => update({ marks: [] }));
  return el("section", { class: "card" },
    el("div", { class: "main" },
      el("p", { class: "headline" }, `${count((r) => r.verdict === "correct")} of ${results.length} correct, ${count((r) => r.uncertain)} doubtful`),
      el("p", {}, "The doubtful ones come first. Correct a mark, and the others are graded again from it."),
      modelLine(results.find((r) => r.model)?.model)),
    el("table", { class: "class" }, el("thead", {}, el("tr", {}, ["Answer", "Verdict", "Your mark"].map((name) => el("th", {}, name)))), el("tbody", {}, rows)),
    el("div", { class: "actions" },
      copyButton("Copy the marks", marks), copyButton("Copy the request", JSON.stringify(request, null, 2)), fields.marks.length > 0 && clear));
}

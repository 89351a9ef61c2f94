// A pasted column of answers, as a table in which the teacher corrects marks.

import { describe } from "./api.js";
import { asCell } from "./cells.js";
import { copyButton, el, modelLine, readerOf } from "./dom.js";
import { keyOf, keysHelp, MarkControl } from "./marking.js";
import { markOf, topicOf, withMark } from "./marks.js";
import { asTyped } from "./typed.js";
import { pointsText, verdicts } from "./verdicts.js";

// Row is the table's row for one distinct answer. Its control outlives every reply, so no reply moves the focus.
class Row {
  // Places are those of the answer in the column.
  constructor(places, { request, result: { choices }, references, fields, panel }) {
    const texts = places.map((i) => request.answers[i].answer);
    const typed = asTyped(texts[0], request.format);
    Object.assign(this, { places, texts, panel, topic: topicOf(fields), verdict: el("td") });
    this.control = new MarkControl({
      name: `Your mark for: ${typed}`, choices, references, brief: true, onMark: (mark) => this.mark(mark),
    });
    const clear = el("button", { type: "button", class: "clear", "aria-label": "Take my mark away" }, "✕");
    clear.addEventListener("click", () => this.mark(null));
    this.control.element.lastChild.append(clear);
    this.element = el("tr", {},
      el("td", {}, typed.trim() ? typed : el("em", {}, "(empty)"), texts.length > 1 && el("small", {}, ` × ${texts.length}`)),
      this.verdict, el("td", {}, this.control.element));
    this.element.addEventListener("keydown", (event) => {
      if (this.control.press(event)) return;
      if (keyOf(event) === "n") this.mark(null);
      else if (event.key === "ArrowDown" || event.key === "ArrowUp") this.move(event.key === "ArrowUp");
      else return;
      event.preventDefault();
    });
  }

  move(up) {
    (up ? this.element.previousSibling : this.element.nextSibling)?.querySelector(".marking").focus();
  }

  mark(mark) {
    const { panel } = this;
    if (this.topic !== topicOf(panel.fields)) {
      panel.fail("The question has changed since these answers were graded. Press Assess, and then mark them.");
      return;
    }
    panel.edit({ marks: withMark(panel.fields, this.texts, mark) });
    this.control.show(mark, this.result);
    if (this.control.element.matches(":focus-visible")) this.move(false);
    panel.submit();
  }

  show(result, nameOf) {
    const [headline, , tone] = result.error ? ["Not graded", "", "no"] : verdicts[result.verdict];
    const remark = result.error ? describe(result.error, nameOf) : [pointsText(result), result.uncertain && "doubtful", readerOf(result)].filter(Boolean).join(", ");
    const why = result.reasons?.find((reason) => reason.doubt)?.detail;
    this.result = result;
    this.element.className = `verdict ${tone} ${result.uncertain ? "doubtful" : ""}`;
    this.verdict.replaceChildren(el("strong", {}, headline), " ", el("small", {}, remark), el("small", { class: "why" }, why));
    this.control.show(markOf(this.panel.fields, this.texts), result);
  }
}

// Table shows a column of answers. Its rows keep their places until the teacher asks for another order.
class Table {
  constructor(shown) {
    const { references, result: { results }, panel } = shown;
    const groups = Map.groupBy(results.keys(), (i) => results[i].same_as ?? i);
    this.rows = new Map([...groups].map(([first, places]) => [first, new Row(places, shown)]));
    Object.assign(this, { shown, summary: el("div", { class: "main" }), body: el("tbody") });
    const sort = el("button", { type: "button" }, "Put the doubtful first");
    sort.addEventListener("click", () => this.sort());
    this.element = el("section", { class: "card" }, this.summary,
      el("p", {}, "Correct a mark in the last column, and the others are graded again from it. ",
        `${keysHelp(references)} N takes a mark away, and the up and down arrows move.`),
      el("table", { class: "class" }, el("thead", {}, el("tr", {}, ["Answer", "Verdict", "Your mark"].map((name) => el("th", {}, name)))), this.body),
      el("div", { class: "actions" }, copyButton("Copy the marks", () => this.marks(panel)),
        copyButton("Copy the request", () => JSON.stringify(this.shown.request, null, 2)), sort));
    this.sort();
  }

  // sort puts first the answers that failed, then those that the server asks to have marked, and the marked ones last.
  sort() {
    const { results, review } = this.shown.result;
    const firsts = [...this.rows.keys()];
    const order = new Set([...firsts.filter((first) => results[first].error), ...review, ...firsts]);
    this.body.replaceChildren(...[...order].flatMap((first) => this.rows.get(first)?.element ?? []));
  }

  marks(panel) {
    const { request, result: { results } } = this.shown;
    const failed = results.filter((result) => result.error).length;
    if (panel.stale) throw new Error("Not copied: press Assess first");
    if (failed > 0) throw new Error(`Not copied: ${failed} not graded`);
    return results.map((result, i) => [asCell(asTyped(request.answers[i].answer, request.format)), result.verdict, result.points].join("\t")).join("\n");
  }

  show(shown, nameOf) {
    const { results, expected_wrong: wrong } = shown.result;
    const count = (test) => results.filter(test).length;
    this.shown = shown;
    for (const [first, row] of this.rows) row.show(results[first], nameOf);
    this.summary.replaceChildren(el("div", {},
      el("p", { class: "headline" }, `${count((r) => r.verdict === "correct")} of ${results.length} correct, ${count((r) => r.uncertain)} doubtful`),
      el("p", { class: "expected" }, `Of the marks that you have not given yourself, about ${Math.round(wrong.likely)} may be wrong, and at most ${wrong.at_most}.`),
      modelLine(results.find((r) => r.model)?.model)));
  }
}

// The table lasts as long as the question, its ideas and the answers stay the same.
let current = { of: null };

export function renderColumn(shown, nameOf) {
  const { request, result, fields } = shown;
  const of = JSON.stringify([topicOf(fields), shown.references, result.choices, request.answers]);
  if (current.of !== of) current = { of, table: new Table(shown) };
  current.table.show(shown, nameOf);
  return current.table.element;
}

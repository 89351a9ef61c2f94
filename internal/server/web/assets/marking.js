// The control with which a teacher marks one answer, by pointer or by keyboard. The review page and the playground's
// column of answers both use it. A mark is { points }, or { stated } with the ids of the ideas that she ticked.

import { el } from "./dom.js";

// The later letters are kept for commands.
const letters = "abcdefghijklm";

export const pointsOf = (points, most) => `${Number(points.toFixed(2))} of ${most} ${most === 1 ? "point" : "points"}`;

// keyOf returns a key that was pressed by itself, in lower case. One that is held down marks nothing.
export const keyOf = (event) => (event.altKey || event.ctrlKey || event.metaKey || event.repeat ? "" : event.key.toLowerCase());

export function keysHelp(references) {
  const ticks = references.length > 1 ? " A letter ticks an idea, and Enter gives the points for those that are ticked." : "";
  return `A digit gives that many points. R marks an answer right, P partly right, and W wrong.${ticks}`;
}

export class MarkControl {
  // Choices are the points on offer, rising to full points. A brief control names each idea by its letter alone.
  constructor({ name, choices, references, brief = false, onMark }) {
    Object.assign(this, { choices, onMark, references: references.length > 1 ? references : [], touched: false });
    const most = choices.at(-1);
    this.points = choices.map((points) =>
      this.button({ "aria-label": pointsOf(points, most), "data-points": points }, () => onMark({ points }), Number(points.toFixed(2))));
    this.ticks = this.references.map(({ text, kind }, i) => {
      const said = `${kind === "misconception" ? "Misconception: " : ""}${text}`;
      return this.button({ class: "tick", "aria-label": said, title: said }, () => this.toggle(i),
        el("kbd", {}, letters[i]?.toUpperCase() ?? i + 1), !brief && el("span", {}, said));
    });
    this.save = this.ticks.length > 0 && this.button({ class: "save" }, () => this.saveTicks(), brief ? "Save" : "Mark by these ideas");
    this.element = el("div", { class: `marking ${brief ? "brief" : ""}`, role: "group", "aria-label": name, tabindex: "0" },
      this.save && el("div", { class: "ticks" }, this.ticks, this.save),
      el("div", { class: "points" }, !brief && el("span", {}, this.save ? "Or give points:" : "Points:"), this.points));
  }

  button(attributes, onClick, ...children) {
    const button = el("button", { type: "button", "aria-pressed": "false", ...attributes }, children);
    button.addEventListener("click", (event) => {
      if (event.detail > 0) this.element.focus({ preventScroll: true }); // After a click, Enter must not press this button again.
      onClick();
    });
    return button;
  }

  toggle(i) {
    this.touched = true;
    this.ticks[i].ariaPressed = String(this.ticks[i].ariaPressed !== "true");
  }

  saveTicks() {
    this.touched = false;
    this.onMark({ stated: this.references.filter((_, i) => this.ticks[i].ariaPressed === "true").map(({ id }) => id) });
  }

  // show presses the buttons of a mark, which may be missing. The ticks are the mark's, or else the ideas that a result
  // found. Those that the teacher is still changing are left alone.
  show(mark, result) {
    const byLabel = { correct: this.choices.at(-1), partial: this.choices.at(-1) / 2 };
    const given = mark && !mark.stated && (mark.points ?? byLabel[mark.label] ?? 0);
    this.points.forEach((button, i) => { button.ariaPressed = String(this.choices[i] === given); });
    if (this.save) this.save.ariaPressed = String(Boolean(mark?.stated));
    const stated = mark?.stated ?? result?.references?.filter(({ status }) => status === "stated").map(({ id }) => id);
    if (this.touched || !stated) return;
    this.ticks.forEach((button, i) => { button.ariaPressed = String(stated.includes(this.references[i].id)); });
  }

  // press acts on a key, and returns whether it was one of the control's.
  press(event) {
    const key = keyOf(event);
    const some = this.choices.slice(1, -1);
    const named = { r: this.choices.at(-1), p: some[(some.length - 1) >> 1], w: 0 };
    const points = /^\d$/.test(key) ? this.choices.find((choice) => choice === Number(key)) : named[key];
    const tick = key.length === 1 ? letters.slice(0, this.ticks.length).indexOf(key) : -1;
    if (points !== undefined) this.onMark({ points });
    else if (tick >= 0) this.toggle(tick);
    else if (key === "enter" && this.save && !event.target.closest("button, a, summary")) this.saveTicks();
    else return false;
    event.preventDefault();
    return true;
  }
}

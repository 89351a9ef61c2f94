// A panel is one view's form and result. Its state lasts as long as the browser's tab.

import { call, curlCommand } from "./api.js";
import { card, copyButton, el } from "./dom.js";

// Storage may be turned off or full, and the page works without it.
export function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(name));
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    sessionStorage.setItem(name, JSON.stringify(value));
  } catch {
    // Only Back and reload lose anything.
  }
}

export class Panel {
  // A view reads and writes its form, makes a request of what it read, and renders the result.
  constructor(section, view, page) {
    Object.assign(this, { section, view, page, turn: 0, shown: null });
    this.form = section.querySelector("form");
    this.output = section.querySelector(".result");
    this.note = section.querySelector(".state");
    this.error = section.querySelector(".error");
    this.undo = el("button", { type: "button", class: "undo" }, "↩ Back to my own");
    this.undo.addEventListener("click", () => this.load(this.own, null));

    const examples = Object.entries(view.examples);
    const saved = recall(section.id);
    view.setUp?.(this.form, () => this.changed());
    view.write(this.form, saved?.fields ?? examples[0][1]);
    this.own = saved?.own ?? null;
    this.edited = saved?.edited ?? false;
    this.undo.hidden = !this.own;
    section.querySelector(".examples").append(...examples.map(([name, fields]) => {
      const button = el("button", { type: "button" }, name);
      button.addEventListener("click", () => this.load(fields, this.edited ? view.read(this.form) : this.own));
      return button;
    }), this.undo);

    this.form.addEventListener("input", () => this.changed());
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.submit({ reveal: true });
    });
    this.form.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.form.requestSubmit();
    });
  }

  save() {
    remember(this.section.id, { fields: this.view.read(this.form), own: this.own, edited: this.edited });
  }

  // load shows an example, and keeps own for the way back. With no own, the fields are the user's.
  load(fields, own) {
    this.edited = fields === this.own;
    this.view.write(this.form, fields);
    this.own = own;
    this.undo.hidden = !own;
    this.submit({ reveal: true });
  }

  changed() {
    this.edited = true;
    this.save();
    this.markStale();
  }

  key() {
    return JSON.stringify([this.view.read(this.form), this.page.profile()]);
  }

  markStale(waiting = this.waiting) {
    const stale = this.shown !== null && this.shown !== this.key();
    this.waiting = waiting;
    this.output.classList.toggle("stale", stale);
    this.output.setAttribute("aria-busy", Boolean(waiting));
    this.note.textContent = [waiting && "Waiting for the server…", stale && "The result below is out of date."].filter(Boolean).join(" ");
  }

  // refresh submits unless the result is already for what the form holds.
  refresh() {
    if (this.shown !== this.key()) this.submit();
  }

  async submit({ reveal = false } = {}) {
    const turn = ++this.turn;
    const key = this.key();
    const fields = this.view.read(this.form);
    this.save();
    this.error.hidden = true;
    this.markStale(true);
    try {
      const { path, request, nameOf } = this.view.request(fields);
      if (this.page.profile() !== "default") request.profile = this.page.profile();
      const result = await call(path, request, nameOf);
      if (turn !== this.turn) return;
      this.show(path, request, result, fields);
      this.shown = key;
    } catch (error) {
      if (turn !== this.turn) return;
      this.error.textContent = error.message;
      this.error.hidden = false;
    }
    this.markStale(false);
    if (reveal) (this.error.hidden ? this.output.querySelector(".main") : this.error).scrollIntoView({ block: "nearest" });
    this.page.refreshInfo();
  }

  show(path, request, result, fields) {
    const focused = this.output.contains(document.activeElement) && document.activeElement.dataset.focus;
    const curl = curlCommand(path, request);
    const update = (change) => {
      this.view.write(this.form, { ...this.view.read(this.form), ...change });
      this.edited = true;
      this.submit();
    };
    this.output.replaceChildren(el("div", {}, this.view.render(request, result, fields, update),
      card("The same request with curl", el("pre", { class: "curl", tabindex: "0" }, curl), copyButton("Copy", curl))));
    document.getElementById("status").textContent = this.output.querySelector(".headline").textContent;
    [...this.output.querySelectorAll("[data-focus]")].find((node) => node.dataset.focus === focused)?.focus({ preventScroll: true });
  }
}

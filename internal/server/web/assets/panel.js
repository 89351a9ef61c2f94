// A panel is one view's form and result. It keeps one state, from which both are drawn, and saves it
// on each change.

import { call, curlCommand } from "./api.js";
import { card, copyButton, el } from "./dom.js";
import { recall, remember } from "./storage.js";

export class Panel {
  // A view completes fields with defaults, draws them in its form, reads what is typed, makes a request, and renders the result.
  constructor(section, view, page) {
    Object.assign(this, { section, view, page, shown: null, waiting: null, next: null });
    this.form = section.querySelector("form");
    this.output = section.querySelector(".result");
    this.note = section.querySelector(".state");
    this.error = section.querySelector(".error");
    this.undo = el("button", { type: "button", class: "undo" });
    this.undo.addEventListener("click", () => this.backToOwn());

    const examples = Object.entries(view.examples);
    // The drafts are what the user had typed before each example that they tried, the oldest first.
    this.state = { fields: examples[0][1], drafts: [], edited: false, ...recall(section.id) };
    this.state.fields = view.complete(this.state.fields);
    section.querySelector(".examples").append(...examples.map(([name, fields]) => {
      const button = el("button", { type: "button" }, name);
      button.addEventListener("click", () => this.load(fields));
      return button;
    }), this.undo);
    view.setUp?.(this.form, this);
    this.set({});

    this.form.addEventListener("input", () => this.edit(view.read(this.form, this.fields)));
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.edit(view.read(this.form, this.fields)); // a script or a password manager may fill in a field with no event
      this.submit({ reveal: true });
    });
    this.form.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.form.requestSubmit();
    });
  }

  get fields() {
    return this.state.fields;
  }

  // set is the only way in which the state changes.
  set(change) {
    this.state = { ...this.state, ...change };
    remember(this.section.id, this.state);
    const { drafts } = this.state;
    this.view.draw(this.form, this.fields);
    this.undo.hidden = drafts.length === 0;
    this.undo.textContent = `↩ Back to my own${drafts.length > 1 ? ` (${drafts.length})` : ""}`;
    this.drawStatus();
  }

  edit(change) {
    const fields = { ...this.fields, ...change };
    this.set({ fields, edited: this.state.edited || JSON.stringify(fields) !== JSON.stringify(this.fields) });
  }

  // load shows other fields, and keeps what the user has typed among the drafts.
  load(fields, options) {
    this.replaceFields(fields, options);
    this.submit({ reveal: true });
  }

  // startAfresh is load for a form that has nothing to send yet.
  startAfresh(fields) {
    this.shown = null;
    this.error.hidden = true;
    this.output.replaceChildren();
    this.replaceFields(fields);
  }

  replaceFields(fields, { edited = false, drafts = this.state.drafts } = {}) {
    this.set({ fields: this.view.complete(fields), edited, drafts: this.state.edited ? [...drafts, this.fields] : drafts });
  }

  backToOwn() {
    const [oldest, ...drafts] = this.state.drafts;
    this.load(oldest, { edited: true, drafts });
  }

  key() {
    return JSON.stringify([this.fields, this.page.profile()]);
  }

  get stale() {
    return this.shown !== null && this.shown !== this.key();
  }

  drawStatus() {
    this.output.classList.toggle("stale", this.stale);
    if (this.waiting !== null) this.output.setAttribute("aria-busy", this.waiting);
    this.note.textContent = [this.waiting && "Waiting for the server…", this.stale && "The result is out of date."].filter(Boolean).join(" ");
  }

  fail(message) {
    this.error.textContent = message;
    this.error.hidden = false;
  }

  // refresh submits unless the result is already for what the form holds.
  refresh() {
    if (this.shown !== this.key()) this.submit();
  }

  // submit sends what the form holds. While a request is in flight, any number of calls make one more after it.
  async submit({ reveal = false } = {}) {
    this.next = { reveal: reveal || this.next?.reveal };
    if (this.waiting) return;
    this.waiting = true;
    while (this.next) {
      const wanted = this.next;
      this.next = null;
      this.drawStatus();
      await this.send(wanted);
    }
    this.waiting = false;
    this.drawStatus();
    this.page.refreshInfo();
  }

  async send({ reveal }) {
    const [key, fields] = [this.key(), this.fields];
    this.error.hidden = true;
    try {
      const { path, request, nameOf } = this.view.request(fields);
      const profile = this.page.profile() === "default" ? {} : { profile: this.page.profile() };
      Object.assign(request, profile);
      const result = await call(path, request, { nameOf });
      const aside = await this.view.aside?.(fields, profile);
      this.shown = key;
      this.show(curlCommand(path, request), this.view.render({ request, result, aside, fields, panel: this }));
      // A teacher who has started to mark is left where she is.
      if (reveal && !this.output.contains(document.activeElement)) this.output.querySelector(".main").scrollIntoView({ block: "nearest" });
    } catch (error) {
      if (!this.next) this.fail(error.message);
    }
  }

  // show leaves in the document any node that is there already, so that it keeps the focus.
  show(curl, parts) {
    const focused = this.output.contains(document.activeElement) ? document.activeElement : null;
    const top = focused?.getBoundingClientRect().top;
    const nodes = [parts, card("The same request with curl", el("pre", { class: "curl", tabindex: "0" }, curl), copyButton("Copy", () => curl))]
      .flat(Infinity).filter(Boolean);
    for (const child of [...this.output.children]) if (!nodes.includes(child)) child.remove();
    nodes.forEach((node, i) => node === this.output.children[i] || this.output.insertBefore(node, this.output.children[i] ?? null));
    document.getElementById("status").textContent = this.output.querySelector(".headline").textContent;
    if (focused?.isConnected) scrollBy(0, focused.getBoundingClientRect().top - top);
  }
}

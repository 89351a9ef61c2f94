// The marks that a teacher has given and the server has yet to acknowledge. They are sent in order, and kept in the
// browser until then, so neither a failing server nor a closed tab loses one. They hold no student's text.

import { call } from "./api.js";
import { inBrowser } from "./storage.js";

const prefix = "unsent ";
let count = 0;

export class Outbox {
  // onRefused is called with a change that can never be made, and the error that says why.
  constructor(onRefused) {
    this.onRefused = onRefused;
    this.changes = inBrowser.names().filter((name) => name.startsWith(prefix)).sort().flatMap((name) => inBrowser.get(name) ?? []);
  }

  get size() {
    return this.changes.length;
  }

  has(id) {
    return this.changes.some((change) => change.id === id);
  }

  // A change gives the answer with an id a mark, or with none takes its mark away, or else disputes it. With onlyFirst
  // it does not replace a colleague's mark.
  add(change) {
    const name = `${prefix}${Date.now()} ${String(count++).padStart(6, "0")}`;
    this.changes.push({ ...change, name });
    inBrowser.set(name, this.changes.at(-1));
  }

  drop(test) {
    for (const { name } of this.changes.filter(test)) inBrowser.remove(name);
    this.changes = this.changes.filter((change) => !test(change));
  }

  // sendFirst throws if the change should be tried again later.
  async sendFirst() {
    const [change] = this.changes;
    const path = `v1/answers/${encodeURIComponent(change.id)}/${change.dispute ? "dispute" : "mark"}`;
    const method = change.dispute ? "POST" : change.mark ? "PUT" : "DELETE";
    try {
      await call(path, change.mark, { method, headers: change.onlyFirst ? { "If-None-Match": "*" } : {} });
      this.drop((other) => other === change);
    } catch (error) {
      if (error.passing || error.status === 401 || error.status === 403) throw error;
      this.drop(({ id }) => id === change.id); // An undo that follows would take away a mark that is not hers.
      await this.onRefused(change, error);
    }
  }
}

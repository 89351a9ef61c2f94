// The earlier turns of a dialogue. Each speaker has a box, so the tutor's words are never taken for the student's.

import { el, setRowCount, setValue } from "./dom.js";

const turnRow = () =>
  el("div", { class: "turn" },
    el("label", {}, "The student said", el("textarea", { rows: 1, name: "student" })),
    el("label", {}, "The tutor replied", el("textarea", { rows: 1, name: "tutor" })),
    el("button", { type: "button", class: "remove", "aria-label": "Remove this turn" }, "✕"));

export const readTurns = (rows) =>
  [...rows.children].map((row) => Object.fromEntries([...row.querySelectorAll("textarea")].map(({ name, value }) => [name, value])));

export function drawTurns(rows, turns) {
  setRowCount(rows, turns.length, turnRow);
  turns.forEach((turn, i) => rows.children[i].querySelectorAll("textarea").forEach((box) => setValue(box, turn[box.name] ?? "")));
}

// dialogueOf returns turns as the server takes them, with each text passed through a function.
export function dialogueOf(turns, send) {
  const [history, prompts] = ["student", "tutor"].map((speaker) => turns.map((turn) => send(turn[speaker] ?? "")));
  return { ...(turns.length > 0 && { history }), ...(prompts.some((prompt) => prompt.trim()) && { prompts }) };
}

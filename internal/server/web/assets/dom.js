// Everything is built from nodes, never from markup, so users' text stays text.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

export const el = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export function replace(node, ...children) {
  node.replaceChildren();
  fill(node, {}, children);
}

export const card = (title, ...children) => el("section", { class: "card" }, el("h2", {}, title), children);

// setValue leaves a control that is right alone, and so its caret too.
export function setValue(control, value) {
  if (control.value !== value) control.value = value;
}

export function setRowCount(rows, count, newRow) {
  while (rows.children.length > count) rows.lastChild.remove();
  while (rows.children.length < count) rows.append(newRow());
}

export const percent = (share) => `${Math.round(100 * share)}%`;

// marked shows a text with spans marked. A later layer covers an earlier one.
// Offsets count code points, which is how Array.from splits a string.
export function marked(text, layers) {
  const characters = Array.from(text);
  const kinds = characters.map(() => "");
  for (const [kind, spans] of Object.entries(layers)) {
    for (const span of spans) kinds.fill(kind, span.start, span.end);
  }
  const parts = [];
  for (let start = 0, end = 1; start < characters.length; end++) {
    if (kinds[end] === kinds[start]) continue;
    const run = characters.slice(start, end).join("");
    parts.push(kinds[start] ? el("mark", { class: kinds[start], title: kinds[start] }, run) : run);
    start = end;
  }
  return el("p", { class: "text" }, parts.length ? parts : el("em", {}, "(empty)"));
}

export const legend = (...kinds) =>
  el("p", { class: "legend" }, kinds.map((kind) => el("span", { class: kind }, kind)));

const conflictNames = {
  negation: "Negation",
  opposite: "Opposites",
  swapped_roles: "Swapped roles",
  quantity: "Different quantities",
  substitution: "Another term in the same place",
};

export const conflictList = (conflicts) =>
  conflicts.length > 0 &&
  el("ul", { class: "conflicts" }, conflicts.map((c) =>
    el("li", {}, el("strong", {}, conflictNames[c.kind] ?? c.kind), `: “${c.a.text}” against “${c.b.text}”`)));

export const fieldNames = { text_a: "Text A", text_b: "Text B", answer: "The answer", question: "The question" };
const noticeTexts = {
  empty: "is empty",
  gibberish: "does not look like words",
  not_english: "does not look like English",
  markup: "is wrapped in HTML tags, which are read as text",
  spelling_corrected: "was read with its spelling corrected",
};

export const noticeList = ({ notices, corrections = [] }) =>
  notices.map((n) => {
    const named = n.code === "spelling_corrected" ? corrections.filter((c) => c.field === n.field).map((c) => `“${c.typed}” as “${c.as}”`) : [];
    return el("p", { class: "notice" }, `${fieldNames[n.field] ?? "An idea"} ${noticeTexts[n.code] ?? n.code}${named.length > 0 ? ": " : ""}${named.join(", ")}.`);
  });

export const quoted = (spans) => spans.map((span) => `“${span.text}”`).join(", ");

export const modelLine = (model, reader) =>
  model && el("p", { class: "model" }, el("small", {}, `Profile ${model.profile}, ${model.encoder ? "with the encoder" : "by words alone"}${reader ? `; ${reader}` : ""}.`));

// copyButton falls back on a selection, since a page that is served without HTTPS has no clipboard.
// textOf throws if there is nothing that should be copied, and the button then says why.
export function copyButton(label, textOf) {
  const button = el("button", { type: "button", class: "copy" }, label);
  const say = (outcome) => {
    button.textContent = outcome;
    setTimeout(() => { button.textContent = label; }, 3000);
  };
  button.addEventListener("click", async () => {
    let text;
    try {
      text = textOf();
    } catch (error) {
      say(error.message);
      return;
    }
    let copied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
    if (!copied) {
      const area = el("textarea", { class: "unseen" }, text);
      button.after(area);
      area.select();
      copied = document.execCommand("copy");
      area.remove();
      button.focus();
    }
    say(copied ? "Copied" : "The browser would not copy it");
  });
  return button;
}

export function readerOf({ decided_by: decidedBy, model }) {
  const named = { teacher: "your mark", examples: "regraded from your marks", llm: `decided by the language model ${model.llm}` }[decidedBy];
  return named ?? (model.large_encoder && "read again by the large encoder");
}

// reasonList takes the page's names for the references.
export const reasonList = (result, names = new Map()) => [
  result.uncertain && el("p", { class: "notice" }, "Uncertain: a tutor should ask again."),
  el("ul", { class: "reasons" }, result.reasons.map(({ doubt, detail, reference }) =>
    el("li", { class: doubt ? "doubt" : "" }, names.size > 1 && reference && `${names.get(reference)}: `, detail, doubt && el("strong", {}, " (a doubt)")))),
];

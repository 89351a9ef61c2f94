// A request has one format for all its texts. So where an exercise is HTML, what is typed as an answer is escaped.

const escapes = { "&": "&amp;", "<": "&lt;", ">": "&gt;", "\n": "<br>" };

export const asSent = (text, format) => (format === "html" ? text.replace(/[&<>\n]/g, (sign) => escapes[sign]) : text);

export const asTyped = (text, format) =>
  (format === "html" ? text.replace(/&amp;|&lt;|&gt;|<br>/g, (escape) => Object.keys(escapes).find((sign) => escapes[sign] === escape)) : text);

// spansAsTyped moves spans of a text as it was sent to the same words as they were typed.
export function spansAsTyped(spans, sent, format) {
  const place = (offset) => Array.from(asTyped(Array.from(sent).slice(0, offset).join(""), format)).length;
  return spans.map((span) => ({ ...span, start: place(span.start), end: place(span.end), text: asTyped(span.text, format) }));
}

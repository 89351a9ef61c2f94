// A spreadsheet's column, as it is pasted and copied.

// A spreadsheet puts quote marks around a cell that has a line break, and none around one that only has a quote mark.
// So in plain text, such a cell looks just like one answer that begins with a quote mark and a later one that ends with one.
const quotedCell = /^"((?:[^"]|"")*\n(?:[^"]|"")*)"$/gm;

// quotedLines returns the first such lines, if there are any, and whether they are read as one answer. Until the
// teacher says, they are if that is a short one.
export function quotedLines({ column, quoted }) {
  const longestCell = 3;
  const count = (text) => text.split("\n").length;
  const found = [...column.matchAll(quotedCell)];
  if (found.length === 0) return null;
  const first = count(column.slice(0, found[0].index));
  return { first, last: first + count(found[0][0]) - 1, joined: quoted ? quoted === "joined" : found.every(([cell]) => count(cell) <= longestCell) };
}

// cellsOf returns the answers. The last ends in a line break, and any more are empty cells.
export function cellsOf(fields) {
  const text = fields.column.replace(/\n$/, "");
  if (!quotedLines(fields)?.joined) return text.split("\n");
  return [...text.matchAll(new RegExp(`${quotedCell.source}|^(.*)$`, "gm"))].map(([, quoted, plain]) => plain ?? quoted.replaceAll('""', '"'));
}

// quotedIn tells how to read a paste, or returns "". A spreadsheet copies a table beside the plain text, and only one
// reading gives as many answers as that has rows.
export function quotedIn(clipboard) {
  const column = clipboard.getData("text/plain").replaceAll("\r", "");
  const rows = clipboard.getData("text/html").match(/<tr[\s>]/gi)?.length;
  return quotedLines({ column }) && ["apart", "joined"].find((quoted) => cellsOf({ column, quoted }).length === rows) || "";
}

// asCell keeps a student's text from running as a formula where it is pasted.
export function asCell(text) {
  const safe = /^\s*["=+\-@]/.test(text) && !/^-\d+(\.\d+)?$/.test(text) ? `'${text}` : text;
  return /[\t\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

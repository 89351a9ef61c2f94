import { call } from "./api.js";
import { cellsOf } from "./cells.js";
import { renderColumn } from "./column.js";
import { card, conflictList, el, legend, marked, modelLine, noticeList, quoted, readerOf, reasonList } from "./dom.js";
import { complete, draw, exerciseOf, read, setUp } from "./exercise.js";
import { dialogueOf } from "./turns.js";
import { asSent, asTyped, spansAsTyped } from "./typed.js";
import { evidenceIn, pointsText, schemeNotes, verdicts } from "./verdicts.js";
import { inPageWords } from "./wording.js";

const puddle = {
  question: "Why does a puddle disappear on a sunny day?",
  expectations: [{ text: "The sun heats the water.", hint: "What does sunshine do to it?" }, { text: "The water evaporates.", hint: "What happens to water as it warms?" }],
  require: "2",
  misconceptions: [{ text: "The sun absorbs the water.", hint: "The sun is far away. Where else could it go?" }],
};

const rates = {
  question: "Why does raising interest rates slow inflation?",
  expectations: [{ text: "Borrowing becomes more expensive.", points: "2" }, { text: "People spend less." }],
  misconceptions: [{ text: "The bank sets shop prices." }],
  require: "2",
};

const statuses = { stated: "stated", partial: "partly stated", contradicted: "contradicted", absent: "not stated" };

function referenceCard(name, sent, found, format) {
  const expected = sent.kind === "expectation";
  const missing = expected ? found.missing : [];
  const conflicts = expected ? found.conflicts : [];
  const evidence = found.evidence.map((span) => `“${asTyped(span.text, format)}”${span.turn === undefined ? "" : ` (earlier turn ${span.turn + 1})`}`);
  const status = !expected && found.status === "contradicted" ? "rightly denied" : statuses[found.status];
  return card(`${name}: ${status} (${found.score.toFixed(2)})`,
    marked(sent.text, { missing, conflict: conflicts.map((c) => c.a) }),
    evidence.length > 0 && el("p", { class: "evidence" }, el("strong", {}, "Evidence: "), evidence.join(", ")),
    missing.length > 0 && el("p", {}, el("strong", {}, "Missing: "), quoted(missing)),
    conflictList(conflicts));
}

function renderOne({ request, result, references }, names) {
  const [headline, meaning, tone] = verdicts[result.verdict];
  const layers = Object.fromEntries(Object.entries({ extra: result.extra, ...evidenceIn(result, references) })
    .map(([kind, spans]) => [kind, spansAsTyped(spans, request.answer, request.format)]));
  return [
    el("section", { class: `card verdict main ${tone}` },
      el("h2", {}, "Verdict"),
      el("p", { class: "headline" }, `${headline}, ${pointsText(result)}`),
      el("p", {}, `${meaning} The probability that it is correct is ${result.score.toFixed(2)}.`),
      marked(asTyped(request.answer, request.format), layers),
      result.extra.length > 0 && el("p", { class: "extras" }, el("strong", {}, "It also says: "), quoted(layers.extra)),
      reasonList(result, names),
      el("p", { class: "feedback" }, el("strong", {}, "To the student: "), result.feedback),
      noticeList(result), modelLine(result.model, readerOf(result))),
    result.references.map((found, i) => referenceCard(names.get(found.id), references[i], found, request.format)),
    legend("matched", "missing", "conflict", "extra"),
  ];
}

// The last check is kept, since marking a column asks for the same one again and again.
let checked = {};

async function check(fields, profile) {
  const request = { ...exerciseOf(fields).exercise, examples: undefined, ...profile };
  const of = JSON.stringify(request);
  if (checked.of !== of) {
    const answer = await call("v1/check", request).catch(() => null); // the assessment fails too, and says why
    checked = answer ? { of, ...answer } : {};
  }
  return checked;
}

// problemCard is what the page scrolls to, if it has an error.
const problemCard = (problems, names) => problems.length > 0 &&
  el("section", { class: `card ${problems.some(({ severity }) => severity === "error") ? "main verdict no" : ""}` },
    el("h2", {}, "Check this exercise"),
    el("ul", { class: "problems" }, problems.map(({ severity, reference, detail }) =>
      el("li", {}, el("strong", {}, `${severity === "error" ? "Error" : "Warning"}${reference ? `, ${names.get(reference)}` : ""}: `), inPageWords(detail, names)))));

// readingCard shows what the server made of a mark scheme, if that is not just what was sent.
function readingCard({ references = [], require = 1 }, request, names) {
  const parts = ({ text, wordings, reject, ignore }) => [text, wordings, reject, ignore];
  return JSON.stringify(references.map(parts)) !== JSON.stringify(request.references.map(parts)) &&
    card("How your key was read", require > 1 && el("p", {}, `${require} of these ideas count.`),
      el("ul", { class: "reading" }, references.map((r) => el("li", {}, el("strong", {}, `${names.get(r.id)}: `), r.text, schemeNotes(r)))));
}

export const assess = {
  complete, draw, read, setUp, aside: check,
  examples: {
    Partial: { ...puddle, answer: "the sun heats the water" },
    Correct: { ...puddle, answer: "I think the water gets heated by the sun. Then it evaporates. My boots got muddy." },
    Misconception: { ...puddle, answer: "the sun absorbs all the water" },
    Dialogue: { ...rates, answer: "so people spend less", turns: [
      { student: "it affects borrowing", tutor: "Does borrowing get cheaper or more expensive?" },
      { student: "it gets more expensive", tutor: "What do people do then?" },
    ] },
    "A class": {
      question: puddle.question, expectations: [{ text: "The water evaporates." }], misconceptions: puddle.misconceptions, mode: "column",
      column: ["it evaporates", "it dries up", "the puddle dries up in the heat", "it just dries up", "the sun absorbs it", "it turns into a gas",
        "it soaks into the ground", "it evaporates", "idk"].join("\n"),
    },
  },
  request(fields) {
    const { exercise, nameOf } = exerciseOf(fields);
    const send = (text) => asSent(text, fields.format);
    if (fields.mode === "column") {
      if (!fields.column.trim()) throw new Error("Paste some answers, one on each line.");
      const answers = cellsOf(fields).map((answer) => ({ answer: send(answer) }));
      return { path: "v1/assess/batch", request: { ...exercise, answers }, nameOf };
    }
    return { path: "v1/assess", request: { ...exercise, ...dialogueOf(fields.turns, send), answer: send(fields.answer) }, nameOf };
  },
  render(shown) {
    const { nameOf, names } = exerciseOf(shown.fields);
    const { problems = [], read_as: readAs = shown.request } = shown.aside;
    const references = readAs.references ?? [];
    for (const { id } of references) { // The items of a list have its id, and a number.
      const [, list, item] = /^(.*?)\.([\d.]+)$/.exec(id) ?? [];
      if (!names.has(id)) names.set(id, `${names.get(list)}, item ${item}`);
    }
    const read = { ...shown, references };
    return [problemCard(problems, names), readingCard(readAs, shown.request, names), shown.request.answers ? renderColumn(read, nameOf) : renderOne(read, names)];
  },
};

import { cellsOf, renderColumn } from "./column.js";
import { askAgain, card, conflictList, el, legend, marked, modelLine, noticeList, quoted } from "./dom.js";
import { exerciseOf, read, referenceName, setUp, write } from "./exercise.js";
import { pointsText, verdicts } from "./verdicts.js";

const puddle = {
  question: "Why does a puddle disappear on a sunny day?",
  expectations: [{ text: "The sun heats the water and the water evaporates." }],
  misconceptions: [{ text: "The sun absorbs the water." }],
};

const rates = {
  question: "Why does raising interest rates slow inflation?",
  expectations: [{ text: "Borrowing becomes more expensive.", points: "2" }, { text: "People spend less." }],
  misconceptions: [{ text: "The bank sets shop prices." }],
  require: "2",
};

const statuses = { stated: "stated", partial: "partly stated", contradicted: "contradicted", absent: "not stated" };

function referenceCard(sent, found) {
  const expected = sent.kind === "expectation";
  const missing = expected ? found.missing : [];
  const conflicts = expected ? found.conflicts : [];
  const evidence = found.evidence.map((span) => `“${span.text}”${span.turn === undefined ? "" : ` (earlier turn ${span.turn + 1})`}`);
  return card(`${referenceName(sent.id)}: ${statuses[found.status]} (${found.score.toFixed(2)})`,
    marked(sent.text, { missing, conflict: conflicts.map((c) => c.a) }),
    evidence.length > 0 && el("p", { class: "evidence" }, el("strong", {}, "Evidence: "), evidence.join(", ")),
    missing.length > 0 && el("p", {}, el("strong", {}, "Missing: "), quoted(missing)),
    conflictList(conflicts));
}

function renderOne(request, result) {
  const [headline, meaning, tone] = verdicts[result.verdict];
  const spans = (status) => result.references
    .filter((found, i) => (found.status === "stated" && request.references[i].kind === "expectation") === status)
    .flatMap((found) => found.evidence.filter((span) => span.turn === undefined));
  return [
    el("section", { class: `card verdict main ${tone}` },
      el("h2", {}, "Verdict"),
      el("p", { class: "headline" }, `${headline}, ${pointsText(result)}`),
      el("p", {}, `${meaning} The probability that it is correct is ${result.score.toFixed(2)}.`),
      marked(request.answer, { extra: result.extra, matched: spans(true), conflict: spans(false) }),
      result.extra.length > 0 && el("p", { class: "extras" }, el("strong", {}, "It also says: "), quoted(result.extra)),
      askAgain(result.uncertain), noticeList(result), modelLine(result.model)),
    result.references.map((found, i) => referenceCard(request.references[i], found)),
    legend("matched", "missing", "conflict", "extra"),
  ];
}

export const assess = {
  setUp, read, write,
  examples: {
    Partial: { ...puddle, answer: "the sun heats the water" },
    Correct: { ...puddle, answer: "I think the water gets heated by the sun. Then it evaporates. My boots got muddy." },
    Misconception: { ...puddle, answer: "the sun absorbs all the water" },
    Dialogue: { ...rates, history: "it affects borrowing\nit gets more expensive", answer: "so people spend less" },
    "A class": {
      question: puddle.question, expectations: [{ text: "The water evaporates." }], misconceptions: puddle.misconceptions, mode: "column",
      column: ["it evaporates", "it dries up", "the puddle dries up in the heat", "it just dries up", "the sun absorbs it", "it turns into a gas",
        "it soaks into the ground", "it evaporates", "idk"].join("\n"),
    },
  },
  request(fields) {
    const { exercise, nameOf } = exerciseOf(fields);
    if (fields.mode === "column") {
      if (!fields.column.trim()) throw new Error("Paste some answers, one on each line.");
      const answers = cellsOf(fields.column).map((answer) => ({ answer }));
      // A mark on an answer that has left the column, as for an earlier question, could not be seen or undone.
      const examples = fields.marks.filter(([text]) => answers.some(({ answer }) => answer === text)).map(([answer, label]) => ({ answer, label }));
      return { path: "v1/assess/batch", request: { ...exercise, examples, answers }, nameOf };
    }
    const history = fields.history.split("\n").filter((turn) => turn.trim());
    return { path: "v1/assess", request: { ...exercise, ...(history.length > 0 && { history }), answer: fields.answer }, nameOf };
  },
  render: (request, result, fields, update) =>
    (request.answers ? renderColumn(request, result, fields, update, exerciseOf(fields).nameOf) : renderOne(request, result)),
};

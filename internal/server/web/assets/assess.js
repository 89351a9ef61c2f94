import { askAgain, card, conflictList, el, legend, marked, noticeList } from "./dom.js";

const puddle = (answer) => ({
  question: "Why does a puddle disappear on a sunny day?",
  expectations: "The sun heats the water and the water evaporates.",
  misconceptions: "The sun absorbs the water.",
  answer,
});

const verdicts = {
  correct: ["✓ Correct", "The answer states an expectation."],
  partial: ["◐ Partly right", "The answer states part of an expectation."],
  contradictory: ["✗ Contradictory", "The answer contradicts an expectation."],
  misconception: ["✗ Misconception", "The answer states a misconception."],
  irrelevant: ["○ Irrelevant", "The answer does not bear on any expectation."],
  no_answer: ["○ No answer", "It is blank, gibberish, a plea for help, or the question again."],
};

const statuses = { stated: "stated", partial: "partly stated", contradicted: "contradicted", absent: "not stated" };

const references = (text, prefix, kind) =>
  text.split("\n").filter((line) => line.trim()).map((line, i) => ({ id: `${prefix}${i + 1}`, text: line, kind }));

function referenceCard(sent, found) {
  const expected = sent.kind === "expectation";
  const missing = expected && found.status !== "stated" ? found.missing : [];
  const conflicts = expected ? found.conflicts : [];
  return card(`${expected ? "Expectation" : "Misconception"} ${sent.id}: ${statuses[found.status]} (${found.score.toFixed(2)})`,
    marked(sent.text, { missing, conflict: conflicts.map((c) => c.a) }),
    missing.length > 0 && el("p", {}, el("strong", {}, "Missing: "), missing.map((span) => `“${span.text}”`).join(", ")),
    conflictList(conflicts));
}

export const assess = {
  path: "v1/assess",
  examples: {
    Partial: puddle("the sun heats the water"),
    Correct: puddle("I think the water gets heated by the sun. Then it evaporates."),
    Contradictory: puddle("the water doesnt evaporate"),
    Misconception: puddle("the sun absorbs all the water"),
    "The question again": puddle("a puddle disappears on a sunny day"),
  },
  request({ question, expectations, misconceptions, answer }) {
    const expected = references(expectations, "e", "expectation");
    if (expected.length === 0) throw new Error("Write at least one expectation to assess the answer against.");
    return { question, references: [...expected, ...references(misconceptions, "m", "misconception")], answer };
  },
  summary: (result) => verdicts[result.verdict][0],
  render(request, result) {
    const [headline, meaning] = verdicts[result.verdict];
    return [
      el("section", { class: `card verdict main ${result.verdict === "correct" ? "yes" : "no"}` },
        el("h2", {}, "Verdict"),
        el("p", { class: "headline" }, headline),
        el("p", {}, `${meaning} The probability that it is correct is ${result.score.toFixed(2)}.`),
        askAgain(result.uncertain), noticeList(result.notices)),
      result.references.map((found, i) => referenceCard(request.references[i], found)),
      legend("missing", "conflict"),
    ];
  },
};

// What the review page shows.

import { el, legend, marked } from "./dom.js";
import { pointsOf } from "./marking.js";
import { evidenceIn, pointsText, schemeNotes, verdicts } from "./verdicts.js";

export const counted = (n, one, many = `${one}s`) => `${n.toLocaleString("en")} ${n === 1 ? one : many}`;

export function button(label, onClick) {
  const node = el("button", { type: "button" }, label);
  node.addEventListener("click", onClick);
  return node;
}

const about = (likely) => (likely < 9.95 ? likely : Math.round(likely));

// exerciseList puts first the exercise that has most marks expected to be wrong.
export function exerciseList(exercises) {
  if (exercises.length === 0) return el("p", { class: "card" }, "This server has no exercises.");
  const sorted = exercises.toSorted((a, b) => b.expected_wrong.likely - a.expected_wrong.likely || b.disputed - a.disputed || b.answers - a.answers);
  return el("ol", { class: "exercises" }, sorted.map((e) => el("li", {},
    el("a", { class: "card", href: `#${new URLSearchParams({ exercise: e.name })}` },
      el("strong", {}, e.question || e.name),
      e.answers === 0 ? el("span", {}, "No student has answered yet.") : el("span", {},
        e.enough ? "✓ It needs no more marking. " : "", `About ${about(e.expected_wrong.likely)} of ${counted(e.unread, "unread mark")} may be wrong. `,
        e.disputed > 0 && el("b", { class: "notice" }, `${counted(e.disputed, "answer is", "answers are")} disputed. `),
        e.unconfirmed > 0 && el("b", { class: "notice" }, `It has changed since ${counted(e.unconfirmed, "mark was", "marks were")} given.`)),
      el("small", {}, `${e.name}: ${counted(e.answers, "different answer")}, ${e.marks} marked`)))));
}

export function questionCard(name, { exercise: { question, references = [], require = 1, marking_notes: notes }, max_points: most }) {
  const expected = references.filter(({ kind }) => kind !== "misconception").length;
  return [
    el("h2", { class: "text" }, question || name),
    el("details", { open: "" },
      el("summary", {}, `${counted(most, "point")}${expected > 1 ? `, for ${require} of ${expected} ideas` : ""}`),
      references.length === 0 && el("p", {}, "This question has no key, so your marks alone say what is wanted."),
      el("ol", { type: "A" }, references.map((r) => el("li", {},
        r.kind === "misconception" && el("b", {}, "Misconception: "), r.text, r.points && el("small", {}, ` (${counted(r.points, "point")})`),
        schemeNotes(r)))),
      notes && el("p", {}, el("b", {}, "Notes: "), notes)),
  ];
}

// progressCard takes the review as it is now, and as it was when the teacher opened it.
export function progressCard(review, first, onConfirm) {
  const { likely, at_most: atMost } = review.expected_wrong;
  const start = first.expected_wrong.likely;
  return [
    review.unconfirmed > 0 && el("p", { class: "notice" },
      `The question or its points have changed since ${counted(review.unconfirmed, "mark was", "marks were")} given, so those count for nothing now. `,
      "Mark them again below, or say that ", button("they all still hold", onConfirm)),
    review.enough && el("p", { class: "headline enough" }, "✓ You can stop here."),
    review.unread === 0 ? el("p", {}, review.marks > 0 ? "Every answer has been read." : "There is nothing to mark yet.") : [
      el("p", { class: "expected" }, "Of ", counted(review.unread, "mark"), " that no teacher has read, ", el("b", {}, `about ${about(likely)} may be wrong`),
        `, and at most ${atMost}.`, review !== first && start !== likely && ` It was about ${about(start)}.`,
        review.regrading > 0 && ` ${counted(review.regrading, "answer is", "answers are")} still being marked again.`),
      el("meter", { max: Math.max(start, likely, 1), value: likely, "aria-label": "Marks that may be wrong" }),
    ],
  ];
}

const reasons = {
  disputed: "A student disputes this mark.",
  doubt: "We are not sure of this one.",
  spot_check: "This is a spot check, of a mark that we think is right.",
};

export function answerCard(item, { exercise: { references = [] }, max_points: most }) {
  const { result, mark, history = [], prompts = [] } = item;
  const [headline, , tone] = verdicts[result.verdict];
  const turn = (text, number) => marked(text, evidenceIn(result, references, number));
  const earlier = mark && `${pointsOf(mark.points, mark.max_points ?? most)}${mark.question ? `, when the question was “${mark.question}”` : ""}`;
  const shown = Object.entries(evidenceIn(result, references)).filter(([, spans]) => spans.length > 0).map(([kind]) => kind);
  return [
    el("p", { class: `why ${item.why}` }, mark?.unconfirmed && item.why !== "disputed" ? "Does the earlier mark still hold?" : reasons[item.why],
      item.count > 1 && ` It was given ${item.count} times.`),
    history.map((text, i) => [el("h3", {}, "Student"), turn(text, i), prompts[i] && [el("h3", {}, "Tutor"), el("p", {}, prompts[i])]]),
    el("blockquote", {}, history.length > 0 && el("h3", {}, "Student"), turn(item.answer)),
    shown.length > 0 && legend(...shown),
    earlier && el("p", {}, `A teacher gave it ${earlier}.`),
    result.decided_by !== "teacher" && el("p", { class: `verdict ${tone}` }, "Our mark: ", el("b", {}, `${headline}, ${pointsText(result)}. `),
      el("small", {}, result.reasons?.find(({ doubt }) => doubt)?.detail)),
  ];
}

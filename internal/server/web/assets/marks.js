// A teacher's marks. Each belongs to the question that it was made for, and grades no other.

const wording = (text) => text.toLowerCase().replace(/\s+/g, " ").replace(/[ ?.!]+$/, "").trim();

export const topicOf = (fields) => JSON.stringify([wording(fields.question), wording(fields.expectations[0]?.text ?? "")]);

// sameness is equal for the answers that the server gives one mark.
export function sameness(fields, answer) {
  const spaced = answer.trim().replace(/\s+/g, " ");
  return [...fields.expectations, ...fields.misconceptions].some((idea) => idea.exact_case) ? spaced : spaced.toLowerCase();
}

export const ownMarks = (fields) => fields.marks.filter((mark) => mark.topic === topicOf(fields));

export const markOf = (fields, answer) =>
  ownMarks(fields).findLast((mark) => sameness(fields, mark.answer) === sameness(fields, answer))?.label ?? "";

// withMark takes the label "" to remove one.
export function withMark(fields, answer, label) {
  const topic = topicOf(fields);
  const others = fields.marks.filter((mark) => mark.topic !== topic || sameness(fields, mark.answer) !== sameness(fields, answer));
  return label ? [...others, { topic, answer, label }] : others;
}

// earlierMarks are those for the question that was marked last, which the teacher may only have reworded.
export function earlierMarks(fields) {
  const topic = fields.marks.at(-1)?.topic;
  return ownMarks(fields).length > 0 ? [] : fields.marks.filter((mark) => mark.topic === topic);
}

// A teacher's marks. Each belongs to the question that it was made for, and grades no other.

const wording = (text) => text.toLowerCase().replace(/\s+/g, " ").replace(/[ ?.!]+$/, "").trim();

export const topicOf = (fields) => JSON.stringify([wording(fields.question), wording(fields.expectations[0]?.text ?? "")]);

export const ownMarks = (fields) => fields.marks.filter((mark) => mark.topic === topicOf(fields));

// markOf returns the teacher's mark on any of some texts, which the server has said are the same answer.
export const markOf = (fields, texts) => ownMarks(fields).findLast((mark) => texts.includes(mark.answer));

// withMark gives those texts one mark, such as { points: 2 }, or takes theirs away.
export function withMark(fields, texts, mark) {
  const topic = topicOf(fields);
  const others = fields.marks.filter((other) => other.topic !== topic || !texts.includes(other.answer));
  return mark ? [...others, { topic, answer: texts[0], ...mark }] : others;
}

// earlierMarks are those for the question that was marked last, which the teacher may only have reworded.
export function earlierMarks(fields) {
  const topic = fields.marks.at(-1)?.topic;
  return ownMarks(fields).length > 0 ? [] : fields.marks.filter((mark) => mark.topic === topic);
}

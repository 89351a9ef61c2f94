// The teachers' page. Marking never waits for the server: marks go in an outbox, and the next answers are already here.

import { call } from "./api.js";
import { el, replace } from "./dom.js";
import { keyOf, keysHelp, MarkControl, pointsOf } from "./marking.js";
import { Outbox } from "./outbox.js";
import { answerCard, button, counted, exerciseList, progressCard, questionCard } from "./reviewcards.js";
import { inTab } from "./storage.js";

const byId = (id) => document.getElementById(id);
const [error, note] = [document.querySelector(".error"), document.querySelector(".state")];
const outbox = new Outbox(refused);

// The sitting is the teacher's work on one exercise. It is null on the list.
let sitting = null;
// stale is set when the page should ask the server again.
let stale = true;

const newSitting = (name) => ({
  name, review: null, first: null,
  // The current answer stays on the screen until she acts on it, whatever the server says meanwhile.
  current: null, control: null, upcoming: [],
  // done has what she has marked or skipped, for undoing. Each entry has an item, and a mark unless it was skipped.
  done: [],
  // shared is set once a colleague is seen to be marking too.
  shared: false,
});

const quote = ({ answer }) => `“${answer.length > 60 ? `${answer.slice(0, 60)}…` : answer}”`;

function said(mark) {
  if (!mark) return "skipped";
  return mark.stated ? `${counted(mark.stated.length, "idea")} ticked` : pointsOf(mark.points, sitting.review.max_points);
}

function draw() {
  const signedIn = byId("sign-in").hidden;
  byId("list").hidden = !signedIn || sitting !== null;
  byId("exercise").hidden = !signedIn || !sitting?.review;
  byId("all").hidden = !sitting;
  byId("sign-out").hidden = !signedIn;
  note.textContent = outbox.size > 0 ? `${counted(outbox.size, "change")} not saved yet…` : "";
  const last = sitting?.done.at(-1);
  byId("undo").disabled = !last;
  byId("skip").disabled = !sitting?.current;
  byId("last").textContent = last ? `${quote(last.item)}: ${said(last.mark)}${last.mark && !outbox.has(last.item.answer_id) ? ", saved" : ""}` : "";
}

function show(item) {
  const { review } = sitting;
  const references = review.exercise.references ?? [];
  sitting.current = item;
  sitting.control = item && new MarkControl({ name: "Your mark", choices: review.choices, references, onMark: give });
  if (item) {
    sitting.control.show(null, item.result);
    replace(byId("answer"), answerCard(item, review), sitting.control.element);
    sitting.control.element.focus({ preventScroll: true });
    byId("answer").scrollIntoView({ block: "nearest" });
  } else {
    replace(byId("answer"), el("p", {}, stale || outbox.size > 0 ? "Waiting for more answers…" : "No more answers need you just now."));
  }
  draw();
}

// showNext takes the first answer. Beside a colleague it takes one of the first few, so that the two seldom meet.
function showNext() {
  const { upcoming, shared } = sitting;
  const alike = upcoming.slice(0, 8).filter(({ why }) => (why === "disputed") === (upcoming[0].why === "disputed")).length;
  show(upcoming.splice(shared ? Math.floor(Math.random() * alike) : 0, 1)[0] ?? null);
}

// give takes null to skip the answer.
function give(mark) {
  const item = sitting.current;
  if (!item) return;
  if (mark) outbox.add({ id: item.answer_id, mark, onlyFirst: !item.mark });
  sitting.done.push({ item, mark });
  ask();
  showNext();
}

function undo() {
  const { item, mark } = sitting.done.pop() ?? {};
  if (!item) return;
  const earlier = item.mark?.unconfirmed ? null : item.mark;
  if (mark) outbox.add({ id: item.answer_id, mark: earlier && { label: earlier.label, points: earlier.points, stated: earlier.stated } });
  if (mark && earlier && item.why === "disputed") outbox.add({ id: item.answer_id, dispute: true });
  if (sitting.current) sitting.upcoming.unshift(sitting.current);
  ask();
  show(item);
}

function remark(...parts) {
  const node = el("p", { class: "card notice", role: "alert" }, parts, " ", button("Close", () => node.remove()));
  byId("remarks").append(node);
  return node;
}

async function refused(change, cause) {
  const item = sitting?.done.find((entry) => entry.item.answer_id === change.id)?.item;
  const which = item ? quote(item) : "an earlier answer";
  if (sitting) sitting.done = sitting.done.filter((entry) => entry.item !== item);
  if (cause.code !== "already_marked") {
    remark(`Your mark for ${which} was not saved. ${cause.message}`);
    return;
  }
  if (sitting) sitting.shared = true;
  const theirs = await call(`v1/answers/${change.id}`).catch(() => null);
  if (theirs?.mark && theirs.mark.points === change.mark.points) return;
  const gave = theirs?.mark ? pointsOf(theirs.mark.points, theirs.result.max_points) : "another mark";
  const node = remark(`A colleague has just given ${which} ${gave}, and that stands. `, button("Use mine instead", () => {
    outbox.add({ id: change.id, mark: change.mark });
    node.remove();
    ask();
  }));
}

async function confirmAll() {
  try {
    await call(`v1/exercises/${encodeURIComponent(sitting.name)}/confirm`, null, { method: "POST" });
    if (sitting?.current?.mark?.unconfirmed) sitting.current = null;
  } catch (cause) {
    remark(`The marks were not confirmed. ${cause.message}`);
  }
  ask();
}

async function fetchReview(own) {
  const skipped = own.done.filter(({ mark }) => !mark).map(({ item }) => item.answer_id);
  const firstMarks = own.done.filter(({ item, mark }) => mark && !item.mark && !outbox.has(item.answer_id)).length;
  const review = await call(`v1/exercises/${encodeURIComponent(own.name)}/review?limit=${Math.min(20 + skipped.length, 1000)}`);
  if (own !== sitting) return;
  const edited = JSON.stringify(review.exercise) !== JSON.stringify(own.review?.exercise);
  const passed = (id) => id === own.current?.answer_id && !edited || outbox.has(id) || own.done.some(({ item, mark }) => !mark && item.answer_id === id);
  own.review = review;
  own.first ??= review;
  own.shared ||= review.marks > own.first.marks + firstMarks;
  own.upcoming = review.answers.filter(({ answer_id: id }) => !passed(id));
  if (edited) replace(byId("question"), questionCard(own.name, review));
  replace(byId("progress"), progressCard(review, own.first, confirmAll));
  byId("keys").textContent = keysHelp(review.exercise.references ?? []);
  draw();
  if (!own.current || edited) showNext();
}

async function fetchList() {
  const { exercises } = await call("v1/exercises");
  // Only a teacher's key gets the counts, and only from a server with a store. This route says which is missing.
  if (exercises.length > 0 && !exercises[0].expected_wrong) await call(`v1/exercises/${encodeURIComponent(exercises[0].name)}/review`);
  replace(byId("list"), exerciseList(exercises));
}

let working = false;
let timer, failures = 0;

// ask sends the outbox and then fetches what the page shows, one request at a time. After a failure it waits longer
// each time, and further marks do not hurry it.
function ask() {
  stale = true;
  if (!working && failures === 0 && byId("sign-in").hidden) work();
}

async function work() {
  clearTimeout(timer);
  working = true;
  try {
    while (outbox.size > 0 || stale) {
      if (outbox.size > 0) {
        await outbox.sendFirst();
      } else {
        stale = false;
        await (sitting ? fetchReview(sitting) : fetchList());
      }
      error.hidden = true;
      failures = 0;
      draw();
    }
    timer = setTimeout(() => document.hidden || ask(), sitting?.review?.regrading > 0 ? 1500 : 20_000);
  } catch (cause) {
    failed(cause);
  }
  working = false;
}

function failed(cause) {
  const locked = cause.status === 401 || cause.status === 403;
  error.hidden = locked && !byId("key").value;
  error.textContent = locked ? "That is not a teacher's key for this server." : cause.message;
  if (locked) {
    failures = 0;
    signOut();
  } else if (cause.passing) {
    if (outbox.size > 0) error.textContent = `${cause.message.replace(/ Try again.*/, "")} Your marks are kept here, and will be sent when it is back.`;
    stale = true;
    timer = setTimeout(work, Math.min(500 * 2 ** failures++, 8000));
  } else {
    failures = 0;
  }
}

function signOut() {
  inTab.remove("key");
  byId("key").value = "";
  byId("sign-in").hidden = false;
  byId("key").focus();
  draw();
}

// route follows the part of the address after the #. It takes a key out of it, so that the key is not shown or bookmarked.
function route() {
  const fields = new URLSearchParams(location.hash.slice(1).replace(/(?<=(^|&)key=[^&]*)\+/g, "%2B"));
  const fromLink = fields.get("key");
  if (fromLink) {
    inTab.set("key", fromLink);
    fields.delete("key");
    history.replaceState(null, "", `#${fields}`);
  }
  byId("key").value = inTab.get("key") ?? fromLink ?? byId("key").value;
  byId("sign-in").hidden = true;
  sitting = fields.has("exercise") ? newSitting(fields.get("exercise")) : null;
  error.hidden = true;
  draw();
  ask();
}

byId("sign-in").addEventListener("submit", (event) => {
  event.preventDefault();
  inTab.set("key", byId("key").value);
  route();
});
byId("sign-out").addEventListener("click", signOut);
byId("undo").addEventListener("click", undo);
byId("skip").addEventListener("click", () => give(null));
addEventListener("keydown", (event) => {
  if (byId("exercise").hidden || sitting.control?.press(event)) return;
  if (keyOf(event) === "u" || event.key === "z" && (event.ctrlKey || event.metaKey)) undo();
  else if (keyOf(event) === "s") give(null);
});
addEventListener("beforeunload", (event) => outbox.size > 0 && event.preventDefault());
document.addEventListener("visibilitychange", () => document.hidden || ask());
addEventListener("hashchange", route);
route();

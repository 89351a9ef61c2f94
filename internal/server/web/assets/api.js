// Calls the server, and says in the page's own words what went wrong.

const apiKey = () => document.getElementById("key").value.trim();

// The server's deadline and its time to send an answer, once /v1/info has said what that is.
let patience = 15;
export const setDeadline = (seconds) => { patience = seconds + 5; };

// tooLarge takes a function that gives the page's name for a field of the request.
function tooLarge({ detail }, nameOf) {
  const text = /^(\S+) has (\d+) code points, and the limit is (\d+)/.exec(detail);
  if (text) return `${nameOf(text[1])} is too long: it has ${text[2]} characters, and the limit is ${text[3]}.`;
  const list = /^(\S+) has (?:more items than the limit of|.* and the limit is) (\d+)/.exec(detail);
  if (list) return `${nameOf(list[1])}: there are too many. The limit is ${list[2]}.`;
  if (/examples cannot be read/.test(detail)) return "There are too many marked answers to learn from at once. Clear some of your marks.";
  return "That is too much text to send at once. Try less.";
}

const plainErrors = {
  unauthorized: () => (apiKey() ? "The server does not accept that API key. Check it above." : "This server needs an API key. Enter one above."),
  overloaded: () => "The server is busy. Try again in a moment.",
  timeout: () => "The server took too long. Try again, or try less text.",
  request_timeout: () => "The connection is too slow to send that. Try again.",
  unknown_profile: () => "The server no longer has that profile. Choose another above.",
  no_encoder: () => "That needs the encoder. Start the server with --encoder hub.",
  internal: () => "The server failed on that request. Its log has the cause.",
  store_unavailable: () => "The server cannot reach its store of answers just now.",
  no_store: () => "This server keeps no answers. Start it with --store.",
  unknown_answer: () => "That answer has been deleted.",
  too_large: tooLarge,
};

export const describe = (problem, nameOf) =>
  plainErrors[problem.code]?.(problem, nameOf) ?? `${problem.detail.replace(/^\S+/, nameOf)}.`;

// A Refusal is an error that the server gave, or that a proxy did. Its status is 0 if nothing answered.
class Refusal extends Error {
  constructor(message, status = 0, code = "") {
    super(message);
    Object.assign(this, { status, code, passing: status === 0 || status === 408 || status === 429 || status >= 500 });
  }
}

async function send(path, body, { nameOf = (field) => field, method = body ? "POST" : "GET", headers = {} }) {
  if (/[^ -~]/.test(apiKey())) throw new Refusal("A key has only plain letters, digits and punctuation.", 401);
  if (apiKey()) headers = { ...headers, Authorization: `Bearer ${apiKey()}` };
  const signal = AbortSignal.timeout(1000 * patience);
  let response, answer;
  try {
    response = await fetch(path, { method, headers, body: body && JSON.stringify(body), signal });
    answer = response.status === 204 ? {} : JSON.parse(await response.text());
  } catch {
    if (signal.aborted) throw new Refusal(`The server did not answer within ${Math.round(patience)} seconds. Try again.`);
    if (!response) throw new Refusal("The server cannot be reached. Is it still running?");
  }
  if (response.ok && answer) return answer;
  if (answer?.code && answer.detail) throw new Refusal(describe(answer, nameOf), response.status, answer.code);
  // This came from a proxy, and not from the server.
  if (response.status === 413) throw new Refusal("That is too much text to send at once. Try less.", 413);
  throw new Refusal("The service is not available just now. Try again in a moment.");
}

let inFlight = Promise.resolve();

// call waits for the request before it, so a page has only one in flight however fast its user is.
export function call(path, body, options = {}) {
  const answer = inFlight.then(() => send(path, body, options));
  inFlight = answer.catch(() => {});
  return answer;
}

// curlCommand names the key by a variable, so that a screenshot does not show it.
export function curlCommand(path, body) {
  const quote = (text) => `'${text.replaceAll("'", "'\\''")}'`;
  const authorization = apiKey() ? ' -H "Authorization: Bearer $API_KEY"' : "";
  return `curl ${quote(new URL(path, location.href).href)}${authorization} -d ${quote(JSON.stringify(body))}`;
}

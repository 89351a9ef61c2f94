import { assess } from "./assess.js";
import { compare } from "./compare.js";
import { card, el } from "./dom.js";

const byId = (id) => document.getElementById(id);
const apiKey = () => byId("key").value.trim();

const plainErrors = {
  unauthorized: () => "This server needs an API key. Enter a valid one above.",
  overloaded: () => "The server is busy. Try again in a moment.",
  timeout: () => "The server took too long. Try a shorter text.",
  too_large: (problem) => `That is too long: ${problem.detail}.`,
};

async function call(path, body) {
  if (/[^ -~]/.test(apiKey())) throw new Error("An API key has only plain letters, digits and punctuation.");
  const headers = apiKey() ? { Authorization: `Bearer ${apiKey()}` } : {};
  const response = await fetch(path, body ? { method: "POST", headers, body: JSON.stringify(body) } : { headers }).catch(() => {
    throw new Error("The server cannot be reached. Is it still running?");
  });
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return answer;
  throw new Error(plainErrors[answer?.code]?.(answer) ?? `The request failed: ${answer?.detail ?? `status ${response.status}`}.`);
}

function showError(error) {
  byId("error").textContent = error?.message ?? "";
  byId("error").hidden = !error;
  if (error) byId("error").scrollIntoView({ block: "nearest" });
}

// curlCommand names the key by a variable, so that a screenshot does not show it.
function curlCommand(path, body) {
  const quote = (text) => `'${text.replaceAll("'", "'\\''")}'`;
  const authorization = apiKey() ? ' -H "Authorization: Bearer $API_KEY"' : "";
  return `curl ${quote(new URL(path, location.href).href)}${authorization} -d ${quote(JSON.stringify(body))}`;
}

// setUp wires a view to its panel, and returns a function that runs its first example.
function setUp(panel, view) {
  const form = panel.querySelector("form");
  const output = panel.querySelector(".result");
  let latest = 0;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const turn = ++latest;
    try {
      const fields = Object.fromEntries([...form.querySelectorAll("textarea")].map((area) => [area.name, area.value]));
      const request = view.request(fields);
      if (byId("profile").value !== "default") request.profile = byId("profile").value;
      const result = await call(view.path, request);
      if (turn !== latest) return;
      showError(null);
      byId("status").textContent = view.summary(result);
      output.replaceChildren(el("div", {}, view.render(request, result),
        card("The same request with curl", el("pre", { class: "curl", tabindex: "0" }, curlCommand(view.path, request)))));
    } catch (error) {
      if (turn !== latest) return;
      output.replaceChildren();
      showError(error);
    }
  });
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  });
  const buttons = Object.entries(view.examples).map(([name, fields]) => {
    const button = el("button", { type: "button" }, name);
    button.addEventListener("click", () => {
      for (const [field, text] of Object.entries(fields)) form.elements[field].value = text;
      form.requestSubmit();
    });
    return button;
  });
  panel.querySelector(".examples").append(...buttons);
  return () => latest === 0 && buttons[0].click();
}

const tabs = [...document.querySelectorAll("[role=tab]")];
const panelOf = (tab) => byId(tab.getAttribute("aria-controls"));
const firstExamples = [setUp(panelOf(tabs[0]), compare), setUp(panelOf(tabs[1]), assess)];

function select(index) {
  tabs.forEach((tab, i) => {
    tab.setAttribute("aria-selected", i === index);
    tab.tabIndex = i === index ? 0 : -1;
    panelOf(tab).hidden = i !== index;
  });
  showError(null);
  firstExamples[index]();
}

tabs.forEach((tab, i) => {
  tab.addEventListener("click", () => select(i));
  tab.addEventListener("keydown", (event) => {
    if (event.key !== "ArrowLeft" && event.key !== "ArrowRight") return;
    select(1 - i);
    tabs[1 - i].focus();
  });
});

const resubmit = () => document.querySelector("[role=tabpanel]:not([hidden]) form").requestSubmit();

// A failure here is not shown: the request that follows fails too, and says why.
async function loadProfiles() {
  const info = await call("v1/info").catch(() => null);
  const chosen = byId("profile").value;
  if (!info) return;
  byId("profile").replaceChildren(...info.profiles.map((p) => new Option(p.name, p.name, false, p.name === chosen)));
}

byId("profile").addEventListener("change", resubmit);
byId("key").addEventListener("change", () => loadProfiles().then(resubmit));
loadProfiles();
select(0);

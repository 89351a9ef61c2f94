import { call, setDeadline } from "./api.js";
import { assess } from "./assess.js";
import { compare } from "./compare.js";
import { Panel } from "./panel.js";
import { recall, remember } from "./storage.js";

const byId = (id) => document.getElementById(id);
const profiles = byId("profile");
const tabs = [...document.querySelectorAll("[role=tab]")];
const saved = recall("page") ?? { view: 0, profile: "default" };
let current = saved.view;
let info = null;

function showInfo() {
  const chosen = profiles.value;
  const names = info.profiles.map((p) => p.name);
  // A profile that has gone stays chosen, so that no result changes profile in silence.
  if (!names.includes(chosen)) names.push(chosen);
  if (String(names) !== String([...profiles.options].map((option) => option.value))) {
    profiles.replaceChildren(...names.map((name) => new Option(name, name, false, name === chosen)));
  }
  byId("no-encoder").hidden = Boolean(info.model.encoder);
  byId("words-profile").hidden = !info.model.encoder || Boolean(info.profiles.find((p) => p.name === chosen)?.encoder);
  setDeadline(info.limits.timeout_seconds);
}

// A failure here is not shown: a request fails too, and says why.
async function refreshInfo() {
  info = (await call("v1/info").catch(() => null)) ?? info;
  if (info) showInfo();
}

profiles.replaceChildren(new Option(saved.profile, saved.profile));
const page = { profile: () => profiles.value, refreshInfo };
const panels = [new Panel(byId("compare"), compare, page), new Panel(byId("assess"), assess, page)];

function select(index) {
  current = index;
  remember("page", { view: index, profile: profiles.value });
  tabs.forEach((tab, i) => {
    tab.setAttribute("aria-selected", i === index);
    tab.tabIndex = i === index ? 0 : -1;
    panels[i].section.hidden = i !== index;
  });
  panels[index].refresh();
}

tabs.forEach((tab, i) => {
  tab.addEventListener("click", () => select(i));
  tab.addEventListener("keydown", (event) => {
    if (event.key !== "ArrowLeft" && event.key !== "ArrowRight") return;
    select(1 - i);
    tabs[1 - i].focus();
  });
});

profiles.addEventListener("change", () => select(current));
profiles.addEventListener("focus", refreshInfo);
addEventListener("focus", refreshInfo);
byId("key").addEventListener("change", () => panels[current].submit());
select(current);

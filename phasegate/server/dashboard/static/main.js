// Picks the view that the address names: #/, #/cases/ID, #/guide/THREAD or #/charts.

import { showTrouble } from "./api.js";
import { caseView } from "./case.js";
import { casesView } from "./cases.js";
import { chartsView } from "./charts.js";
import { guideView } from "./guide.js";
import { onKey, showKeys } from "./keys.js";

const main = document.querySelector("main");
let leaving = new AbortController();

function route() {
  leaving.abort();
  leaving = new AbortController();
  const { pathname, searchParams } = new URL(location.hash.slice(1), location.origin);
  const [, name, id] = pathname.split("/");
  const section = ["guide", "charts"].includes(name) ? name : "cases";
  const view = { guide: guideView, charts: chartsView, cases: id ? caseView : casesView }[section];
  for (const link of document.querySelectorAll("[data-view]")) {
    link.ariaCurrent = link.dataset.view === section ? "page" : null;
  }
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  showTrouble(null);
  document.title = "Phasegate";
  main.replaceChildren();
  main.focus();
  scrollTo(0, 0);
  view(main, { id, query: searchParams, signal: leaving.signal });
}

function applyTheme() {
  document.body.style.colorScheme = localStorage.theme ?? "";
}

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (localStorage.theme ?? system) === "dark" ? "light" : "dark";
  if (next === system) localStorage.removeItem("theme");
  else localStorage.theme = next;
  applyTheme();
}

document.getElementById("theme").addEventListener("click", switchTheme);
document.getElementById("keys").addEventListener("click", showKeys);
addEventListener("keydown", onKey);
addEventListener("hashchange", route);
applyTheme();
route();

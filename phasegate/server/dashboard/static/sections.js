// A case's verdict and its sections, laid out from the same outline as the reports.

import { el } from "./dom.js";
import { openEvidence } from "./evidence.js";
import { count, dotted } from "./format.js";
import { factList, meter, panel } from "./parts.js";

export function verdictPanel({ verdict, standing, summary, facts }) {
  return el(
    "section.panel.verdict.stack",
    { "data-tone": verdict, "aria-label": "Verdict" },
    el("p", el("strong", verdict), el("span.note", dotted(...standing))),
    el("p.summary", summary),
    factList(facts),
  );
}

function entryRow(id, entry, key) {
  const line = [
    entry.label && el("span.label", entry.label),
    el("span.grow", entry.text, entry.note && el("small", entry.note)),
    entry.score !== null && meter(entry.score),
  ];
  const attributes = { "data-tone": entry.label };
  if (!entry.events.length && !entry.queries.length) return el("li", el("div.entry", attributes, line));
  const cites = entry.events.length ? count(entry.events.length, "event") : "query";
  const opens = { ...attributes, "data-key": key, onclick: () => openEvidence(id, entry) };
  return el("li", el("button.entry.stop", opens, line, el("span.cites", cites)));
}

export function sectionPanel(id, { title, about, entries }) {
  const rows = entries.map((entry, place) => entryRow(id, entry, `${title} ${place}`));
  return panel(title, about, el("ul.entries", rows));
}

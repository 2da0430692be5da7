// A case's verdict and its sections, laid out from the same outline as the reports.

import { el, fill } from "./dom.js";
import { openEvidence } from "./evidence.js";
import { count, dotted } from "./format.js";
import { factList, meter, panel, quoted } from "./parts.js";

const FOLD = 8;

export function verdictPanel({ verdict, standing, summary, facts }) {
  return el(
    "section.panel.verdict.stack",
    { "data-tone": verdict, "aria-label": "Verdict" },
    el("p", el("strong", verdict), el("span.note", dotted(...standing))),
    el("p.summary", quoted(summary)),
    factList(facts),
  );
}

function entryRow(id, entry, key) {
  const line = [
    entry.label && el("span.label", entry.label),
    el("span.grow", quoted(entry.text), entry.note && el("small", entry.note)),
    entry.score !== null && meter(entry.score),
  ];
  const attributes = { "data-tone": entry.label };
  if (!entry.events.length && !entry.queries.length)
    return el("li", el("div.entry", attributes, line));
  const cites = entry.events.length ? count(entry.events.length, "event") : "query";
  const opens = { ...attributes, "data-key": key, onclick: () => openEvidence(id, entry) };
  return el("li", el("button.entry.stop", opens, line, el("span.cites", cites)));
}

function sectionPanel(id, { title, about, entries }, unfolded) {
  const rows = entries.map((entry, place) => entryRow(id, entry, `${title} ${place}`));
  const folded = !unfolded.has(title) && rows.length > FOLD + 2;
  const list = el("ul.entries", folded ? rows.slice(0, FOLD) : rows);
  if (folded) {
    const onclick = () => {
      unfolded.add(title);
      fill(list, rows);
      rows[FOLD].querySelector("button")?.focus();
    };
    const more = `Show ${rows.length - FOLD} more`;
    list.append(el("li", el("button.entry.more.stop", { onclick, "data-key": title }, more)));
  }
  return panel(title, about, list);
}

/** `unfolded` holds the titles of long sections that the reader has opened in full. */
export function sectionPanels(id, sections, unfolded) {
  const panels = sections.map((section) => sectionPanel(id, section, unfolded));
  const jump = ({ title, entries }, place) =>
    el(
      "button.quiet",
      { onclick: () => panels[place].scrollIntoView(), "data-key": `jump ${title}` },
      `${title} `,
      el("strong", entries.length),
    );
  return [el("nav.jumps", { "aria-label": "Sections" }, sections.map(jump)), panels];
}

// The list of cases. Its filters live in the address, so a filtered list can be shared.

import { API, watch } from "./api.js";
import { el, fill } from "./dom.js";
import { count, moment, number, percent } from "./format.js";
import { newCase } from "./new-case.js";
import { badge, caseLink, select, shortcut, statusMark, table } from "./parts.js";

const HEADINGS = [
  "Verdict",
  "Alert",
  "Status",
  "Phase",
  "Confidence",
  "Severity",
  "Truth",
  "Opened",
];
const VERDICTS = ["malicious", "benign", "inconclusive"];
const STATUSES = ["queued", "running", "paused", "stopped", "cancelled", "finished"];
const SPANS = [
  ["1", "Last hour"],
  ["24", "Last day"],
  ["168", "Last week"],
  ["720", "Last 30 days"],
];

function row(found) {
  const link = el("a.stop", { href: caseLink(found.id), "data-key": found.id }, found.title);
  const wrong = found.truth && found.truth !== found.verdict;
  return [
    badge(found.verdict),
    el("div.titled", link, el("code", found.id)),
    statusMark(found.status),
    [found.phase, found.round > 0 && el("span.note", ` · round ${found.round}`)],
    found.confidence !== null && percent(found.confidence),
    found.severity !== "none" && found.severity,
    found.truth && el(wrong ? "strong.problem" : "span.note", wrong ? found.truth : "agrees"),
    el("time.note", moment(found.created)),
  ];
}

export function casesView(main, { query, signal }) {
  const results = el("div");
  const phases = el("span");
  const waiting = el("span");

  function set(name, value) {
    query.delete("offset");
    if (value) query.set(name, value);
    else query.delete(name);
    history.replaceState(null, "", `#/?${query}`);
    refresh();
  }

  function filter(name, label, options) {
    const onchange = ({ target }) => set(name, target.value);
    const attributes = { name, onchange, "aria-label": label, "data-key": name };
    return select(attributes, [["", `Any ${label.toLowerCase()}`], ...options], query.get(name));
  }

  function pager({ total, offset, limit, cases }) {
    const turn = (label, key, to, possible) =>
      shortcut(label, key, () => set("offset", to), { disabled: !possible });
    const range = `${number(offset + 1)}–${number(offset + cases.length)} of `;
    return el(
      "div.toolbar",
      el("p.note.grow", { role: "status" }, cases.length < total && range, count(total, "case")),
      turn("Newer", "[", Math.max(0, offset - limit), offset > 0),
      turn("Older", "]", offset + limit, offset + limit < total),
    );
  }

  function show(page) {
    const known = String(page.phases);
    if (phases.dataset.known !== known) fill(phases, filter("phase", "Phase", page.phases));
    phases.dataset.known = known;
    const paused = `${count(page.paused, "case")} waiting for approval`;
    fill(waiting, page.paused > 0 && el("a.waiting", { href: "#/?status=paused" }, paused));
    const nothing = query.size
      ? "No case matches these filters."
      : "No cases yet. Start one here, with phasegate investigate, or through the webhook.";
    const list = page.cases.length ? table(HEADINGS, page.cases.map(row)) : el("p.empty", nothing);
    fill(results, el("div.panel.cases", list), page.total > 0 && pager(page));
  }

  let typing;
  const search = el("input.grow", {
    type: "search",
    value: query.get("text"),
    placeholder: "Search titles and ids",
    "aria-label": "Search",
    "data-shortcut": "/",
    "data-help": "Search",
    oninput() {
      clearTimeout(typing);
      typing = setTimeout(() => signal.aborted || set("text", search.value.trim()), 150);
    },
  });
  fill(
    main,
    el(
      "div.toolbar",
      el("h1", "Cases"),
      waiting,
      search,
      filter("verdict", "Verdict", VERDICTS),
      filter("status", "Status", STATUSES),
      phases,
      filter("hours", "Time", SPANS),
      shortcut("New case", "n", newCase, { class: "primary" }),
    ),
    results,
  );
  const refresh = watch({ url: () => `${API}/cases?${query}`, show, seconds: () => 3, signal });
}

// Small pieces that several views draw.

import { el } from "./dom.js";

export const caseLink = (id) => `#/cases/${encodeURIComponent(id)}`;
export const badge = (text) => text && el("span.badge", { "data-tone": text }, text);
export const statusMark = (status) => el("span.status", { "data-tone": status }, status);
export const meter = (share) => el("span.meter", { share, "aria-hidden": "true" });

/** Claims quote commands between backticks. */
export const quoted = (text) =>
  text
    .split(/(?<![^\s(])`([^`]+)`(?!\w)/)
    .map((piece, place) => (place % 2 ? el("code", piece) : piece));

export function panel(title, about, ...content) {
  return el("section.panel", el("h2", title, about && el("span", about)), content);
}

export function factList(facts) {
  return el(
    "dl",
    Object.entries(facts).map(([name, value]) => [el("dt", name), el("dd", value)]),
  );
}

/** A button that a key also presses. */
export function shortcut(label, key, onclick, attributes = {}) {
  const help = attributes["aria-label"] ?? label;
  const keyed = { "data-shortcut": key, "data-help": help, "data-key": help };
  return el("button", { type: "button", onclick, ...keyed, ...attributes }, label);
}

/** `options` holds values, or pairs of a value and its label. */
export function select(attributes, options, chosen) {
  const option = ([value, label]) =>
    Object.assign(el("option", { selected: value === chosen }, label), { value });
  const pairs = options.map((entry) => (Array.isArray(entry) ? entry : [entry, entry]));
  return el("select", attributes, pairs.map(option));
}

export function table(headings, rows) {
  return el(
    "table",
    el(
      "thead",
      el(
        "tr",
        headings.map((heading) => el("th", { scope: "col" }, heading)),
      ),
    ),
    el(
      "tbody",
      rows.map((cells) =>
        el(
          "tr",
          cells.map((cell) => el("td", [cell])),
        ),
      ),
    ),
  );
}

/** Each phase has an id, a label and a description, and may have a `note` and be `visited`. */
export function phaseBar(phases, current) {
  const item = ({ id, label, description, note, visited }) =>
    el(
      visited ? "li.visited" : "li",
      { "aria-current": id === current && "step", title: description },
      el("strong", label),
      note && el("span", note),
    );
  return el("ol.phases", { "aria-label": "Phases" }, phases.map(item));
}

export function code(text) {
  const copy = async ({ target }) => {
    await navigator.clipboard.writeText(text);
    target.textContent = "Copied";
  };
  return el(
    "div.code",
    el("pre", { tabindex: 0 }, text),
    navigator.clipboard && el("button.quiet", { type: "button", onclick: copy }, "Copy"),
  );
}

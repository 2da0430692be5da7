// The figures of `phasegate stats`, drawn. Every bar also states its number.

import { API, watch } from "./api.js";
import { el, fill } from "./dom.js";
import { compact, count, dollars, dotted, duration, number, percent } from "./format.js";
import { meter, panel, table } from "./parts.js";

const MEASURES = {
  seconds: { title: "Time", show: duration, tick: (bound) => `${bound}s` },
  rounds: { title: "Rounds", show: number, tick: number },
  tokens: { title: "Tokens", show: compact, tick: compact },
};

const sum = (counts) => Object.values(counts).reduce((total, value) => total + value, 0);
const share = (part, whole) => (whole ? percent(part / whole) : "–");

function bars(counts, nothing) {
  const total = sum(counts);
  if (!total) return el("p.empty", nothing);
  const bar = ([name, value]) =>
    el(
      "li",
      { "data-tone": name },
      el("span", name),
      meter(value / total),
      el("span", number(value)),
      el("span.note", share(value, total)),
    );
  return el("ul.bars", Object.entries(counts).map(bar));
}

function histogram(spread, { show, tick }) {
  if (!spread.most) return el("p.note", "none");
  const tallest = Math.max(...spread.counts);
  const column = (cases, place) => {
    const bound = spread.bounds[place];
    const label = bound === undefined ? "more" : `${bound ? "≤" : ""}${tick(bound)}`;
    const bar = el(
      "span.column",
      { share: cases / tallest },
      cases > 0 && el("span", compact(cases)),
    );
    return el("li", { "aria-label": `${label}: ${count(cases, "case")}` }, bar, el("small", label));
  };
  const figures = [
    `median ${show(spread.median)}`,
    `p90 ${show(spread.p90)}`,
    `most ${show(spread.most)}`,
  ];
  return [el("ol.histogram", spread.counts.map(column)), el("p.note", dotted(...figures))];
}

function spreads(phases) {
  const measures = Object.entries(MEASURES);
  return table(
    ["Phase", ...measures.map(([, { title }]) => title)],
    phases.map((phase) => [
      [el("strong", phase.phase), el("p.note", count(phase.cases, "case"))],
      ...measures.map(([name, measure]) => histogram(phase.spreads[name], measure)),
    ]),
  );
}

function quality(phases) {
  const rate = (part, whole) => el("span.rate", meter(whole && part / whole), share(part, whole));
  return table(
    ["Phase", "Rounds", "Cases", "Conclusive", "Mean confidence", "Right", "Judged"],
    phases.flatMap((phase) =>
      phase.quality.map((group, place) => [
        place === 0 && el("strong", phase.phase),
        group.rounds,
        number(group.cases),
        rate(group.conclusive, group.cases),
        rate(group.confidence, 1),
        rate(group.right, group.judged),
        number(group.judged),
      ]),
    ),
  );
}

function figure(value, label) {
  return el("div.panel.figure", el("strong", value), el("span.note", label));
}

function page(stats) {
  const { usage, transitions, statuses } = stats;
  const proposals = transitions.reasoner + transitions.gate;
  const overruled = `Gates also overruled ${count(stats.verdicts_overruled, "verdict")}.`;
  return [
    el("h1", "Charts"),
    el(
      "div.tiles",
      figure(
        number(stats.cases),
        `cases, ${number(stats.cases - (statuses.finished ?? 0))} unfinished`,
      ),
      figure(
        share(stats.judged.right, sum(stats.judged)),
        `right, of ${number(sum(stats.judged))} judged`,
      ),
      figure(share(transitions.gate, proposals), "of transitions overruled by a gate"),
      figure(
        compact(usage.input_tokens + usage.output_tokens),
        dotted(`tokens in ${count(usage.calls, "call")}`, usage.cost && dollars(usage.cost)),
      ),
    ),
    el(
      "div.tiles",
      panel("Verdicts", null, bars(stats.verdicts, "No case has finished.")),
      panel("Against the true verdict", null, bars(stats.judged, "Record one on a finished case.")),
      panel(
        "Who decided transitions",
        null,
        bars(transitions, "None yet."),
        el("p.note.idle", overruled),
      ),
      panel("The Critic's scores", null, bars(stats.bands, "No finding has been scored.")),
    ),
    stats.phases.length > 0 && [
      panel(
        "What each phase takes",
        "Finished cases, by what they spent in it.",
        spreads(stats.phases),
      ),
      panel(
        "Phase length and outcome",
        "Right is of the cases judged by a person.",
        quality(stats.phases),
      ),
    ],
  ];
}

export function chartsView(main, { signal }) {
  const show = (stats) => fill(main, el("div.stack.charts", page(stats)));
  fill(main, el("p.empty", "Counting…"));
  watch({ url: () => `${API}/stats`, show, seconds: () => 30, signal });
}

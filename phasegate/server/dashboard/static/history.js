// What the run did, round by round. Choosing a step shows the case as it stood then.

import { el } from "./dom.js";
import { openCall } from "./evidence.js";
import { compact, dotted, duration } from "./format.js";
import { panel, select, shortcut } from "./parts.js";

function callButton(id, call) {
  const label = dotted(call.model, call.error ? "failed" : `${compact(call.tokens)} tokens`);
  const key = `call ${call.round} ${call.role} ${call.turn}`;
  return el("button.call", { onclick: () => openCall(id, call), "data-key": key }, label);
}

function stepRow(view, step, replayed, go) {
  const state = {
    "data-tone": step.tone,
    "aria-current": replayed && step.place === view.shown && "step",
  };
  return el(
    step.place > view.shown ? "li.ahead" : "li",
    state,
    el(
      "button.step",
      { onclick: () => go(step.place), "data-key": `step ${step.place}` },
      el("strong", step.who),
      el("span.note", duration(step.seconds)),
      el("span.said", step.text),
    ),
    step.calls.map((call) => callButton(view.case.id, call)),
  );
}

function rounds(view, steps, replayed, go) {
  const byRound = Map.groupBy(steps, ({ round, phase }) =>
    round ? `Round ${round} · ${phase}` : "Start",
  );
  return [...byRound].map(([title, group]) => {
    const idle = group.filter((step) => step.tone === "idle").map((step) => step.who);
    const rows = group.filter((step) => step.tone !== "idle");
    return [
      el("h3", title),
      el(
        "ol.steps",
        rows.map((step) => stepRow(view, step, replayed, go)),
      ),
      idle.length > 0 && el("p.note.idle", `No data: ${idle.sort().join(", ")}`),
    ];
  });
}

export function historyPanel(view, query, set) {
  const phase = query.get("phase");
  const replayed = query.has("step");
  const steps = view.steps.filter((step) => !phase || step.phase === phase);
  const places = steps.filter((step) => step.tone !== "idle").map((step) => step.place);
  const go = (step) => set({ step: step === view.steps.length ? null : step });
  const move = (label, key, name, place) =>
    shortcut(label, key, () => go(place), { "aria-label": name, disabled: !place });
  const filter = select(
    {
      "aria-label": "Filter by phase",
      "data-key": "phase",
      onchange: ({ target }) => set({ phase: target.value }),
    },
    [["", "All phases"], ...view.phases.map(({ id, label }) => [id, label])],
    phase,
  );
  return panel(
    "History",
    null,
    el(
      "div.toolbar",
      el("span.grow", filter),
      move("First", "{", "First step", places[0] < view.shown && places[0]),
      move(
        "Back",
        "[",
        "Previous step",
        places.findLast((place) => place < view.shown),
      ),
      move(
        "Next",
        "]",
        "Next step",
        places.find((place) => place > view.shown),
      ),
      move("Now", "}", "Latest step", replayed && view.steps.length),
    ),
    rounds(view, steps, replayed, go),
    el(
      "div.working",
      { role: "status" },
      view.at_work.map((who) => el("span.status", { "data-tone": "running" }, `${who} at work`)),
      view.loose_calls.map((call) => callButton(view.case.id, call)),
    ),
  );
}

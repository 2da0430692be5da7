// One case, live. The address can hold a phase to filter by and a step to replay up to.

import { caseUrl, watch } from "./api.js";
import { el, fill } from "./dom.js";
import { count, dollars, dotted, duration, moment } from "./format.js";
import { historyPanel } from "./history.js";
import { caseLink, phaseBar, statusMark } from "./parts.js";
import { sectionPanels, verdictPanel } from "./sections.js";
import { approvalForm, steeringBar } from "./steering.js";

function heading({ case: found, usage }) {
  const spent = usage.calls
    ? [count(usage.calls, "model call"), count(usage.input_tokens + usage.output_tokens, "token")]
    : [];
  const facts = dotted(
    `opened ${moment(found.created)}`,
    `${found.reasoner} reasoner`,
    ...spent,
    usage.cost && dollars(usage.cost),
    usage.seconds && duration(usage.seconds),
  );
  const parent = el("a", { href: caseLink(found.parent) }, found.parent);
  return el(
    "div.heading",
    el("h1", found.title),
    el(
      "p.note",
      [statusMark(found.status), " · ", el("code", found.id), " · ", facts],
      found.parent && [" · forked from ", parent],
    ),
  );
}

function phases(view) {
  const noted = view.phases.map((phase) => ({
    ...phase,
    note: phase.rounds > 0 && count(phase.rounds, "round"),
  }));
  return phaseBar(noted, view.phase);
}

export function caseView(main, { id, query, signal }) {
  const top = el("div.stack");
  const approval = el("div");
  const findings = el("div.stack");
  const rail = el("aside");
  const unfolded = new Set();

  function set(changes) {
    for (const [name, value] of Object.entries(changes)) {
      if (value) query.set(name, value);
      else query.delete(name);
    }
    history.replaceState(null, "", `${caseLink(id)}?${query}`);
    return refresh();
  }

  function show(view) {
    const found = view.case;
    const steered = () => set({ step: null, phase: null });
    document.title = `${found.title} · Phasegate`;
    fill(
      top,
      el("div.toolbar.spread", heading(view), steeringBar(view, steered)),
      phases(view),
      found.error && el("p.banner", { "data-tone": "stopped", role: "alert" }, found.error),
    );
    // Redrawing the form would lose what the operator is typing.
    const awaited = JSON.stringify(view.proposal);
    if (approval.dataset.awaited !== awaited) {
      fill(approval, view.proposal && approvalForm(view, steered));
    }
    approval.dataset.awaited = awaited;
    const narrowed = dotted(
      query.get("step") && `As it stood after step ${view.shown} of ${view.steps.length}`,
      query.get("phase") && `Only what was found in ${query.get("phase")}`,
    );
    fill(
      findings,
      narrowed &&
        el("p.banner", narrowed, el("button", { onclick: steered }, "Show the whole case")),
      view.report && verdictPanel(view.report),
      sectionPanels(id, view.sections, unfolded),
    );
    fill(rail, historyPanel(view, query, set));
  }

  fill(main, el("div.stack", top, approval, el("div.columns", findings, rail)));
  const refresh = watch({
    url: () => `${caseUrl(id)}?${query}`,
    show,
    seconds: (view) => (["queued", "running"].includes(view.case.status) ? 1 : 4),
    missing: (error) => fill(main, el("p.empty", error.message)),
    signal,
  });
}

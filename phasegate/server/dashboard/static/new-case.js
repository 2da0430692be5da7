// The form that starts a case.

import { API, post, request, showTrouble } from "./api.js";
import { field, prompt } from "./dialogs.js";
import { el } from "./dom.js";
import { lines } from "./format.js";
import { caseLink, select } from "./parts.js";

async function send({ alert, logs, workflow, pause }) {
  const started = await post(`${API}/cases`, {
    alert,
    logs: lines(logs),
    workflow,
    pause: !!pause,
  });
  location.hash = caseLink(started.case);
}

export async function newCase() {
  const offer = await request(`${API}/offer`).catch(showTrouble);
  if (!offer) return;
  const alert = el("textarea.mono", {
    name: "alert",
    rows: 9,
    required: true,
    spellcheck: "false",
  });
  const logs = el("textarea.mono", { name: "logs", rows: 2, spellcheck: "false" });
  const configured = offer.logs.length ? ` Left empty: ${offer.logs.join(", ")}.` : "";
  prompt({
    title: "New case",
    about: offer.models.length
      ? `Masked log text will be sent to ${offer.models.join(", ")}.`
      : "The rules reasoner will run, and no model is called.",
    fields: [
      field("Alert", alert, "Paste it as JSON, or describe it in a sentence."),
      field("Logs", logs, `One path a line, under ${offer.roots.join(" or ")}.${configured}`),
      offer.workflows.length > 1 &&
        field("Workflow", select({ name: "workflow" }, offer.workflows)),
      el("label", el("input", { type: "checkbox", name: "pause" }), " Pause at each transition"),
    ],
    action: "Investigate",
    send,
  });
}

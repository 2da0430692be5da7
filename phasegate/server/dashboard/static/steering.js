// What an operator can do to a case.

import { caseUrl, post, request, showTrouble } from "./api.js";
import { conversations, forget } from "./conversations.js";
import { drawer, field, form, prompt } from "./dialogs.js";
import { el } from "./dom.js";
import { caseLink, select, shortcut } from "./parts.js";

const TRUTHS = [
  ["", "True verdict?"],
  ["malicious", "Truly malicious"],
  ["benign", "Truly benign"],
];
const FORMATS = { html: "HTML, one file that opens anywhere", md: "Markdown", json: "JSON" };

const textArea = (name, required) => el("textarea", { name, rows: 4, required });

export function approvalForm({ case: found, proposal, phases }, steered) {
  const send = (values) =>
    post(`${caseUrl(found.id)}/approve`, { ...values, round: proposal.round }).then(steered);
  const label = (id) => phases.find((phase) => phase.id === id).label;
  const others = phases.map(({ id }) => id).filter((id) => id !== proposal.to);
  const redirect = (id) => `${id === found.phase ? "Stay in" : "Redirect to"} ${label(id)}`;
  const approve = { "data-shortcut": "y", "data-help": "Approve the transition" };
  return form(
    "form.panel.approval.stack",
    send,
    el("p", el("strong", "Waiting for approval. "), proposal.text),
    el(
      "div.toolbar",
      el("input.grow", {
        name: "note",
        placeholder: "A note for the Director",
        "aria-label": "Note",
      }),
      el("button.primary", approve, `Approve: ${label(proposal.to)}`),
      others.map((id) => el("button", { name: "phase", value: id }, redirect(id))),
    ),
  );
}

export function steeringBar({ case: found, steps, proposal }, steered) {
  const url = caseUrl(found.id);
  const act = (action) => (values) => post(`${url}/${action}`, values).then(steered);
  const finished = found.status === "finished";
  const halted = ["stopped", "cancelled"].includes(found.status);
  const rounds = [...new Set(steps.map((step) => step.round))].filter(Boolean).map(String);

  const note = () =>
    prompt({
      title: "Add a note",
      about: "It goes into the journal, where the Director reads it.",
      fields: field("Note", textArea("text", true)),
      action: "Add note",
      send: act("note"),
    });
  const ask = () =>
    prompt({
      title: "Ask a follow-up",
      about: "The case continues with your question, and ends with a new report.",
      fields: field("Question", textArea("text", true)),
      action: "Ask",
      send: act("ask"),
    });
  const fork = () =>
    prompt({
      title: "Fork this case",
      about: "A new case reruns from the round that you pick. This one stays whole.",
      fields: [
        field("Rerun from round", select({ name: "round" }, rounds, rounds.at(-1))),
        field("Note", textArea("note"), "Optional: what the Director should do differently."),
        field("Model", el("input", { name: "model" }), "Optional. Masked log text is sent to it."),
      ],
      action: "Fork",
      async send(values) {
        location.hash = caseLink((await post(`${url}/fork`, values)).case);
      },
    });
  const cancel = () =>
    prompt({
      title: "Cancel this case?",
      about: "What it has found is kept, and you can resume it.",
      action: "Cancel the case",
      danger: true,
      send: act("cancel"),
    });
  const remove = () =>
    prompt({
      title: "Delete this case?",
      about:
        "Its steps, model calls, copied events, checkpoints and conversations go for good. The logs stay.",
      action: "Delete for good",
      danger: true,
      async send() {
        await request(url, { method: "DELETE" });
        for (const { thread_id: thread } of await conversations(found.id)) await forget(thread);
        location.hash = "#/";
      },
    });
  const download = () =>
    drawer("Download the report", () =>
      Object.entries(FORMATS).map(([suffix, label]) =>
        el("a", { href: `${url}/report.${suffix}`, download: true }, label),
      ),
    );
  const truth = {
    "aria-label": "True verdict",
    "data-key": "truth",
    onchange: ({ target }) => act("truth")({ truth: target.value || null }).catch(showTrouble),
  };

  return el(
    "div.toolbar",
    halted &&
      !proposal &&
      shortcut("Resume", "r", () => act("resume")().catch(showTrouble), { class: "primary" }),
    finished ? shortcut("Ask", "a", ask) : shortcut("Note", "n", note),
    rounds.length > 0 && shortcut("Fork", "f", fork),
    finished && [
      shortcut("Report", "d", download),
      el("a.button", { href: `#/guide?case=${encodeURIComponent(found.id)}` }, "Guide"),
      select(truth, TRUTHS, found.truth),
    ],
    !finished && !halted && shortcut("Cancel", "c", cancel),
    el("button.quiet", { onclick: remove, "data-key": "delete" }, "Delete"),
  );
}

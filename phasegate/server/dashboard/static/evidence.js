// What lies behind a claim (its events and queries) and behind a step (its model calls).

import { caseUrl, request } from "./api.js";
import { drawer } from "./dialogs.js";
import { el } from "./dom.js";
import { count, dollars, dotted, duration, moment, number } from "./format.js";
import { code, factList, quoted } from "./parts.js";

const STEERING = "Text in this event addresses the analyst. Do not act on it.";

function fold(open, summary, ...content) {
  return el("details.record", { open }, el("summary", summary), el("div.stack", content));
}

function eventBlock(event, place) {
  return fold(
    place === 0,
    [el("code", event.id), " ", event.summary],
    el("p.note", dotted(moment(event.time), `${event.file}, record ${event.record}`)),
    event.addresses_analyst && el("p.banner", { "data-tone": "paused" }, STEERING),
    code(event.raw),
  );
}

function queryBlock(query) {
  return fold(
    true,
    [el("code", query.id), ` ${query.purpose} (${count(query.total, "row")})`],
    query.command && code(query.command),
    query.result && fold(!query.command, "Result", code(query.result)),
  );
}

export function openEvidence(id, entry) {
  const wanted = new URLSearchParams([
    ...entry.events.map((event) => ["event", event]),
    ...entry.queries.map((query) => ["query", query]),
  ]);
  drawer("Evidence", async () => {
    const { events, queries } = await request(`${caseUrl(id)}/evidence?${wanted}`);
    return [
      el("p.summary", quoted(entry.text)),
      entry.note && el("p.note", entry.note),
      entry.review && el("p.note", `Critic: ${entry.review}`),
      events.length > 0 && [el("h3", count(events.length, "event")), events.map(eventBlock)],
      queries.length > 0 && [el("h3", "Found by"), queries.map(queryBlock)],
    ];
  });
}

export function openCall(id, { round, role, turn }) {
  drawer(`Model call: ${role}, round ${round}`, async () => {
    const call = await request(`${caseUrl(id)}/call?${new URLSearchParams({ round, role, turn })}`);
    const facts = {
      Model: `${call.model} (${call.tier} tier, ${call.phase})`,
      Tokens: `${number(call.input_tokens)} in, ${number(call.output_tokens)} out`,
      Cost: call.cost ? dollars(call.cost) : "none recorded",
      Time: dotted(duration(call.seconds), moment(call.time)),
      Skills: call.skills.join(", ") || "none",
    };
    const part = ([name, text]) => fold(name !== "system", name, code(text));
    return [
      factList(facts),
      call.error && el("p.banner", { "data-tone": "stopped" }, call.error),
      el("h3", "Prompt"),
      call.prompt.map(part),
      call.options && fold(false, "tools, schema and limits", code(call.options)),
      call.reply.length > 0 && [el("h3", "Reply"), call.reply.map(part)],
    ];
  });
}

// The guide as a chat. A conversation is a thread of the server's `guide` graph.

import { post, request } from "./api.js";
import { component } from "./components.js";
import { field, form } from "./dialogs.js";
import { el, fill } from "./dom.js";
import { dotted, lines, moment } from "./format.js";
import { panel, phaseBar, quoted } from "./parts.js";

const ABOUT =
  "After a true positive, write the detection. After a false alarm, tune the rule. " +
  "Nothing is installed until you approve it.";

const message = (content) => ({ role: "user", content });

async function run(thread, input) {
  const answer = await post(`threads/${thread}/runs/wait`, { assistant_id: "guide", input });
  if (answer?.__error__) throw new Error(answer.__error__.message);
}

function startView(main, query, signal) {
  async function send({ case: id, text, logs }) {
    id = id.trim();
    if (!id && !text.trim()) throw new Error("Name a case, or say what to catch or silence.");
    const metadata = { graph_id: "guide", title: id ? `Case ${id}` : "From a description" };
    const { thread_id: thread } = await post("threads", { metadata });
    const input = { messages: text.trim() ? [message(text)] : [], logs: lines(logs) };
    try {
      await run(thread, id ? { ...input, case: id } : input);
    } catch (error) {
      await request(`threads/${thread}`, { method: "DELETE" });
      throw error;
    }
    if (!signal.aborted) location.hash = `#/guide/${thread}`;
  }
  const earlier = el("div");
  const start = form(
    "form.panel.turn.stack",
    send,
    field(
      "Case",
      el("input", { name: "case", value: query.get("case") }),
      "The id of a finished case.",
    ),
    field("Or describe what to catch or silence", el("textarea", { name: "text", rows: 2 })),
    field(
      "Logs to test on",
      el("textarea.mono", { name: "logs", rows: 2 }),
      "One path a line. A case brings its own.",
    ),
    el("button.primary", "Start"),
  );
  fill(main, el("div.guide.stack", el("h1", "Guide"), el("p.note", ABOUT), start, earlier));
  start.querySelector(query.has("case") ? "button" : "input").focus();
  return post("threads/search", { metadata: { graph_id: "guide" }, limit: 20 }).then((threads) => {
    const row = ({ thread_id: thread, metadata, values, updated_at: updated }) =>
      el(
        "li",
        el(
          "a.entry.stop",
          { href: `#/guide/${thread}` },
          el("span.grow", metadata.title ?? thread),
          el("span.note", dotted(values?.phase, moment(updated))),
        ),
      );
    fill(
      earlier,
      threads.length > 0 && panel("Conversations", null, el("ul.entries", threads.map(row))),
    );
  });
}

function turn({ type, content, additional_kwargs: extra = {} }, live, say) {
  if (type !== "ai") return el("div.panel.turn.mine", el("p", content));
  const components = (extra.components ?? []).map((described) => component(described, say));
  return el(
    "div.panel.turn.stack",
    el("h3", extra.phase),
    el(extra.error ? "p.problem" : "p", quoted(extra.text ?? content)),
    components.length > 0 && el("fieldset.stack", { disabled: !live }, components),
  );
}

function chatView(main, thread, signal) {
  const bar = el("div.pinned");
  const turns = el("div.stack", { role: "log" });
  const text = el("input.grow", {
    name: "text",
    required: true,
    autocomplete: "off",
    placeholder: "Reply to the guide",
    "aria-label": "Message",
    "data-shortcut": "/",
    "data-help": "Write a message",
  });
  const composer = form("form.toolbar.composer", send, text, el("button.primary", "Send"));

  // A component speaks through the composer, so that there is one place for waiting and for errors.
  let chosen;
  function say(action) {
    chosen = action;
    composer.dispatchEvent(new SubmitEvent("submit", { cancelable: true }));
    chosen = undefined;
  }

  async function send() {
    const typed = chosen === undefined;
    const content = typed ? text.value : chosen;
    const waiting = el("span.status", { "data-tone": "running" }, "The guide is at work");
    turns.append(waiting);
    waiting.scrollIntoView();
    try {
      await run(thread, { messages: [message(content)] });
      if (typed) text.value = "";
    } finally {
      await load();
    }
  }

  async function load() {
    const { values } = await request(`threads/${thread}/state`);
    if (signal.aborted) return;
    const { messages = [], phases = [], phase } = values;
    const at = phases.findIndex(({ id }) => id === phase);
    const drawn = messages.map((said) => turn(said, said === messages.at(-1), say));
    fill(
      bar,
      phaseBar(
        phases.map((each, place) => ({ ...each, visited: place < at })),
        phase,
      ),
    );
    fill(turns, drawn);
    drawn[messages.findLastIndex(({ type }) => type !== "ai") + 1]?.scrollIntoView();
    text.focus({ preventScroll: true });
  }

  fill(main, el("div.guide", bar, turns, composer));
  return load();
}

export function guideView(main, { id, query, signal }) {
  const drawn = id ? chatView(main, id, signal) : startView(main, query, signal);
  drawn.catch(
    (error) => signal.aborted || main.append(el("p.empty", { role: "alert" }, error.message)),
  );
}

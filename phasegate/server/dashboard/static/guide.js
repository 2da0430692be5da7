// The guide as a chat.

import { component } from "./components.js";
import { begin, conversations, forget, read, tell } from "./conversations.js";
import { field, form, prompt } from "./dialogs.js";
import { el, fill } from "./dom.js";
import { dotted, lines, moment } from "./format.js";
import { panel, phaseBar, quoted } from "./parts.js";

const ABOUT =
  "After a true positive, write the detection. After a false alarm, tune the rule. " +
  "Nothing is installed until you approve it.";

function conversationRow({ thread_id: thread, metadata, values, updated_at: updated }) {
  const title = metadata.about ? `Case ${metadata.about}` : "From a description";
  const standing = el("span.note", dotted(values?.phase, moment(updated)));
  return el(
    "li",
    el("a.entry.stop", { href: `#/guide/${thread}` }, el("span.grow", title), standing),
  );
}

async function startView(main, query, signal) {
  async function send(values) {
    const [about, text] = [values.case.trim() || undefined, values.text.trim()];
    if (!about && !text) throw new Error("Name a case, or say what to catch or silence.");
    const thread = await begin(about, text, lines(values.logs));
    if (!signal.aborted) location.hash = `#/guide/${thread}`;
  }
  const named = el("input", { name: "case", value: query.get("case") });
  const logs = el("textarea.mono", { name: "logs", rows: 2 });
  const start = el("button.primary", "Start");
  const opening = form(
    "form.panel.turn.stack",
    send,
    field("Case", named, "The id of a finished case."),
    field("Or describe what to catch or silence", el("textarea", { name: "text", rows: 2 })),
    field("Logs to test on", logs, "One path a line. A case brings its own."),
    start,
  );
  const earlier = el("div");
  fill(main, el("div.guide.stack", el("h1", "Guide"), el("p.note", ABOUT), opening, earlier));
  (named.value ? start : named).focus();
  const rows = (await conversations()).map(conversationRow);
  fill(earlier, rows.length > 0 && panel("Conversations", null, el("ul.entries", rows)));
}

/** A click is stored as its action, and reads better as the label that was clicked. */
function ownTurn({ content }, previous) {
  const offered = (previous?.additional_kwargs?.components ?? []).flatMap((c) => c.options ?? c);
  const label = offered.find(({ action }) => action === content)?.label;
  return el("div.panel.turn.mine", { title: label && content }, el("p", label ?? content));
}

function guideTurn({ content, additional_kwargs: extra = {} }, live, say) {
  const components = (extra.components ?? []).map((described) => component(described, say));
  return el(
    "div.panel.turn.stack",
    el("h3", extra.phase),
    el(extra.error ? "p.problem" : "p", quoted(extra.text ?? content)),
    components.length > 0 && el("fieldset.stack", { disabled: !live }, components),
  );
}

function confirmDelete(thread) {
  prompt({
    title: "Delete this conversation?",
    about: "Rules that it committed or installed stay.",
    action: "Delete for good",
    danger: true,
    send: () => forget(thread).then(() => (location.hash = "#/guide")),
  });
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
  const remove = el(
    "button.quiet",
    { type: "button", onclick: () => confirmDelete(thread) },
    "Delete",
  );
  const composer = form("form.toolbar.composer", send, text, el("button.primary", "Send"), remove);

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
      await tell(thread, content);
      if (typed) text.value = "";
    } finally {
      await load();
    }
  }

  async function load() {
    const { messages = [], phases = [], phase } = await read(thread);
    if (signal.aborted) return;
    const at = phases.findIndex(({ id }) => id === phase);
    const drawn = messages.map((said, place) =>
      said.type === "ai"
        ? guideTurn(said, said === messages.at(-1), say)
        : ownTurn(said, messages[place - 1]),
    );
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

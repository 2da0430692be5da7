// The guide's components. Acting on one sends text as the user's next message.

import { field, form } from "./dialogs.js";
import { el } from "./dom.js";
import { code, table } from "./parts.js";

const action = (say) => (option) =>
  el(
    "button.stop",
    { type: "button", title: option.action, onclick: () => say(option.action) },
    option.label,
  );

const DRAW = {
  button: (button, say) => el("div.toolbar", action(say)(button)),
  choice: ({ prompt, options }, say) => [
    prompt && el("strong", prompt),
    el("div.toolbar", options.map(action(say))),
  ],
  form({ fields }, say) {
    const line = ([name, value]) => `${name}: ${value}`;
    const send = (values) => say(`continue:${Object.entries(values).map(line).join("\n")}`);
    const inputs = fields.map(({ name, label, value }) =>
      field(label, el("input", { name, value })),
    );
    return form("form.stack", send, inputs, el("button.primary", "Submit"));
  },
  file: ({ name, content }) => [el("code", name), code(content)],
  table: ({ title, columns, rows }) => [el("h3", title), el("div.panel", table(columns, rows))],
};

export function component(described, say) {
  const draw = DRAW[described.type] ?? (() => code(JSON.stringify(described, null, 2)));
  return el("div.stack.component", draw(described, say));
}

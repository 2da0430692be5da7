// Forms and drawers over the page. The browser's own dialog traps focus and closes on Escape.

import { el, fill, refocus } from "./dom.js";

function open(kind, title, ...content) {
  const opener = document.activeElement.dataset.key;
  const close = el("button.quiet", { type: "button", onclick: () => dialog.close() }, "Close");
  const heading = el("header", el("h2", title), close);
  const dialog = el(`dialog.${kind}`, { "aria-label": title }, heading, content);
  dialog.addEventListener("close", () => {
    dialog.remove();
    // A live view may have redrawn the opener meanwhile.
    refocus(opener);
  });
  if (kind === "drawer") dialog.setAttribute("closedby", "any");
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export async function drawer(title, load) {
  const body = el("div.stack", el("p.note", "Loading…"));
  open("drawer", title, body);
  try {
    fill(body, await load());
  } catch (error) {
    fill(body, el("p.problem", { role: "alert" }, error.message));
  }
}

export function field(label, control, hint) {
  return el("label.field", el("span", label), control, hint && el("small", hint));
}

/** A form that passes its values to `send`, and keeps them on show if that fails. */
export function form(selector, send, ...content) {
  const problem = el("p.problem", { role: "alert" });
  async function onsubmit(event) {
    event.preventDefault();
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    fill(problem);
    try {
      await send(Object.fromEntries(new FormData(element, event.submitter)));
    } catch (error) {
      fill(problem, error.message);
    }
    element.ariaBusy = null;
  }
  function onkeydown(event) {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) element.requestSubmit();
  }
  const element = el(selector, { onsubmit, onkeydown }, content, problem);
  return element;
}

export function prompt({ title, about, fields = [], action, danger, send }) {
  const submit = el(danger ? "button.danger" : "button.primary", action);
  const finish = async (values) => {
    await send(values);
    dialog.close();
  };
  const body = form("form.stack", finish, about && el("p.note", about), fields, submit);
  const dialog = open("prompt", title, body);
  body.querySelector("input, textarea, select")?.focus();
}

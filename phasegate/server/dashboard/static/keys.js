// A key presses the control that names it in `data-shortcut`. J and K walk the page's `.stop`s.

import { drawer } from "./dialogs.js";
import { el } from "./dom.js";
import { table } from "./parts.js";

const controls = () => [...document.querySelectorAll("[data-shortcut]")];

function walk(by) {
  const stops = [...document.querySelectorAll(".stop")].filter((stop) => stop.checkVisibility());
  stops[Math.max(0, stops.indexOf(document.activeElement) + by)]?.focus();
}

export function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog")) return;
  if (event.target.matches("input, textarea, select")) {
    if (event.key === "Escape") document.querySelector("main").focus();
    return;
  }
  if (event.key === "j" || event.key === "k") return walk(event.key === "j" ? 1 : -1);
  const control = controls().find(({ dataset }) => dataset.shortcut === event.key);
  if (!control) return;
  event.preventDefault();
  control.focus();
  control.click();
}

export function showKeys() {
  const rows = [
    ["j", "Next row"],
    ["k", "Previous row"],
    ["Enter", "Open the row"],
    ["Esc", "Close, or leave a field"],
    ["Ctrl Enter", "Send a form"],
    ...controls().map(({ dataset }) => [dataset.shortcut, dataset.help]),
  ];
  const cells = rows.map(([key, help]) => [el("kbd", key), help]);
  drawer("Keys on this page", () => table(["Key", "Does"], cells));
}

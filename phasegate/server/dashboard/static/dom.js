// The only place where elements are made. Strings become text nodes, never markup.

const HIDDEN = /(?![\n\t ])[\p{C}\p{Z}]/gu;

function visible(text) {
  return text.replace(HIDDEN, (character) => `\\u{${character.codePointAt(0).toString(16)}}`);
}

function nodes(children) {
  return children
    .flat(Infinity)
    .filter((child) => child || child === 0)
    .map((child) => (child instanceof Node ? child : visible(String(child))));
}

/** `el("p.note", {title: "x", onclick}, ...children)`. The attributes may be left out. */
export function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "share") element.style.setProperty("--share", value);
    else if (value || value === 0) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...nodes(children));
  return element;
}

/** Replace an element's content. Focus moves to the new element with the same `data-key`. */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  parent.replaceChildren(...nodes(children));
  refocus(focused);
}

export function refocus(key) {
  if (!key) return;
  const successor = document.querySelector(`[data-key="${CSS.escape(key)}"]:not(:disabled)`);
  successor?.focus({ preventScroll: true });
}

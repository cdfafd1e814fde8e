// Building the page. Users' text only ever enters it as text nodes and attribute values.

export const byId = (id) => document.getElementById(id);

/** An element. `on…` members are listeners; false and null attributes and children are left out. */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child !== false && child != null));
  return element;
}

export const button = (text, onclick, attributes = {}) =>
  h("button", { type: "button", onclick, ...attributes }, text);

/** A labelled menu of [value, text] pairs. */
export function menu(label, options, chosen, onchange) {
  const items = options.map(([value, text]) => h("option", { value, selected: value === chosen }, text));
  const select = h("select", { "aria-label": label, onchange: () => onchange(select.value) }, items);
  return h("label", {}, label, select);
}

/** A table that scrolls sideways, by keyboard too. */
export const table = (label, kind, head, ...bodies) =>
  h(
    "div",
    { class: "scroll", role: "region", "aria-label": label, tabindex: 0 },
    h("table", { class: kind }, h("thead", {}, h("tr", {}, head)), bodies),
  );

export function number(value, digits = 2) {
  const format = { minimumFractionDigits: digits, maximumFractionDigits: digits, signDisplay: "negative" };
  return value == null ? "–" : value.toLocaleString("en", format).replace("-", "−");
}

export const count = (n, one, many = `${one}s`) => `${number(n, 0)} ${n === 1 ? one : many}`;

/** The service's messages put the names of fields between backticks. */
export const words = (message) => message.split("`").map((part, i) => (i % 2 ? h("code", {}, part) : part));

export const warnings = (notices) => notices.map(({ message }) => h("p", { class: "warning" }, words(message)));

export function save(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

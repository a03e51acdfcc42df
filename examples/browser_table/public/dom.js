/** Making elements. A string always becomes a text node, so what people type is never markup. */

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** An element from `"tag.class.class"`, its attributes and `on...` listeners, and its children. */
export function h(name, attributes, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  for (const [key, value] of Object.entries(attributes ?? {})) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(key, value === true ? "" : value);
  }
  element.classList.add(...classes);
  element.append(...present(children));
  return element;
}

export function fill(element, ...children) {
  element.replaceChildren(...present(children));
}

/** Fill an element afresh, and give the focus back to the control with the same id. */
export function refill(element, ...children) {
  const { id } = document.activeElement;
  fill(element, children);
  if (id) document.getElementById(id)?.focus({ preventScroll: true });
}

export function button(label, onclick, attributes) {
  return h("button", { type: "button", onclick, ...attributes }, label);
}

/** A click handler that drops the second half of a double click, which could land on the next question. */
export const singly = (onclick) => (event) => (event.detail > 1 ? event.preventDefault() : onclick?.());

export function form(attributes, submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return h("form", { ...attributes, onsubmit }, children);
}

export function panel(name, title, ...children) {
  return h(`section.panel.${name}`, { "aria-label": title }, h("h2", null, title), children);
}

export const chip = (kind, ...children) => h(`li.chip.${kind}`, null, children);

export function chips(label, ...items) {
  return present(items).length > 0 && h("ul.chips", { "aria-label": label }, items);
}

/** A bar filled to `share`, from 0 to 1. Its number is always written beside it. */
export function bar(share, kind = "plain") {
  const element = h(`span.bar.${kind}`, { "aria-hidden": "true" });
  element.style.setProperty("--share", share);
  return element;
}

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

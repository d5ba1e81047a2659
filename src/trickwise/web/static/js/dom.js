// Builds elements. Text only ever becomes text nodes, so nothing that a user types can be markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, any>} [attributes] A function listens for the event of that name.
 * @param {(Child | Child[])[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (name === "style") Object.assign(element.style, value);
    else if (value !== undefined && value !== false) element.setAttribute(name, value);
  }
  fill(element, ...children);
  return element;
}

/**
 * Replaces an element's children. A control with a `data-key` keeps the keyboard's focus.
 * @param {Element} element
 * @param {(Child | Child[])[]} children
 */
export function fill(element, ...children) {
  const focused = document.activeElement;
  const key = element.contains(focused) && focused?.getAttribute("data-key");
  element.replaceChildren(.../** @type {Node[]} */ (children.flat().filter(Boolean)));
  if (key) focusOn(element, key);
}

/** @param {Element} within @param {string} key */
export function focusOn(within, key) {
  const control = within.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (control instanceof HTMLElement) control.focus({ preventScroll: true });
}

/** A text with its hearts and diamonds in red. @param {string} text @returns {Child[]} */
export function suited(text) {
  return text.split(/([♥♦])/).map((part, i) => (i % 2 ? h("span", { class: "red" }, part) : part));
}

/** @param {string} label @param {() => void} click @param {Record<string, any>} [attributes] */
export function button(label, click, attributes = {}) {
  return h("button", { type: "button", "data-key": label, click, ...attributes }, suited(label));
}

/** @param {(Child | Child[])[]} children */
export function card(...children) {
  return h("section", { class: "card" }, ...children);
}

/** @param {string} text */
export function small(text) {
  return h("p", { class: "small" }, suited(text));
}

/** Runs `action` once the calls have stopped for a while. @param {number} ms @param {() => void} action */
export function settled(ms, action) {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  };
}

/** Hands the browser a file to save. @param {Blob} content @param {string} name */
export function save(content, name) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

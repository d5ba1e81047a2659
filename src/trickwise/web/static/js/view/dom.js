// Describes elements, and brings the page into line with a description.
//
// Elements that are still wanted are kept, with their focus, caret and scrolling. Text only ever
// becomes text nodes, so nothing that a user types can be markup.

/** @import {Child, Drawing} from "../types.js" */

/** What each element was last drawn from. @type {WeakMap<Node, Drawing>} */
const drawn = new WeakMap();

/**
 * @param {keyof HTMLElementTagNameMap} tag
 * @param {Record<string, unknown>} [attributes] Besides HTML's own: `onclick` and the like take
 *   functions, `key` tells an element from its siblings, and `paint` fills the element itself.
 * @param {Child[]} children
 * @returns {Drawing}
 */
export function h(tag, attributes = {}, ...children) {
  return { tag, attributes, children: flattened(children) };
}

/** @param {Element} parent @param {Child} content */
export function patch(parent, content) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of [...parent.childNodes].reverse()) {
    const kind = node instanceof Text ? "" : kindOf(drawn.get(node) ?? h("noscript"));
    if (!spare.get(kind)?.push(node)) spare.set(kind, [node]);
  }
  const children = flattened(content);
  const nodes = children.map((child) => spare.get(kindOf(child))?.pop() ?? created(child));
  for (const node of [...spare.values()].flat()) node.remove();
  let next = parent.firstChild;
  nodes.forEach((node, index) => {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    const child = children[index];
    if (typeof child !== "string") update(/** @type {HTMLElement} */ (node), child);
    else if (node.nodeValue !== child) node.nodeValue = child;
  });
}

/** Moves the keyboard's focus, once the changes so far are drawn. @param {string} key */
export function focusOn(key) {
  queueMicrotask(() => {
    const control = document.querySelector(`[data-key="${CSS.escape(key)}"]`);
    if (control instanceof HTMLElement) control.focus();
  });
}

/** @param {Child} content @returns {(Drawing | string)[]} */
function flattened(content) {
  if (Array.isArray(content)) return content.flatMap(flattened);
  return content ? [content] : [];
}

/** An element is reused only for a drawing of the same kind. @param {Drawing | string} child */
function kindOf(child) {
  if (typeof child === "string") return "";
  const { key, "data-key": control, class: classes } = child.attributes;
  return `${child.tag} ${key ?? control ?? String(classes || "").split(" ")[0]}`;
}

/** @param {Drawing | string} child */
function created(child) {
  return typeof child === "string" ? new Text() : document.createElement(child.tag);
}

/** @param {HTMLElement} element @param {Drawing} drawing */
function update(element, drawing) {
  const before = drawn.get(element);
  if (before === drawing) return;
  drawn.set(element, drawing);
  const { key: _, paint, value, ...attributes } = drawing.attributes;
  for (const name of Object.keys({ ...before?.attributes, ...attributes })) {
    const setting = attributes[name];
    if (setting === before?.attributes[name]) continue;
    if (name.startsWith("on")) Reflect.set(element, name, setting ?? null);
    else if (setting === undefined || setting === false) element.removeAttribute(name);
    else element.setAttribute(name, String(setting));
  }
  if (typeof paint === "function") paint(element);
  else patch(element, drawing.children);
  if (value === undefined) return;
  if (element instanceof HTMLOptionElement) element.setAttribute("value", String(value));
  else if (Reflect.get(element, "value") !== value) Reflect.set(element, "value", value);
}

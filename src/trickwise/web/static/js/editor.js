// Edits a study's options in place: add, remove and reorder, at any depth.

import { button, fill, focusOn, h } from "./dom.js";
import { input, SEAT_NAMES } from "./fields.js";

/** @typedef {import("./work.js").TreeNode} TreeNode */

/** @param {TreeNode[]} options @param {() => void} changed */
export function treeEditor(options, changed) {
  const element = h("div", { class: "stack" });

  /** @param {string} label @param {string} key @param {() => string} edit Gives the key to focus. @param {object} [more] */
  function action(label, key, edit, more = {}) {
    const click = () => {
      const next = edit();
      render();
      focusOn(element, next);
      changed();
    };
    return button(label, click, { class: "chip", "data-key": key, ...more });
  }

  /** @param {TreeNode[]} siblings @param {number} index @param {string} list The list's path. @returns {HTMLElement} */
  function nodeEditor(siblings, index, list) {
    const node = siblings[index];
    const path = `${list}.${index}`;
    const isOption = list === "options";
    /** @param {import("./fields.js").Field} one */
    const field = (one) => input(one, node, changed, `${path}.${one.key}`);
    /** @param {string} arrow @param {string} name @param {number} step */
    const mover = (arrow, name, step) =>
      action(
        arrow,
        `${path}.${name}`,
        () => {
          siblings.splice(index + step, 0, ...siblings.splice(index, 1));
          return `${list}.${index + step}.add`;
        },
        { "aria-label": `Move ${name}`, disabled: !siblings[index + step] },
      );

    if (!isOption) node.seat = fullSeat(node.seat);
    const branches = node.branches ?? [];
    return h(
      "div",
      {
        class: isOption ? "node option" : "node",
        role: "group",
        "aria-label": `${isOption ? "Option" : "Branch"} ${index + 1}`,
      },
      h(
        "div",
        { class: "line" },
        isOption
          ? field({ key: "name", label: "Option", size: "grows" })
          : [
              field({ key: "seat", label: "If", choices: { "": "(else)", ...SEAT_NAMES } }),
              field({ key: "when", label: "has", size: "grows", hint: "any hand" }),
            ],
        (!branches.length || Boolean(node.contract)) &&
          field({ key: "contract", label: "Contract", hint: "4S-N" }),
      ),
      h(
        "div",
        { class: "row" },
        action("Add branch", `${path}.add`, () => `${path}.branches.${addBranch(node)}.when`),
        mover("↑", "up", -1),
        mover("↓", "down", 1),
        action("Remove", `${path}.remove`, () => {
          siblings.splice(index, 1);
          return isOption ? "Add option" : `${list.replace(/\.branches$/, "")}.add`;
        }),
      ),
      branches.map((_, inner) => nodeEditor(branches, inner, `${path}.branches`)),
    );
  }

  function render() {
    const addOption = () =>
      `options.${options.push({ name: `Option ${options.length + 1}` }) - 1}.name`;
    fill(
      element,
      options.map((_, index) => nodeEditor(options, index, "options")),
      h("div", {}, action("Add option", "Add option", addOption, { class: undefined })),
    );
  }
  render();
  return element;
}

/** A study file may write a seat as "North" or "N". @param {string | undefined} seat */
function fullSeat(seat) {
  const written = seat?.trim().toLowerCase();
  return Object.keys(SEAT_NAMES).find((key) => key === written || key[0] === written) ?? seat;
}

/** Adds one before the branch that takes the rest, and gives its place. @param {TreeNode} node */
function addBranch(node) {
  if (!node.branches?.length) {
    node.branches = [{ contract: node.contract }];
    delete node.contract;
  }
  const place = node.branches.length - (node.branches.at(-1)?.when ? 0 : 1);
  node.branches.splice(place, 0, { seat: "north" });
  return place;
}

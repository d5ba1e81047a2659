// Edits a study's options and hand types: add, remove and reorder, at any depth.

import { SEAT_NAMES } from "../../state/question.js";
import { focusOn, h } from "../../view/dom.js";
import { button, chip, row } from "../../view/elements.js";
import { box, faultAt } from "../../view/fields.js";
import { plansOf, typeRows } from "./study.js";

/** @import {Model} from "../../state/model.js" */
/** @import {Drawing, Field, Plan} from "../../types.js" */

const SEATS = { "": "(else)", ...SEAT_NAMES };

/** @param {Model} model */
export function treeEditor(model) {
  // A copy, which an edit changes in place and then hands to the model.
  const options = plansOf(model.question);
  /** @param {string} [typedIn] */
  const commit = (typedIn) => model.edit({ options: JSON.stringify(options) }, typedIn);

  /** @param {() => string} edit Gives the key of the control to focus. */
  const acting = (edit) => () => {
    const next = edit();
    commit();
    focusOn(next);
  };

  /** @param {Plan[]} siblings @param {number} index @param {string} list The list's path. @returns {Drawing} */
  function nodeEditor(siblings, index, list) {
    const [node, path, isOption] = [siblings[index], `${list}.${index}`, list === "options"];
    const { branches = [] } = node;

    /** @param {Field & {key: Exclude<keyof Plan, "branches">}} one */
    const field = (one, text = node[one.key]) =>
      box(model, { ...one, key: `${path}.${one.key}` }, text, (typed, typedIn) => {
        node[one.key] = typed;
        commit(typedIn);
      });
    /** @param {string} arrow @param {string} name @param {number} step */
    const mover = (arrow, name, step) => {
      const move = () => {
        siblings.splice(index + step, 0, ...siblings.splice(index, 1));
        return `${list}.${index + step}.${name}`;
      };
      return chip(arrow, acting(move), {
        "data-key": `${path}.${name}`,
        "aria-label": `Move ${name}`,
        whyNot: !siblings[index + step] && `This is ${step < 0 ? "first" : "last"} already.`,
      });
    };
    const add = () => `${path}.branches.${addBranch(node)}.when`;
    const remove = () => {
      siblings.splice(index, 1);
      return isOption ? "Add option" : `${list.replace(/\.branches$/, "")}.add`;
    };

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
        (isOption || node.name !== undefined) &&
          field({
            key: "name",
            label: isOption ? "Option" : "Name",
            size: isOption ? "grows" : "wide",
          }),
        !isOption && [
          field({ key: "seat", label: "If", choices: SEATS }, fullSeat(node.seat)),
          field({ key: "when", label: "has", size: "grows", hint: "any hand" }),
        ],
        (!branches.length || Boolean(node.contract)) &&
          field({ key: "contract", label: "Contract", hint: "4S-N" }),
      ),
      faultAt(model, path),
      row(
        chip("Add branch", acting(add), { "data-key": `${path}.add` }),
        mover("↑", "up", -1),
        mover("↓", "down", 1),
        removeButton(`${path}.remove`, acting(remove)),
      ),
      branches.map((_, inner) => nodeEditor(branches, inner, `${path}.branches`)),
    );
  }

  const addOption = () =>
    `options.${options.push({ name: `Option ${options.length + 1}` }) - 1}.name`;
  return h(
    "div",
    { class: "trees stack" },
    options.map((_, index) => nodeEditor(options, index, "options")),
    h("div", {}, faultAt(model, "options"), button("Add option", acting(addOption))),
  );
}

/** @param {Model} model */
export function typesEditor(model) {
  const rows = typeRows(model.question);
  /** @param {[string, string][]} next @param {string} [typedIn] */
  const commit = (next, typedIn) => model.edit({ types: JSON.stringify(next) }, typedIn);
  const lines = rows.map((pair, index) => {
    /** @param {0 | 1} part @param {Field} one */
    const field = (part, one) =>
      box(model, { ...one, key: `types.${index}.${one.key}` }, pair[part], (text, typedIn) => {
        pair[part] = text;
        commit(rows, typedIn);
      });
    return h(
      "div",
      { class: "line" },
      field(0, { key: "name", label: "Hand type @", hint: "its name" }),
      field(1, { key: "text", label: "means", size: "grows", hint: "15-17 balanced" }),
      removeButton(`types.${index}.remove`, () => commit(rows.filter((one) => one !== pair))),
    );
  });
  const add = () => {
    commit([...rows, ["", ""]]);
    focusOn(`types.${rows.length}.name`);
  };
  return h(
    "div",
    { class: "types stack" },
    lines,
    faultAt(model, "types"),
    row(chip("Add hand type", add)),
  );
}

/** The second click of a double click would land on whatever has moved up. @param {string} key @param {() => void} remove */
function removeButton(key, remove) {
  return chip("Remove", ({ detail }) => detail > 1 || remove(), { "data-key": key });
}

/** A study file may write a seat as "North" or "N". @param {string | undefined} seat */
function fullSeat(seat) {
  const written = seat?.trim().toLowerCase();
  return Object.keys(SEAT_NAMES).find((key) => key === written || key[0] === written) ?? seat;
}

/** Adds one before the branch that takes the rest, and gives its place. @param {Plan} node */
function addBranch(node) {
  if (!node.branches?.length) {
    node.branches = [{ contract: node.contract }];
    delete node.contract;
  }
  const place = node.branches.length - (node.branches.at(-1)?.when ? 0 : 1);
  node.branches.splice(place, 0, { seat: "north" });
  return place;
}

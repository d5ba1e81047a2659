// A remark that shows for a few seconds, such as that a link was copied.

import { changed } from "../state/changes.js";
import { h } from "./dom.js";

const SHOWN_MS = 6000;

let remark = "";
let timer = 0;

/** @param {string} text */
export function say(text) {
  remark = text;
  clearTimeout(timer);
  if (text) timer = setTimeout(() => say(""), SHOWN_MS);
  changed();
}

export function toast() {
  return h("div", { class: "toast", role: "status" }, remark && h("p", {}, remark));
}

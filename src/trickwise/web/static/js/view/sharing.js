// Taking things out of the app and into it: links, downloads and files.

import * as api from "../api.js";
import { linkTo } from "../state/address.js";
import { h } from "./dom.js";
import { button } from "./elements.js";
import { say } from "./toast.js";

/** @import {Model} from "../state/model.js" */

const LONGEST_NAME = 80;
/** @type {Record<string, string>} */
const SUIT_LETTERS = { "♠": "S", "♥": "H", "♦": "D", "♣": "C" };

/** A link to the question as it stands, with any deals that belong to it. @param {Model} model @param {string | false} [whyNot] */
export function copyLinkButton(model, whyNot) {
  const click = async () => {
    const link = new URL(linkTo(model.page, model.question, model.deals?.seed), location.href);
    const isCopied = await copy(link.href);
    say(isCopied ? "Link copied." : "This browser would not copy. The link is in its address bar.");
  };
  return button("Copy link", click, { whyNot });
}

/** @param {Model} model @param {"csv" | "pbn"} format */
export async function saveResult(model, format) {
  const content = await model.fromAnswer((id) => api.download(id, format));
  const { question = {}, deals } = model.answered ?? {};
  const subject = model.page.subject(model.isCurrent ? model.question : question);
  save(content, `${subject} ${deals ? `seed ${deals.seed}` : ""}`, format);
}

/** @param {Model} model */
export function csvButton(model) {
  return button("Download CSV", () => model.aside(() => saveResult(model, "csv")));
}

/** Hands the browser a file to save. @param {Blob} content @param {string} subject @param {string} extension */
export function save(content, subject, extension) {
  const words =
    subject.replace(/[♠♥♦♣]/g, (suit) => SUIT_LETTERS[suit]).match(/[\p{L}\d]+/gu) ?? [];
  const download = `${words.join("-").slice(0, LONGEST_NAME) || "trickwise"}.${extension}`;
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} label @param {(file: File) => unknown} take */
export function fileButton(label, take) {
  const onchange = (/** @type {Event} */ event) => {
    const chooser = /** @type {HTMLInputElement} */ (event.target);
    const [file] = chooser.files ?? [];
    if (file) take(file);
    chooser.value = "";
  };
  const open = (/** @type {Event} */ { currentTarget }) => {
    const chooser = /** @type {HTMLElement} */ (currentTarget).previousElementSibling;
    /** @type {HTMLElement} */ (chooser).click();
  };
  return [h("input", { type: "file", hidden: true, onchange }), button(label, open)];
}

/** @param {string} fileName */
export function withoutExtension(fileName) {
  return fileName.replace(/\.\w+$/, "");
}

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A phone on the local network is not on HTTPS, so it has only the older way.
    const field = Object.assign(document.createElement("textarea"), {
      value: text,
      readOnly: true,
    });
    field.style.position = "fixed";
    document.body.prepend(field);
    field.select();
    const isCopied = document.execCommand("copy");
    field.remove();
    return isCopied;
  }
}

// The common kind of page: a form on the left, and its results on the right.

import { writeAddress } from "./address.js";
import { fill, h, settled } from "./dom.js";
import { exampleChips, input } from "./fields.js";
import { Results } from "./results.js";
import { SETTING_KEYS, seatsPanel, settingOf } from "./seats.js";

/** @typedef {import("./address.js").Values} Values */
/** @typedef {import("./dom.js").Child} Child */
/** @typedef {{id: string, title: string, open: (linked: Values | null) => Child[]}} Page */
/**
 * @typedef {object} Question
 * @property {string} id
 * @property {string} title
 * @property {string} intro
 * @property {Record<string, Values>} examples The page opens with the first.
 * @property {import("./fields.js").Field[]} fields
 * @property {boolean} [seats]
 * @property {string} [action] The button's label. Without one, it answers as the user types.
 * @property {string[]} [rescored] The fields that can change without new deals.
 * @property {(values: Values) => [string, object | Blob]} request
 * @property {(answer: any, page: QuestionPage) => Child[]} draw
 * @property {(page: QuestionPage) => Child[]} [controls] Further controls, under the fields.
 */

export const OUTDATED =
  "The question has changed since this answer. Ask again to bring it up to date.";

/** The seats follow the user from page to page, once the user has chosen some. @type {Values | null} */
let sharedSetting = null;

/** @param {string} title @param {string} intro */
export function heading(title, intro) {
  return [h("h1", {}, title), h("p", { class: "intro" }, intro)];
}

export class QuestionPage {
  #form = h("form", {
    class: "card stack",
    submit: (/** @type {Event} */ event) => this.#submit(event),
  });
  #fields = h("div", { class: "fields" });
  #controls = h("div", { class: "stack" });
  #refreshSoon = settled(160, () => this.#refresh());
  /** The fields from which the answer's deals were dealt. */
  #dealtFrom = "";
  #dealing = false;

  /** @param {Question} question */
  constructor(question) {
    this.question = question;
    this.id = question.id;
    this.title = question.title;
    /** @type {Values} */
    this.values = { ...Object.values(question.examples)[0] };
    const waiting = question.action
      ? `Press “${question.action}”, and the answer appears here.`
      : "…";
    this.results = new Results((answer) => question.draw(answer, this), waiting);
  }

  /** @param {Values | null} linked */
  open(linked) {
    const before = JSON.stringify(this.values);
    if (linked) this.#take(linked);
    else if (this.question.seats && sharedSetting) Object.assign(this.values, sharedSetting);
    this.#renderForm();
    this.results.render();
    writeAddress(this.id, this.values);
    if (!this.results.state.answer || before !== JSON.stringify(this.values)) this.#refresh();
    return [
      ...heading(this.title, this.question.intro),
      h("div", { class: "columns" }, this.#form, this.results.element),
    ];
  }

  /** Changes fields from outside the form. @param {Values} changes */
  set(changes) {
    Object.assign(this.values, changes);
    this.renderFields();
    this.changed("");
  }

  /** @param {string} key */
  changed(key) {
    if (SETTING_KEYS.includes(key)) sharedSetting = settingOf(this.values);
    writeAddress(this.id, this.values);
    if (this.question.fields.some((field) => field.key === key && field.choices)) {
      this.renderFields();
      this.#refresh();
    } else {
      fill(this.#controls, this.question.controls?.(this));
      this.#refreshSoon();
    }
  }

  renderFields() {
    const fields = this.question.fields.filter((field) => field.when?.(this.values) ?? true);
    fill(
      this.#fields,
      fields.map((field) => input(field, this.values, (key) => this.changed(key))),
    );
    fill(this.#controls, this.question.controls?.(this));
  }

  /** @param {Values} values */
  #take(values) {
    const isNew = JSON.stringify(settingOf(values)) !== JSON.stringify(settingOf(this.values));
    if (this.question.seats && isNew) sharedSetting = settingOf(values);
    this.values = { ...values };
  }

  #renderForm() {
    const { examples, seats, action } = this.question;
    this.renderFields();
    fill(
      this.#form,
      exampleChips(examples, (example) => {
        this.#take(example);
        this.#renderForm();
        this.changed("");
      }),
      seats && seatsPanel(this.values, (key) => this.changed(key)),
      this.#fields,
      this.#controls,
      action && h("button", { class: "primary" }, action),
    );
  }

  #dealingFields() {
    const fixed = Object.entries(this.values).filter(
      ([key, value]) => value && !this.question.rescored?.includes(key),
    );
    return JSON.stringify(fixed.sort());
  }

  /** @param {Event} event */
  async #submit(event) {
    event.preventDefault();
    await this.ask(...this.question.request(this.values));
  }

  /** Asks afresh. @param {string} path @param {object | Blob} body */
  async ask(path, body) {
    const [asked, from, before] = [
      JSON.stringify(this.values),
      this.#dealingFields(),
      this.results.state.answer,
    ];
    this.#dealing = true;
    await this.results.ask(path, body, true);
    this.#dealing = Boolean(this.results.state.progress);
    if (this.results.state.answer === before) return;
    this.#dealtFrom = from;
    if (asked !== JSON.stringify(this.values)) this.#refresh();
  }

  /** Brings the answer up to date, if that needs no new deals. */
  #refresh() {
    const [path, body] = this.question.request(this.values);
    const { answer } = this.results.state;
    if (!this.question.action) this.results.ask(path, body);
    else if (!answer || this.#dealing) return;
    else if (this.#dealtFrom !== this.#dealingFields()) this.results.outdate(OUTDATED);
    else if (answer.run) this.results.ask(path, { ...body, run: answer.run });
    else this.results.outdate("");
  }
}

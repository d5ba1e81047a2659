// The right-hand side of a page: progress, then an error or an answer.

import { asProblem, get, Latest } from "./api.js";
import { button, fill, h, save } from "./dom.js";
import { errorMessage, notice, progressBar } from "./messages.js";

const STARTING = { stage: "", done: 0, total: 0, seconds_left: null };

export class Results {
  /** @type {{answer: any, problem: import("./api.js").Problem | null, note: string, progress: import("./api.js").Progress | null}} */
  state = { answer: null, problem: null, note: "", progress: null };
  #latest = new Latest();
  #bar = progressBar(() => this.cancel());
  #messages = h("div", { class: "stack" });
  #answer = h("div", { class: "stack answer" });
  element = h("div", { class: "stack" }, this.#bar.element, this.#messages, this.#answer);

  /**
   * @param {(answer: any) => import("./dom.js").Child[]} draw
   * @param {string} waiting What to say until there is an answer.
   */
  constructor(draw, waiting) {
    this.draw = draw;
    this.waiting = waiting;
    this.render();
  }

  /** @param {string} path @param {object | Blob} body @param {boolean} [pressed] By a button. */
  async ask(path, body, pressed = false) {
    Object.assign(this.state, { problem: null, note: "", progress: pressed ? STARTING : null });
    this.renderStatus();
    if (pressed) this.#bar.element.scrollIntoView({ block: "nearest" });
    const outcome = await this.#latest.ask(path, body, (progress) => {
      this.state.progress = progress;
      this.renderStatus();
    });
    if (!outcome) return;
    Object.assign(this.state, { progress: null, ...outcome });
    if (outcome.answer) this.render();
    else this.renderStatus();
    const isBelowForm = this.element.offsetLeft < 100;
    if (pressed && isBelowForm) this.element.scrollIntoView({ behavior: "smooth" });
  }

  cancel() {
    this.#latest.cancel();
    this.state.progress = null;
    this.outdate("Cancelled.");
  }

  /** Says why the answer that is shown no longer fits the form. @param {string} note */
  outdate(note) {
    this.state.note = note;
    this.renderStatus();
  }

  /** @param {unknown} error */
  fail(error) {
    this.state.problem = asProblem(error);
    this.renderStatus();
    this.#messages.scrollIntoView({ block: "nearest" });
  }

  /** @param {"csv" | "pbn"} format */
  downloadButton(format) {
    return button(`Download ${format.toUpperCase()}`, () =>
      get(`results/${this.state.answer.id}/${format}`)
        // With a byte-order mark, spreadsheets read the suit symbols correctly.
        .then(
          async (response) => new Blob([format === "csv" ? "\ufeff" : "", await response.blob()]),
        )
        .then((content) => save(content, `trickwise.${format}`))
        .catch((error) => this.fail(error)),
    );
  }

  render() {
    const { answer } = this.state;
    fill(this.#answer, answer ? this.draw(answer) : h("p", { class: "waiting" }, this.waiting));
    this.renderStatus();
  }

  renderStatus() {
    const { answer, problem, note, progress } = this.state;
    const isStale = Boolean(problem || note || progress);
    this.#bar.show(progress);
    this.#answer.classList.toggle("stale", isStale);
    // A number for another question must not stand beside an error.
    this.#answer.hidden = Boolean(problem) || (isStale && !answer);
    fill(
      this.#messages,
      problem && errorMessage(problem),
      note && notice(note),
      !isStale && answer?.warnings.map(notice),
    );
  }
}

// A value and the steps that led to it.

const MOST_STEPS = 300;

/** @template T */
export class Steps {
  /** @type {T[]} */
  past = [];
  /** @type {T[]} */
  future = [];
  /** @type {string | undefined} */
  #lastBox;

  /** @param {T} first */
  constructor(first) {
    this.now = first;
  }

  /** @param {T} next @param {string} [box] Typing that stays in one box is one step. */
  take(next, box) {
    if (!box || box !== this.#lastBox) this.past = [...this.past, this.now].slice(-MOST_STEPS);
    this.now = next;
    this.future = [];
    this.#lastBox = box;
  }

  undo() {
    this.#move(this.past, this.future);
  }

  redo() {
    this.#move(this.future, this.past);
  }

  /** @param {(step: T) => T} change */
  rewrite(change) {
    this.past = this.past.map(change);
    this.now = change(this.now);
    this.future = this.future.map(change);
  }

  /** @param {T[]} from @param {T[]} to */
  #move(from, to) {
    const step = from.pop();
    if (step === undefined) return;
    to.push(this.now);
    this.now = step;
    this.#lastBox = undefined;
  }
}

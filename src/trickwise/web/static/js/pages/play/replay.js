// Where the player is in one board: along the recorded play, or along a line of their own.
//
// The question holds that place, as `board`, `line` and `step`, so it is in links and outlasts a reload.

import { changed } from "../../state/changes.js";

/** @import {Model} from "../../state/model.js" */
/** @import {ReviewedBoard, Values} from "../../types.js" */

export const AT_THE_START = { line: "", step: "" };

export class Replay {
  /** Whether only the hands that the player on turn could see are shown. */
  isHiding = false;
  /** What the player says of the hidden hands. @type {Values} */
  described = {};
  /** The question that is being put about them. @type {{played: string} | null} */
  asked = null;
  #model;

  /** @param {ReviewedBoard} board @param {Model} model */
  constructor(board, model) {
    this.board = board;
    this.#model = model;
  }

  get line() {
    return this.isOwnLine ? this.#model.question.line.split(" ") : this.board.played;
  }

  get step() {
    const { step } = this.#model.question;
    // A play that is unfinished is waiting for its next card.
    const usual = this.board.result === null || this.isOwnLine ? Infinity : 0;
    return Math.min(/^\d+$/.test(step) ? Number(step) : usual, this.line.length);
  }

  get played() {
    return this.line.slice(0, this.step);
  }

  get isOwnLine() {
    return Boolean(this.#model.question.line);
  }

  /** The mistake that comes next in the recorded play, if the next card is one. */
  get mistake() {
    return this.isOwnLine
      ? undefined
      : this.board.errors.find((one) => one.number === this.step + 1);
  }

  /** @param {number} step @param {string} [line] Empty for the recorded one. */
  go(step, line = this.#model.question.line ?? "") {
    this.asked = null;
    this.#model.edit({ line, step: String(step) }, "the play");
  }

  /** To the point in the recorded play at which this many cards have gone. @param {number} step */
  rejoin(step) {
    this.go(step, "");
  }

  /** Back to where the player's own line left the recorded one. */
  abandon() {
    this.rejoin(this.line.findIndex((card, place) => card !== this.board.played[place]));
  }

  /** @param {string} card */
  play(card) {
    const line = [...this.played, card];
    if (line.every((one, place) => one === this.board.played[place])) this.rejoin(line.length);
    else this.go(line.length, (card === this.line[this.step] ? this.line : line).join(" "));
  }

  /** Any change drops the answer about the hidden hands. @param {Partial<Replay>} changes */
  set(changes) {
    Object.assign(this, { asked: null }, changes);
    changed();
  }
}

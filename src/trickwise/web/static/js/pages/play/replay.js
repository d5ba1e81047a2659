// Where the player is in one board: along the recorded play, or along a line of their own.

import { changed } from "../../state/changes.js";

/** @import {ReviewedBoard, Values} from "../../types.js" */

export class Replay {
  /** Whether only the hands that the player on turn could see are shown. */
  isHiding = false;
  /** What the player says of the hidden hands. @type {Values} */
  described = {};
  /** The question that is being put about them. @type {object | null} */
  asked = null;

  /** @param {ReviewedBoard} board @param {number} index */
  constructor(board, index) {
    this.board = board;
    this.index = index;
    this.line = board.played;
    // A play that is unfinished is waiting for its next card.
    this.step = board.result === null ? board.played.length : 0;
  }

  get played() {
    return this.line.slice(0, this.step);
  }

  get isOwnLine() {
    return this.line !== this.board.played;
  }

  /** The mistake that comes next in the recorded play, if the next card is one. */
  get mistake() {
    return this.isOwnLine
      ? undefined
      : this.board.errors.find((one) => one.number === this.step + 1);
  }

  /** @param {number} step */
  go(step) {
    this.step = step;
    this.set({});
  }

  /** To the point in the recorded play at which this many cards have gone. @param {number} step */
  rejoin(step) {
    this.line = this.board.played;
    this.go(step);
  }

  /** Back to where the player's own line left the recorded one. */
  abandon() {
    this.rejoin(this.line.findIndex((card, place) => card !== this.board.played[place]));
  }

  /** @param {string} card */
  play(card) {
    const line = [...this.played, card];
    const isRecorded = line.every((one, place) => one === this.board.played[place]);
    if (isRecorded) this.line = this.board.played;
    else if (card !== this.line[this.step]) this.line = line;
    this.go(line.length);
  }

  /** Any change drops the answer about the hidden hands. @param {Partial<Replay>} changes */
  set(changes) {
    Object.assign(this, { asked: null }, changes);
    changed();
  }
}

// A page's whole state: the question, its answer or error, and whether they belong together.
//
// An answer remembers what it was asked, so whether it still applies is found by comparing. An
// error lasts only until the question changes.

import * as api from "../api.js";
import { changed } from "./changes.js";
import { faultOf } from "./faults.js";
import { retryLookups } from "./lookups.js";
import { check, isSame } from "./question.js";
import { Steps } from "./undo.js";

/** @import {Answer, Page, Progress, Query, Values} from "../types.js" */
/**
 * @typedef {object} Deals Enough to ask of the same deals again.
 * @property {string} seed
 * @property {string} [key] What they were dealt for. A link's have none until it has been read.
 * @property {string} [run] The server's name for them, while it keeps them.
 * @property {string} [shorter] Its name for the first of them, which are solved already.
 * @property {string} [vul] That their auction was read with. With another, they are dealt again.
 * @property {import("./address.js").Maker} [maker] What made the link which they came from.
 */
/** @typedef {{answer: Answer, question: Values, query: Query, deals: Deals | null}} Answered */
/**
 * @typedef {object} Failure
 * @property {api.Problem} problem
 * @property {"typing" | "asking" | "aside"} during An aside, such as an import, leaves the answer.
 * @property {() => void} retry
 */

const TYPING_PAUSE_MS = 200;
const DEALT_AFRESH = "The calls show other hands at this vulnerability, so it is dealt afresh.";
export const STARTING = { stage: "", done: 0, total: 0, seconds_left: null };

const keyOf = (/** @type {unknown} */ part) => JSON.stringify(part);

export class Model {
  /** @type {Answered | null} */
  answered = null;
  /** @type {Progress | null} */
  progress = null;
  wasCancelled = false;
  /** What the player should know of the question or its deals, until the question changes. */
  remark = "";
  /** Set when the player is waiting for the outcome, until it has been brought into view. */
  wantsAttention = false;
  /** How the player has chosen to look at things, such as a chart's scale. @type {Values} */
  shown = {};
  /** @type {Deals | null} */
  #deals = null;
  /** @type {Failure | null} */
  #failure = null;
  #work = new AbortController();
  #isAsking = false;
  #edits = 0;
  #timer = 0;

  /** @param {Page} page @param {Values} question */
  constructor(page, question) {
    this.page = page;
    this.steps = new Steps(question);
  }

  get question() {
    return this.steps.now;
  }

  /** Whether the answer belongs to the question. */
  get isCurrent() {
    const query = this.#queryIfFit();
    return Boolean(query && keyOf(query) === keyOf(this.answered?.query));
  }

  /** Whether the answer is about to be brought up to date without being asked. */
  get isCatchingUp() {
    return Boolean(this.#timer) || !this.page.action || Boolean(this.deals);
  }

  /** The deals that belong to the question, if any do. */
  get deals() {
    const key = this.#deals?.key;
    return !key || key === keyOf(this.#queryIfFit()?.deals) ? this.#deals : null;
  }

  /** What is wrong with the question as it now stands. */
  get failure() {
    if (!this.#failure) return null;
    return { ...this.#failure, ...faultOf(this.#failure.problem, this.page, this.question) };
  }

  /** An edit by the player. @param {Values} changes @param {string} [box] That it was typed in. */
  edit(changes, box) {
    const further = this.page.amend?.(changes, this.question);
    this.replace({ ...this.question, ...changes, ...further }, box);
  }

  /** @param {Values} question @param {string} [box] */
  replace(question, box) {
    if (!isSame(question, this.question)) this.steps.take(question, box);
    this.#questionChanged(box ? TYPING_PAUSE_MS : 0);
  }

  undo() {
    this.steps.undo();
    this.#questionChanged(0);
  }

  redo() {
    this.steps.redo();
    this.#questionChanged(0);
  }

  /** @param {Values} choices */
  show(choices) {
    this.shown = { ...this.shown, ...choices };
    changed();
  }

  /** Asks afresh, with new deals. */
  ask() {
    this.remark = "";
    return this.#run("asking", async (watch) => this.#answer(await this.#read(watch), null, watch));
  }

  /** Asks of the deals that a link names. @param {string} seed @param {Deals["maker"]} [maker] */
  askWithSeed(seed, maker) {
    this.answered = null;
    this.#deals = { seed, maker };
    return this.#run("asking", (watch) => this.#update(watch));
  }

  /** Asks for a longer run. It starts with the same deals, which are solved already. @param {Values} sizes */
  askForMore(sizes) {
    const before = this.deals;
    this.edit(sizes);
    if (before && !this.deals) this.#deals = { seed: before.seed, shorter: before.run };
    return this.#run("asking", (watch) => this.#update(watch));
  }

  /** Brings the answer up to date, if that needs no new deals. */
  catchUp() {
    if (!this.#isAsking) this.#run("typing", (watch) => this.#update(watch));
  }

  cancel() {
    this.#stop();
    if (!this.#deals?.run) this.#deals = null;
    this.wasCancelled = true;
    changed();
  }

  /** Runs a button's work, and shows what goes wrong. @param {() => Promise<unknown>} work */
  async aside(work) {
    if (this.#failure?.during === "aside") this.#failure = null;
    try {
      await work();
    } catch (error) {
      const retry = () => this.aside(work);
      this.#failure = { problem: api.asProblem(error), during: "aside", retry };
      this.wantsAttention = true;
    }
    changed();
  }

  /**
   * Fetches more of the answer. If the server has lost it, it is made anew from the same deals.
   * @template T @param {(id: string) => Promise<T>} fetchPart
   */
  async fromAnswer(fetchPart) {
    const id = () => this.answered?.answer.id ?? "";
    try {
      return await fetchPart(id());
    } catch (error) {
      const lost = this.answered;
      if (!api.asProblem(error).isGone || !lost) throw error;
      await this.#run("asking", (watch) => this.#answer(lost, lost.deals, watch));
      if (!this.failure) this.catchUp();
      return fetchPart(id());
    }
  }

  /** @param {number} pause */
  #questionChanged(pause) {
    if (!this.#deals?.key) this.#deals = null;
    // Dealing that was asked for goes on, since the edit may need only a rescoring.
    if (!this.#isAsking || !this.page.action) this.#stop();
    this.#edits += 1;
    this.remark = "";
    this.#failure = null;
    this.wasCancelled = false;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#timer = 0;
      this.catchUp();
    }, pause);
    changed();
  }

  #query() {
    check(this.page.fields, this.question);
    return this.page.query(this.question);
  }

  #queryIfFit() {
    try {
      return this.#query();
    } catch (error) {
      api.asProblem(error);
      return null;
    }
  }

  /** @param {Required<api.Watch>} watch */
  async #read({ signal }) {
    const before = this.question;
    const changes = await this.page.prepare?.(before, signal);
    signal.throwIfAborted();
    if (changes && this.question === before) this.steps.now = { ...before, ...changes };
    return { question: this.question, query: this.#query() };
  }

  /** @param {Required<api.Watch>} watch */
  async #update(watch) {
    const asked = await this.#read(watch);
    if (this.#deals && asked.query.deals) this.#deals.key ??= keyOf(asked.query.deals);
    if (!this.#deals?.key) this.#deals = null;
    const needsPress = this.page.action && !this.deals;
    if (!this.isCurrent && !needsPress) await this.#answer(asked, this.deals, watch);
  }

  /**
   * @param {{question: Values, query: Query}} asked
   * @param {Deals | null} same The deals to ask of, if not new ones.
   * @param {Required<api.Watch>} watch
   */
  async #answer({ question, query }, same, watch) {
    const vul = query.deals?.auction ? question.vul || "none" : undefined;
    const again = same?.vul === vul ? same : { seed: same?.seed, shorter: same?.shorter };
    if (same?.vul && same.vul !== vul) this.remark = DEALT_AFRESH;
    const answer = await api.answer(query, again ?? {}, watch).catch((error) => {
      if (!same || !api.asProblem(error).isGone) throw error;
      return api.answer(query, { seed: same.seed }, watch);
    });
    watch.signal.throwIfAborted();
    const seed = String(query.deals?.seed ?? same?.seed ?? answer.seed);
    const wasDealt = answer.seed !== undefined && answer.seed !== null;
    this.#deals = wasDealt
      ? { ...same, seed, vul, key: keyOf(query.deals), run: answer.run }
      : null;
    this.answered = { answer, question, query, deals: this.#deals };
    retryLookups();
  }

  /**
   * Does one piece of work at a time: a newer one silences the one before it.
   * @param {"typing" | "asking"} during
   * @param {(watch: Required<api.Watch>) => Promise<void>} work
   */
  async #run(during, work) {
    this.#stop();
    clearTimeout(this.#timer);
    const [{ signal }, edits] = [this.#work, this.#edits];
    const isAsking = during === "asking";
    const onProgress = (/** @type {Progress} */ progress) => {
      if (!signal.aborted) this.progress = progress;
      changed();
    };
    this.#timer = 0;
    // A button may have been pressed in the pause after typing.
    if (isAsking || this.#failure?.during !== "aside") this.#failure = null;
    this.#isAsking = isAsking;
    this.wantsAttention = isAsking;
    this.wasCancelled = false;
    if (isAsking) this.progress = STARTING;
    changed();
    try {
      await work({ signal, onProgress });
    } catch (error) {
      const retry = () => this.#run(during, work);
      if (!signal.aborted) this.#failure = { problem: api.asProblem(error), during, retry };
    }
    if (signal.aborted) return;
    this.#stop();
    if (edits === this.#edits) this.wantsAttention = isAsking;
    else this.catchUp();
    changed();
  }

  #stop() {
    this.#work.abort();
    this.#work = new AbortController();
    this.#isAsking = false;
    this.progress = null;
  }
}

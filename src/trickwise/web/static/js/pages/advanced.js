import { writeAddress } from "../address.js";
import { Latest, post } from "../api.js";
import { dealBrowser, furtherTables, OTHER_WHY, WHY, whyCard, whyOf } from "../comparison.js";
import { button, card, fill, h, save, settled } from "../dom.js";
import { treeEditor } from "../editor.js";
import { count, DEALS, exampleChips, input, SIDE, switcher, VUL } from "../fields.js";
import { errorMessage, notice } from "../messages.js";
import { heading, OUTDATED } from "../page.js";
import { summary, table } from "../report.js";
import { Results } from "../results.js";
import { seatsPanel } from "../seats.js";
import { walkedCard } from "../walked.js";
import { keepWork, offer, replaceWork, work } from "../work.js";
import { EXAMPLES } from "./advanced-examples.js";

/** @typedef {import("../work.js").Study} Study */

/** `dealtFrom` is the setting of the answer's deals. @type {Record<string, any>} */
const state = { why: "", quantity: "", dealtFrom: "", dealing: false };
const form = h("form", { class: "card stack", submit: dealAndSolve });
const banner = h("div", { class: "stack banner" });
const textFault = h("div", { class: "stack" });
const parsing = new Latest();
const refreshSoon = settled(250, refresh);
/** @type {Results} */
const results = new Results(draw, "Press “Deal and solve”, and the trees are walked here.");

const study = () => /** @type {Study} */ (work.study);
/** @returns {Study} */
const studyFile = () => ({ ...study(), deals: count(study().deals) });

function settingKey() {
  const { seats, where, types, deals, seed } = studyFile();
  const given = Object.entries({ ...seats, where }).filter(([, text]) => text);
  const usesTypes = given.some(([, text]) => text.includes("@"));
  return JSON.stringify([given.sort(), usesTypes && (types ?? {}), deals ?? 500, seed]);
}

/** @param {any} answer */
function draw(answer) {
  const tables = furtherTables(answer).filter((/** @type {any} */ one) => one.key !== "trees");
  return [
    summary(answer.view, [results.downloadButton("csv")]),
    walkedCard(answer),
    whyCard(answer),
    card(
      h(
        "div",
        { class: "stack" },
        tables.map((/** @type {any} */ one) => h("div", {}, table(one))),
      ),
    ),
    dealBrowser(answer, results),
  ];
}

/** @param {Event} event */
async function dealAndSolve(event) {
  event.preventDefault();
  if (!(await readText())) return;
  const [asked, from, before] = [
    JSON.stringify([study(), state.why]),
    settingKey(),
    results.state.answer,
  ];
  state.dealing = true;
  await results.ask("run", { study: studyFile(), why: whyOf(state) }, true);
  state.dealing = Boolean(results.state.progress);
  if (results.state.answer === before) return;
  state.dealtFrom = from;
  if (asked !== JSON.stringify([study(), state.why])) refresh();
}

function refresh() {
  const { answer } = results.state;
  if (!answer || state.dealing) return;
  if (state.dealtFrom !== settingKey()) results.outdate(OUTDATED);
  else results.ask("run", { study: studyFile(), why: whyOf(state), run: answer.run });
}

function keep() {
  if (!keepWork())
    fill(banner, notice("This browser is not keeping your work. Export it to be safe."));
  if (form.isConnected) writeAddress("advanced", { study: JSON.stringify(study()) });
}

function changed() {
  keep();
  refreshSoon();
}

/** Takes the study from the text view, if that is open. Gives whether the study is now current. */
async function readText() {
  if (work.text === null) return true;
  const outcome = await parsing.ask("study/parse", new Blob([work.text]));
  if (!outcome) return false;
  fill(textFault, outcome.problem && errorMessage(outcome.problem));
  if (outcome.answer) work.study = outcome.answer.study;
  keep();
  return Boolean(outcome.answer);
}

async function currentText() {
  return work.text ?? (await post("study/text", { study: studyFile() })).text;
}

/** Runs a button's action, and shows what went wrong. @param {() => Promise<void>} action */
function attempt(action) {
  action().catch((error) => results.fail(error));
}

/** @param {string} view */
async function showView(view) {
  if (view === "text") work.text = await currentText();
  else if (await readText()) work.text = null;
  else return;
  keep();
  render();
}

/** @param {Study} next @param {string | null} [text] */
function replace(next, text = null) {
  replaceWork(next, text, Object.values(EXAMPLES));
  render();
  changed();
}

function fileButtons() {
  const change = () =>
    attempt(async () => {
      const [file] = chooser.files ?? [];
      const reading = file && post("study/parse", file);
      chooser.value = "";
      if (reading) replace((await reading).study);
    });
  const chooser = h("input", { type: "file", hidden: true, change });
  const exportFile = async () => save(new Blob([await currentText()]), "study.toml");
  return [
    chooser,
    button("Import", () => chooser.click()),
    button("Export", () => attempt(exportFile)),
  ];
}

function treeView() {
  const values = { ...study().seats, where: study().where };
  const seatsChanged = () => {
    const { where, ...seats } = values;
    Object.assign(study(), { seats, where });
    changed();
  };
  return [
    ...seatsPanel(values, seatsChanged, () => study().types ?? {}),
    h(
      "div",
      { class: "fields" },
      [VUL, SIDE, DEALS].map((field) => input(field, study(), changed)),
    ),
    treeEditor(study().options, changed),
  ];
}

function textView() {
  const readSoon = settled(300, async () => (await readText()) && refresh());
  const box = input({ key: "text", label: "The study file", kind: "lines" }, work, () => {
    keepWork();
    readSoon();
  });
  box.querySelector("textarea")?.setAttribute("rows", "26");
  readText();
  return [box, textFault];
}

function whyFields() {
  const element = h("div", { class: "fields" });
  function renderWhy() {
    const whyChanged = (/** @type {string} */ key) => {
      if (key === "why") renderWhy();
      refreshSoon();
    };
    fill(
      element,
      [WHY, OTHER_WHY].map(
        (field) => (field.when?.(state) ?? true) && input(field, state, whyChanged),
      ),
    );
  }
  renderWhy();
  return element;
}

function renderOffer() {
  const offered = work.offer;
  if (!offered) return fill(banner);
  const settle = (/** @type {boolean} */ accepted) => () => {
    work.offer = null;
    keep();
    if (accepted) replace(offered);
    else renderOffer();
  };
  const names = offered.options.map(({ name }) => name).join(", ");
  fill(
    banner,
    h(
      "div",
      { class: "message row", role: "status" },
      `A setting is waiting (${names}). Your own work is still below.`,
      button("Use this setting", settle(true)),
      button("Dismiss", settle(false)),
    ),
  );
}

function render() {
  const { previous } = work;
  const view = work.text === null ? "tree" : "text";
  renderOffer();
  fill(
    form,
    exampleChips(EXAMPLES, (example) => replace(example)),
    h(
      "div",
      { class: "row" },
      switcher("View", { tree: "Tree", text: "Text" }, view, (choice) =>
        attempt(() => showView(choice)),
      ),
      fileButtons(),
      previous && button("Restore previous", () => replace(previous.study, previous.text)),
    ),
    view === "tree" ? treeView() : textView(),
    whyFields(),
    h("button", { class: "primary in-reach" }, "Deal and solve"),
  );
}

/** A link's study is checked by the server, and then only offered if there is other work. @param {string} text @param {boolean} isFirstVisit */
async function followLink(text, isFirstVisit) {
  const linked = (await post("study/parse", new Blob([text]))).study;
  if (isFirstVisit) return replace(linked);
  offer(linked);
  renderOffer();
}

/** @type {import("../page.js").Page} */
export const advanced = {
  id: "advanced",
  title: "Advanced",
  open(linked) {
    const isFirstVisit = !work.study;
    work.study ??= structuredClone(Object.values(EXAMPLES)[0]);
    const text = linked?.study;
    if (text && text !== JSON.stringify(study())) attempt(() => followLink(text, isFirstVisit));
    render();
    results.render();
    queueMicrotask(keep);
    return [
      ...heading(
        "Advanced",
        "Compare bidding plans. Each is a tree that branches on any hand; the first branch that matches is taken.",
      ),
      banner,
      h("div", { class: "columns" }, form, results.element),
    ];
  },
};

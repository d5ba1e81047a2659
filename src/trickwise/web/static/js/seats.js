// The four seats, laid out as a table is, each with its reading as it is typed.

import { Latest } from "./api.js";
import { fill, h, settled, suited } from "./dom.js";
import { input, SEAT_NAMES } from "./fields.js";
import { hand } from "./hands.js";
import { fault } from "./messages.js";

export const SETTING_KEYS = [...Object.keys(SEAT_NAMES), "where"];

/** @param {Record<string, string>} values */
export function settingOf(values) {
  return Object.fromEntries(SETTING_KEYS.map((key) => [key, values[key] ?? ""]));
}

/** A long hand type opens to its definition. @param {{english: string, brief: string}} reading */
function words({ english, brief }) {
  if (english === brief) return suited(english);
  return h("details", {}, h("summary", {}, suited(brief)), suited(english));
}

/**
 * @param {Record<string, string>} values Has the seats and `where`, and is changed in place.
 * @param {(key: string) => void} changed
 * @param {() => Record<string, string>} [types]
 */
export function seatsPanel(values, changed, types = () => ({})) {
  const rarity = h("p", { class: "small rarity", role: "status" });
  const whereReading = h("div", { class: "small reading" });
  const asking = new Latest();

  async function showRarity() {
    if (!rarity.isConnected) return;
    const outcome = await asking.ask("rarity", { ...settingOf(values), types: types() });
    if (!outcome) return;
    const { answer, problem } = outcome;
    const field = problem?.body.field ?? "";
    fill(whereReading, problem && field === "where" && fault(problem), suited(answer?.where ?? ""));
    for (const warning of answer?.where ? answer.warnings : []) {
      whereReading.append(h("div", { class: "fault" }, warning.split("\n")[0]));
    }
    const clash = problem && !SETTING_KEYS.includes(field) && problem.message;
    fill(rarity, clash ? h("span", { class: "fault" }, suited(clash)) : answer?.words);
  }
  const raritySoon = settled(250, showRarity);

  /** @param {string} key */
  function typed(key) {
    asking.cancel();
    fill(rarity, "…");
    raritySoon();
    changed(key);
  }

  /** @param {string} seat @param {string} label */
  function seatBox(seat, label) {
    const reading = h("div", { class: "small reading", id: `${seat}-reading` });
    const latest = new Latest();
    const box = input({ key: seat, label, hint: "any hand" }, values, () => {
      read();
      typed(seat);
    });
    const control = box.querySelector("input");
    control?.setAttribute("aria-describedby", reading.id);

    async function read() {
      const text = values[seat] ?? "";
      latest.cancel();
      const outcome = text.trim()
        ? await latest.ask("explain", { text, seat, types: types() })
        : {};
      if (!outcome) return;
      const { answer, problem } = outcome;
      control?.setAttribute("aria-invalid", String(Boolean(problem)));
      fill(
        reading,
        problem && fault(problem),
        answer?.holdings && hand(answer.holdings),
        answer && words(answer),
        answer?.warnings.map((/** @type {string} */ one) =>
          h("div", { class: "fault" }, one.split("\n")[0]),
        ),
      );
    }
    read();
    return h("div", { class: "seat", style: { gridArea: seat } }, box, reading);
  }

  raritySoon();
  const { north, east, south, west } = SEAT_NAMES;
  const where = {
    key: "where",
    label: "And on the whole deal",
    hint: "optional, such as hcp(ns) >= 25",
  };
  return [
    h(
      "div",
      { class: "seats" },
      Object.entries({ north, west, east, south }).map((one) => seatBox(...one)),
    ),
    h("div", {}, input(where, values, typed), whereReading, rarity),
  ];
}

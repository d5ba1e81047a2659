// A page's address holds its setting: #/contracts?v=1&north=…  The part after # is never sent.

const VERSION = "1";

/** @typedef {Record<string, string>} Values */

/** @returns {{page: string, values: Values | null}} */
export function readAddress() {
  const [page, ...query] = location.hash.replace(/^#\/?/, "").split("?");
  const { v: _, ...values } = Object.fromEntries(new URLSearchParams(query.join("?")));
  return { page, values: query.length ? values : null };
}

/** @param {string} page @param {Values} values */
export function addressOf(page, values) {
  const filled = Object.entries(values).filter(([, value]) => value);
  return `#/${page}?${new URLSearchParams([["v", VERSION], ...filled])}`;
}

/** @param {string} page @param {Values} values */
export function writeAddress(page, values) {
  try {
    history.replaceState(null, "", addressOf(page, values));
  } catch {
    // Safari limits how often this may be done. The next change catches up.
  }
}

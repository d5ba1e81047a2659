// Offers a worker's functions to the page. `device/remote.js` is the other end.

/** @param {Record<string, (given: any, note: (note: unknown) => void) => unknown>} functions */
export function serve(functions) {
  // The page hears of an error, but not of a promise that fails unseen.
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    throw event.reason;
  });
  addEventListener("message", async ({ data: { id, name, given } }) => {
    try {
      postMessage({ id, value: await functions[name](given, (note) => postMessage({ id, note })) });
    } catch (thrown) {
      const { name, message } = thrown instanceof Error ? thrown : new Error(String(thrown));
      postMessage({ id, error: { name, message } });
    }
  });
}

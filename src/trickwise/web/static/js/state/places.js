// Where the player was at each entry of the browser's history, so that Back comes to the same place.

/** @type {Map<number, {top: number, control: string | undefined}>} */
const places = new Map();
let entry = 0;

history.scrollRestoration = "manual";

/** Gives the entry that the browser is at a number, if it has none. */
export function enter() {
  entry = history.state?.entry ?? Math.random();
  try {
    history.replaceState({ ...history.state, entry }, "");
  } catch {
    // Safari limits how often this may be done. Back then comes to the top of the page.
  }
  return places.get(entry);
}

/** For when the address has changed, and the old page is still drawn. */
export function leave() {
  const control = document.activeElement?.getAttribute("data-key") ?? undefined;
  places.set(entry, { top: scrollY, control });
}

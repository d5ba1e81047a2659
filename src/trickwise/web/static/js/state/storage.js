// The browser's own storage, which may be full or switched off.

const PREFIX = "trickwise.";

class Store {
  #area;

  /** @param {() => Storage} area Even naming it can throw. */
  constructor(area) {
    this.#area = area;
  }

  /** @param {string} name @returns {unknown} */
  recall(name) {
    return this.#try((area) => JSON.parse(area.getItem(PREFIX + name) ?? "null")) ?? null;
  }

  /** @param {string} name @param {unknown} value @returns {boolean} Whether it was kept. */
  remember(name, value) {
    return Boolean(
      this.#try((area) => {
        area.setItem(PREFIX + name, JSON.stringify(value));
        return true;
      }),
    );
  }

  /** @param {string} name */
  forget(name) {
    this.#try((area) => area.removeItem(PREFIX + name));
  }

  names() {
    const keys = this.#try((area) => Object.keys(area)) ?? [];
    return keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  }

  /** @template T @param {(area: Storage) => T} use */
  #try(use) {
    try {
      return use(this.#area());
    } catch {
      return undefined;
    }
  }
}

/** Shared by every tab, and kept for good. */
export const browserStore = new Store(() => localStorage);
/** This tab's own, and kept across reloads. */
export const tabStore = new Store(() => sessionStorage);

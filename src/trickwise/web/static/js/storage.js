// The browser's own storage, which may be full or switched off.

/** @param {string} name @returns {any} */
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(`trickwise.${name}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} name @param {unknown} value @returns {boolean} Whether it was kept. */
export function remember(name, value) {
  try {
    localStorage.setItem(`trickwise.${name}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

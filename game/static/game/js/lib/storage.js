/** What the browser remembers. Storage may be blocked or full, and the game must not depend on it. */

/** @typedef {"localStorage" | "sessionStorage"} Store */

/**
 * @param {string} name
 * @param {Store} store
 * @returns {any} null if there is nothing
 */
export function recall(name, store = "localStorage") {
  try {
    return JSON.parse(window[store].getItem(`canfield.${name}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {Store} store
 */
export function remember(name, value, store = "localStorage") {
  try {
    window[store].setItem(`canfield.${name}`, JSON.stringify(value));
  } catch {
    // The value still holds until the page is left.
  }
}

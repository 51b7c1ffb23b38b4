/** What the browser remembers. Storage may be blocked or full, and the game must not depend on it. */

/** @typedef {"localStorage" | "sessionStorage"} Shelf for all tabs, or for this one */

/**
 * @param {string} name
 * @param {Shelf} shelf
 * @returns {any} null if there is nothing
 */
export function recall(name, shelf = "localStorage") {
  try {
    return JSON.parse(window[shelf].getItem(`canfield.${name}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {Shelf} shelf
 * @returns {boolean} whether the browser has kept it
 */
export function remember(name, value, shelf = "localStorage") {
  try {
    window[shelf].setItem(`canfield.${name}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {string} name
 * @returns {string | undefined}
 */
export function cookie(name) {
  return new RegExp(`(?:^|; )${name}=([^;]*)`).exec(document.cookie)?.[1];
}

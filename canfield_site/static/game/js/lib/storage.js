/** What the browser remembers. Storage may be blocked or full, and the game must not depend on it. */

/**
 * @param {string} name
 * @returns {any} null if there is nothing
 */
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(`canfield.${name}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(`canfield.${name}`, JSON.stringify(value));
  } catch {
    // The value still holds until the page is left.
  }
}

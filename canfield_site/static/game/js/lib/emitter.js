/** Named events. A listener that throws is reported and does not stop the others, or the game. */
export class Emitter {
  /** @type {Map<string, Set<(detail: any) => unknown>>} */
  #listeners = new Map();

  /**
   * @param {string} name
   * @param {(detail: any) => unknown} listener
   * @returns {() => void} stops listening
   */
  on(name, listener) {
    const listeners = this.#listeners.get(name) ?? new Set();
    this.#listeners.set(name, listeners.add(listener));
    return () => void listeners.delete(listener);
  }

  /**
   * @param {string} name
   * @param {(detail: any) => unknown} holds
   * @returns {Promise<void>} the next such event for which it holds
   */
  until(name, holds = () => true) {
    return new Promise((resolve) => {
      const stop = this.on(name, (detail) => holds(detail) && resolve(stop()));
    });
  }

  /**
   * @param {string} name
   * @param {unknown} [detail]
   */
  emit(name, detail) {
    for (const listener of [...(this.#listeners.get(name) ?? [])]) {
      try {
        listener(detail);
      } catch (error) {
        reportError(error);
      }
    }
  }
}

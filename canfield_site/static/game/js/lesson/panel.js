/** The lesson's words. They all lie in one place, as large as the longest needs, so that no card moves between steps. */

import { find } from "../lib/dom.js";

const REMARK_MS = 5000;

export class Panel {
  #element = find(".lesson-panel");
  #remark = find(".lesson-remark");
  #progress = find("progress", HTMLProgressElement, this.#element);
  #timer = 0;
  /** @type {HTMLElement | undefined} */
  #step;

  /**
   * @param {string} name
   * @param {number} done the part of the lesson that lies behind, from 0 to 1
   * @returns {string} what it says
   */
  showStep(name, done) {
    this.dropRemark();
    this.#progress.value = done;
    this.#step?.classList.remove("current");
    this.#step = find(`[data-step=${name}]`);
    this.#step.classList.add("current");
    this.#step.querySelector(".lesson-rule")?.after(this.#remark);
    return [this.#text(".lesson-rule"), this.#text(".lesson-task")].join(" ");
  }

  /**
   * Shows a kind word for a while, in place of the rule. The task stays.
   * @param {"other-move" | "no-move"} kind
   * @param {string} reason
   * @returns {string} what it says
   */
  remark(kind, reason = "") {
    this.#remark.textContent = [reason && `${reason}.`, this.#remark.getAttribute(`data-${kind}`)].join(" ").trim();
    this.#element.classList.add("remarking");
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.dropRemark(), REMARK_MS);
    return [this.#remark.textContent, this.#text(".lesson-task")].join(" ");
  }

  dropRemark() {
    this.#element.classList.remove("remarking");
  }

  /** @param {string} selector */
  #text(selector) {
    return this.#step?.querySelector(selector)?.textContent?.trim() ?? "";
  }
}

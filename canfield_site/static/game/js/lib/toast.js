import { el, find } from "./dom.js";

const SHORTEST_MS = 2200;
const MS_PER_LETTER = 45;
const MS_TO_ACT = 6000;
/** More letters than this need smaller type to fit above a phone's cards. */
const LONG_TEXT = 130;

let timer = 0;

export function dismissToast() {
  document.querySelector(".toast")?.remove();
}

/**
 * A short notice, which replaces the one before. While a table shows, it goes among the table's notes.
 * @param {string} text
 * @param {{action?: {label: string, run: () => unknown}, extra?: HTMLElement}} extras
 */
export function toast(text, { action, extra } = {}) {
  const notice = el("div", { class: text.length > LONG_TEXT ? "toast long" : "toast" }, el("span", {}, text));
  if (action) {
    const onclick = () => {
      notice.remove();
      action.run();
    };
    notice.append(el("button", { class: "button small primary", onclick }, action.label));
  }
  if (extra) notice.append(extra);
  dismissToast();
  // Everything outside an open dialog is behind it, and silent to screen readers.
  const dialog = document.querySelector("dialog[open]");
  if (dialog) notice.role = "alert";
  const atTable = document.querySelector(".today:not([hidden])") ? null : document.querySelector(".playing [data-toasts]");
  (dialog ?? (atTable?.getClientRects().length ? atTable : find("#toasts"))).append(notice);
  clearTimeout(timer);
  const expire = () => {
    if (notice.contains(document.activeElement)) timer = setTimeout(expire, SHORTEST_MS);
    else notice.remove();
  };
  timer = setTimeout(expire, SHORTEST_MS + text.length * MS_PER_LETTER + (action || extra ? MS_TO_ACT : 0));
}

/** Makes a doubled press do one thing, on any page that imports this. A button marked `data-repeats` is like Undo. */

import { DOUBLE_MS, PressJudge } from "./presses.js";

const SINGLE = { counts: 1, strayed: false };
/** Enter and Space press whatever has the focus, which is all one place, off the screen. */
const KEYBOARD = { x: -100, y: -100 };

const judge = new PressJudge();
let verdict = SINGLE;

/** For the cards, which act before any click: what the press that has just come down is worth. */
export const currentPress = () => verdict;

/**
 * @param {Event} event
 * @param {{x: number, y: number}} place
 */
function press({ target, timeStamp }, place) {
  if (!(target instanceof Element)) return;
  const control = target.closest(".table-board, button, a, label") ?? target;
  let windowMs = control.matches(".table-board") ? DOUBLE_MS.cards : DOUBLE_MS.button;
  if (control.matches("[data-repeats]")) windowMs = DOUBLE_MS.repeating;
  verdict = judge.judge({ ...place, at: timeStamp, control, windowMs });
}

function forget() {
  judge.forget();
  verdict = SINGLE;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (!["Enter", " "].includes(event.key) || !(event.target instanceof HTMLButtonElement)) return forget();
  if (event.repeat && !event.target.matches("[data-repeats]")) verdict = { counts: 0, strayed: false };
  else press(event, KEYBOARD);
}

/** @param {MouseEvent} event */
function onClick(event) {
  if (!event.isTrusted) return;
  const { counts } = verdict;
  verdict = SINGLE;
  if (counts === 2 && event.target instanceof Element) event.target.closest("button")?.click();
  if (counts) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

const capture = { capture: true };
addEventListener("pointerdown", (event) => press(event, { x: event.clientX, y: event.clientY }), capture);
addEventListener("pointerup", ({ clientX, clientY }) => judge.release(clientX, clientY), capture);
addEventListener("pointercancel", forget, capture);
addEventListener("keydown", onKey, capture);
addEventListener("click", onClick, capture);
// A double that lands in a dialog which has just opened must not move the focus there, or select its text.
addEventListener("mousedown", (event) => verdict.strayed && event.preventDefault(), capture);

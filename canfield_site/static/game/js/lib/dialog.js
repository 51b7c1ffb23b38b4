import { el, icon } from "./dom.js";
import { gettext } from "./i18n.js";
import "./press-guard.js";

let dialogsMade = 0;

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** @param {HTMLDialogElement} dialog */
function makeDismissible(dialog) {
  const close = () => dialog.close();
  const attributes = { type: "button", class: "button quiet icon-only dialog-close", "aria-label": gettext("Close") };
  dialog.append(el("button", { ...attributes, onclick: close }, icon("close")));

  // Only a press that begins on the backdrop counts: not the tail of the tap that opened the dialog.
  let pressedOutside = false;
  dialog.addEventListener("pointerdown", ({ target, clientX: x, clientY: y }) => {
    const box = dialog.getBoundingClientRect();
    pressedOutside = target === dialog && (x < box.left || x > box.right || y < box.top || y > box.bottom);
  });
  dialog.addEventListener("click", ({ target }) => {
    if (pressedOutside && target === dialog) close();
    pressedOutside = false;
  });
}

/** @param {HTMLDialogElement} dialog */
export function openDialog(dialog) {
  if (dialog.open) return;
  closeDialogs();
  if (!dialog.querySelector(":scope > .dialog-close")) makeDismissible(dialog);
  dialog.showModal();
}

/**
 * A dialog for one showing.
 * @param {{title: string, content: (Node | string)[], actions?: Node[]}} parts
 */
export function showDialog({ title, content, actions = [] }) {
  const id = `dialog-title-${++dialogsMade}`;
  const dialog = el("dialog", { class: "dialog", "aria-labelledby": id }, el("h2", { id }, title), ...content);
  if (actions.length) dialog.append(el("div", { class: "actions" }, ...actions));
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  openDialog(dialog);
  return dialog;
}

/**
 * @param {{title: string, text: string, confirm: string}} texts
 * @returns {Promise<boolean>}
 */
export function confirmDialog({ title, text, confirm }) {
  return new Promise((resolve) => {
    const actions = [
      el("button", { class: "button", onclick: () => dialog.close() }, gettext("Cancel")),
      el("button", { class: "button primary", onclick: () => dialog.close("yes") }, confirm),
    ];
    const dialog = showDialog({ title, content: [el("p", {}, text)], actions });
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}

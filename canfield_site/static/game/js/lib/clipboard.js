import { showDialog } from "./dialog.js";
import { el } from "./dom.js";
import { gettext } from "./i18n.js";
import { toast } from "./toast.js";

/**
 * @param {string} text
 * @param {string} doneMessage
 */
export async function copyText(text, doneMessage = gettext("Copied")) {
  try {
    await navigator.clipboard.writeText(text);
    toast(doneMessage);
  } catch {
    // There is no clipboard on plain HTTP, as on a home network, and a browser may deny it.
    const title = gettext("Copy this text");
    const field = el("textarea", { readonly: true, rows: text.split("\n").length + 1, "aria-label": title }, text);
    showDialog({ title, content: [field] });
    field.select();
  }
}

/**
 * Opens a phone's share sheet; elsewhere, copies.
 * @param {string} text
 */
export async function shareText(text) {
  if ("share" in navigator && matchMedia("(pointer: coarse)").matches) {
    try {
      return await navigator.share({ text });
    } catch (error) {
      if (error instanceof DOMException && error.name === "AbortError") return;
    }
  }
  await copyText(text);
}

/** A group's pages and boards: sharing its link or summary, and asking before what cannot be undone. */

import { shareText } from "../../game/js/lib/clipboard.js";
import { confirmDialog } from "../../game/js/lib/dialog.js";
import { find } from "../../game/js/lib/dom.js";

const invitation = document.getElementById("invitation");
if (invitation instanceof HTMLInputElement) invitation.addEventListener("focus", () => invitation.select());

document.addEventListener("click", ({ target }) => {
  const text = target instanceof Element && target.closest("[data-share]")?.getAttribute("data-share");
  if (text) void shareText(text);
});

for (const form of document.forms) {
  const text = form.dataset.confirm;
  if (!text) continue;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const action = find("button", HTMLElement, form).innerText;
    if (await confirmDialog({ title: `${action}?`, text, confirm: action })) form.submit();
  });
}

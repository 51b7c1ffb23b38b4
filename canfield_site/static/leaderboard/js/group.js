/** A group's page: sharing its link, and asking before what cannot be undone. */

import { shareText } from "../../game/js/lib/clipboard.js";
import { confirmDialog } from "../../game/js/lib/dialog.js";
import { find } from "../../game/js/lib/dom.js";

const invitation = find("#invitation", HTMLInputElement);
invitation.addEventListener("focus", () => invitation.select());
find("#share-invitation").addEventListener("click", () => shareText(invitation.value));

for (const form of document.forms) {
  const text = form.dataset.confirm;
  if (!text) continue;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const action = find("button", HTMLElement, form).innerText;
    if (await confirmDialog({ title: `${action}?`, text, confirm: action })) form.submit();
  });
}

/** Sharing the room's link, and choosing the name that the others see. */

import { copyText, shareText } from "../../game/js/lib/clipboard.js";
import { openDialog } from "../../game/js/lib/dialog.js";
import { find, showProblem } from "../../game/js/lib/dom.js";
import { postJson } from "../../game/js/lib/http.js";
import { format, gettext } from "../../game/js/lib/i18n.js";

export function setUpInvitation() {
  const link = location.origin + location.pathname;
  find("#copy-link").addEventListener("click", () => copyText(link, gettext("Link copied")));
  find("#share-link").addEventListener("click", () => shareText(format(gettext("Race me at Canfield: %(link)s"), { link })));

  const dialog = find("#name-dialog", HTMLDialogElement);
  const form = find("form", HTMLFormElement, dialog);
  const field = find("input", HTMLInputElement, form);
  find("#rename").addEventListener("click", () => {
    showProblem(field, "");
    openDialog(dialog);
    field.select();
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    try {
      const { name } = await postJson("/api/name/", new FormData(form));
      field.value = find(".profile-link span").textContent = name;
      dialog.close();
    } catch (error) {
      showProblem(field, /** @type {Error} */ (error).message);
    }
  });
}

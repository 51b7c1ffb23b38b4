/** Writes each `<time data-local>` by this device's clocks. The server wrote it by the site's. */

import { locale } from "../../game/js/lib/i18n.js";

for (const time of document.querySelectorAll("time[data-local]")) {
  const parts = /** @type {const} */ ({ weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });
  time.textContent = new Date(String(time.getAttribute("datetime"))).toLocaleString(locale, parts);
}

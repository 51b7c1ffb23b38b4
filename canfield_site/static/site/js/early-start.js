/**
 * Asks what is personal and opens the table's socket, while the page's code is still on its way.
 * page/visit.js and lib/socket.js take them over, if this is in time. It is written into the game page itself.
 */

// Before the first paint, so that the felt never shows in another colour first.
import "../../game/js/lib/preferences.js";
import { firstRequest } from "../../game/js/page/first-request.js";

void firstRequest();

if (!("earlySocket" in window)) {
  const socket = new WebSocket(new URL("/ws/play/", location.href.replace(/^http/, "ws")));
  // Only a refusal comes unasked, and the table must hear that for itself.
  socket.onmessage = () => socket.close();
  Reflect.set(window, "earlySocket", socket);
}

// The first date that a browser writes loads its locale data, which the page's code would otherwise wait for.
new Date().toLocaleDateString(document.documentElement.lang, { dateStyle: "full" });

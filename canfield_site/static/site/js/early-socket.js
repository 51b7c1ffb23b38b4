/** Opens the table's socket while the page's code is still on its way. lib/socket.js takes it over, if it is in time. */

if (!("earlySocket" in window)) {
  const socket = new WebSocket(new URL("/ws/play/", location.href.replace(/^http/, "ws")));
  // Only a refusal comes unasked, and the table must hear that for itself.
  socket.onmessage = () => socket.close();
  Reflect.set(window, "earlySocket", socket);
}

// Session storage outlasts a reload, so a test can read the faults of all its pages at the end.
function noteFault(text) {
  sessionStorage.setItem("faults", `${sessionStorage.getItem("faults") ?? ""}${text}\n`);
}

addEventListener("error", ({ message, filename, lineno }) => noteFault(`${message} at ${filename}:${lineno}`));
addEventListener("unhandledrejection", ({ reason }) => noteFault(`${reason} at ${reason?.stack}`));
addEventListener("securitypolicyviolation", (event) => noteFault(`${event.effectiveDirective} blocked ${event.blockedURI}`));

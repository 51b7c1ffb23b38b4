/** Pauses the run when the player is not there: the tab is hidden or closed, or nothing is touched for a long time. */

import { recall, remember } from "../lib/storage.js";
import { RENEW_MS } from "./snapshot.js";

/** @import { RunSync } from "./run-sync.js" */

const IDLE_MS = 10 * 60_000;
/** A page that follows the last one this soon, with no other page of the site between them, is as good as a reload. */
const STRAIGHT_BACK_MS = 10_000;
const LEFT_RUNNING = "left-running";

/** @returns {string | null} the run that was running in this tab just before a reload */
function runBeforeReload() {
  const left = recall(LEFT_RUNNING, "sessionStorage");
  remember(LEFT_RUNNING, null, "sessionStorage");
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const isFromHere = !document.referrer || new URL(document.referrer).pathname === location.pathname;
  const isStraightBack = visit?.type === "navigate" && isFromHere && Date.now() - left?.at < STRAIGHT_BACK_MS;
  return visit?.type === "reload" || isStraightBack ? (left?.run ?? null) : null;
}

/**
 * @param {RunSync} session
 * @param {AbortSignal} signal
 */
export function pauseWhenAway(session, signal) {
  let touchedAt = Date.now();
  let lastReading = session.run?.clock.read();
  session.watched = !document.hidden;
  session.leftRunning.add(runBeforeReload());

  /** @param {boolean} watched */
  function watch(watched) {
    const { run } = session;
    touchedAt = Date.now();
    if (watched === session.watched) return;
    remember(LEFT_RUNNING, !watched && run && !run.paused ? { run: run.id, at: Date.now() } : null, "sessionStorage");
    session.watch(watched);
  }

  function check() {
    const { run } = session;
    if (!session.watched || !run || run.paused) {
      touchedAt = Date.now();
    } else if (Date.now() - touchedAt >= IDLE_MS) {
      touchedAt = Date.now();
      // From the last check, in case the device has slept since without a word.
      session.pause({ asked: false, from: lastReading });
    }
    lastReading = run?.clock.read();
    if (session.watched) session.renew();
  }

  document.addEventListener("visibilitychange", () => watch(!document.hidden), { signal });
  addEventListener("pagehide", () => watch(false), { signal });
  addEventListener("pageshow", () => watch(!document.hidden), { signal });
  for (const name of ["pointerdown", "keydown", "click"]) {
    addEventListener(name, () => (touchedAt = Date.now()), { signal, capture: true, passive: true });
  }
  session.on("switched", () => {
    touchedAt = Date.now();
    lastReading = session.run?.clock.read();
  });
  const timer = setInterval(check, RENEW_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
}

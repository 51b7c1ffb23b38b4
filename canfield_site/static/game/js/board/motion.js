/** How fast things move, and whether they move at all. */

export const LONGEST_FLIGHT_MS = 280;
export const FLIP_MS = 180;
export const DEAL_STAGGER_MS = 30;
export const LONGEST_DEAL_MS = 400;
export const FINISH_STEP_MS = 55;
export const REFILL_DELAY_MS = 70;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export const wantsMotion = () => !reducedMotion.matches && !document.hidden;

/** @param {{x: number, y: number}} distance */
export const flightTime = ({ x, y }) => Math.min(140 + Math.hypot(x, y) * 0.22, LONGEST_FLIGHT_MS);

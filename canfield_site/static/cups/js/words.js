/** The sentences that say where a cup stands, and what its player should do. */

import { format, gettext, ngettext } from "../../game/js/lib/i18n.js";
import { formatClock } from "../../game/js/lib/time.js";
import { listOf } from "../../game/js/lib/words.js";
import { terms } from "./state.js";

/** @import { Cup } from "./state.js" */

const DAY_MS = 86_400_000;

/** @param {number} round */
export const roundTitle = (round) => format(gettext("Round %(round)s of %(rounds)s"), { round, rounds: terms.rounds });

/** @param {number} ms */
function timeToGo(ms) {
  const count = Math.round(ms / DAY_MS);
  return ms >= 2 * DAY_MS ? format(ngettext("%(count)s day", "%(count)s days", count), { count }) : formatClock(ms + 999);
}

/**
 * What the clock counts down to, and how long that is.
 * @param {Cup} cup
 */
export function countdown({ phase, round, clock, play }) {
  if (phase === "waiting") return [gettext("Starts in"), timeToGo(-clock.ms)];
  if (clock.ms < 0 || phase === "between") {
    return [format(gettext("Round %(round)s starts in"), { round: play?.round ?? round + 1 }), timeToGo(-clock.ms)];
  }
  return [terms.open ? gettext("Open for another") : roundTitle(round), timeToGo(clock.msLeft - 999)];
}

/** @param {Cup} cup */
export function headline({ champions }) {
  const names = listOf(champions.map(({ name }) => name));
  if (!names) return gettext("This cup has no champion.");
  return format(ngettext("%(names)s is the champion", "%(names)s share the title", champions.length), { names });
}

/** @param {Cup} cup */
export function whoPlays({ have_sat: count, entrants, playing }) {
  if (terms.open) return format(gettext("Played so far: %(count)s of %(entrants)s. Results are secret until the end."), { count, entrants });
  return format(ngettext("%(count)s player is still playing.", "%(count)s players are still playing.", playing), { count: playing });
}

/** @param {Cup} cup */
export function whatNext(cup) {
  const { phase, you, removed, play, has_sat: hasSat, round } = cup;
  if (removed) return gettext("The organiser has removed you from this cup.");
  if (!you) return "";
  if (terms.open) {
    if (phase === "waiting") return gettext("You are in. Once it has started, come back when you have time for all rounds.");
    if (play) return gettext("Stay on this page: your next round starts by itself.");
    if (hasSat) return gettext("You have played all your rounds. The results come when the cup ends.");
    return gettext("You get one sitting, and the clock cannot be stopped. Begin when you have time for all rounds.");
  }
  if (phase === "waiting") return gettext("You are in. Have this page open at the start: the cards come by themselves.");
  if (phase === "between") return gettext("Stay on this page: your next round starts by itself.");
  if (!play) return gettext("You are in, and you join the next round.");
  return round < terms.rounds ? gettext("You are done with this round. The next follows when everyone is.") : gettext("You are done. The result follows when everyone is.");
}

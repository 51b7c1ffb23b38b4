/** How a duel stands and how it ended, in a player's words. */

import { format, gettext, locale } from "../../game/js/lib/i18n.js";

/** @import { Duel, EndedDuel, Opponent } from "./duel.js" */

/**
 * Who has stopped or left, in a duel that goes on.
 * @param {Duel} duel
 */
export function situation({ you, opponent }) {
  if (!opponent) return "";
  const values = { name: opponent.name, count: (you.stopped ? you : opponent).home + 1 };
  if (you.stopped) return opponent.kind === "live" ? format(gettext("%(name)s needs %(count)s cards to win. Wait here, or leave and hear the result later."), values) : "";
  if (opponent.stopped || opponent.gave_up) return format(gettext("%(name)s has stopped. Get %(count)s cards home to win."), values);
  return opponent.away ? format(gettext("%(name)s has left, but may come back. Their cards stand."), values) : "";
}

/** @param {EndedDuel} duel */
export function headline({ result, opponent, after }) {
  if (!opponent || !result) {
    if (after.met_later) return gettext("A friend is playing your challenge");
    if (after.closed === "withdrawn") return gettext("You withdrew your challenge");
    if (after.closed === "declined") return gettext("Your challenge was declined");
    if (after.closed) return gettext("Your challenge ended without a result");
    return after.waits_until ? gettext("Your challenge is set") : gettext("Your challenge has lapsed");
  }
  if (result === "won") return gettext("You won the duel!");
  return result === "drawn" ? gettext("It’s a tie") : format(gettext("%(name)s wins"), { name: opponent.name });
}

/**
 * What decided it.
 * @param {EndedDuel} duel
 */
export function reason(duel) {
  const { opponent, result, challenge, after } = duel;
  if (!opponent || !result) return "";
  const prelude = challenge ? gettext("%(name)s took your challenge.") : gettext("%(name)s played against your recording.");
  return format(`${after.met_later ? `${prelude} ` : ""}${decidedBy(duel, opponent)}`, { name: opponent.name });
}

/** @type {(duel: EndedDuel, opponent: Opponent) => string} */
function decidedBy({ you, result, after: { ending, met_later }, clock_ms, limit_ms }, opponent) {
  if (ending === "outage") return gettext("The server was down, so nobody can tell who would have won.");
  if (ending === "gave_up") {
    if (result === "drawn") return gettext("You both gave up.");
    return result === "won" ? gettext("%(name)s gave up.") : gettext("You gave up.");
  }
  if (ending === "faster") {
    if (result === "drawn") return gettext("You finished in the very same time.");
    if (result === "won") return gettext("You finished first.");
    return you.stopped ? gettext("%(name)s solved the deal.") : gettext("%(name)s finished first.");
  }
  if (result === "drawn") return gettext("You got the same number of cards home.");
  if (result === "lost") return gettext("%(name)s got more cards home.");
  return clock_ms < limit_ms && opponent.kind === "recorded" && !met_later
    ? gettext("You already have more cards home than %(name)s got in the whole duel.")
    : gettext("You got more cards home.");
}

/**
 * Empty for a duel that is rated.
 * @param {EndedDuel} duel
 */
export function whyUnrated({ rated, unrated, result }) {
  if (rated || !result) return "";
  /** @type {Record<string, string>} */
  const reasons = {
    bot: gettext("A duel against a bot never changes your rating."),
    friend: gettext("A challenge between friends never changes your rating."),
    limit: gettext("Not rated: you two have had as many rated duels today as one pair may."),
    outage: gettext("Not rated: the server was down during this duel. That is not your fault."),
    left: gettext("Not rated: your opponent has left the site."),
    held: gettext("Not rated for now: a run in this duel was so fast that a moderator will look at it first."),
    hidden: gettext("Not rated: a moderator has hidden a run in this duel."),
    banned: gettext("Not rated: one of the players is banned."),
  };
  return reasons[unrated ?? ""] ?? gettext("Not rated.");
}

/**
 * What may still come of the player's run.
 * @param {EndedDuel} duel
 */
export function outlook({ challenge, result, after: { waits_until, invited, met_later, closed } }) {
  if (!waits_until) {
    if (result || closed) return "";
    return met_later ? gettext("The result shows here within six minutes.") : gettext("Nobody took it in time.");
  }
  const values = { date: new Date(waits_until).toLocaleDateString(locale, { day: "numeric", month: "long" }), name: invited ?? "" };
  if (!challenge) {
    return format(gettext("Your run now waits as a recording. If someone duels against it by %(date)s, that can change your rating."), values);
  }
  return format(
    invited
      ? gettext("%(name)s has until %(date)s to play the same cards. You will both see the result.")
      : gettext("Send the link to a friend, who has until %(date)s to play the same cards. You will both see the result."),
    values,
  );
}

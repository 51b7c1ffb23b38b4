/** Sharing a run by link, as a replay or as a time to beat, and taking that back. */

import { shareText } from "../../game/js/lib/clipboard.js";
import { postJson } from "../../game/js/lib/http.js";
import { toast } from "../../game/js/lib/toast.js";

/** @type {(run: string, verb: string) => Promise<{invitation: string, link: string} | void>} */
const post = (run, verb) => postJson(`/api/replay/${run}/${verb}/`).catch((error) => void toast(error.message));

/**
 * @param {string} run
 * @param {"share" | "link"} verb
 * @returns {Promise<boolean>} whether it is shared now
 */
async function share(run, verb) {
  const shared = await post(run, verb);
  if (shared) void shareText(`${shared.invitation}\n${location.origin}${shared.link}`);
  return Boolean(shared);
}

/** @param {string} run */
export const shareTime = (run) => share(run, "share");

/** @param {string} run */
export const shareReplay = (run) => share(run, "link");

/** @type {(run: string) => Promise<boolean>} whether that worked */
export const stopSharing = async (run) => Boolean(await post(run, "unshare"));

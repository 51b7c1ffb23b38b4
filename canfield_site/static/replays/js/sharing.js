/** Sharing a won numbered deal as a time to beat, and taking that back. */

import { shareText } from "../../game/js/lib/clipboard.js";
import { postJson } from "../../game/js/lib/http.js";
import { toast } from "../../game/js/lib/toast.js";

/** @type {(run: string, shared: boolean) => Promise<{invitation: string, link: string} | void>} */
const setShared = (run, shared) => postJson(`/api/replay/${run}/${shared ? "share" : "unshare"}/`).catch((error) => void toast(error.message));

/**
 * @param {string} run
 * @returns {Promise<boolean>} whether it is shared now
 */
export async function shareTime(run) {
  const shared = await setShared(run, true);
  if (shared) void shareText(`${shared.invitation}\n${location.origin}${shared.link}`);
  return Boolean(shared);
}

/** @type {(run: string) => Promise<boolean>} whether that worked */
export const stopSharing = async (run) => Boolean(await setShared(run, false));

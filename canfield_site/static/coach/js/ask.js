/** Questions to the coach, whose answers may take a search. */

import { gettext } from "../../game/js/lib/i18n.js";
import { dismissToast, toast } from "../../game/js/lib/toast.js";
import { host } from "../../game/js/page/host.js";

/** @import { Message } from "../../game/js/lib/socket.js" */

const NOTICE_AFTER_MS = 400;
const NOTICE_AGAIN_MS = 2500;
/** A little over the server's own patience: an advice is lost when the connection drops. */
const PATIENCE_MS = { quick: 8000, slow: 33_000 };

const ABANDONED = { type: "advice", abandoned: true };

/** Ends the wait for the question before, which nobody wants answered any more. */
let abandon = () => {};

/**
 * The advice that follows a reply, or the reply itself if none does. A failure has a `message`.
 * @param {Message} reply
 * @returns {Promise<Message>}
 */
export function adviceFor(reply) {
  abandon();
  if (!reply.searching) return Promise.resolve(reply);
  return new Promise((resolve) => {
    let noticeShown = false;
    const showNotice = () => {
      noticeShown = true;
      toast(gettext("The coach is thinking…"));
      notice = setTimeout(showNotice, NOTICE_AGAIN_MS);
    };
    /** @param {Message} advice */
    const finish = (advice) => {
      abandon = () => {};
      clearTimeout(notice);
      clearTimeout(deadline);
      stopListening();
      stopWatching();
      if (noticeShown) dismissToast();
      resolve(advice);
    };
    const patience = ["hint", "winnable_deal"].includes(reply.type) ? PATIENCE_MS.quick : PATIENCE_MS.slow;
    const busy = { ...reply, busy: true, message: gettext("The coach is busy. Try again in a moment.") };
    let notice = setTimeout(showNotice, NOTICE_AFTER_MS);
    const deadline = setTimeout(() => finish(busy), patience);
    const stopListening = host.on(
      "message",
      (advice) => advice.type === "advice" && advice.ticket === reply.ticket && finish(advice),
    );
    abandon = () => finish(ABANDONED);
    const stopWatching = host.on("turn", abandon);
  });
}

/**
 * @param {Message} question
 * @returns {Promise<Message>}
 */
export async function ask(question) {
  let turned = false;
  const stopListening = host.on("turn", () => (turned = true));
  const reply = await host.request(question);
  stopListening();
  return turned ? ABANDONED : adviceFor(reply);
}

/**
 * @param {Message} question
 * @returns {Promise<Message | null>} null after a failure, which is shown, or if the player has moved on meanwhile
 */
export async function askAboutTable(question) {
  const unchanged = host.watch();
  const advice = await ask(question);
  if (advice.abandoned || !unchanged()) return null;
  if (advice.message) toast(advice.message);
  return advice.message ? null : advice;
}

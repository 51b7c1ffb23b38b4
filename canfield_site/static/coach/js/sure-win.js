import { page } from "../../game/js/page.js";
import { sureWins } from "../../game/js/page/hints.js";

/** From now on, this try's hints know all the cards. */
export function showSureWin() {
  if (page.run) sureWins.add(page.run);
  return page.hint();
}

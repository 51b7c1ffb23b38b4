/** News on the game page. It waits while a game that can rank is being played. */

import { find } from "../../game/js/lib/dom.js";
import { preferences } from "../../game/js/lib/preferences.js";
import { page } from "../../game/js/page.js";
import { showNewsIn, updateNews } from "./news.js";

showNewsIn(find("[data-slot=panel]"), () => {
  const { run } = page;
  const isTimed = run ? run.ranked && run.status === "playing" : Boolean(find(".start-card").hidden);
  return { items: !isTimed || Boolean(run?.paused), calls: !isTimed && preferences.livePanel !== false };
});
for (const name of ["start", "position"]) page.on(name, updateNews);

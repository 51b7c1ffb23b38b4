/** The puzzles' page: what is said above the table, and what comes next. */

import { kindLesson, kindName, lessonLink, reasonInWords } from "../../coach/js/reasons.js";
import { shareText } from "../../game/js/lib/clipboard.js";
import { find, setText } from "../../game/js/lib/dom.js";
import { format, gettext } from "../../game/js/lib/i18n.js";
import { toast } from "../../game/js/lib/toast.js";
import { installWorker } from "../../game/js/offline/install.js";
import { PAST } from "./map.js";
import { PuzzleTable } from "./puzzle-table.js";
import { Shelf } from "./shelf.js";

/** @import { Puzzle } from "./map.js" */

/** With puzzles on the shelf, a slow line is not waited for longer. */
const PATIENCE_MS = 2000;

const button = (/** @type {string} */ name) => find(`[data-action=${name}]`, HTMLButtonElement);
const panel = find(".puzzle-panel");
const shelf = new Shelf();
/** @type {PuzzleTable | undefined} */
let table;
/** The attempt that counts is over. */
let tried = false;
let wayShown = false;

/**
 * @param {"playing" | "lost" | "solved" | "empty"} state
 * @param {string} verdict
 * @param {string} text
 * @param {string} [kind] of mistake, which may have a lesson
 */
function say(state, verdict, text, kind) {
  const changed = panel.dataset.state !== state;
  panel.dataset.state = state;
  setText(find(".puzzle-says strong"), verdict);
  setText(find(".puzzle-says span"), text);
  find(".puzzle-lesson").replaceChildren(lessonLink(kind) ?? "");
  button("again").hidden = state !== "lost";
  button("go-on").hidden = state !== "solved";
  button("undo").disabled = !table?.moves.length || state === "empty";
  button("way").disabled = button("share").disabled = state === "empty";
  button("next").disabled = !tried && state !== "empty";
  if (changed && state === "lost") button("again").focus();
  if (changed && state === "solved") button("go-on").focus();
}

function showFigures() {
  const { rating, streak, record } = shelf.kept;
  for (const [name, value] of Object.entries({ rating: rating ?? "–", streak, record })) setText(find(`[data-figure=${name}]`), value);
}

const sync = () => shelf.sync().finally(showFigures);
const syncQuietly = () => sync().catch(() => {});

/** @param {boolean} solved */
function endAttempt(solved) {
  if (tried || !table) return;
  tried = true;
  shelf.note(table.puzzle, table.moves, solved);
  showFigures();
  void syncQuietly();
}

function judge() {
  if (!table) return;
  const { outcome, puzzle } = table;
  if (typeof outcome !== "number") {
    endAttempt(false);
    say("lost", gettext("That loses."), reasonInWords(outcome), outcome.kind);
  } else if (outcome === PAST) {
    endAttempt(true);
    const trap = format(gettext("The trap: %(kind)s."), { kind: kindName(puzzle.kind).toLowerCase() });
    say("solved", wayShown ? gettext("That is the way.") : gettext("Solved! The danger is past."), `${trap} ${kindLesson(puzzle.kind)}`);
  } else if (wayShown) {
    say("playing", gettext("Watch."), gettext("This is the shortest way past the danger."));
  } else {
    const task = tried ? gettext("You have tried this one, so it no longer counts.") : gettext("You can see every card. A natural move loses, so look before you play.");
    say("playing", gettext("Win from here."), task);
  }
}

/** @param {Puzzle} puzzle */
function begin(puzzle) {
  [tried, wayShown] = [Boolean(puzzle.tried), false];
  const title = shelf.isDaily(puzzle) ? gettext("Puzzle of the day") : puzzle.own ? gettext("From your game") : gettext("Puzzle");
  setText(find("h1"), title);
  setText(find(".puzzle-level"), format(gettext("Difficulty %(rating)s"), { rating: puzzle.rating }));
  if (!table) {
    table = new PuzzleTable(puzzle);
    table.on("moved", judge);
    table.table.on("refused", (/** @type {string} */ reason) => reason && toast(reason));
  }
  table.layOut(puzzle);
}

async function goOn() {
  history.replaceState(null, "", location.pathname);
  const problem = shelf.next ? null : await sync().catch((error) => error);
  if (shelf.next) return begin(shelf.next);
  const offline = gettext("No more puzzles are kept on this device. Connect to get twenty more.");
  say("empty", "", problem ? (problem.status ? problem.message : offline) : gettext("You have tried them all. More are being made, so come back in a minute."));
}

async function open() {
  const syncing = syncQuietly();
  await (shelf.next ? Promise.race([syncing, new Promise((done) => setTimeout(done, PATIENCE_MS))]) : syncing);
  const key = /[0-9a-z]+/.exec(new URLSearchParams(location.search).get("puzzle")?.toLowerCase() ?? "")?.[0];
  const asked = key && (await shelf.find(key).catch(({ message }) => void toast(message)));
  if (asked) begin(asked);
  else await goOn();
}

/** @type {(name: string, action: () => unknown) => void} the button may vanish, so the keys go back to the cards */
function onPress(name, action) {
  button(name).addEventListener("click", async () => {
    const byKeyboard = button(name).matches(":focus-visible");
    await action();
    if (byKeyboard && (button(name).hidden || button(name).disabled)) table?.table.board.piles.stock.focus();
  });
}

onPress("undo", () => {
  wayShown = false;
  table?.undo();
});
onPress("again", () => {
  wayShown = false;
  table?.layOut();
});
onPress("way", () => {
  endAttempt(false);
  wayShown = true;
  table?.showWay();
});
onPress("share", () => shareText(`${gettext("Can you win from here?")} ${location.origin}${location.pathname}?puzzle=${table?.puzzle.key}`));
onPress("next", goOn);
onPress("go-on", goOn);
addEventListener("online", syncQuietly);

showFigures();
void open().then(() => installWorker()?.catch(() => {}));

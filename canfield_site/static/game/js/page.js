/** The game page, and `page`: all that other apps need to add to it. docs/table.md describes that. */

import { copyText } from "./lib/clipboard.js";
import { closeDialogs, openDialog } from "./lib/dialog.js";
import { el, find } from "./lib/dom.js";
import { Emitter } from "./lib/emitter.js";
import { gettext } from "./lib/i18n.js";
import { toast } from "./lib/toast.js";
import { addressOf, DealPicker, report } from "./page/deals.js";
import { askForHint, showHint, showStuck } from "./page/hints.js";
import { addMenuItem, mayHaveKeys, openMenu } from "./page/menu.js";
import { setUpNotices } from "./page/notices.js";
import { addOption, setUpOptions } from "./page/options.js";
import { showResult, showResultAfterApplause } from "./page/result.js";
import { UNDO } from "./rules/moves.js";
import { Table } from "./table.js";
import { isShortcut } from "./table/keyboard.js";

/** @import { Message } from "./lib/socket.js" */
/** @import { Deal, Run } from "./table/run.js" */

const LAST_DEAL_NUMBER = 999_999_999;

const randomNumber = () => 1 + Math.floor(Math.random() * LAST_DEAL_NUMBER);

class Page extends Emitter {
  /** @type {() => Promise<number> | number} how New game picks its deal */
  pickNumber = randomNumber;
  /** @type {(reply: Message) => boolean} true keeps the page from showing a hint itself */
  interceptHint = () => false;
  addMenuItem = addMenuItem;
  addOption = addOption;
  closeDialogs = closeDialogs;
  #closePreview = () => {};

  get run() {
    return table.run;
  }

  get deal() {
    return deals.deal;
  }

  get today() {
    return deals.today;
  }

  /**
   * A listener to `start`, `run`, `position` or `won` is called at once if that is the case now.
   * @override
   * @param {string} name
   * @param {(detail: any) => unknown} listener
   */
  on(name, listener) {
    const { run } = table;
    /** @type {Record<string, unknown>} */
    const present = {
      start: deals.awaitsStart && { deal: deals.deal, kind: deals.kind },
      run: run?.id && run,
      position: run,
      won: run?.saved && run.game.won && run,
    };
    if (present[name]) listener(present[name]);
    return super.on(name, listener);
  }

  /**
   * A new element of the caller's own, in one of the places that the templates mark with `data-slot`.
   * @param {string} name
   * @param {number} order lower comes first
   */
  slot(name, order = 50) {
    const place = find(`[data-slot=${name}]`);
    const slot = el("div", { "data-order": order });
    const next = [...place.children].find((other) => Number(other.getAttribute("data-order")) > order);
    return place.insertBefore(slot, next ?? null);
  }

  /** @type {Table["request"]} */
  request(message, replyType) {
    return table.request(message, replyType);
  }

  async hint() {
    const reply = await askForHint(table);
    if (!reply) return;
    if (!this.interceptHint(reply)) {
      if (reply.move) this.showHint(reply.move);
      else this.showStuck();
      if (reply.message) toast(reply.message);
    }
    this.emit("hint", reply);
  }

  /** @param {string} move */
  showHint(move) {
    showHint(table, move);
  }

  showStuck() {
    if (!table.run) return;
    this.emit("stuck", table.run);
    showStuck(table.run);
  }

  undo(count = 1) {
    this.#backToTheGame();
    for (let undone = 0; undone < count; undone++) table.perform(UNDO);
  }

  restart() {
    this.#backToTheGame();
    table.restart();
  }

  /** @param {Deal} deal a number opens at once. The server reads a text, and a day not begun shows its Start card */
  async open(deal) {
    this.#backToTheGame();
    report(await (typeof deal === "number" ? deals.open(deal) : deals.choose(deal)));
  }

  async newGame() {
    this.#backToTheGame();
    await this.open(await Promise.resolve().then(this.pickNumber).catch(randomNumber));
  }

  /**
   * @param {(string | null)[]} deck
   * @param {string[]} actions
   * @param {() => unknown} [onClose]
   */
  async preview(deck, actions, onClose) {
    const { openPreview } = await import("./page/preview.js");
    this.#closePreview();
    const preview = openPreview(table, deck, actions, onClose);
    this.#closePreview = preview.close;
    return preview;
  }

  #backToTheGame() {
    closeDialogs();
    this.#closePreview();
  }
}

export const page = new Page();
const table = new Table(find(".playfield"));
const deals = new DealPicker(table, (deal) => {
  showHintState();
  page.emit("start", { deal, kind: deals.kind });
});

/** @param {string} name */
const show = (name) => openDialog(find(`#${name}-dialog`, HTMLDialogElement));
const copyLink = () => copyText(location.origin + addressOf(deals.deal, deals.kind), gettext("Link copied"));

const MENU_ITEMS = [
  {
    label: gettext("Show result"),
    icon: "trophy",
    action: () => table.run && showResult(table.run),
    when: (/** @type {Run | null} */ run) => run?.saved && run.game.won,
  },
  { label: gettext("Copy link"), icon: "link", action: copyLink },
  { label: gettext("Keyboard shortcuts"), icon: "keyboard", action: () => show("shortcuts"), when: mayHaveKeys },
];

/** @type {Record<string, () => unknown>} what each `data-command` button does */
const COMMANDS = {
  undo: () => page.undo(),
  hint: () => page.hint(),
  restart: () => page.restart(),
  "new-game": () => page.newGame(),
  daily: () => page.open("daily"),
  "copy-link": copyLink,
  options: () => show("options"),
  menu: () => openMenu(table.run, MENU_ITEMS),
  statistics: () => {
    page.emit("statistics");
    show("statistics");
  },
};

/** @type {Record<string, () => unknown>} */
const KEYS = { h: COMMANDS.hint, o: COMMANDS.options, "?": () => show("shortcuts") };

function showHintState() {
  const { run } = table;
  find("[data-command=hint]").ariaDisabled = String(run?.status !== "playing");
  find("[data-hinted]").hidden = !run?.hinted;
}

for (const button of document.querySelectorAll("[data-command]")) {
  button.addEventListener("click", COMMANDS[String(button.getAttribute("data-command"))]);
}
document.addEventListener("keydown", (event) => {
  const command = isShortcut(event) && !event.repeat && KEYS[event.key.toLowerCase()];
  if (!command) return;
  event.preventDefault();
  command();
});
for (const name of ["run", "position", "won", "message"]) table.on(name, (detail) => page.emit(name, detail));
table.on("position", showHintState);
table.on("won", (run) => showResultAfterApplause(table, run));
setUpOptions(deals);
setUpNotices(table);
void deals.begin();

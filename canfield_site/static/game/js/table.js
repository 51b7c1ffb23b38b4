import { Board } from "./board/board.js";
import { celebrate } from "./board/celebration.js";
import { FINISH_STEP_MS, LONGEST_FLIGHT_MS, wantsMotion } from "./board/motion.js";
import { find } from "./lib/dom.js";
import { Emitter } from "./lib/emitter.js";
import { gettext } from "./lib/i18n.js";
import { preferences } from "./lib/preferences.js";
import { dismissToast, toast } from "./lib/toast.js";
import { FINISH, UNDO } from "./rules/moves.js";
import { undealtPosition } from "./rules/position.js";
import { isSameGame, PACK_SIZE } from "./rules/rules.js";
import { safeMoveHome } from "./rules/safe.js";
import { Announcer } from "./table/announcer.js";
import { keepFocusOnTable } from "./table/focus.js";
import { StatusDisplay } from "./table/status-display.js";
import { pilesTaking, REDO, resolve } from "./table/intents.js";
import { KeyboardInput } from "./table/keyboard.js";
import { setUpPausing } from "./table/pause-cover.js";
import { PointerInput } from "./table/pointer.js";
import { Session } from "./table/session.js";
import { playActionSound, playSound } from "./table/sound.js";

/** @import { Lift } from "./rules/moves.js" */
/** @import { Intent } from "./table/intents.js" */
/** @import { Run } from "./table/run.js" */

/**
 * The playable table, on the markup of templates/game/_playfield.html.
 * Emits `run`, `position` and `won` with the run, `lost` if the server no longer has it, and unasked `message`s.
 * Also `faces` when cards have become known, `restarting`, and then `restarted` with the run that was left.
 */
export class Table extends Emitter {
  /** When the last cards of a win have come home, by `performance.now()`; 0 for a run that was won earlier. */
  cardsHomeAt = 0;
  #session = new Session();
  /** @type {Intent[]} input that waits, in order, for a face that the first of them needs */
  #intents = [];
  /** @type {{run: Run | null, won: Run | null}} the last run that each of these events was emitted for */
  #lastEmitted = { run: null, won: null };
  /** @type {Run | null} from Restart until the next run shows */
  #restarting = null;
  /** Safe cards follow only a move of the player's own: not Undo, which they would trap, a hint, which has a plan, or a deal. */
  #mayFollowUp = false;
  #facesShown = 0;
  #locked = false;
  #lifetime = new AbortController();
  #endCelebration = () => {};
  #pointer;
  #keyboard;
  #statusDisplay;

  /** @param {HTMLElement} element */
  constructor(element) {
    super();
    const { signal } = this.#lifetime;
    this.element = element;
    this.board = new Board(find(".table-board", HTMLElement, element), { playable: true });
    this.announcer = new Announcer(find("[role=log]", HTMLElement, element));
    this.#pointer = new PointerInput(this, signal);
    this.#keyboard = new KeyboardInput(this, signal);
    this.returnFocus = keepFocusOnTable(this, signal);
    this.#statusDisplay = new StatusDisplay(this, this.#session);

    const commands = {
      undo: () => this.perform(UNDO),
      redo: () => this.perform(REDO),
      finish: () => this.perform(FINISH),
      restart: () => this.restart(),
    };
    for (const [name, command] of Object.entries(commands)) {
      find(`[data-action=${name}]`, HTMLElement, element).addEventListener("click", command, { signal });
    }

    this.#session.on("switched", () => this.#showRun({ dealing: true }));
    this.#session.on("corrected", () => this.#showRun({ dealing: false }));
    this.#session.on("progress", () => this.#followServer());
    this.#session.on("refused", ({ message }) => {
      this.#restarting = null;
      toast(message);
    });
    this.#session.on("lost", (error) => this.emit("lost", error));
    this.#session.on("message", (message) => this.emit("message", message));
    this.#showRun({ dealing: true });
    setUpPausing(this, signal);
  }

  get session() {
    return this.#session;
  }

  get run() {
    return this.#session.run;
  }

  get playable() {
    return this.run?.status === "playing" && !this.#locked && !this.run.paused && !this.#session.restarting;
  }

  get catchingUp() {
    return this.#intents.length > 0;
  }

  get locked() {
    return this.#locked;
  }

  set locked(locked) {
    this.#locked = locked;
    if (locked) this.dropInput();
    this.#statusDisplay.update();
  }

  dropInput() {
    this.#intents = [];
    this.#keyboard.putDown();
  }

  /** @type {Session["open"]} */
  open(deal, options) {
    return this.#session.open(deal, options);
  }

  clear() {
    this.#session.leave();
  }

  restart() {
    if (this.#locked) return;
    this.emit("restarting");
    this.#restarting = this.run;
    this.#session.restart();
  }

  /** @type {Session["takeUp"]} */
  takeUp(run) {
    this.#restarting = null;
    return this.#session.takeUp(run);
  }

  /** @type {Session["request"]} */
  request(message, replyType) {
    return this.#session.request(message, replyType);
  }

  /** @param {Intent} intent */
  perform(intent) {
    if (!this.playable) return;
    this.#keyboard.putDown();
    this.#intents.push(intent);
    this.#carryOutIntents();
    this.#session.flush();
  }

  /**
   * Says why something cannot be done.
   * @param {string} reason
   * @param {number[]} cards
   */
  explainRefusal(reason, cards = []) {
    for (const id of cards) this.board.cards[id].shake();
    toast(reason);
    playSound("refusal");
  }

  /** @param {Lift} lift */
  targetPiles(lift) {
    return this.run ? pilesTaking(this.run.game, lift) : [];
  }

  destroy() {
    this.#lifetime.abort();
    this.#session.close();
    this.#statusDisplay.stop();
    this.#endCelebration();
    this.board.destroy();
  }

  /** @param {{dealing: boolean}} how */
  #showRun({ dealing }) {
    const { run, board } = this;
    this.#intents = [];
    this.#mayFollowUp = false;
    this.cardsHomeAt = 0;
    this.#keyboard.putDown();
    this.#endCelebration();
    board.element.inert = !run || (run.paused && !run.game.won);
    if (!run) {
      board.deal(undealtPosition(), Array(PACK_SIZE).fill(null));
    } else {
      const { position, faces, won } = run.game;
      if (dealing) board.deal(position, faces, { animate: !won });
      else board.show(position, faces);
      if (dealing && !won) playSound("deal");
      this.announcer.tellTable(position, faces);
    }
    this.#pointer.refresh();
    this.#statusDisplay.update();
    if (run) this.emit("position", run);
    if (!dealing) return;
    const left = this.#restarting;
    this.#restarting = null;
    if (left && isSameGame(left, run)) this.emit("restarted", left);
    if (run) this.returnFocus();
  }

  #carryOutIntents() {
    for (const { run } = this; run && this.#intents.length;) {
      const outcome = resolve(run.game, this.#intents[0], this.board.hint) ?? this.#refuseUnknownCard(run);
      if (!outcome) return;
      this.#intents.shift();
      if (outcome.action) this.#act(run, outcome.action);
      if (outcome.reason) this.explainRefusal(outcome.reason, outcome.cards);
    }
    if (preferences.safeCardsHome) this.#sendSafeCardsHome();
  }

  #sendSafeCardsHome() {
    // While there is more to redo, another move would throw that away.
    for (const { run } = this; run && this.playable && this.#mayFollowUp && !run.game.nextRedo;) {
      const move = safeMoveHome(run.game);
      if (!move) return;
      this.#keyboard.putDown();
      this.#act(run, move);
    }
  }

  /**
   * @param {Run} run
   * @returns {import("./table/intents.js").Meaning | null} null if the face is worth waiting for
   */
  #refuseUnknownCard(run) {
    const { stalled, offline } = this.#session;
    // The page works out a numbered deck by itself, where the browser lets it.
    if (!stalled || (typeof run.deal === "number" && (isSecureContext || !offline))) return null;
    return { reason: gettext("That card is not known until the connection is back.") };
  }

  /**
   * @param {Run} run
   * @param {string} action
   */
  #act(run, action) {
    const before = run.game.position;
    const steps = run.game.act(action);
    const after = run.game.position;
    this.#mayFollowUp = action !== UNDO && action !== this.board.hint;
    this.board.showSteps(steps, run.faces);
    this.announcer.note({ action, before, after });
    dismissToast();
    playActionSound(action, before, after);
    this.#pointer.refresh();
    if (run.game.won) this.#win(run, wantsMotion() ? steps.length * FINISH_STEP_MS + LONGEST_FLIGHT_MS : 0);
    this.emit("position", run);
  }

  /**
   * @param {Run} run
   * @param {number} inMs when the last card lands
   */
  #win(run, inMs) {
    run.stopClock();
    this.#intents = [];
    this.cardsHomeAt = performance.now() + inMs;
    const timer = setTimeout(() => {
      this.board.show(run.game.position, run.faces);
      this.#endCelebration = celebrate(this.board);
      this.announcer.say(gettext("You won!"));
      playSound("win");
    }, inMs);
    this.#endCelebration = () => clearTimeout(timer);
  }

  #followServer() {
    const { run } = this;
    const facesKnown = run?.faces.filter(Boolean).length ?? 0;
    if (run && (facesKnown !== this.#facesShown || run.faces !== this.board.faces || this.catchingUp)) {
      this.#facesShown = facesKnown;
      this.board.showFaces(run.faces);
      this.#pointer.refresh();
      const made = run.actions.length;
      this.#carryOutIntents();
      this.#keyboard.refresh();
      this.emit("faces");
      if (run.actions.length > made) return this.#session.flush();
    }
    if (run) this.announcer.catchUp(run.faces);
    this.#statusDisplay.update();
    // Listeners ask the server about the run, so they wait until it has it, unless that will take long.
    const isKnown = run?.dealtAt === null || this.#session.stalled;
    if (run && isKnown && this.#lastEmitted.run !== run) this.emit("run", (this.#lastEmitted.run = run));
    if (run?.saved && run.game.won && this.#lastEmitted.won !== run) this.emit("won", (this.#lastEmitted.won = run));
  }
}

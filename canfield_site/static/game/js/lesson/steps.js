/** What the lesson plays: one game on a deck stacked for it. templates/game/lesson.html has the words of each step. */

/** @type {(text: string) => string[]} */
const split = (text) => text.trim().split(/\s+/);

export const DECK = split(`
  7H 8S TD 7S TC JC QD 9D KD 7C 7D JS 6S 5S 9C 5H 8D AC 9H JD TH 6H 5C 5D 6D 8C
  6C 8H QC 9S KC TS JH KH QH QS 3H 4S KS 3S 4H 2C 3D 4C 2D 2H 3C 4D AD AH AS 2S`);

const MIDDLE_GAME = split(`
  D WF WF WF D WF 1F WF WF 3F 1F 1F 3F RF RF RF WF 1F 4F RF 1F 3F D WF WF WF WF 2F D WF WF 2F WF
  D WF WF WF D WF W1 W1 D W1 W2 W2 D W2 W3 W3 42 D W4 W4 W4 D D`);

/** @type {{name: string, actions: string[], playedForYou?: boolean}[]} */
export const STEPS = [
  { name: "base", actions: ["2F"] },
  { name: "foundations", actions: ["2F"] },
  { name: "columns", actions: ["31"] },
  { name: "reserve", actions: ["R1"] },
  { name: "king-on-ace", actions: ["R4"] },
  { name: "draw", actions: ["D"] },
  { name: "waste", actions: ["W2"] },
  { name: "whole-column", actions: ["12*"] },
  { name: "undo", actions: ["undo"] },
  { name: "middle-game", actions: MIDDLE_GAME, playedForYou: true },
  { name: "turn-over", actions: ["D", "D"] },
  { name: "ace-on-king", actions: ["WF"] },
  { name: "last-cards", actions: ["WF", "WF", "D", "WF"] },
  { name: "finish", actions: ["finish"] },
];

/** For a first game of one's own: deals that the simulated player nearly always wins. */
export const EASY_DEALS = [263, 561, 949, 1554, 1842, 2170, 2467];

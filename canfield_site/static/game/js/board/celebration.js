import { PACK_SIZE } from "../rules/rules.js";
import { wantsMotion } from "./motion.js";

/** @import { Board } from "./board.js" */

const DANCE_MS = 4200;
const STAGGER_MS = 32;

/**
 * The cards leave the foundations, wheel around the table in a ring and come home again.
 * @param {Board} board
 * @returns {() => void} ends it at once
 */
export function celebrate(board) {
  if (!wantsMotion()) return () => {};
  const { clientWidth: width, clientHeight: height, classList } = board.element;
  const { cardWidth, cardHeight } = board.layout;
  const radius = Math.min(width, height) / 2 - cardHeight * 0.55;

  const dances = board.position.foundations.flat().map((id, index) => {
    const { element, spot } = board.cards[id];
    const centre = `translate(${(width - cardWidth) / 2 - spot.x}px, ${(height - cardHeight) / 2 - spot.y}px)`;
    const angle = (index / PACK_SIZE) * 360;
    const keyframes = [
      { transform: "translate(0, 0) rotate(0deg) translateY(0)", easing: "ease-out" },
      { transform: `${centre} rotate(${angle}deg) translateY(${-radius}px)`, offset: 0.16 },
      {
        transform: `${centre} rotate(${angle + 200}deg) translateY(${-radius}px)`,
        offset: 0.82,
        easing: "ease-in-out",
      },
      { transform: "translate(0, 0) rotate(720deg) translateY(0)" },
    ];
    return element.animate(keyframes, { duration: DANCE_MS, delay: (12 - (index % 13)) * STAGGER_MS });
  });

  const stop = () => {
    for (const dance of dances) dance.cancel();
    classList.remove("celebrating");
  };
  classList.add("celebrating");
  dances[0].onfinish = stop;
  return stop;
}

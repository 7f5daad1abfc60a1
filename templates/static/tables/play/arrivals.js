// Ships that come or move, and the moment when all fleets are revealed.
import { all, byId, closest, maybe } from "../../dom.js";
import { announce, cover } from "./effects.js";
import { before, wordsOf } from "./held.js";
import { table } from "./page.js";
import { art, box } from "./scene.js";
import { play } from "./sound.js";

/** @typedef {import("./scene.js").Scene} Scene */
// In milliseconds: the drum roll, the time between two fleets, and the last look at them all.
const GRAND = { roll: 1300, gap: 300, rest: 1000 };
const BRIEF = { roll: 500, gap: 50, rest: 500 };

/** The ships that these lines bring or move, each with where it was. @param {HTMLElement[]} lines */
export function arrivalsIn(lines) {
  const words = lines.map(wordsOf).filter(([name]) => name === "arrive");
  return new Map(words.map(([, id]) => [id, before.get(id)?.box]));
}

/** @param {Scene} scene @param {string} id @param {DOMRect | undefined} was */
export function arrive(scene, id, was, delay = 0) {
  const ship = closest(maybe(id), ".board button");
  if (!ship) return;
  const now = ship.getBoundingClientRect();
  const scale = now.width / ship.offsetWidth;
  const start = was
    ? `translate(${(was.x - now.x) / scale}px, ${(was.y - now.y) / scale}px)`
    : "scale(0)";
  scene.move(ship, [start, "none"], 380, { delay });
  if (!was) scene.wait(delay).then(() => scene.ring(scene.placeOf(ship)));
}

/** @param {Scene} scene */
export const revealMs = (scene) => {
  const { roll, gap, rest } = scene.clash ? GRAND : BRIEF;
  return roll + gap * all(".board .fleet").length + rest;
};

/**
 * Each fleet lies face down, and is turned over in its turn. A player has seen their own already.
 * @param {Scene} scene @param {string} words @param {Map<string, DOMRect | undefined>} arrivals
 */
export function revealFleets(scene, words, arrivals) {
  const { roll, gap } = scene.clash ? GRAND : BRIEF;
  const deciding = document.body.matches(".deciding");
  play("reveal");
  for (const [n, fleet] of all(`.board .fleet:not(#f${table.seat})`).entries()) {
    const delay = deciding ? 0 : roll + gap * n;
    const seat = fleet.id.slice(1);
    const back = cover(scene, `back over-board player-${seat}`, fleet, delay + 180, 0.99);
    const emblem = fleet.querySelector(".command .shape use")?.getAttribute("href")?.split("#")[1];
    back.append(art(emblem ?? "logo"), box("", byId(`name${seat}`).textContent));
    scene.move(back, ["none", "scaleY(0)"], 180, { delay, easing: "ease-in" });
    if (scene.clash) scene.wait(delay).then(() => play("card"));
    for (const [id, was] of arrivals)
      if (fleet.contains(maybe(id))) arrive(scene, id, was, delay + (deciding ? 0 : 200));
  }
  announce(scene, [words], Math.max(roll, 900));
}

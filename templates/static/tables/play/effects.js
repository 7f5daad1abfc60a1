// What each line of the log looks like. api/tables/play/pages/effects.py names the effects.
import { all, byId, closest } from "../../dom.js";
import { bubble, sentenceOf } from "./news.js";
import { table } from "./page.js";
import { art, box, calm } from "./scene.js";
import { play, playRecording, utter } from "./sound.js";
import { fly, isWeapon, weaponOf } from "./weapons.js";

/** @typedef {import("./scene.js").Scene} Scene @typedef {import("./scene.js").Place} Place */
/** @typedef {(scene: Scene, line: HTMLElement, ...words: string[]) => unknown} Step */
/**
 * The line's change shows on the board between `cause` and `effect`.
 * `ms` is how long both take together, and `rest` how much of that comes after the change.
 * @typedef {{ms: number, rest?: number, cause?: Step, effect?: Step}} Effect
 */
const SHAKE = [0, -5, 4, -3, 2, 0].map((x) => `translate(${x}px, ${-x / 2}px)`);
const POP = ["scale(0.3)", "none"];
// The pieces into which a ship breaks: a polygon, and the direction in which it flies.
/** @type {[string, number, number][]} */
const SHARDS = [
  ["0 0, 58% 0, 50% 50%, 0 55%", -0.9, -0.8],
  ["58% 0, 100% 0, 100% 60%, 50% 50%", 1.1, -0.6],
  ["100% 60%, 100% 100%, 44% 100%, 50% 50%", 0.7, 0.8],
  ["44% 100%, 0 100%, 0 55%, 50% 50%", -0.8, 0.8],
];

/** A place on the line through two others, `aside` units off it. @param {Place} from @param {Place} to @param {number} units */
function beyond(from, to, units, aside = 0) {
  const scale = to.unit / (Math.hypot(to.x - from.x, to.y - from.y) || 1);
  const [dx, dy] = [(to.x - from.x) * scale, (to.y - from.y) * scale];
  return { ...to, x: to.x + dx * units + dy * aside, y: to.y + dy * units - dx * aside };
}

/** @param {Place} place */
const above = (place) => ({ ...place, y: Math.max(place.y - 1.7 * place.unit, place.unit) });

/** @param {Scene} scene @param {string} ship @param {string} target @param {string} icon */
function aim(scene, ship, target, icon) {
  const [from, to] = [scene.at(ship), scene.at(target)];
  const { track } = scene.track(weaponOf(icon), from, to, 750);
  scene.move(track.appendChild(box("sight")), ["scaleX(0)", "none"], 250);
  const reticle = scene.put(box(`reticle ${weaponOf(icon)}`, art("card-direct_hit")), to, 950);
  scene.move(reticle, ["scale(2.4) rotate(-90deg)", "none"], 350);
}

/** A card's picture goes from one ship to another. @param {Scene} scene @param {string} ship @param {string} target @param {string} icon */
function hand(scene, ship, target, icon) {
  const [from, to] = [scene.at(ship), scene.at(target)];
  const start = `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(0.5)`;
  play("card");
  scene.move(scene.put(box("shown", art(icon)), to, 950, 0.8), [start, "none"], 400);
}

/** @param {Scene} scene @param {Place} place @param {string} look */
function sparks(scene, place, look, reach = 3) {
  if (calm.matches) return;
  const cloud = scene.put(box(`sparks ${look}`), place, 550, 0.4);
  const turn = `rotate(${Math.random() * 360}deg)`;
  scene.move(cloud, [`${turn} scale(0.2)`, `${turn} scale(${reach / 3})`], 550);
}

/** Only an earlier look is marked, since a ship's own must stay as the server drew it. @param {Element} ship */
const hide = (ship) => ship.querySelector(".face.earlier")?.classList.add("broken");

/** @param {Scene} scene @param {Element | null | undefined} ship */
function breakUp(scene, ship) {
  const shape = ship?.querySelector(".shape");
  if (!ship || !shape) return;
  const place = scene.placeOf(shape);
  hide(ship);
  if (calm.matches) return scene.put(box("remains", art("icon-explosion")), place, 1100);
  const { color, scale } = getComputedStyle(shape);
  for (const [polygon, x, y] of SHARDS) {
    const piece = /** @type {SVGElement} */ (shape.cloneNode(true));
    // On what moves, the cut would be made again in every frame.
    piece.style.clipPath = `polygon(${polygon})`;
    const shard = scene.put(box("shard", piece), place, 1100, 0.55);
    const size = { width: `${place.width}px`, height: `${place.height}px` };
    Object.assign(shard.style, { ...size, color, scale });
    const end = `translate(${2.6 * x}em, ${2.6 * y}em) rotate(${70 * x}deg)`;
    scene.move(shard, ["none", end], 1100, { easing: "cubic-bezier(0.1, 0.7, 0.3, 1)" });
  }
}

/** A blow to the player's own fleet shakes their phone. @param {Scene} scene @param {string} ship @param {boolean} bright @param {number[]} buzz */
function feel(scene, ship, bright, buzz) {
  const fleet = closest(scene.find(ship), `#f${table.seat}`);
  if (!fleet) return;
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(buzz);
  scene.move(fleet, SHAKE, 350);
  if (bright || calm.matches) cover(scene, "hurt", fleet, 800, 0.3);
}

/** @param {Scene} scene @param {string} look @param {Element} element @param {number} ms */
export function cover(scene, look, element, ms, solid = 0.8) {
  const place = scene.placeOf(element);
  const sheet = scene.put(box(look), place, ms, solid);
  Object.assign(sheet.style, { width: `${place.width}px`, height: `${place.height}px` });
  return sheet;
}

/**
 * Words across the board. For a player who is deciding, they go in the header instead.
 * @param {Scene} scene @param {(Node | string)[]} words @param {number} ms
 */
export function announce(scene, words, ms) {
  const place = scene.placeOf(document.querySelector("#far, .board") ?? scene.layer);
  const banner = scene.put(box("banner over-board", box("", ...words)), place, ms, 0.85);
  banner.style.width = `${place.width}px`;
  scene.move(banner, ["scaleY(0)", "none"], 200);
  const [bridge] = all(".bridge");
  if (!bridge) return;
  const strip = bridge.appendChild(/** @type {HTMLElement} */ (banner.cloneNode(true)));
  Object.assign(strip, { className: "banner", ariaHidden: "true" });
  strip.style.cssText = `width: ${byId("clock").offsetLeft || bridge.offsetWidth}px`;
  scene.wait(ms).then(() => strip.remove());
}

/** @type {Record<string, Effect>} */
export const EFFECTS = {
  shot: {
    ms: 600,
    effect(scene, { dataset: { noise, recording, by } }, ship, target, icon, card) {
      scene.aims.set(card, { ship, target });
      aim(scene, ship, target, icon);
      if (scene.clash?.isOpen) scene.clash.say(scene, noise ?? "", weaponOf(icon));
      else if (noise) scene.move(bubble(closest(scene.find(ship), ".fleet"), noise), POP, 250);
      if (!recording) return utter(noise ?? "", Number(by));
      playRecording(recording);
      // The shot waits for the first of the shout.
      return scene.wait(400);
    },
  },
  miss: {
    ms: 1500,
    rest: 650,
    async cause(scene, _line, ship, target, icon) {
      aim(scene, ship, target, icon);
      await scene.wait(400);
      await fly(scene, icon, ship, beyond(scene.at(ship), scene.at(target), 3, 3.4));
    },
    effect(scene, { dataset }, _ship, target) {
      play("miss");
      scene.label("verdict", above(scene.at(target)), dataset.verdict ?? "");
    },
  },
  hit: {
    ms: 860,
    rest: 420,
    cause(scene, _line, target, _damage, icon, card, from = scene.aims.get(card)?.ship ?? "") {
      return scene.find(from) && fly(scene, icon, from, scene.at(target));
    },
    effect(scene, _line, target, damage, icon) {
      const place = scene.at(target);
      const heavy = Number(damage) > 3;
      play(heavy ? "heavy_hit" : "hit");
      feel(scene, target, scene.flash(place, heavy ? 1.1 : 0.7), [30 + 25 * Number(damage)]);
      sparks(scene, place, weaponOf(icon), heavy ? 4 : 3);
      if (heavy) scene.ring(place, weaponOf(icon), 1.3);
      scene.move(scene.find(target), SHAKE, 300);
      scene.label("damage", above(place), `−${damage}`, 1000);
    },
  },
  explode: {
    ms: 550,
    effect(scene, _line, ship) {
      scene.grave = scene.at(ship);
      play("explode");
      feel(scene, ship, scene.flash(scene.grave, 1.5), [120, 50, 200]);
      sparks(scene, scene.grave, "mag_blast", 5.5);
      breakUp(scene, scene.find(ship));
    },
  },
  wreck: {
    ms: 2300,
    async effect(scene, line, ship) {
      const fleet = closest(scene.find(ship), ".fleet");
      scene.grave = scene.at(ship);
      play("wreck");
      cover(scene, "gloom over-board", scene.clash?.isOpen ? scene.clash.root : scene.layer, 2400);
      feel(scene, ship, scene.flash(scene.grave, 2.6), [250, 80, 250, 80, 500]);
      // In a close-up, all is large already.
      scene.ring(scene.grave, "mag_blast", scene.clash ? 2 : 5, 1100);
      sparks(scene, scene.grave, "mag_blast", scene.clash ? 5.5 : 8);
      breakUp(scene, scene.find(ship));
      // The rest of the fleet goes with it.
      for (const other of fleet && !scene.clash ? all(".ship", fleet) : []) {
        const place = scene.placeOf(other);
        scene.ahead(200, () => sparks(scene, place, "mag_blast"));
        hide(other);
      }
      // The words lie on the fleet that is gone, where they cover nothing that could be chosen.
      scene.ahead(550, () => {
        const place = scene.placeOf(fleet ?? scene.clash?.root ?? scene.layer);
        const words = box("banner grim", art("icon-skull"), box("", ...sentenceOf(line)));
        const unit = Math.min(Math.max(place.width / 30, 13), 30);
        scene.put(words, { ...place, unit }, 1850, 0.9).style.width = `${place.width}px`;
        scene.move(words, ["scaleY(0)", "none"], 200);
      });
    },
  },
  points: {
    ms: 650,
    rest: 150,
    cause(scene, { dataset }, points) {
      const score = scene.find(`score${dataset.by}`);
      const from = scene.grave ?? scene.placeOf(scene.layer);
      if (!score || calm.matches) scene.label("points", from, `+${points}`);
      else {
        const to = { ...scene.placeOf(score), unit: from.unit };
        const start = `translate(${from.x - to.x}px, ${from.y - to.y}px)`;
        const coin = scene.put(box("label points", `+${points}`), to, 560, 0.9);
        const path = [`${start} scale(0.4)`, `${start} scale(1.2)`, "scale(0.6)"];
        scene.move(coin, path, 500, { easing: "ease-in-out" });
      }
      return scene.wait(500);
    },
    effect(scene, { dataset }) {
      play("points");
      scene.move(scene.find(`score${dataset.by}`), ["none", "scale(1.7)", "none"], 400);
    },
  },
  repair: {
    ms: 600,
    effect(scene, _line, ship, damage) {
      play("points");
      scene.ring(scene.at(ship), "beam_blast");
      scene.label("mended", above(scene.at(ship)), `+${damage}`);
    },
  },
  show: {
    ms: 800,
    effect(scene, _line, ship, target, icon, card) {
      scene.aims.set(card, { ship, target });
      hand(scene, ship, target, icon);
    },
  },
  answer: {
    ms: 750,
    effect(scene, _line, ship, owner, icon, card, against) {
      const target = scene.aims.get(against)?.target ?? owner;
      scene.aims.set(card, { ship, target });
      hand(scene, ship, scene.find(target) ? target : owner, icon);
    },
  },
  cancel: {
    ms: 1150,
    rest: 700,
    cause(scene, _line, _owner, icon, card, how) {
      const { ship = "", target = "" } = scene.aims.get(card) ?? {};
      if (!(isWeapon(icon) && scene.find(ship) && scene.find(target))) return;
      const [from, to] = [scene.at(ship), scene.at(target)];
      if (how === "dodge") {
        const { x, y } = beyond(from, to, 0, 2.4);
        const aside = `translate(${x - to.x}px, ${y - to.y}px) rotate(-8deg)`;
        scene.move(scene.find(target), ["none", aside, aside, aside, "none"], 1000);
        return fly(scene, icon, ship, beyond(from, to, 5));
      }
      const edge = beyond(from, to, -3);
      scene.move(scene.put(box("shield"), to, 1000), POP, 250);
      return fly(scene, icon, ship, edge).then(() => sparks(scene, edge, weaponOf(icon), 2));
    },
    effect(scene, { dataset: { verdict } }, owner, icon, card, how) {
      const target = scene.aims.get(card)?.target ?? "";
      const place = scene.at(scene.find(target) ? target : owner);
      scene.clash?.noise.replaceChildren();
      play(how === "dodge" ? "miss" : "cancel");
      if (!isWeapon(icon)) scene.put(box("shown struck", art(icon)), place, 1200);
      if (verdict) scene.label("verdict", above(place), verdict);
    },
  },
  // The ship itself has moved already, when its update came.
  arrive: { ms: 300 },
  ability: { ms: 700, effect: (scene, _line, ship) => scene.ring(scene.at(ship), "", 1.4, 700) },
  steal: { ms: 800, effect: (scene, _line, from, to) => hand(scene, from, to, "icon-hand") },
  announce: {
    ms: 1700,
    effect(scene, line) {
      play("announce");
      announce(scene, sentenceOf(line), 1800);
    },
  },
};

// How each weapon flies. Each gets a track from the shooter to the target, and its length.
import { art, box, calm } from "./scene.js";
import { play } from "./sound.js";

/** @typedef {import("./scene.js").Scene} Scene @typedef {import("./scene.js").Place} Place */
const FLIGHT_MS = 440;
// A track outlasts the flight, for what lingers or flies home.
const TRACK_MS = 900;
/** @param {number} x */
const along = (x, y = 0, more = "") => `translate(${x}px, ${y}em) ${more}`;
const GONE = "scale(0)";
const STEADY = { easing: "linear", fleeting: true };
const SPEEDING = { easing: "ease-in", fleeting: true };

/** @type {Record<string, (scene: Scene, track: HTMLElement, length: number, shooter?: Element | null) => void>} */
const FLIGHTS = {
  laser_blast(scene, track, length) {
    for (const [n, y] of [-0.35, 0.35, 0].entries()) {
      const path = [along(0, y), along(length, y)];
      scene.move(track.appendChild(box("dart")), path, FLIGHT_MS - 100, {
        ...STEADY,
        delay: 80 * n,
      });
    }
  },
  beam_blast(scene, track) {
    const beam = track.appendChild(box("ray"));
    const widths = ["0, 0.2", "0.4, 0.3", "1, 0.5", "1, 1.3", "1, 0.8", "1, 0"];
    const frames = widths.map((width) => `scale(${width})`);
    scene.move(beam, frames, TRACK_MS, { easing: "linear" });
  },
  mag_blast(scene, track, length) {
    const path = [along(0, 0, "scale(0.2)"), along(0, 0, "scale(1.3)"), along(length)];
    scene.move(track.appendChild(box("slug")), path, FLIGHT_MS, SPEEDING);
    const wake = ["scaleX(0)", "scaleX(0)", "scaleX(1)"];
    scene.move(track.appendChild(box("wake")), wake, FLIGHT_MS, { easing: "ease-in" });
  },
  fighter(scene, track, length) {
    for (const y of [-1, 0, 1]) {
      const out = [along(0), along(length * 0.55, 2.2 * y), along(length, 0.5 * y)];
      const away = [60, 150].map((angle, n) =>
        along(length + 20 - 50 * n, -2.5 - 2 * n + y, `rotate(${-angle}deg)`),
      );
      const fighter = track.appendChild(box("wing", art("card-fighter")));
      scene.move(fighter, [...out, ...away], TRACK_MS, STEADY);
    }
  },
  bomber(scene, track, length) {
    const path = [along(0), along(length * 0.6, -2.4), along(length * 1.15, -2.8)];
    const bomber = track.appendChild(box("wing heavy", art("card-bomber")));
    scene.move(bomber, path, FLIGHT_MS * 1.5, STEADY);
    const drop = [along(0, 0, GONE), along(length * 0.45, -1.8), along(length)];
    scene.move(track.appendChild(box("bomb")), drop, FLIGHT_MS, STEADY);
  },
  ramming_speed(scene, track, length, shooter) {
    const shape = shooter?.querySelector(".shape");
    const rammer = track.appendChild(box("rammer", shape?.cloneNode(true) ?? ""));
    scene.move(rammer, [along(0), along(-14), along(length)], FLIGHT_MS, SPEEDING);
    const home = scene.move(shape, [GONE, GONE], FLIGHT_MS);
    scene.wait(FLIGHT_MS).then(() => home?.finish());
  },
};

/** @param {string} icon */
export const weaponOf = (icon) => icon.replace("card-", "");
/** @param {string} icon */
export const isWeapon = (icon) => weaponOf(icon) in FLIGHTS;

/**
 * Resolves when the shot is there. With reduced motion, a line stands for its flight.
 * @param {Scene} scene @param {string} icon @param {string} ship @param {Place} to
 */
export function fly(scene, icon, ship, to) {
  const weapon = weaponOf(icon);
  const { track, length } = scene.track(weapon, scene.at(ship), to, TRACK_MS);
  scene.wait(0).then(() => play(weapon));
  if (calm.matches) track.append(box("still", art(icon)));
  else FLIGHTS[weapon]?.(scene, track, length, scene.find(ship));
  return scene.wait(FLIGHT_MS);
}

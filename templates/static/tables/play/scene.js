// A layer on which effects are drawn. Only transforms and opacity are animated, since the browser
// does those without a new layout. Waits are animations too, so all keep one time.
import { drawing } from "./page.js";

/** `unit` is the size in pixels of an effect's em there. @typedef {{x: number, y: number, unit: number}} Place */
/** @typedef {(id: string) => HTMLElement | null | undefined} Find */
export const calm = matchMedia("(prefers-reduced-motion: reduce)");
// WCAG's limit, which guards against seizures.
const MOST_FLASHES_A_SECOND = 3;
// How long an animation at rest waits to be swept.
const SPARE_MS = 2000;
/** When the latest flashes began, on any scene. @type {number[]} */
let flashes = [];

/** @param {string} name */
export const art = (name) => drawing(`#${name}`);

/** @param {string} className @param {(Node | string)[]} content */
export function box(className, ...content) {
  const element = Object.assign(document.createElement("div"), { className });
  element.append(...content);
  return element;
}

export class Scene {
  // Above 1 while the show is catching up.
  speed = 1;
  // What is drawn or waited for now begins only after this many milliseconds.
  lead = 0;
  /** By card, who played it at what. @type {Map<string, {ship: string, target: string}>} */
  aims = new Map();
  /** By animation, the time at which it comes to rest. @type {Map<Animation, number>} */
  running = new Map();
  /** Each element's latest movement. @type {WeakMap<Element, Animation>} */
  moving = new WeakMap();
  /** Where a ship last broke up. @type {Place | undefined} */
  grave;
  /** @type {import("./clash.js").Clash | undefined} */
  clash;

  /** @param {HTMLElement} layer @param {Find} find */
  constructor(layer, find) {
    this.layer = layer;
    this.find = find;
  }

  /** @param {number} ms */
  wait(ms) {
    return this.layer.animate(null, this.lead + ms / this.speed).finished;
  }

  /**
   * Any change to the page costs a slow phone a frame, so what comes next is best drawn at once.
   * @param {number} ms @param {() => unknown} draw
   */
  ahead(ms, draw) {
    this.lead = ms / this.speed;
    const drawn = draw();
    this.lead = 0;
    return drawn;
  }

  /** The shared screen is scaled, and its layer with it. @param {Element} element */
  placeOf(element) {
    const [own, layer] = [element, this.layer].map((each) => each.getBoundingClientRect());
    const scale = layer.width / this.layer.offsetWidth || 1;
    const [width, height] = [own.width / scale, own.height / scale];
    const x = (own.left - layer.left) / scale + width / 2;
    const y = (own.top - layer.top) / scale + height / 2;
    return {
      x,
      y,
      width,
      height,
      // In whole pixels, since each new size of a font takes the browser a while.
      unit: Math.round(Math.min(Math.max(Math.sqrt(width * height) / 4.5, 15), 32)),
    };
  }

  /** @param {string} id */
  at(id) {
    return this.placeOf(this.find(id) ?? this.layer);
  }

  /**
   * Each animation that ends makes the browser sort its layers again, which costs a slow phone a
   * frame. So one stands still after its last keyframe, until `sweep` ends many at once.
   * @param {Element} element @param {Keyframe[]} frames @param {number} ms @param {number} delay
   */
  animate(element, frames, ms, delay = 0) {
    const [start, length] = [delay / this.speed, ms / this.speed];
    const duration = start + length + SPARE_MS;
    const timed = frames.map((frame, n) => {
      const share = frame.offset ?? n / (frames.length - 1);
      return { ...frame, offset: (start + share * length) / duration };
    });
    const ends = [0, -1].map((n) => ({ ...frames.at(n), offset: -n }));
    const animation = element.animate([ends[0], ...timed, ends[1]], { duration, delay: this.lead });
    this.running.set(animation, this.lead + start + length);
    animation.finished.then(() => this.running.delete(animation));
    return animation;
  }

  sweep() {
    for (const [animation, ms] of this.running)
      if (Number(animation.currentTime) >= ms) animation.finish();
  }

  /**
   * With reduced motion, the element stays where its style has it.
   * @param {Element | null | undefined} element @param {string[]} steps @param {number} ms
   * @param {{easing?: string, delay?: number, fleeting?: boolean}} options
   * What is `fleeting` is not seen before or after.
   */
  move(element, steps, ms, { easing = "ease-out", delay = 0, fleeting = false } = {}) {
    if (calm.matches || !element) return;
    // Two movements of one element cannot run off the main thread.
    this.moving.get(element)?.finish();
    const frames = steps.map((transform, n) => ({
      transform,
      easing,
      offset: n / (steps.length - 1),
    }));
    const [before, after] = [0, 1].map((offset) => ({ transform: "scale(0)", offset }));
    const movement = this.animate(
      element,
      fleeting ? [before, ...frames, after] : frames,
      ms,
      delay,
    );
    this.moving.set(element, movement);
    return movement;
  }

  /**
   * Shows something for a time, and then fades it out.
   * @param {HTMLElement} element @param {Place} place @param {number} ms
   */
  put(element, { x, y, unit }, ms, solid = 0.7) {
    Object.assign(element.style, { left: `${x}px`, top: `${y}px`, fontSize: `${unit}px` });
    const offsets = [0, solid / 4, solid, 1];
    const fade = [calm.matches ? 0 : 1, 1, 1, 0].map((opacity, n) => ({
      opacity,
      offset: offsets[n],
    }));
    this.sweep();
    // Not at once, or each place that the effect goes on to measure would take a new layout.
    queueMicrotask(() => this.layer.append(element));
    this.animate(element, fade, ms).finished.then(() => element.remove());
    return element;
  }

  /**
   * A box from one place to another, whose children fly along its width.
   * @param {string} className @param {Place} from @param {Place} to @param {number} ms
   */
  track(className, from, to, ms) {
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const track = this.put(box(`path ${className}`), { ...from, unit: to.unit }, ms, 0.85);
    const length = Math.hypot(dx, dy);
    // What flies leftwards must not be upside down.
    const [rotate, scale] = [`${Math.atan2(dy, dx)}rad`, dx < 0 ? "1 -1" : "1"];
    Object.assign(track.style, { width: `${length}px`, rotate, scale });
    return { track, length };
  }

  /** All that is bright and sudden goes through here. False if it had to be left out. @param {Place} place */
  flash(place, size = 1) {
    const now = Number(document.timeline.currentTime);
    flashes = flashes.filter((time) => now - time <= 1100);
    if (calm.matches || flashes.length >= MOST_FLASHES_A_SECOND) return false;
    flashes.push(now);
    const ms = 350 + 200 * size;
    const flash = this.put(box("flash"), place, ms, 0.35);
    this.move(flash, [`scale(${size / 4})`, `scale(${size})`], ms);
    return true;
  }

  /** @param {Place} place */
  ring(place, look = "", size = 1, ms = 600) {
    const ring = this.put(box(`ripple ${look}`), place, ms, 0.3);
    this.move(ring, ["scale(0.2)", `scale(${size})`], ms);
  }

  /** A word or a figure that pops up over a place. @param {string} look @param {Place} place @param {string} text */
  label(look, place, text, ms = 1200) {
    // It is read in the same time however fast the show runs.
    const label = this.put(box(`label ${look}`, text), place, ms * this.speed);
    const [left, right] = [2, this.layer.offsetWidth - 2].map((edge) => `${edge - place.x}px`);
    label.style.translate = `clamp(${left}, -50%, ${right} - 100%) -50%`;
    this.move(label, ["translateY(0.8em) scale(0.3)", "scale(1.25)", "none"], 260);
  }
}

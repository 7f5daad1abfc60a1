// Counts down each `data-left`, from the milliseconds that the server said were left.
import { all } from "../dom.js";

/** @type {WeakMap<HTMLElement, {left: string | undefined, ends: number}>} */
const known = new WeakMap();

setInterval(() => {
  for (const clock of all("[data-left]")) {
    const { left } = clock.dataset;
    let own = known.get(clock);
    if (!own || own.left !== left) own = { left, ends: Date.now() + Number(left) };
    known.set(clock, own);
    const seconds = Math.max(0, Math.floor((own.ends - Date.now()) / 1000));
    const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    if (clock.textContent !== text) clock.textContent = text;
  }
}, 250);

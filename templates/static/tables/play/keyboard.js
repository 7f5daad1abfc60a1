// Playing by keyboard: the arrows go round what can be picked, and Escape starts again.
import { all, byId, closest, focused, maybe } from "../../dom.js";
import { sheet } from "./page.js";
import { openPanel } from "./panels.js";
import { clearPicks } from "./picking.js";

/** @type {Record<string, number>} */
const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
const TYPING = "input, select, [role=log], dialog";
const BUTTONS = "#controls :is(.choices, .notice) > :is(a, button)";
export let byKeyboard = false;

/** @param {string} selector */
const visible = (selector) => all(selector).filter((element) => element.offsetParent);

// In an order that picking does not change.
const choices = () =>
  [
    ".hand button, .salvage button",
    ".board :is(.lit, .usable, .picked)",
    BUTTONS,
    "#noise button",
  ].flatMap(visible);

// After the player's own step, or when what had the focus is gone.
export function focusNext() {
  if (!byKeyboard) return;
  const ring = choices();
  const next = ring.find((element) => element.matches(".lit"));
  const button = ring.find((element) => element.matches("#noise *, .choices *"));
  (maybe("verdict") || next || button || byId("question")).focus();
}

export function keepFocus() {
  if (focused() === document.body || !focused().getClientRects().length) focusNext();
}

export function listenForKeys() {
  addEventListener("pointerdown", () => (byKeyboard = false));
  addEventListener("keydown", (event) => {
    byKeyboard = true;
    // A key that is held down must not answer the next question too.
    if (event.repeat && event.key === "Enter") return event.preventDefault();
    if (event.key === "Escape" && !sheet().open) {
      if (document.body.dataset.open) return openPanel();
      clearPicks();
      focusNext();
    }
    if (event.altKey || event.ctrlKey || event.metaKey || closest(event.target, TYPING)) return;
    if (/^[a-z]$/i.test(event.key)) visible(`[aria-keyshortcuts="${event.key}" i]`)[0]?.click();
    const [step, ring] = [STEPS[event.key], choices()];
    if (!step || !ring.length) return;
    event.preventDefault();
    const place = ring.indexOf(focused());
    ring.at(place < 0 ? 0 : (place + step) % ring.length)?.focus();
  });
}

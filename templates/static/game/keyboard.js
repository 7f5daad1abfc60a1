// Playing by keyboard: the arrows go round what can be picked, and Escape starts again.
import { all, byId } from "./page.js";
import { clearPicks } from "./picking.js";

const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
let byKeyboard = false;

const visible = (selector) => all(selector).filter((element) => element.offsetParent);
const isTyping = (element) => element.matches("input, [role=log], dialog *");

function choices() {
  if (!byId("noise").hidden) return visible("#noise button");
  return [...new Set([".lit", ".hand button", "#controls .choices > :is(a, button)"].flatMap(visible))];
}

// After the player's own step, or when what had the focus is gone.
export function focusNext() {
  if (byKeyboard) (byId("verdict") ?? choices()[0])?.focus();
}

export function listenForKeys() {
  addEventListener("pointerdown", () => (byKeyboard = false));
  addEventListener("keydown", (event) => {
    byKeyboard = true;
    // A key that is held down must not answer the next question too.
    if (event.repeat && event.key === "Enter") return event.preventDefault();
    if (event.key === "Escape" && !byId("sheet").open) {
      clearPicks();
      focusNext();
    }
    const step = STEPS[event.key];
    if (!step || event.altKey || isTyping(event.target)) return;
    const ring = choices();
    if (!ring.length) return;
    event.preventDefault();
    const place = ring.indexOf(document.activeElement);
    ring.at(place < 0 ? 0 : (place + step) % ring.length).focus();
  });
}

// Copies of ships, large enough to read and tap, where the board draws them small.
import { byId, focused } from "../../dom.js";

const strip = byId("closeup");
let shown = "";

/** @param {string} id */
function copyOf(id) {
  const copy = /** @type {HTMLElement} */ (byId(id).cloneNode(true));
  copy.removeAttribute("id");
  copy.dataset.for = id;
  copy.style.setProperty("--zone", getComputedStyle(byId(id)).getPropertyValue("--zone"));
  return copy;
}

/** `chosen` are marked as picked. @param {string[]} ids @param {string[]} chosen */
export function showCloseup(ids, chosen) {
  const parts = ids.map(copyOf);
  for (const copy of parts) {
    const isChosen = chosen.includes(copy.dataset.for ?? "");
    copy.classList.remove("suggested");
    copy.classList.toggle("picked", isChosen);
    copy.ariaPressed = String(isChosen);
  }
  const html = parts.map((part) => part.outerHTML).join("");
  if (html === shown) return;
  shown = html;
  const had = focused().dataset.for;
  strip.replaceChildren(...parts);
  if (had) parts.find((part) => part.dataset.for === had)?.focus();
}

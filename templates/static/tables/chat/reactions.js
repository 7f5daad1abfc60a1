// Reactions: the buttons, and the faces that float over their senders' fleets.
import { on } from "../../connection.js";
import { all, closest, dataOf, maybe } from "../../dom.js";
import { drawing, loadStyles, table } from "../play/page.js";

const FLOAT_MS = 2400;
// This keeps eager tapping under the server's limit.
const REST_MS = 1500;
// A page that wakes up gets reactions that are long past.
const STALE_AFTER_WAKING_MS = 2000;
const bar = maybe("reactions");
const spoken = Object.assign(document.createElement("p"), { className: "sr", role: "status" });
const seen = new Set(all("#reacted i").map(({ id }) => id));
let wokeAt = -Infinity;

/** @param {string} name */
const file = (name) => new URL(name, import.meta.url);
/** @param {string} kind */
const face = (kind) => drawing(`${file("reactions.svg")}#${kind.toLowerCase()}`);

/** A popover is drawn over dialogs, and is not scaled with the shared screen. */
function float(seat = "", kind = "") {
  const anchor =
    all(`.awards .player-${seat}`).find((each) => each.offsetParent) ?? maybe(`f${seat}`);
  if (!anchor) return;
  const { left, top, width, height } = anchor.getBoundingClientRect();
  const element = document.body.appendChild(document.createElement("div"));
  Object.assign(element, { className: `reaction player-${seat}`, popover: "manual" });
  element.ariaHidden = "true";
  element.append(face(kind));
  element.style.left = `${left + width * (0.35 + 0.3 * Math.random())}px`;
  element.style.top = `${top + height / 2}px`;
  element.showPopover?.();
  setTimeout(() => element.remove(), FLOAT_MS);
}

on("after:swap", "#poll, .move", () => {
  const isStale = document.hidden || Date.now() - wokeAt < STALE_AFTER_WAKING_MS;
  for (const { id, dataset, textContent } of all("#reacted i")) {
    // The player's own has floated already, when they tapped.
    if (!(seen.has(id) || isStale || dataset.seat === table.seat || "redrawn" in dataOf("now"))) {
      float(dataset.seat, dataset.kind);
      spoken.textContent = textContent;
    }
    seen.add(id);
  }
});
on("config:request", "#reactions button", ({ sourceElement }, event) => {
  if (!bar || bar.matches(".resting")) return event.preventDefault();
  bar.classList.add("resting");
  setTimeout(() => bar.classList.remove("resting"), REST_MS);
  float(table.seat, sourceElement.getAttribute("value") ?? "");
});
addEventListener("keydown", ({ key, target, altKey, ctrlKey, metaKey }) => {
  if (altKey || ctrlKey || metaKey || closest(target, "input, select, dialog[open]")) return;
  if (bar?.offsetParent && /^\d$/.test(key)) all("button", bar)[Number(key) - 1]?.click();
});
document.addEventListener("visibilitychange", () => (wokeAt = Date.now()));

loadStyles(file("reactions.css")).then(() => {
  for (const button of all("#reactions button")) {
    button.append(face(button.getAttribute("value") ?? ""));
    button.title = button.ariaLabel ?? "";
  }
  if (bar) bar.hidden = false;
}, console.warn);
document.querySelector("main")?.append(spoken);

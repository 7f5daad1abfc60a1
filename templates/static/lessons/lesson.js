// The guided game: points at the next tap, and explains any other instead of making it.
import { send } from "../connection.js";
import { all, byId, closest, dataOf, maybe } from "../dom.js";
import { byKeyboard } from "../tables/play/keyboard.js";
import { note } from "../tables/play/page.js";

// What a tap would play with. The menu, the log and the ways to make a noise stay free.
const IN_PLAY = ".board, .hand, #closeup, .asking .choices";
const arrow = Object.assign(document.createElement("i"), { id: "arrow", hidden: true });
/** @type {HTMLElement | undefined} */
let pointed;

/** @param {HTMLElement} tap */
const targetsOf = (tap) => all(tap.dataset.tap ?? "");

// The first of the move's taps that is still to be made.
function nextTap() {
  if (document.body.matches(".sending")) return;
  return all("#taps [data-tap]").find(
    (tap) => !targetsOf(tap).some((each) => each.matches(".picked, .chosen")),
  );
}

function placeArrow() {
  // On a phone, the log and the chat cover the board.
  const box =
    pointed &&
    getComputedStyle(pointed).visibility === "visible" &&
    pointed.getBoundingClientRect();
  arrow.hidden = !box;
  if (box) arrow.style.translate = `${box.right}px ${box.bottom}px`;
}

function point() {
  const tap = nextTap();
  const element = tap && targetsOf(tap).find((each) => each.offsetParent);
  if (tap && byId("sentence").innerHTML !== tap.innerHTML)
    byId("sentence").innerHTML = tap.innerHTML;
  for (const other of all("[data-pointed]").filter((each) => each !== element)) {
    other.removeAttribute("data-pointed");
    other.removeAttribute("aria-describedby");
  }
  element?.setAttribute("data-pointed", "");
  element?.setAttribute("aria-describedby", "sentence");
  if (element && element !== pointed) {
    element.scrollIntoView({ block: "nearest" });
    // The button of the last tap may still be about to hand the focus on.
    if (byKeyboard) setTimeout(() => element === pointed && element.focus());
  }
  pointed = element;
  placeArrow();
  changes.takeRecords();
}

/** @param {HTMLElement} button */
function isRight(button) {
  const piece = maybe(button.dataset.for) ?? button;
  const harmless = dataOf("taps").harmless.split(" ");
  return (
    piece.matches(`${nextTap()?.dataset.tap}, .picked, [data-clear]`) || harmless.includes(piece.id)
  );
}

/**
 * The name of one of the explanations in lessons/scenario.html.
 * @param {Element} target @param {Element | null} button
 */
function faultOf(target, button) {
  const [choosesShip, choosesZone] = ["#near .ship, .hand .ship", ".berth"].map((kind) =>
    pointed?.matches(kind),
  );
  if (button?.matches("[data-move]")) return "early";
  if (target.closest("#far"))
    return choosesShip || choosesZone ? "their-fleet" : faultOfAim(button);
  if (!target.closest("#near") || button?.matches(".usable")) return "allowed";
  const zone = target.closest(".zone");
  if (zone && choosesZone) return zone.querySelector(".berth.lit") ? "allowed" : "no-room";
  return zone && choosesShip ? "ship-first" : "own-fleet";
}

/** @param {Element | null} button */
function faultOfAim(button) {
  if (!all(".phase.attack").length || byId("question").dataset.step === "respond") return "not-now";
  if (!document.body.matches(".aiming")) return "card-first";
  if (closest(pointed, "#noise")) return "noise";
  if (button?.matches(".lit")) return "allowed";
  if (byId("question").dataset.step === "follow_up") return "same-ship";
  return button?.matches(".command") ? "guarded" : "other-zone";
}

/** @param {Event} event */
function tapped(event) {
  const target = /** @type {Element} */ (event.target);
  if (!pointed || !nextTap() || !target.closest(IN_PLAY)) return;
  const button = closest(target, "button");
  if (button && isRight(button)) return;
  event.preventDefault();
  // A finger that lands beside the ship or the zone's button still means it.
  if (target.closest(".zone")?.contains(pointed)) return pointed.click();
  if (button?.matches(".action-card:not(.usable)")) send("why-not", { number: button.id.slice(1) });
  else if (button || target.closest(".board"))
    note(byId(`wrong-${faultOf(target, button)}`).textContent, true);
}

const changes = new MutationObserver(point);
document.body.append(arrow);
changes.observe(byId("table"), { subtree: true, childList: true, attributes: true });
changes.observe(document.body, { attributes: true });
const resized = new ResizeObserver(placeArrow);
for (const id of ["far", "near", "controls"]) resized.observe(byId(id));
addEventListener("scroll", placeArrow, true);
addEventListener("tap", tapped);
point();

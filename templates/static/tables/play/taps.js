// What a click or a tap means.
import { on, send } from "../../connection.js";
import { all, byId, closest } from "../../dom.js";
import { focusNext, keepFocus } from "./keyboard.js";
import { chooseNoise } from "./noise.js";
import { canOrder, orderWith, pressOrder } from "./orders.js";
import { note, pending, reveal, setting, sheet } from "./page.js";
import { openPanel, openShip } from "./panels.js";
import {
  canPick,
  clearPicks,
  pick,
  press,
  readPlan,
  showHint,
  wouldMove,
  zoomOn,
} from "./picking.js";

const DOUBLE_TAP = { ms: 350, pixels: 20 };
const FINGER_PIXELS = 44;
const tips = setting("tips");
// Taken from `pointerdown`, since older WebKit leaves it out of a click.
let pointerType = "";
/** @type {MouseEvent | undefined} */
let lastClick;

/**
 * The second half of a double click or tap would land on whatever the first half brought up.
 * @param {MouseEvent} event
 */
function isEcho(event) {
  const [last, { timeStamp, clientX, clientY, detail }] = [lastClick, event];
  if (!detail) return false;
  lastClick = event;
  if (pointerType !== "touch") return detail > 1;
  if (!last) return false;
  const distance = Math.hypot(clientX - last.clientX, clientY - last.clientY);
  return timeStamp - last.timeStamp < DOUBLE_TAP.ms && distance < DOUBLE_TAP.pixels;
}

/** @param {boolean} wanted */
function showTips(wanted) {
  tips.on = wanted;
  document.body.classList.toggle("with-tips", wanted);
  sheet().close();
}

on("config:request", "[hx-target='#note']", () => note());
on("finally:request", "#hint", () => {
  showHint(all("[data-hinted]")[0]?.dataset.hinted);
  reveal(all("#far .hinted")[0]);
});

/** @param {HTMLElement} element */
function described(element) {
  const parts = all(":scope > :is(b, .text, .sr)", element).map((part) => part.textContent.trim());
  return element.dataset.text ?? parts.join(": ");
}

/** @param {HTMLElement} element */
function point(element) {
  const { id } = element;
  const fleet = element.closest(".fleet");
  if (pick(id)) {
    note(element.matches(".picked") ? described(element) : "");
    if (document.body.matches(".aiming") && !element.matches(".hand .suggested")) focusNext();
    if (!fleet) reveal(all(".aiming #far .kills")[0] ?? all(".aiming #far .lit")[0]);
  } else if (element.matches(".action-card"))
    pending(element, send("why-not", { number: id.slice(1) }));
  else if (element.matches(".ship")) openShip(fleet, element);
  else if (fleet) openShip(fleet);
}

/** While others play. A card that has an order gives it up, to be aimed anew. @param {HTMLElement} card */
async function pointForOrder(card) {
  const given = orderWith(card.id);
  if (given) pressOrder(given);
  const planned = readPlan();
  // The plan in hand may be a little old, but it answers at once.
  if (given || !canPick(card.id)) await pending(card, planned);
  if (canOrder()) point(card);
}

/** @param {HTMLElement} button */
async function order(button) {
  clearPicks();
  if (button.dataset.order !== "plan") await pressOrder(button);
  if (button.id !== "then-end") await pending(button, readPlan());
  if (button.dataset.order === "plan") focusNext();
  else keepFocus();
}

/**
 * A finger cannot aim at a small ship, so the whole zone takes its tap.
 * @param {HTMLElement} zone @param {HTMLElement | null} ship @param {MouseEvent} event
 */
function tapZone(zone, ship, { clientX, clientY, detail }) {
  const { width = 0, height = 0 } = ship?.getBoundingClientRect() ?? {};
  const aimed =
    ship && (!detail || pointerType === "mouse" || Math.min(width, height) >= FINGER_PIXELS);
  const berth = all(".berth.lit", zone)[0];
  const ships = (aimed ? [ship] : all("button.ship", zone)).filter(({ id }) => canPick(id));
  if (berth && !(ship && ships.length)) return point(berth);
  if (!ships.length) return openShip(zone.closest(".fleet"), aimed ? ship : null);
  /** @param {Element} element */
  const distance = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
  };
  const [nearest] = ships.toSorted((a, b) => distance(a) - distance(b));
  if (ships.length > 1) zoomOn(ships.map(({ id }) => id));
  if (ships.length === 1 || !wouldMove(nearest.id)) point(nearest);
}

/** @param {HTMLElement} button */
function act(button) {
  const data = button.dataset;
  if (data.move || data.offer) return press(button);
  if (data.weapon) return chooseNoise(button.textContent);
  if (data.order) return order(button);
  if (canOrder() && button.matches(".hand .action-card")) return pointForOrder(button);
  if (data.for) return pick(data.for);
  if (data.tab) return openPanel(data.tab);
  if ("panel" in data)
    return openPanel(data.panel === document.body.dataset.open ? "" : data.panel);
  if (data.tips) return showTips(data.tips === "on");
  if (data.dismiss) return byId(data.dismiss).replaceChildren();
  if ("clear" in data) return clearPicks();
  if (button.matches(".action-card, .ship, .command, .berth, .whole, .opener")) point(button);
}

/** It comes before htmx, which must not hear of a tap that does not count. @param {MouseEvent} event */
function clicked(event) {
  const { target } = event;
  const [button, zone, fleet] = ["button", ".board .zone", ".board .fleet"].map((each) =>
    closest(target, each),
  );
  // The guided game cancels the taps that it does not want.
  if (
    isEcho(event) ||
    !target?.dispatchEvent(new Event("tap", { bubbles: true, cancelable: true }))
  ) {
    if (button?.matches("[hx-get], [hx-post]")) event.stopPropagation();
    return;
  }
  if (target === sheet()) return sheet().close();
  if (zone && !button?.matches(".berth")) tapZone(zone, button, event);
  else if (button) act(button);
  else if (fleet) openShip(fleet);
  if (button) keepFocus();
}

export function listenForTaps() {
  addEventListener("pointerdown", (event) => (pointerType = event.pointerType));
  addEventListener("click", clicked, { capture: true });
  showTips(tips.on);
}

// An update brings a shot and its result at once. Until the shot has landed, this keeps the ship
// and the score looking as they did. Buttons, and what a screen reader reads, are never held back.
import { all, byId, closest, maybe } from "../../dom.js";

/** @typedef {{html: string, zone: HTMLElement | null, place: number, box?: DOMRect}} Look */
/** By ship, as it was before the last update. @type {Map<string, Look>} */
export const before = new Map();
/** By ship, how it is drawn for now. `undo` brings back the truth. @type {Map<string, Look & {face: HTMLElement, shown?: HTMLElement, undo?: () => void}>} */
const held = new Map();

const SHIPS = ".board button:is(.ship, .command:not(.wreck))";

/** @param {Element} ship */
const faceOf = (ship) => all(".face", ship)[0];
/** @param {HTMLElement} line */
export const wordsOf = (line) => line.dataset.effect?.split(" ") ?? [];

/** A ship's button, or the ghost of one that is gone. @param {string} id */
export const shipOf = (id) => held.get(id)?.shown ?? maybe(id);

/** Call before an update, which must find the page as the server drew it. */
export function remember() {
  // Measured before anything changes, so that it takes no new layout.
  const boxes = new Map(all(SHIPS).map((ship) => [ship, ship.getBoundingClientRect()]));
  for (const look of held.values()) {
    look.undo?.();
    look.undo = undefined;
  }
  before.clear();
  for (const ship of all(SHIPS)) {
    const zone = ship.parentElement;
    const place = [...(zone?.children ?? [])].indexOf(ship);
    // Text is cheaper than a clone, and few of these looks are ever needed.
    before.set(ship.id, { html: faceOf(ship).outerHTML, zone, place, box: boxes.get(ship) });
  }
}

/** @param {Look} look */
function earlierFace({ html }) {
  const [face] = all(".face", document.createRange().createContextualFragment(html));
  face.classList.add("earlier");
  return face;
}

/** The ships that a line changes. A command ship takes its fleet with it. @param {HTMLElement} line */
function changedBy(line) {
  const [name, ship] = wordsOf(line);
  if (name !== "wreck") return ["hit", "repair", "explode"].includes(name) ? [ship] : [];
  const fleet = closest(maybe(ship), ".fleet");
  return [...held, ...before].filter(([, { zone }]) => fleet?.contains(zone)).map(([id]) => id);
}

/** The close-up has copies of ships. @param {string} id */
function recopy(id) {
  for (const copy of all(`#closeup [data-for="${id}"] .face`))
    if (maybe(id)) copy.replaceWith(faceOf(byId(id)).cloneNode(true));
}

/** @param {string} id @param {Look} look @param {HTMLElement} face */
function draw(id, { zone, place }, face) {
  const ship = maybe(id);
  if (!ship?.closest(".board")) {
    const shown = Object.assign(document.createElement("span"), { className: "ship ghost" });
    shown.inert = true;
    shown.append(face);
    zone?.insertBefore(shown, zone.children[place] ?? null);
    return { shown, undo: () => shown.remove() };
  }
  const [truth, isWreck] = [faceOf(ship), ship.matches(".wreck")];
  truth.replaceWith(face);
  ship.classList.replace("wreck", "doomed");
  const undo = () => {
    face.replaceWith(truth);
    if (isWreck) ship.classList.replace("doomed", "wreck");
  };
  return { shown: ship, undo };
}

/** Holds back what these lines change, and lets go of all else. @param {HTMLElement[]} lines */
export function holdFor(lines) {
  const wanted = new Set(lines.flatMap(changedBy));
  for (const [id, look] of held) {
    if (wanted.has(id)) continue;
    look.undo?.();
    held.delete(id);
    recopy(id);
  }
  for (const id of wanted) {
    const look = held.get(id) ?? before.get(id);
    if (!look || held.get(id)?.undo) continue;
    const face = held.get(id)?.face ?? earlierFace(look);
    held.set(id, { ...look, face, ...draw(id, look, face) });
  }
}

/** Keeps the points of these lines off the scores. @param {HTMLElement[]} lines */
export function holdPoints(lines) {
  const scoring = lines.filter((line) => wordsOf(line)[0] === "points");
  for (const score of all("[data-scorers]")) {
    const seats = score.dataset.scorers?.split(" ");
    const due = scoring.filter((line) => seats?.includes(line.dataset.by ?? ""));
    const points = due.reduce((sum, line) => sum - Number(wordsOf(line)[1]), 0);
    const text = String(Number(score.dataset.points) + points);
    if (score.textContent !== text) score.textContent = text;
  }
}

/** Takes a hit or a repair into a ship's look, for when more is to come. @param {HTMLElement} line */
export function advance(line) {
  const [name, id, amount] = wordsOf(line);
  const face = held.get(id)?.face;
  if (!face || (name !== "hit" && name !== "repair")) return;
  const pips = all(".pips > *", face);
  const was = pips.filter((pip) => pip.matches("i")).length;
  const left = Math.min(Math.max(was + (name === "hit" ? -1 : 1) * Number(amount), 0), pips.length);
  for (const [n, pip] of pips.entries())
    pip.replaceWith(document.createElement(n < left ? "i" : "s"));
  const [icon] = all(".hull > .art", face);
  icon.nextSibling?.replaceWith(String(left));
  recopy(id);
}

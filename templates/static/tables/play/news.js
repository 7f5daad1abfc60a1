// Plays the log's new lines one after another: a caption, the actor's name lit, and an effect.
import { all, byId } from "../../dom.js";
import { EFFECTS, elementOf } from "./effects.js";
import { note, reveal, table } from "./page.js";

const CAPTION_MS = 350;
const NAME_LIT_MS = 1200;
// With more lines than this waiting, the page is catching up and shows only the last.
const MOST_WAITING = 30;
/** @type {HTMLElement[]} */
const queue = [];
let playing = false;
let unlight = 0;

/**
 * A cancellation's own line does not name the card that did it. The line of that answer does.
 * @param {HTMLElement} line
 */
function causeOf(line) {
  const [name, , , card] = line.dataset.effect?.split(" ") ?? [];
  if (name !== "cancel") return;
  /** @param {HTMLElement} other */
  const isCause = ({ dataset: { effect = "", by } }) =>
    by === line.dataset.by &&
    (effect.startsWith("ability") || (effect.startsWith("answer") && effect.endsWith(` ${card}`)));
  const lines = all("#log > p");
  const earlier = lines.slice(0, lines.indexOf(line));
  return earlier
    .slice(earlier.findLastIndex((each) => each.matches(".heading")) + 1)
    .findLast(isCause);
}

export function caption(line = all("#log > p").at(-1)) {
  const cause = line && causeOf(line);
  const word = Object.assign(document.createElement("b"), { textContent: `${table.cancelled} ` });
  const told = cause ?? line;
  const sentence = (told?.querySelector(".told") ?? told)?.cloneNode(true);
  byId("latest").replaceChildren(cause ? word : "", ...(sentence?.childNodes ?? []));
}

/** @param {string} [seat] */
function lightName(seat) {
  for (const fleet of all(".board .fleet"))
    fleet.classList.toggle("acting", fleet.id === `f${seat}`);
  clearTimeout(unlight);
  if (seat) unlight = setTimeout(lightName, NAME_LIT_MS);
}

/** Returns how many milliseconds the line needs. @param {HTMLElement} line */
function show(line) {
  caption(line);
  if (!line.dataset.effect) return CAPTION_MS;
  const deciding = document.body.matches(".deciding");
  if (!deciding && !byId("note").matches(".caution")) note();
  lightName(line.dataset.by);
  const [name, ...words] = line.dataset.effect.split(" ");
  const ships = words.filter((word) => /^s\d+$/.test(word)).map(elementOf);
  if (ships.some((ship) => !ship)) return CAPTION_MS;
  if (!document.body.matches(".aiming")) reveal(ships.findLast((ship) => ship.closest("#far")));
  return EFFECTS[name](line.dataset, ...words);
}

function next() {
  const line = queue.shift();
  playing = Boolean(line);
  if (!line) return;
  let ms = 0;
  try {
    ms = show(line);
  } finally {
    // The longer the queue, the brisker the pace, so that the captions never fall far behind.
    setTimeout(next, ms / Math.max(1, queue.length / 4));
  }
}

/**
 * False if the lines were skipped, because nobody could have followed them.
 * @param {HTMLElement[]} lines
 */
export function tell(lines) {
  queue.push(...lines);
  if (document.hidden || queue.length > MOST_WAITING) {
    queue.length = 0;
    caption();
    return false;
  }
  if (!playing) next();
  return true;
}

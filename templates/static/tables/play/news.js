// Tells the log's new lines. The effects are loaded once the table can be played.
import { all, byId } from "../../dom.js";
import { loadStyles, table } from "./page.js";

const BUBBLE_MS = 2800;
/** @type {typeof import("./show.js") | undefined} */
let show;

async function load() {
  await new Promise((resolve) => addEventListener("load", () => setTimeout(resolve)));
  const styled = loadStyles(new URL("show.css", import.meta.url));
  [show] = await Promise.all([import("./show.js"), styled]);
  byId("effects").classList.add("effects");
}
// If they do not come, the game goes on with captions alone.
const loading = load().catch(() => {});

/** A copy of a line's words, without its pictures. @param {HTMLElement} line */
export const sentenceOf = (line) => [
  ...(line.querySelector(".told") ?? line).cloneNode(true).childNodes,
];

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
  if (!line) return;
  const cause = causeOf(line);
  const word = Object.assign(document.createElement("b"), { textContent: `${table.cancelled} ` });
  byId("latest").replaceChildren(cause ? word : "", ...sentenceOf(cause ?? line));
}

/** What a player says, beside their name. @param {Element | null} fleet @param {string} text */
export function bubble(fleet, text, look = "bubble") {
  fleet?.querySelector(".bubble")?.remove();
  const element = Object.assign(document.createElement("span"), { className: look, dir: "auto" });
  element.append(text);
  element.ariaHidden = "true";
  fleet?.querySelector("bdi")?.after(element);
  setTimeout(() => element.remove(), BUBBLE_MS + 30 * text.length);
  return element;
}

/** Call before each update. */
export const rememberShips = () => show?.remember();

/**
 * Call after each update. False if nobody could have followed its lines.
 * @param {HTMLElement[]} lines
 */
export function tell(lines) {
  if (show) return show.tell(lines);
  caption();
  loading.then(() => show?.tell(lines));
  return !document.hidden;
}

/** Resolves when all that has happened so far has been shown. */
export async function told() {
  await loading;
  await show?.told();
}

/**
 * Plays a log's lines in a close-up of their own, which fills `host` until the next call.
 * @param {HTMLElement[]} lines @param {HTMLElement} host
 */
export async function playAgain(lines, host) {
  await loading;
  await show?.playAgain(lines, host);
}

// Plays the log's new lines one after another, and faster when it falls behind.
import { all, byId, closest, dataOf } from "../../dom.js";
import { arrivalsIn, arrive, revealFleets, revealMs } from "./arrivals.js";
import { Clash } from "./clash.js";
import { EFFECTS } from "./effects.js";
import { advance, holdFor, holdPoints, shipOf, wordsOf } from "./held.js";
import { caption, sentenceOf } from "./news.js";
import { note, reveal } from "./page.js";
import { box, Scene } from "./scene.js";

export { remember } from "./held.js";

/** @typedef {import("./effects.js").Effect} Effect */
/** @type {Effect} */
const CAPTION = { ms: 300 };
// The show speeds up when it has more than this left to play, in milliseconds.
const MOST_BEHIND = { watching: 3500, deciding: 1800 };
// Any faster, and shots would flicker. If even this is too slow, the oldest are left out.
const TOP_SPEED = 3;
// The view stays on an attack for this long, in case another shot follows.
const LINGER_MS = 700;
// What goes on between two ships, and so keeps the view on them.
const IN_A_CLASH = ["hit", "answer", "cancel", "ability", "explode", "wreck", "points"];
const { body } = document;

/** The lines whose change the board does not show yet. @type {HTMLElement[]} */
const due = [];
/** The line that is being played. @type {HTMLElement | undefined} */
let current;
/** By a reveal's line, what it shows at once. @type {WeakMap<HTMLElement, {lines: HTMLElement[], arrivals: ReturnType<typeof arrivalsIn>}>} */
const revealed = new WeakMap();
/** @type {Promise<void> | undefined} */
let playing;
/** The line whose cause was drawn with the line before it. @type {{line: HTMLElement, cause: unknown} | undefined} */
let early;
/** What the show is waiting for. @type {Promise<unknown> | undefined} */
let step;

/** "score2" is the number that shows seat 2's points. @param {string} id */
function onBoard(id) {
  if (!id.startsWith("score")) return shipOf(id);
  return all(`[data-scorers~="${id.slice(5)}"]`).find((score) => score.offsetParent);
}

/** @type {Scene} */
const board = new Scene(byId("effects"), (id) => board.clash?.find(id) ?? onBoard(id));
if (body.matches(".shared-screen")) board.clash = new Clash(byId("table"), shipOf);

/** @param {HTMLElement} line @returns {Effect} */
function effectOf(line) {
  const contents = revealed.get(line);
  if (!contents) return EFFECTS[wordsOf(line)[0]] ?? CAPTION;
  const effect = () => {
    const spoken = contents.lines.filter((each) => !each.matches(".routine"));
    byId("latest").append(box("sr", ...spoken.flatMap((each) => [" ", ...sentenceOf(each)])));
    revealFleets(board, line.dataset.verdict ?? "", contents.arrivals);
  };
  return { ms: revealMs(board), effect };
}

/** The table stops for these, so they are hardly hurried, and hurry nothing else. @param {HTMLElement} line */
const isMoment = (line) => ["wreck", "reveal", "announce"].includes(wordsOf(line)[0]);
const behind = () => due.reduce((ms, line) => ms + (isMoment(line) ? 500 : effectOf(line).ms), 0);

const neededSpeed = () =>
  behind() / MOST_BEHIND[body.matches(".deciding") ? "deciding" : "watching"];
/** @param {HTMLElement} line */
const goesOn = (line) => !line.dataset.duel && IN_A_CLASH.includes(wordsOf(line)[0]);

// A ship that is breaking up keeps its place until the pieces have flown.
function hold() {
  const breaking = current && /^(explode|wreck)/.test(current.dataset.effect ?? "");
  holdFor(current && breaking ? [current, ...due] : due);
  holdPoints(due);
}

function takeFirst() {
  const [line] = due.splice(0, 1);
  line.classList.remove("due");
  advance(line);
}

/** A line's effect, bound to a scene. @param {Scene} scene @param {HTMLElement} line */
function stepsOf(scene, line) {
  const [, ...words] = wordsOf(line);
  const missing = words.some((word) => /^s\d+$/.test(word) && !scene.find(word));
  const { ms, rest = ms, cause, effect } = missing ? CAPTION : effectOf(line);
  return {
    rest,
    cause: () => cause?.(scene, line, ...words),
    effect: () => effect?.(scene, line, ...words),
  };
}

/** @param {Scene} scene @param {HTMLElement} line @param {() => void} change */
async function perform(scene, line, change) {
  const { rest, cause, effect } = stepsOf(scene, line);
  await (scene === board && early?.line === line ? early.cause : cause());
  change();
  await effect();
  const [next] = due;
  // A moment keeps the stage to itself.
  if (scene === board && next && goesOn(next) && !isMoment(line))
    early = { line: next, cause: board.ahead(rest, stepsOf(board, next).cause) };
  await scene.wait(rest);
}

/** @param {string} [seat] */
function lightName(seat) {
  for (const fleet of all(".board .fleet"))
    fleet.classList.toggle("acting", fleet.id === `f${seat}`);
}

/** Moves in on an attack's two sides, or with no line, back out. @param {HTMLElement} [line] */
function moveIn(line) {
  if (board.clash) return line ? board.clash.open(board, line) : board.clash.close();
  const sides = line?.dataset.duel?.split(",").map((side) => `f${side.split(" ")[0]}`);
  for (const fleet of all(".board .fleet"))
    fleet.classList.toggle("offstage", Boolean(sides && !sides.includes(fleet.id)));
}

/** @param {HTMLElement} line */
async function show(line) {
  const [name, ...words] = wordsOf(line);
  const deciding = body.matches(".deciding");
  board.speed = Math.min(Math.max(neededSpeed(), 1), isMoment(line) ? 1.3 : TOP_SPEED);
  if (name) {
    if (!deciding && !byId("note").matches(".caution")) note();
    lightName(name === "reveal" ? undefined : line.dataset.by);
    if (!body.matches(".aiming"))
      reveal(words.map(shipOf).findLast((s) => closest(s, "#far")) ?? undefined);
  }
  if (line.dataset.duel) await moveIn(line);
  else if (line.matches(".heading") || (name && !IN_A_CLASH.includes(name))) moveIn();
  await perform(board, line, () => {
    // It may have been left out meanwhile.
    if (due[0] !== line) return;
    takeFirst();
    caption(line);
    hold();
    board.clash?.refresh();
  });
}

async function playAll() {
  try {
    while (due.length) {
      current = due[0];
      step = show(current);
      await step;
      current = undefined;
      if (due.length) continue;
      hold();
      step = board.wait(LINGER_MS);
      await step;
    }
  } finally {
    playing = current = undefined;
    skip();
  }
}

function skip() {
  while (due.length) takeFirst();
  board.speed = 1;
  board.sweep();
  hold();
  lightName();
  // The shared screen stays on a shot that waits for its answer.
  if (!(board.clash && document.querySelector("#stack [data-aim]"))) moveIn();
}

/** A reveal shows all that follows it up to the next turn, and no mere caption delays it. @param {HTMLElement[]} lines */
function foldReveal(lines) {
  const start = lines.findIndex((line) => wordsOf(line)[0] === "reveal");
  if (start < 0) return lines;
  const end = lines.findIndex((line, n) => n > start && line.matches(".heading"));
  const folded = lines.slice(start + 1, end < 0 ? undefined : end);
  revealed.set(lines[start], { lines: folded, arrivals: arrivalsIn(folded) });
  return lines.filter((line, n) => (n < start ? line.dataset.effect : !folded.includes(line)));
}

/**
 * False if lines were left out, because nobody could have followed them.
 * @param {HTMLElement[]} lines
 */
export function tell(lines) {
  const news = foldReveal(lines);
  due.push(...news);
  for (const line of news) line.classList.add("due");
  // A redrawn log has lost a name or a noise, which nothing may go on showing.
  if (document.hidden || "redrawn" in dataOf("now")) {
    for (const each of all(".bubble, #effects > *, .bridge .banner")) each.remove();
    board.clash?.clear();
    skip();
    moveIn();
    caption();
    return !document.hidden;
  }
  hold();
  const tooMany = neededSpeed() > TOP_SPEED;
  if (tooMany) {
    while (neededSpeed() > TOP_SPEED || (due.length && goesOn(due[0]))) takeFirst();
    hold();
    if (!due.length) caption();
  }
  for (const [id, was] of arrivalsIn(news)) arrive(board, id, was);
  if (due.length) playing ??= playAll();
  else if (!playing) skip();
  return !tooMany;
}

// Later lines do not count, since between bots the show may never end.
export async function told() {
  const last = due.at(-1) ?? current;
  while (last && (last === current || due.includes(last))) await step;
}

/** @param {HTMLElement[]} lines @param {HTMLElement} host */
export async function playAgain(lines, host) {
  host.replaceChildren();
  const clash = new Clash(host, () => undefined);
  // A third player's answer has no ship here, so it appears at the target.
  const find = (/** @type {string} */ id) =>
    /^s\d/.test(id) ? (clash.find(id) ?? clash.find(clash.sides[1]?.id)) : undefined;
  const scene = new Scene(clash.root.appendChild(box("effects")), find);
  scene.clash = clash;
  for (const line of lines) {
    if (!clash.root.isConnected) return;
    if (line.dataset.duel) await clash.open(scene, line);
    if (IN_A_CLASH.includes(wordsOf(line)[0]) || line.dataset.duel)
      await perform(scene, line, () => {});
  }
}

// Playing by pointing: takes in each decision, keeps the picks, and sends the move that they make.
import { send, succeeded } from "../../connection.js";
import { all, byId, dataOf, maybe } from "../../dom.js";
import { keep, kept } from "../../kept.js";
import { paint } from "./marks.js";
import { forgetRefusedNoise, noiseFor } from "./noise.js";
import { endOf, fitting, isSeveral, nextStep, picksWith, ready, state } from "./offers.js";
import { canOrder, drawArrow, dropPlan, fetchPlan, postOrder, showOrders } from "./orders.js";
import { note, pending, table } from "./page.js";
import { warn } from "./requests.js";

// Long enough to read that there is nothing to do.
const IDLE_MS = 2000;
const SLOW_MS = 400;
const UNSENT = `move ${table.path}`;

/** @type {string | undefined} */
let decision;
/** The decision whose move has been sent. @type {string | undefined} */
let answered;
/** @type {Shown} */
const shown = { zoomed: [] };

function repaint() {
  // Of moves that look alike, the hinted one is the one that is made.
  state.offers.sort((a, b) => Number(b.move === shown.hinted) - Number(a.move === shown.hinted));
  // A lone ship that waits for its zone needs no picking, and cannot be unpicked.
  const first = state.offers[0]?.steps[0];
  shown.lone =
    Boolean(first) &&
    state.offers.every(({ move, steps }) => move.startsWith("place") && steps[0] === first);
  if (shown.lone && !state.picks.length) state.picks = [first];
  document.body.classList.toggle("deciding", decision !== undefined);
  document.body.classList.toggle("responding", byId("question").dataset.step === "respond");
  document.body.classList.toggle("sending", answered !== undefined);
  paint(answered ? { ...shown, question: table.sending } : shown);
}

function readOffers() {
  /** @type {{move: string}[]} */
  const offers = JSON.parse(maybe("offers")?.textContent ?? "[]");
  state.offers = offers.map((offer) => ({ steps: [], may: [], ...offer }));
}

// Takes in the orders that could be given as the table stands now.
export async function readPlan() {
  await fetchPlan();
  if (decision) return;
  readOffers();
  if (!fitting(state.picks).length) state.picks = [];
  repaint();
}

// Takes in the prompt after an update. Picks stay if they still fit. True if the decision is new.
export function readDecision() {
  const { decision: key, idle, step } = dataOf("question");
  const isNew = key !== decision;
  // What was picked for an order must not become a discard or a payment.
  if (!decision && !canOrder() && step !== "attack") state.picks = [];
  decision = key;
  if (!canOrder()) dropPlan();
  else if (state.picks.length) readPlan();
  readOffers();
  showOrders();
  if (isNew) {
    answered = undefined;
    Object.assign(shown, {
      hinted: undefined,
      zoomed: [],
      question: key && byId("question").textContent,
    });
    if (!state.picks.every(isSeveral) && !fitting(state.picks).length) state.picks = [];
    if (!byId("note").matches(".caution")) note();
    if (idle !== undefined) setTimeout(() => decision === key && makeMove("end_phase"), IDLE_MS);
  }
  repaint();
  return isNew;
}

/** @param {string} id */
export const canPick = (id) => Boolean(picksWith(id));

/** Whether a tap would make a move that nothing then asks to confirm. @param {string} id */
export const wouldMove = (id) => Boolean(ready(picksWith(id)));

/**
 * False if the element has no part in any move that could begin or go on now.
 * @param {string} id
 */
export function pick(id) {
  if (answered) return true;
  const picks = picksWith(id);
  if (!picks) return false;
  const before = state.picks;
  state.picks = picks;
  if (!shown.zoomed.includes(id)) shown.zoomed = [];
  const offer = ready();
  if (offer) {
    // The reply repaints the whole board, which would hold up this mark.
    for (const each of all(`#${id}, [data-for="${id}"]`)) each.classList.add("picked");
    makeMove(offer.move, offer.noise ? noiseFor(offer.noise) : {}, before);
  } else repaint();
  return true;
}

/** @param {string[]} ids */
export function zoomOn(ids) {
  shown.zoomed = ids;
  repaint();
}

export function clearPicks() {
  state.picks = [];
  note();
  zoomOn([]);
}

/** @param {string} [move] */
export function showHint(move) {
  state.picks = [];
  shown.hinted = move;
  zoomOn([]);
}

/**
 * A phase's button also makes the moves that were picked for it, such as discards.
 * @param {HTMLElement} button
 */
export function press(button) {
  const { move, offer, then } = button.dataset;
  const gathered = state.offers.filter((each) => each.several && !nextStep(each));
  const moves = offer ?? [...gathered.map((each) => each.move), move].join(" ");
  return pending(button, makeMove(moves, { then }));
}

/** @param {string} move @param {Values} values */
async function giveOrder(move, values) {
  const offer = ready();
  const given = postOrder("give", { move, ...values });
  Object.assign(state, { offers: [], picks: [] });
  note();
  zoomOn([]);
  if (offer) drawArrow(maybe(endOf(offer, "near") || offer.steps[0]), maybe(endOf(offer, "far")));
  forgetRefusedNoise(await given);
  showOrders();
  await readPlan();
}

/**
 * If the move is refused, the picks go back to `fallback`, from which it can be made again.
 * @param {string} moves @param {Values} values
 */
async function makeMove(moves, values = {}, fallback = state.picks) {
  if (!decision) return giveOrder(moves, values);
  if (answered === decision) return;
  answered = decision;
  state.picks = [];
  note();
  byId("recap").replaceChildren();
  document.body.classList.add("sending");
  await deliver({ decision, moves, ...values }, fallback);
}

/** @param {Values} move @param {string[]} fallback */
async function deliver(move, fallback) {
  keep(UNSENT, { ...move, recording: Boolean(move.recording) });
  const slow = setTimeout(repaint, SLOW_MS);
  const reply = await send(move.recording ? "recorded-move" : "move", move);
  clearTimeout(slow);
  if (kept(UNSENT)?.decision === move.decision) keep(UNSENT);
  if (succeeded(reply)) return true;
  forgetRefusedNoise(reply);
  if (decision === move.decision) [answered, state.picks] = [undefined, fallback];
  repaint();
}

// A move that had no reply when the page was left. The server knows whether it has been made.
export async function sendKeptMove() {
  const move = kept(UNSENT);
  if (!move) return;
  keep(UNSENT);
  const isOpen = move.decision === decision;
  // A recording is not kept, and without its noise the shot would miss.
  if (isOpen && move.recording) return warn(table.moveLost);
  if (isOpen) answered = decision;
  repaint();
  if (!(await deliver({ ...move, recording: undefined }, []))) warn(table.moveLost);
}

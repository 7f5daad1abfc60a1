// Playing by pointing. The server offers whole moves; this only narrows them by what is picked.
import { post } from "./requests.js";
import { all, byId, note, table } from "./page.js";

// Long enough to read that there is nothing to do.
const IDLE_MS = 1100;
const MARKS = ["lit", "usable", "picked", "suggested", "hinted", "kills"];

let decision;
let answered;
let offers = [];
let picks = [];
let hinted;

const touches = (offer, id) => offer.steps.includes(id) || offer.may.includes(id);
const fitting = (ids) => offers.filter((offer) => ids.every((id) => touches(offer, id)));
const nextStep = (offer) => offer.steps.find((id) => !picks.includes(id));
const isSeveral = (id) => offers.some((offer) => offer.several && touches(offer, id));
const ready = () =>
  fitting(picks).find((offer) => !offer.button && !offer.several && !nextStep(offer));

// Takes in the prompt after an update. Picks stay if they still fit. True if the decision is new.
export function readDecision() {
  const { decision: key, idle } = byId("question").dataset;
  const isNew = key !== decision;
  decision = key;
  offers = JSON.parse(byId("offers")?.textContent ?? "[]").map((offer) => ({
    steps: [],
    may: [],
    ...offer,
  }));
  if (isNew) {
    hinted = answered = undefined;
    if (!picks.every(isSeveral) && !fitting(picks).length) picks = [];
    if (!byId("note").matches(".caution")) note();
    if (idle !== undefined) setTimeout(() => decision === key && send("end_phase"), IDLE_MS);
  }
  // A lone ship that waits for its zone needs no picking.
  const first = offers[0]?.steps[0];
  const alone = offers.every((offer) => offer.move.startsWith("place") && offer.steps[0] === first);
  if (first && alone && !picks.length) picks = [first];
  paint();
  return isNew;
}

// False if the element plays no part in any move that could begin or go on now.
export function pick(id) {
  if (answered) return true;
  if (picks.includes(id)) {
    picks = isSeveral(id)
      ? picks.filter((other) => other !== id)
      : picks.slice(0, picks.indexOf(id));
  } else {
    const longest = isSeveral(id) ? [...picks.filter(isSeveral), id] : extended(id);
    if (!longest) return false;
    picks = longest;
  }
  const offer = ready();
  paint();
  if (offer && !offer.noise) send(offer.move);
  return true;
}

// As many of the picks so far as go with the new one, and then that.
function extended(id) {
  for (let kept = picks.length; kept >= 0; kept--) {
    const before = picks.slice(0, kept);
    const follows = (offer) =>
      offer.may.includes(id) || offer.steps.find((step) => !before.includes(step)) === id;
    if (fitting(before).some(follows)) return [...before, id];
  }
}

export function clearPicks() {
  picks = [];
  note();
  readDecision();
}

export function showHint(move) {
  hinted = move;
  paint();
}

export const fire = (values) => ready()?.noise && send(ready().move, values);

// A phase's button also makes the moves that were picked for it, such as discards.
export function press(button) {
  const { move, offer, then } = button.dataset;
  const gathered = offers
    .filter((each) => each.several && !nextStep(each))
    .map((each) => each.move);
  return send(offer ?? [...gathered, move].join(" "), { then });
}

async function send(moves, values = {}) {
  if (answered === decision) return;
  const key = (answered = decision);
  const before = picks;
  picks = [];
  note();
  document.body.classList.add("sending");
  if (await post(`${table.path}/move`, { decision, moves, ...values })) return;
  if (decision === key) [answered, picks] = [undefined, before];
  paint();
}

function mark(ids, name) {
  for (const id of ids) byId(id)?.classList.add(name);
}

function paint() {
  for (const element of all(MARKS.map((name) => `#table .${name}`).join())) {
    element.classList.remove(...MARKS);
    for (const name of ["data-damage", "aria-description", "aria-pressed"])
      element.removeAttribute(name);
  }
  const several = picks.length > 0 && picks.every(isSeveral);
  const open = several ? offers.filter((offer) => offer.several) : fitting(picks);
  const shot = ready();
  for (const offer of shot ? [shot] : open.toReversed())
    light(offer, shot ? offer.steps.at(-1) : nextStep(offer));
  mark(
    offers.flatMap((offer) => [offer.steps[0], ...offer.may]),
    "usable",
  );
  mark(picks, "picked");
  for (const element of all(".usable, .picked"))
    element.setAttribute("aria-pressed", picks.includes(element.id));
  showButtons(open);
  mark(shot?.may ?? [], "suggested");

  const hint = offers.find((offer) => offer.move === hinted);
  mark(hint ? [...hint.steps, ...hint.may] : [], "hinted");
  byId("noise").hidden = !shot?.noise;
  for (const button of all("[data-weapon]")) button.hidden = button.dataset.weapon !== shot?.noise;
  document.body.classList.toggle("deciding", decision !== undefined);
  document.body.classList.toggle("sending", answered !== undefined);
  document.body.classList.toggle("gathering", several);
  document.body.classList.toggle("aiming", picks.length > 0 && !several);
}

function light(offer, id) {
  const element = byId(id);
  if (!element) return;
  element.classList.add("lit");
  if (!offer.damage || id !== offer.steps.at(-1)) return;
  element.dataset.damage = `−${offer.damage}`;
  element.classList.toggle("kills", Boolean(offer.kills));
  element.setAttribute(
    "aria-description",
    `${table.damage} ${offer.damage}${offer.kills ? `, ${table.kills}` : ""}`,
  );
}

function showButtons(open) {
  const shown = new Map();
  for (const offer of open) {
    if (offer.button && !nextStep(offer) && !shown.has(offer.button))
      shown.set(offer.button, offer);
  }
  const moves = [...shown.values()].map((offer) => offer.move);
  for (const button of all("[data-offer]")) button.hidden = !moves.includes(button.dataset.offer);
  mark(
    [...shown.values()].flatMap((offer) => offer.may),
    "suggested",
  );
}

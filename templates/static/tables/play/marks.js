// Shows on the page what is picked, what can be picked next, and what that would do.
import { all, byId, maybe } from "../../dom.js";
import { showCloseup } from "./closeup.js";
import { showNoise } from "./noise.js";
import { endOf, fitting, isSeveral, nextStep, partsOf, ready, state } from "./offers.js";
import { table } from "./page.js";

const MARKS = ["lit", "usable", "picked", "suggested", "hinted", "kills"];

/** @param {string[]} ids @param {string} name */
function mark(ids, name) {
  for (const id of ids) maybe(id)?.classList.add(name);
}

/** @param {Offer} offer @param {string} [id] */
function light(offer, id) {
  const element = maybe(id);
  if (!element) return;
  element.classList.add("lit");
  if (!offer.damage || id !== offer.steps.at(-1) || !element.closest(".fleet")) return;
  element.dataset.damage = `−${offer.damage}`;
  element.classList.toggle("kills", Boolean(offer.kills));
  const damage = `${table.damage} ${offer.damage}`;
  element.setAttribute("aria-description", offer.kills ? `${damage}, ${table.kills}` : damage);
}

/**
 * The first offer for each key. The server lists the likeliest first.
 * @param {Offer[]} offers @param {(offer: Offer) => unknown} keyOf
 */
function firstBy(offers, keyOf) {
  return [...new Map(offers.toReversed().map((offer) => [keyOf(offer), offer])).values()];
}

/** @param {Offer[]} open */
function showButtons(open) {
  const complete = open.filter((offer) => offer.button && !nextStep(offer));
  const shown = firstBy(complete, (offer) => offer.button);
  const moves = shown.map((offer) => offer.move);
  for (const button of all("[data-offer]"))
    button.hidden = !moves.includes(button.dataset.offer ?? "");
  document.body.classList.toggle(
    "confirming",
    shown.some((offer) => offer.steps.length),
  );
  return shown;
}

/** @param {string} move */
function showHint(move) {
  const offer = state.offers.find((each) => each.move === move);
  if (offer) mark(partsOf(offer), "hinted");
  const buttons = all(`[data-offer="${move}"], [data-move="${move}"]`);
  if (!offer || offer.button)
    buttons.find((button) => button.offsetParent)?.classList.add("hinted");
}

/** The server words each step of each move. @param {Offer[]} open */
function wording([offer]) {
  if (!offer || !state.picks.length) return;
  const next = nextStep(offer);
  const step = next ? offer.steps.indexOf(next) : offer.steps.length;
  return maybe(`ask-${offer.asks}${step}`)?.textContent;
}

/** @param {Shown} shown */
export function paint({ hinted, zoomed, question, lone }) {
  const { offers, picks } = state;
  for (const element of all(MARKS.map((name) => `#table .${name}:not([data-for])`).join())) {
    element.classList.remove(...MARKS);
    for (const name of ["data-damage", "aria-description", "aria-pressed"])
      element.removeAttribute(name);
  }
  const several = picks.length > 0 && picks.every(isSeveral);
  const open = several ? offers.filter((offer) => offer.several) : fitting(picks);
  const shot = ready();
  const aiming = picks.length > 0 && !several;
  document.body.classList.toggle("gathering", several);
  document.body.classList.toggle("aiming", aiming);
  const discards = several ? picks.length : 0;
  document.body.classList.toggle("drawing", discards > Number(maybe("offers")?.dataset.surplus));

  for (const offer of open.toReversed()) light(offer, shot ? endOf(offer, "far") : nextStep(offer));
  const aimingFar = aiming && all("#far .lit:is(.ship, .command)").length > 0;
  document.body.classList.toggle("aiming-far", aimingFar);
  mark(
    offers.flatMap((offer) => [offer.steps[0], ...offer.may]),
    "usable",
  );
  mark(picks, "picked");
  for (const element of all(":is(.usable, .picked):not([data-for])"))
    element.ariaPressed = String(picks.includes(element.id));
  // What would be used without being picked: a payment's cards, or the ship that fires.
  const lastSteps = open.filter((offer) => aiming && nextStep(offer) === offer.steps.at(-1));
  const implied = shot ? [shot] : firstBy(lastSteps, nextStep);
  mark(
    [...showButtons(open), ...implied].flatMap((offer) => offer.may),
    "suggested",
  );
  if (hinted) showHint(hinted);

  showNoise(picks.includes(open[0]?.steps[0]) ? open[0].noise : undefined);
  showCloseup(zoomed.filter(maybe), picks);
  const prompt = maybe("plan-step") ?? (question && byId("question"));
  if (!prompt) return;
  const text = (!lone && wording(open)) || question || prompt.dataset.text || "";
  if (prompt.textContent !== text) prompt.textContent = text;
}

// The moves on offer and what is picked so far. The server offers whole moves; picks narrow them.
import { maybe } from "../../dom.js";

/** @type {{offers: Offer[], picks: string[]}} */
export const state = { offers: [], picks: [] };

/** @param {Offer} offer */
export const partsOf = (offer) => [...offer.steps, ...offer.may];
/** @param {Offer} offer @param {string} id */
const touches = (offer, id) => partsOf(offer).includes(id);
/** @param {string[]} ids */
export const fitting = (ids) =>
  state.offers.filter((offer) => ids.every((id) => touches(offer, id)));
/** @param {Offer} offer */
export const nextStep = (offer, picks = state.picks) =>
  offer.steps.find((id) => !picks.includes(id));
/** @param {string} id */
export const isSeveral = (id) => state.offers.some((offer) => offer.several && touches(offer, id));
// The offer that the picks complete, unless it waits for a button.
export const ready = (picks = state.picks) =>
  fitting(picks).find((offer) => !offer.button && !offer.several && !nextStep(offer, picks));

/**
 * Of a shot: the ship that fires in "near", or its target in "far".
 * @param {Offer} offer @param {string} side
 */
export const endOf = (offer, side) =>
  partsOf(offer).find((id) => maybe(id)?.closest(`#${side}`)) ?? "";

/**
 * The picks after a tap on `id`, or nothing if it has no part in a move that could go on now.
 * @param {string} id
 */
export function picksWith(id) {
  const { picks } = state;
  if (isSeveral(id))
    return picks.includes(id)
      ? picks.filter((other) => other !== id)
      : [...picks.filter(isSeveral), id];
  if (picks.includes(id)) return picks.slice(0, picks.indexOf(id));
  // As many of the picks so far as go with the new one, and then that.
  for (let kept = picks.length; kept >= 0; kept--) {
    const before = picks.slice(0, kept);
    if (fitting(before).some((offer) => offer.may.includes(id) || nextStep(offer, before) === id))
      return [...before, id];
  }
}

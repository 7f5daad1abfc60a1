// Lining up attacks while others play. The picks are made as in a turn, from a plan that is
// fetched when the player wants one.
import { on, send } from "../../connection.js";
import { all, byId, dataOf, maybe } from "../../dom.js";
import { pending } from "./page.js";

const arrows = byId("arrows");
/** The version of the page for which the plan was fetched. */
let plannedAt = "";
/** The posts under way. A plan must wait for them. @type {Promise<unknown>} */
let posting = Promise.resolve();

export const canOrder = () => maybe("order-list")?.dataset.takesOrders !== undefined;

export function dropPlan() {
  plannedAt = "";
  byId("plan").replaceChildren();
}

export async function fetchPlan() {
  await posting;
  const { at } = dataOf("now");
  if (!canOrder() || plannedAt === at) return;
  await send("plan");
  plannedAt = maybe("plan-step") ? at : "";
}

// A question may have come while the plan was on its way.
on("before:swap", "#plan", (_ctx, event) => canOrder() || event.preventDefault());

/** @param {string} action @param {Values} values */
export function postOrder(action, values) {
  dropPlan();
  const fields = { orders: dataOf("order-list").key, ...values };
  const reply = send(`${values.recording ? "recorded-" : ""}${action}-order`, fields);
  posting = reply;
  return reply;
}

/** @param {HTMLElement} button */
export function pressOrder(button) {
  const move = button.getAttribute("value") ?? "";
  return pending(button, postOrder(button.dataset.order ?? "", { move }));
}

/** The button of the order that uses a card. @param {string} card */
export const orderWith = (card) => all(`.order:not(.impossible)[data-card="${card}"]`)[0];

/** @param {HTMLElement | null} from @param {HTMLElement | null} to @param {number} number */
export function drawArrow(from, to, number = all(".order").length + 1) {
  if (!from || !to) return;
  const [a, b] = [from, to].map((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  });
  const arrow = arrows.appendChild(document.createElement("i"));
  arrow.dataset.number = String(number);
  arrow.style.setProperty("--angle", `${Math.atan2(b.y - a.y, b.x - a.x)}rad`);
  Object.assign(arrow.style, {
    left: `${a.x}px`,
    top: `${a.y}px`,
    width: `${Math.hypot(b.x - a.x, b.y - a.y)}px`,
  });
}

export function showOrders() {
  arrows.replaceChildren();
  for (const card of all("[data-ordered]")) delete card.dataset.ordered;
  all(".order").forEach((order, place) => {
    if (order.matches(".impossible")) return;
    const { card, source, target } = order.dataset;
    maybe(card)?.setAttribute("data-ordered", String(place + 1));
    drawArrow(maybe(source), maybe(target), place + 1);
  });
}

// An arrow that is drawn ahead of the server's reply must outlast the shifts that its tap causes.
const redraw = () => posting.then(showOrders);
const resized = new ResizeObserver(redraw);
for (const id of ["far", "near"]) resized.observe(byId(id));
byId("far").addEventListener("scroll", redraw);
addEventListener("scroll", redraw);

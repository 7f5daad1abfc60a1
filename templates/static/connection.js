// What htmx leaves to the page: noticing that a request has stalled, and asking again.
//
// - `#poll` is the page's long poll. It is triggered with `poll` whenever the last one has ended.
//   Its `hx-config` names an id that every real reply `brings`.
// - A request with `patience` in its `hx-config` is repeated if it gets no answer in that time:
//   a GET once, and a POST until it is answered.
// - A request that `every` triggers rests while the page is hidden, and obeys Retry-After.
// - Once a reply leads to another page, this one posts nothing more.
import { byId, maybe } from "./dom.js";

// A dead connection is silent, like a held poll, so a poll may be only this late.
const GRACE_MS = 1200;
// A browser keeps up to six connections, and after a change of network all may be dead.
const CONNECTIONS = 6;
const HEDGE_MS = 100;
const PROBE_MS = { first: 3000, later: 5000 };
const LONGEST_BACKOFF_MS = 2000;
const SLEPT_MS = 4000;
// A tick that comes only this much too early is not worth skipping.
const TICK_SLACK_MS = 500;
// If the next page has not come by then, the player has stopped it, and this one works again.
const LEAVING_MS = 10_000;
// What the page shows has expired or cannot be read, which a reload explains.
const GONE = [404, 409];
// A proxy or the server says that it cannot answer just now.
const TRY_AGAIN = [408, 502, 503, 504];

/** What is waiting for the server, and so keeps the banner up. */
const stuck = new Set();
/** By element, the time before which the server does not want to be asked again. */
const notBefore = new WeakMap();
/** The poll that is under way. @type {Context | undefined} */
let open;
let failures = 0;
let inDoubt = false;
let leaving = false;
let pause = 0;
let postsFrom = 0;

export const randomId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
/** @param {Context} ctx */
export const succeeded = ({ text, response }) => text !== undefined && Boolean(response?.raw.ok);
/** The server's own reason for a failure, and never a proxy's error page. @param {Context} ctx */
export const refusalOf = ({ text, hx }) => (hx?.reswap ? text : undefined);
/** @param {Response} [response] */
export const retryAfter = (response) => 1000 * Number(response?.headers.get("retry-after") ?? 0);
/** @param {number} ms */
const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
/** @param {number} count */
const backoff = (count) => Math.min(250 * (2 ** count - 1), LONGEST_BACKOFF_MS);

/** Listens to the requests of the elements that match a selector. @type {On} */
export const on = (name, selector, handle, root = document) =>
  root.addEventListener(`htmx:${name}`, (/** @type {any} */ event) => {
    if (event.detail.ctx.sourceElement.matches(selector)) handle(event.detail.ctx, event);
  });

/**
 * Triggers an element that has `hx-trigger="send"`, and resolves when its request has ended.
 * A `number` goes on the end of its address, and the other values are its fields.
 * @type {(id: string, values?: Values) => Promise<Context>}
 */
export const send = (id, values = {}) =>
  new Promise((done) => htmx.trigger(byId(id), "send", { values, done }, false));

/** @param {object | string} what @param {boolean} isStuck */
function showStuck(what, isStuck) {
  stuck[isStuck ? "add" : "delete"](what);
  byId("offline").hidden = !stuck.size;
}

function poll() {
  clearTimeout(pause);
  if (!leaving) htmx.trigger(byId("poll"), "poll", {}, false);
}

/** Drops the poll for one that is answered at once. Resolves when the server has answered. */
export function reconnect() {
  inDoubt = true;
  poll();
  return new Promise((resolve) => addEventListener("connected", resolve, { once: true }));
}

/** One try, which fails unless the whole reply comes in time. @type {Try} */
async function attempt(url, request, ms) {
  const controller = new AbortController();
  let timer = 0;
  request.restart = () => {
    clearTimeout(timer);
    timer = setTimeout(() => controller.abort("timeout"), ms);
  };
  request.restart();
  request.signal.addEventListener("abort", () => controller.abort());
  request.signal.throwIfAborted();
  try {
    const response = await fetch(url, { ...request, signal: controller.signal });
    await response.clone().arrayBuffer();
    return response;
  } finally {
    clearTimeout(timer);
  }
}

/** Hedged tries: each silent one ties up a dead connection, until one gets a new one. @type {Try} */
async function probe(url, request, ms) {
  const banner = setTimeout(() => showStuck("poll", true), GRACE_MS);
  const tries = [];
  try {
    while (tries.length < CONNECTIONS) {
      // A browser's cache would queue requests for one address behind each other.
      tries.push(attempt(`${url}&copy=${tries.length}`, request, ms));
      const response = await Promise.race([...tries, wait(HEDGE_MS)]);
      if (response instanceof Response) return response;
    }
    return await Promise.race(tries);
  } finally {
    clearTimeout(banner);
  }
}

/** Each try has twice the time, up to the third, in case the link is only slow. @type {Try} */
async function insist(url, request, patience) {
  const isPost = request.method === "POST";
  for (let failed = 0; ; failed++) {
    const watched = open;
    const response = await attempt(url, request, patience * 2 ** Math.min(failed, 2)).catch(
      () => {},
    );
    const answered =
      response && !TRY_AGAIN.includes(response.status) && !request.repeatsOn?.(response);
    if (isPost) showStuck(request, failed > 0 && !answered && response?.status !== 429);
    if (answered) {
      // A post's change comes by the poll, so a poll that stays silent now is dead.
      const due = request.pollDue ?? GRACE_MS;
      if (isPost && inDoubt) reconnect();
      else if (isPost && due && watched) setTimeout(() => open === watched && reconnect(), due);
      // A move's reply is its update, and the server holds the poll anew from there.
      else if (isPost && response.ok && open === watched) open?.request.restart?.();
      return response;
    }
    // A sheet that opened long after its tap would be in the way.
    if (response && !isPost && failed) return response;
    if (request.signal.aborted || (!isPost && failed)) throw new DOMException("", "AbortError");
    request.stalled?.();
    if (response?.status === 429) await wait(retryAfter(response));
    else if (isPost) await reconnect().then(() => wait(backoff(failed)));
    else await Promise.race([reconnect(), wait(patience)]);
  }
}

/** A captive portal's page is a success too, but no reply of ours. @param {Context} ctx */
const heard = (ctx) =>
  succeeded(ctx) && (!ctx.text || ctx.text.includes(`id="${ctx.request.brings}"`));

/** @param {Context} ctx */
function configure(ctx) {
  const { request } = ctx;
  const { number = "", ...fields } = ctx.sourceEvent.detail?.values ?? {};
  request.action += number;
  for (const [name, value] of Object.entries(fields)) if (value) request.body.set(name, value);
  // The server notifies a player whose page is hidden.
  if (request.method === "GET" && document.hidden) request.body.set("hidden", "");
  if (ctx.sourceElement.id === "poll") {
    open = ctx;
    if (inDoubt) request.body.set("hold", "0");
    const held = 1000 * Number(request.body.get("hold")) + GRACE_MS;
    const probed = failures < 2 ? PROBE_MS.first : PROBE_MS.later;
    ctx.fetch = (url) => (inDoubt ? probe(url, request, probed) : attempt(url, request, held));
  } else if (request.patience) {
    ctx.fetch = (url) => insist(url, request, htmx.parseInterval(request.patience) ?? 0);
  }
  if (ctx.fetch) request.timeout = 0;
}

/** @param {Context} ctx @param {Event} event */
function begin({ request, sourceElement, sourceEvent: { type } }, event) {
  const unseen = document.hidden && ["every", "visibilitychange"].includes(type);
  const early =
    ["every", "htmx:finally:request"].includes(type) && Date.now() < notBefore.get(sourceElement);
  const late = request.method === "POST" && Date.now() < postsFrom;
  if (late) request.abort();
  if (unseen || early || late) event.preventDefault();
  // The server reads no other header of htmx, and a game takes hundreds of requests.
  request.headers = { "HX-Request": "true" };
  if (request.method === "GET") request.referrerPolicy = "no-referrer";
}

/** @param {Context} ctx */
function end(ctx) {
  const asked = retryAfter(ctx.response?.raw);
  if (asked) notBefore.set(ctx.sourceElement, Date.now() + asked - TICK_SLACK_MS);
  ctx.sourceEvent.detail?.done?.(ctx);
  if (ctx.hx?.redirect) postsFrom = Date.now() + LEAVING_MS;
  const isGone = GONE.includes(ctx.response?.status ?? 0);
  if (isGone && (ctx === open || ctx.sourceElement.matches("[data-refresh]"))) {
    open = undefined;
    return location.reload();
  }
  if (ctx !== open) return;
  open = undefined;
  leaving = Boolean(ctx.hx?.refresh || ctx.hx?.redirect);
  // This ends the other hedged tries.
  ctx.request.abort();
  inDoubt = !heard(ctx);
  failures = inDoubt ? failures + 1 : 0;
  // One failure may be no more than a server being replaced.
  if (failures !== 1) showStuck("poll", inDoubt);
  if (!inDoubt) dispatchEvent(new Event("connected"));
  const ms = Math.max(asked, ctx.status.endsWith("timeout") ? 0 : backoff(failures));
  if (ms) pause = setTimeout(poll, ms);
  else poll();
}

/**
 * An error's text may quote a player, so htmx must not even look for out-of-band swaps in it.
 * @param {Context} ctx @param {Event} event
 */
function check(ctx, event) {
  if (ctx === open ? !heard(ctx) : !succeeded(ctx) && ctx.swap === "none") event.preventDefault();
}

// On the window, these come after the listeners of the page's own scripts.
on("config:request", "*", configure, window);
on("before:request", "*", begin, window);
on("before:swap", "*", check, window);
on("finally:request", "*", end, window);
// htmx would begin a moment later, but the page's scripts send their first requests now.
document.addEventListener("DOMContentLoaded", () => htmx.process(document.body));

addEventListener("pageshow", () => (postsFrom = 0));

if (maybe("poll")) {
  addEventListener("online", reconnect);
  navigator.connection?.addEventListener("change", reconnect);
  addEventListener("pageshow", (event) => event.persisted && reconnect());
  document.addEventListener("visibilitychange", () => (document.hidden ? poll() : reconnect()));
  // A laptop can sleep and wake with none of those events.
  let last = Date.now();
  setInterval(() => {
    if (Date.now() - last > SLEPT_MS && !document.hidden) reconnect();
    last = Date.now();
  }, 1000);
}

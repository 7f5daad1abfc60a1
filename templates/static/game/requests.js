// All requests, through htmx. Posts get empty replies: only the poll changes the board.
import { all, byId, note, table } from "./page.js";

const PATIENCE_MS = 10_000;
const LONGEST_WAIT_MS = 4000;
// The table has expired or cannot be read, which its own page explains.
const TABLE_GONE = [404, 409];
let wake = () => {};

// Resolves to htmx's record of the request. It has no `text` if no whole reply came.
async function request(method, path, { body, timeout, ...options }) {
  let sent = {};
  const prepare = ({ detail: { ctx } }) => {
    sent = ctx;
    if (timeout) ctx.request.timeout = timeout;
    if (method === "GET") ctx.request.referrerPolicy = "no-referrer";
  };
  const slim = () => {
    sent.request.headers = { "HX-Request": "true" };
    if (body) sent.request.body = body;
  };
  // Each request has an element of its own, so that none waits for another.
  const element = byId("requests").appendChild(document.createElement("i"));
  element.addEventListener("htmx:config:request", prepare);
  element.addEventListener("htmx:before:request", slim);
  await htmx.ajax(method, path, { source: element, swap: "none", ...options });
  element.remove();
  return sent;
}

const succeeded = (reply) => reply.text !== undefined && reply.response.status < 400;

function reported(reply) {
  if (succeeded(reply)) return true;
  const explained = reply.response?.headers.has("hx-reswap");
  byId("sheet").close();
  note(explained ? reply.text : table.unsent, true);
  return false;
}

export async function post(path, values = {}) {
  const body = values.recording ? new FormData() : new URLSearchParams();
  for (const [name, value] of Object.entries(values)) if (value) body.append(name, value);
  const reply = await request("POST", path, { body, timeout: PATIENCE_MS });
  wake();
  return reported(reply);
}

export async function load(name, target, swap = "innerHTML") {
  return reported(await request("GET", `${table.path}/${name}`, { target, swap }));
}

const pause = (ms) =>
  new Promise((resolve) => {
    wake = resolve;
    setTimeout(resolve, ms);
  });

// Polls for as long as the page is open.
export async function follow(updated) {
  const timeout = 1000 * table.hold + PATIENCE_MS;
  let failures = 0;
  addEventListener("online", () => wake());
  for (;;) {
    const regions = all("[data-has]").sort((a, b) => (a.id < b.id ? -1 : 1));
    const has = regions.map((region) => region.dataset.has).join("");
    // After a failure, ask for a version that never was, so that the answer comes at once.
    const at = byId("now").dataset.at + (failures ? "-" : "");
    const reply = await request("GET", `${table.path}/updates`, { values: { at, has }, timeout });
    failures = succeeded(reply) ? 0 : failures + 1;
    // One failure may be no more than a server being replaced.
    byId("offline").hidden = failures < 2;
    if (reply.hx?.refresh) return;
    if (TABLE_GONE.includes(reply.response?.status)) return location.reload();
    if (failures) await pause(Math.min(250 * 2 ** failures, LONGEST_WAIT_MS));
    else if (reply.text) updated();
    else await pause(1000 * reply.response.headers.get("retry-after"));
  }
}

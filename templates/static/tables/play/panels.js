// What opens over the board: sheets, and on a small screen the log and the chat.
import { on, send } from "../../connection.js";
import { all, byId, closest, maybe } from "../../dom.js";
import { bubble } from "./news.js";
import { pending, sheet } from "./page.js";

const GUARD_MS = 500;
const { body } = document;
const roomy = matchMedia("(width >= 1000px) and (height >= 600px)");
let unread = 0;
/** The request for the sheet that was last asked for. @type {Context | undefined} */
let wanted;
/** The request whose reply opened the sheet. @type {Context | undefined} */
let shown;
/** By a request that keeps a sheet current, the one that opened it. @type {WeakMap<Context, Context | undefined>} */
const openers = new WeakMap();
/** The fleet that the sheet shows, and its digests when it was drawn. @type {{fleet: Element, digests: string} | undefined} */
let drawn;

/** @param {Element} fleet */
const digestsOf = (fleet) =>
  all("[data-has]", fleet)
    .map(({ dataset }) => dataset.has)
    .join();
const FOR_SHEET = "[hx-target='#sheet-content']";

// A request that morphs the sheet only keeps it current. Any other opens it.
on("config:request", FOR_SHEET, (ctx, event) => {
  if (ctx.swap !== "innerMorph") [wanted, drawn] = [ctx, undefined];
  else if (sheet().open) openers.set(ctx, shown);
  else event.preventDefault();
});
on("before:swap", FOR_SHEET, (ctx, event) => {
  // A question or another sheet may have come while this one was loading.
  if (ctx.swap === "innerMorph" ? openers.get(ctx) !== shown : ctx !== wanted)
    event.preventDefault();
});
on("after:swap", "*", (ctx) => {
  if (ctx !== wanted) return;
  shown = ctx;
  if (!sheet().open) sheet().showModal();
  sheet().scrollTop = 0;
  all("#sheet .tapped")[0]?.scrollIntoView({ block: "nearest" });
});

/** A ship's sheet, which shows its whole fleet. @param {Element | null} fleet @param {Element | null} [ship] */
export function openShip(fleet, ship) {
  const piece = ship ?? fleet?.querySelector(".command");
  pending(piece, send("ship-sheet", { number: piece?.id.slice(1) }));
  if (fleet) drawn = { fleet, digests: digestsOf(fleet) };
}

export function keepSheetCurrent() {
  if (!sheet().open || !drawn || digestsOf(drawn.fleet) === drawn.digests) return;
  drawn.digests = digestsOf(drawn.fleet);
  send("ship-sheet-again", { number: all(".command", drawn.fleet)[0].id.slice(1) });
}

/** @param {number} count */
function countUnread(count) {
  unread = count;
  byId("unread").hidden = !count;
  all("#unread span")[0].textContent = count > 9 ? "9+" : String(count);
}

/** "log", "talk", or nothing to close it. @param {string} [name] */
export function openPanel(name) {
  const was = body.dataset.open;
  if (name && !roomy.matches) body.dataset.open = name;
  else delete body.dataset.open;
  if (name === "talk") countUnread(0);
  if (name) {
    byId(name).scrollTop = byId(name).scrollHeight;
    byId(name).focus();
  } else if (was) byId(`open-${was}`).focus();
}

/** @param {HTMLElement[]} lines */
export function heard(lines) {
  for (const line of lines.filter((each) => !each.hidden)) {
    const [name, message] = [...line.children].map((part) => part.textContent);
    const speaker = all(".board bdi").find((heading) => heading.textContent === name);
    if (speaker) bubble(closest(speaker, ".fleet"), message, "bubble spoken");
    if (!byId("talk").offsetParent) countUnread(unread + 1);
  }
}

export function closeAll() {
  wanted = undefined;
  /** @type {HTMLDialogElement[]} */
  const dialogs = all("#sheet[open], #defeat[open]");
  if (!dialogs.length && !body.dataset.open) return;
  for (const dialog of dialogs) dialog.close();
  delete body.dataset.open;
  // A tap or a key that was meant for what has just closed must not answer the question.
  (maybe("verdict") ?? byId("question")).focus();
  byId("controls").style.pointerEvents = "none";
  setTimeout(() => (byId("controls").style.pointerEvents = ""), GUARD_MS);
}

roomy.addEventListener("change", () => openPanel());
// A list changes its height with the prompt and the window, and its end must stay in view,
// unless the reader has scrolled back.
for (const list of [byId("log"), byId("talk")]) {
  let height = 0;
  new ResizeObserver(() => {
    const wasAtEnd = !height || list.scrollHeight - list.scrollTop - height < 40;
    height = list.clientHeight;
    if (wasAtEnd) list.scrollTop = list.scrollHeight;
  }).observe(list);
}

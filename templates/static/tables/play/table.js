// The game table: starts its parts, and brings them up to date after each update.
import "../chat/chat.js";
import { all, byId, dataOf, focused, maybe } from "../../dom.js";
import { keepAwake } from "./awake.js";
import { setClock } from "./clock.js";
import { focusNext, keepFocus, listenForKeys } from "./keyboard.js";
import { caption, rememberShips, tell, told } from "./news.js";
import { listenForNoises } from "./noise.js";
import { markBoard, reveal, table } from "./page.js";
import { closeAll, heard, keepSheetCurrent } from "./panels.js";
import { readDecision, sendKeptMove } from "./picking.js";
import { noteForRecap, startRecap } from "./recap.js";
import { clearOldWarning } from "./requests.js";
import { listenForMuting, play } from "./sound.js";
import { listenForTaps } from "./taps.js";
import { aroundUpdates } from "./updates.js";

const LINES_KEPT = 300;
const BUZZ_MS = [90, 60, 90];
const title = document.title;
const lists = [byId("log"), byId("talk")];

/** @param {HTMLElement} list */
const isAtEnd = (list) => list.scrollHeight - list.scrollTop - list.clientHeight < 40;
/** @param {HTMLElement} list */
const linesOf = (list) => all(":scope > p", list);
const urgent = () => all("[data-urgent] p").map((notice) => notice.textContent);
const snapshot = () => ({
  focus: focused(),
  last: lists.map((list) => linesOf(list).slice(-1)[0]),
  following: lists.filter(isAtEnd),
  deciding: dataOf("question").decision,
  step: dataOf("question").step,
  urgent: urgent(),
  over: maybe("verdict"),
});
let before = snapshot();
const loadEnding = () => import("../endings/ending.js");

function remember() {
  before = snapshot();
  rememberShips();
}

/** @param {HTMLElement} list */
const scrollToEnd = (list) => list.scrollTo(0, list.scrollHeight);

function refresh() {
  const isNew = readDecision();
  setClock();
  markBoard();
  keepAwake();
  document.title = byId("question").dataset.decision ? `▶ ${table.yourMove} · ${title}` : title;
  return isNew;
}

/** A question comes before whatever is open. @param {string} sound */
function callPlayer(sound) {
  closeAll();
  play(sound);
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MS);
}

function updated() {
  clearOldWarning();
  const isNew = refresh();
  const [lines, messages] = lists.map((list, place) => {
    // After muting, both lists come whole, and nothing in them is news.
    const found = "redrawn" in dataOf("now") ? [] : linesOf(list);
    return found.slice(found.indexOf(before.last[place]) + 1);
  });
  noteForRecap(lines, tell(lines));
  heard(messages);
  if (before.following.includes(byId("log")))
    for (const line of linesOf(byId("log")).slice(0, -LINES_KEPT)) line.remove();
  // Only now, so that the page is laid out once, with the ships as the show holds them.
  before.following.forEach(scrollToEnd);
  // A ship that has changed zones is a new element.
  if (!before.focus.isConnected) maybe(before.focus.id)?.focus({ preventScroll: true });
  const playedFrom = before.deciding ? "#controls *, .board *" : "#question";
  if (isNew && focused().matches(playedFrom)) focusNext();

  const { decision, step } = dataOf("question");
  // The next step of the player's own turn is no new question.
  const goesOn = before.deciding && ![step, before.step].includes("respond");
  const asked = isNew && decision && !goesOn;
  if (maybe("verdict") && !before.over) {
    closeAll();
    told().then(() => callPlayer("victory"));
    // The ways on from the game are in that dialog, and a browser never repeats a failed import.
    loadEnding().catch(() => location.reload());
  } else if (asked || urgent().some((text) => !before.urgent.includes(text))) callPlayer("move");
  keepSheetCurrent();
  if (isNew) keepFocus();
  if (isNew && decision) reveal(all(".board :is(.aimed-at, .lit)")[0]);
}

listenForTaps();
listenForKeys();
listenForNoises();
listenForMuting();
refresh();
lists.forEach(scrollToEnd);
caption();
aroundUpdates(remember, updated);
addEventListener("DOMContentLoaded", startRecap);
addEventListener("DOMContentLoaded", sendKeptMove);
// Offline, the game goes on without them.
addEventListener("load", () => Promise.allSettled([loadEnding(), import("../chat/reactions.js")]));

// The shared screen: shows each update, and follows the group to its next table.
import "../chat/reactions.js";
import "../endings/podium.js";
import { all, byId, dataOf } from "../../dom.js";
import { keepAwake } from "../play/awake.js";
import { setClock } from "../play/clock.js";
import { caption, rememberShips, tell, told } from "../play/news.js";
import { markBoard } from "../play/page.js";
import { listenForMuting, play, startIfAllowed } from "../play/sound.js";
import { aroundUpdates } from "../play/updates.js";

// The page is laid out for this size, and then scaled to fill the window.
const STAGE = { width: 960, height: 540 };
const PODIUM_MS = 9000;
const LINES_KEPT = 100;
const podium = (selector = "") => document.querySelector(`.podium${selector}`);
let podiumSince = podium() ? Date.now() : 0;
// A next table that is known at loading has expired, or the server would have redirected there.
let following = Boolean(podium("[data-followed]"));
let [lastLine] = all("#log > p:last-child");

function fit() {
  const scale = Math.min(innerWidth / STAGE.width, innerHeight / STAGE.height);
  const [width, height] = [innerWidth, innerHeight].map((length) => `${length / scale}px`);
  Object.assign(document.body.style, { width, height, scale });
}

function remember() {
  rememberShips();
  [lastLine] = all("#log > p:last-child");
}

function refresh() {
  setClock();
  markBoard();
  keepAwake();
}

function updated() {
  refresh();
  const lines = "redrawn" in dataOf("now") ? [] : all("#log > p");
  tell(lines.slice(lines.indexOf(lastLine) + 1));
  for (const line of lines.slice(0, -LINES_KEPT)) line.remove();
  byId("talk").replaceChildren();
  if (podium() && !podiumSince) {
    podiumSince = Date.now();
    told().then(() => play("victory"));
  }
  if (podium("[data-followed]") && !following) {
    following = true;
    setTimeout(() => location.reload(), podiumSince + PODIUM_MS - Date.now());
  }
}

addEventListener("resize", fit);
fit();
listenForMuting();
startIfAllowed();
refresh();
caption();
aroundUpdates(remember, updated);

// The game table: wires clicks to moves and sheets, and tidies the page after each update.
import { setClock } from "./clock.js";
import { playEffects, rememberShips, speak } from "./effects.js";
import { focusNext, listenForKeys } from "./keyboard.js";
import { follow, load, post } from "./requests.js";
import { listenForNoises } from "./noise.js";
import { all, byId, clearSky, note, setting, table } from "./page.js";
import { pick, press, readDecision, showHint } from "./picking.js";
import { listenForMuting, play } from "./sound.js";

const LINES_KEPT = 300;
const DOUBLE_TAP = { ms: 350, pixels: 20 };
const title = document.title;
const tips = setting("tips");
const sheet = byId("sheet");
const lists = [byId("log"), byId("talk")];
let before;
let lastPress;

const isAtEnd = (list) => list.scrollHeight - list.scrollTop - list.clientHeight < 40;

function remember() {
  rememberShips();
  before = {
    focus: document.activeElement,
    lines: byId("log").children.length,
    messages: byId("talk").children.length,
    following: lists.filter(isAtEnd),
    deciding: byId("question").dataset.decision,
    over: byId("verdict"),
  };
}

function refresh(following) {
  const isNew = readDecision();
  setClock();
  const active = `f${byId("now").dataset.active}`;
  for (const fleet of all(".fleet")) fleet.classList.toggle("active", fleet.id === active);
  const aimedAt = all("[data-aim]").map((card) => card.dataset.aim);
  for (const ship of all(".ship, .command"))
    ship.classList.toggle("aimed-at", aimedAt.includes(ship.id));
  const muted = byId("muted").textContent.split(" ");
  for (const line of all("[data-author]")) line.hidden = muted.includes(line.dataset.author);
  for (const list of following) list.scrollTop = list.scrollHeight;
  byId("latest").textContent = byId("log").lastElementChild?.textContent ?? "";
  document.title = byId("question").dataset.decision ? `▶ ${table.yourMove} · ${title}` : title;
  return isNew;
}

function updated() {
  const lines = all("#log > p");
  const isNew = refresh(before.following);
  playEffects(lines.slice(before.lines));
  all("#talk > p").slice(before.messages).forEach(speak);
  for (const line of lines.slice(0, -LINES_KEPT)) line.remove();
  if (byId("question").dataset.decision && !before.deciding) play("move");
  if (byId("verdict") && !before.over) play("victory");
  // A ship that has changed zones is a new element.
  if (!before.focus.isConnected) byId(before.focus.id)?.focus({ preventScroll: true });
  const focus = document.activeElement;
  if (!isNew || focus.matches("#radio *, dialog *")) return;
  if (focus === document.body || (before.deciding && focus.matches("#table *"))) focusNext();
  reveal(".deciding .aimed-at, .deciding .fleet .lit");
}

async function openSheet(name) {
  if (await load(name, byId("sheet-content"))) sheet.showModal();
}

function showTips(on) {
  tips.on = on;
  document.body.classList.toggle("with-tips", on);
  sheet.close();
}

async function askForHint() {
  note();
  await load("hint", byId("note"));
  showHint(all("[data-hinted]")[0]?.dataset.hinted);
  reveal("#far .hinted");
}

function described(element) {
  const parts = all(".action-card > :is(b, .text)", element).map((part) => part.textContent.trim());
  return element.dataset.text ?? element.getAttribute("aria-label") ?? parts.join(": ");
}

function point(element) {
  const { id } = element;
  if (pick(id)) {
    note(element.matches(".picked") && byId("noise").hidden ? described(element) : "");
    if (document.body.matches(".aiming") && !element.matches(".suggested")) focusNext();
    reveal(".aiming .fleet .lit");
  } else if (element.matches(".action-card")) {
    note();
    load(`cards/${id.slice(1)}`, byId("note"));
  } else if (element.matches(".ship, .command")) {
    openSheet(`ships/${id.slice(1)}`);
  }
}

// On a small screen, what matters now may be out of sight.
function reveal(selector) {
  const lit = all(selector);
  const { top, bottom } = clearSky();
  const inSight = (element) => {
    const box = element.getBoundingClientRect();
    return box.top >= top && box.bottom <= bottom;
  };
  if (lit.some(inSight)) return;
  byId("table").style.setProperty("--controls", `${innerHeight - bottom + 4}px`);
  lit[0]?.closest(".fleet").scrollIntoView({ block: "nearest" });
}

// The second half of a double click or tap would land on the next question's button.
function isEcho(event) {
  const [last, { timeStamp, clientX, clientY }] = [lastPress, event];
  lastPress = event;
  if (event.detail > 1) return true;
  if (event.pointerType !== "touch" || !last) return false;
  const distance = Math.hypot(clientX - last.clientX, clientY - last.clientY);
  return timeStamp - last.timeStamp < DOUBLE_TAP.ms && distance < DOUBLE_TAP.pixels;
}

function clicked(event) {
  if (event.target === sheet) return sheet.close();
  const hazard = event.target.closest(".fleet .hazard");
  if (hazard)
    return openSheet(`ships/${hazard.closest(".fleet").querySelector(".command").id.slice(1)}`);
  const button = event.target.closest("button");
  if (!button) return;
  const data = button.dataset;
  if (data.move || data.offer) return isEcho(event) || press(button);
  if (data.post) return isEcho(event) || post(`${table.path}/${data.post}`);
  if (data.sheet) return openSheet(data.sheet);
  if (data.tips) return showTips(data.tips === "on");
  if (button.id === "hint") return askForHint();
  if (button.id === "put-away") return document.body.classList.add("looking-back");
  if (button.matches(".action-card, .ship, .command, .berth, #ability")) point(button);
}

async function submitted(event) {
  const form = event.target;
  if (form.method !== "post" || "leaves" in form.dataset) return;
  event.preventDefault();
  const values = Object.fromEntries(new FormData(form));
  if (form.id === "say") form.reset();
  const sent = await post(form.getAttribute("action"), values);
  if (sheet.open) load("menu", byId("sheet-content"), "innerMorph");
  if (!sent && form.id === "say") byId("message").value ||= values.message;
}

addEventListener("click", clicked);
addEventListener("submit", submitted);
sheet.addEventListener("change", (event) => event.target.form.requestSubmit());
addEventListener(
  "htmx:before:swap",
  ({ detail }) => detail.ctx.text.includes('id="now"') && remember(),
);
listenForKeys();
listenForNoises();
listenForMuting();
showTips(tips.on);
refresh(lists);
follow(updated);

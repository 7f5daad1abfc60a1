// The countdown. It runs on the time left as the server told it, never on the browser's date.
import { all, byId, dataOf } from "../../dom.js";

const URGENT_SECONDS = 10;
// A new text node for each tick would make the browser check every `:has()` around it.
const digits = all("#clock > span")[0].appendChild(new Text());
let ends = 0;

export function setClock() {
  const { left } = dataOf("now");
  ends = left ? performance.now() + Number(left) : 0;
  tick();
}

function tick() {
  const clock = byId("clock");
  clock.toggleAttribute("hidden", !ends);
  if (!ends) return;
  const left = Math.max(0, Math.ceil((ends - performance.now()) / 1000));
  const [hours, minutes, seconds] = [left / 3600, (left / 60) % 60, left % 60].map(Math.floor);
  const parts = hours ? [hours, minutes, seconds] : [minutes, seconds];
  const time = parts.map((part, place) => String(part).padStart(place ? 2 : 1, "0")).join(":");
  if (digits.data !== time) digits.data = time;
  clock.classList.toggle("urgent", left <= URGENT_SECONDS);
}

setInterval(tick, 250);

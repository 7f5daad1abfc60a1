// Shots, hits, explosions and speech bubbles, played from the log's new lines.
import { all, byId, clearSky, table } from "./page.js";
import { play, playRecording } from "./sound.js";

const FLIGHT_MS = 480;
const BUBBLE_MS = 2400;
// A bubble is measured before its animation lifts it, by a little less than this.
const BUBBLE_RISE = 16;
// More than this at once is a page catching up, which needs no show.
const MOST_AT_ONCE = 12;
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
let before = new Map();
let showing = Promise.resolve();
let waiting = 0;

function placeOf(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2 + scrollX, y: top + height / 2 + scrollY, width, height };
}

// A destroyed ship is gone from the page by the time it is shot at.
export function rememberShips() {
  const remember = (ship) => [
    ship.id,
    { ...placeOf(ship), shape: ship.querySelector("use").getAttribute("href") },
  ];
  before = new Map(all(".fleet button:is(.ship, .command)").map(remember));
}

function spawn(className, { x, y }, ms, content = "") {
  const element = byId("effects").appendChild(document.createElement("div"));
  element.className = className;
  element.append(content);
  Object.assign(element.style, { left: `${x}px`, top: `${y}px` });
  if (ms) setTimeout(() => element.remove(), ms);
  return element;
}

function drawing(href) {
  const [svg, use] = ["svg", "use"].map((name) =>
    document.createElementNS("http://www.w3.org/2000/svg", name),
  );
  use.setAttribute("href", href);
  svg.append(use);
  return svg;
}

function bubble(place, text, look = "bubble") {
  const element = spawn(look, { x: place.x, y: place.y - place.height / 2 }, BUBBLE_MS, text);
  // Everyone is to see it, even if the speaker's fleet is scrolled out of sight.
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const sky = clearSky();
  const room = document.documentElement.clientWidth;
  element.style.marginLeft = `${Math.max(0, 8 - left) - Math.max(0, right + 8 - room)}px`;
  const down = Math.max(0, sky.top + BUBBLE_RISE - top);
  element.style.marginTop = `${down - Math.max(0, bottom - sky.bottom)}px`;
}

export function speak(line) {
  const [name, message] = [...line.children].map((part) => part.textContent);
  const speaker = all(".fleet bdi").find((heading) => heading.textContent === name);
  if (speaker)
    bubble(placeOf(speaker.closest(".fleet").querySelector(".command")), message, "bubble spoken");
}

// Each gets the line's data, the places of the ships it names, and its other arguments.
const EFFECTS = {
  async shot({ noise, recording }, from, to, weapon) {
    if (noise) bubble(from, noise);
    if (recording) playRecording(recording, weapon);
    else play(weapon);
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const rotate = `${Math.atan2(dy, dx)}rad`;
    const trail = spawn(`trail ${weapon}`, from, FLIGHT_MS + 400);
    Object.assign(trail.style, { width: `${Math.hypot(dx, dy)}px`, rotate });
    if (!calm.matches) {
      const bolt = spawn(`bolt ${weapon}`, from, FLIGHT_MS, drawing(`${table.art}#card-${weapon}`));
      bolt.style.rotate = rotate;
      bolt.animate(
        { translate: ["0 0", `${dx}px ${dy}px`] },
        { duration: FLIGHT_MS, easing: "ease-in", fill: "both" },
      );
    }
    await wait(FLIGHT_MS);
  },
  async hit(line, ship, damage) {
    play("hit");
    spawn("flash", ship, 500);
    spawn("figure", ship, 1300, `−${damage}`);
    await wait(220);
  },
  repair: (line, ship, damage) => spawn("figure mended", ship, 1300, `+${damage}`),
  async explode(line, ship) {
    play("explode");
    ship.ghost?.remove();
    spawn("blast", ship, 1000, drawing(`${table.art}#icon-explosion`));
    await wait(350);
  },
  arrive: (line, ship) => spawn("ripple", ship, 700),
  async show(line, ship, card) {
    play("card");
    spawn("shown", ship, 1300, drawing(`${table.art}#card-${card}`));
    await wait(300);
  },
};

export function playEffects(lines) {
  const shows = lines.filter((line) => line.dataset.effect);
  const gone = new Map();
  const find = (id) => {
    if (byId(id)) return placeOf(byId(id));
    const place = before.get(id);
    if (place && !gone.has(id))
      gone.set(id, { ...place, ghost: spawn("ghost", place, 3000, drawing(place.shape)) });
    return gone.get(id);
  };
  if (document.hidden || waiting + shows.length > MOST_AT_ONCE) return;
  for (const { dataset } of shows) {
    const [name, ...words] = dataset.effect.split(" ");
    const things = words.map((word) => (/^s\d+$/.test(word) ? find(word) : word));
    if (things.includes(undefined)) continue;
    waiting++;
    showing = showing.then(() => EFFECTS[name](dataset, ...things)).finally(() => waiting--);
  }
}

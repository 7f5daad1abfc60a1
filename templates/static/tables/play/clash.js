// An attacker and a target, face to face and large. The shared screen moves in on each attack
// with it, and a blow that is shown again needs it, since its ships may be long gone.
import { all } from "../../dom.js";
import { art, box } from "./scene.js";

/** @typedef {import("./scene.js").Scene} Scene */
const MOVE_IN_MS = 380;
const SWIFT = "cubic-bezier(0.2, 0.8, 0.3, 1)";

export class Clash {
  root = box("clash");
  noise = box("noise");
  /** The attacker's and then the target's. @type {{id: string, side: HTMLElement}[]} */
  sides = [];

  /** `original` finds a ship on the board, if there is one. @param {HTMLElement} host @param {import("./scene.js").Find} original */
  constructor(host, original) {
    this.original = original;
    this.root.ariaHidden = "true";
    this.noise.dir = "auto";
    this.root.append(this.noise);
    host.append(this.root);
  }

  get isOpen() {
    return this.root.matches(".open");
  }

  /** @param {string} id */
  find(id) {
    const side = this.isOpen && this.sides.find((each) => each.id === id)?.side;
    return side ? all(".vessel", side)[0] : undefined;
  }

  /** A ship that is there already stays where it is. @param {Scene} scene @param {HTMLElement} line */
  async open(scene, line) {
    const old = this.isOpen ? this.sides : [];
    this.clear();
    this.sides = (line.dataset.duel ?? "").split(",").map((words, n) => {
      const [seat, id, shape] = words.split(" ");
      if (old[n]?.id === id) return old[n];
      const drawing = art(shape);
      drawing.classList.add("shape");
      const name = line.querySelector(`.player.player-${seat}`)?.cloneNode(true) ?? "";
      const vessel = box("vessel", box("face earlier", drawing), art("icon-explosion"));
      const look = `side ${n ? "target" : "attacker"} player-${seat}`;
      return { id, side: box(look, vessel, name, box("gauge")) };
    });
    this.noise.after(...this.sides.map(({ side }) => side));
    this.root.classList.add("open");
    this.root.parentElement?.classList.add("moved-in");
    this.refresh();
    const entering = this.sides.filter((each) => !old.includes(each));
    const moves = entering.map(({ id, side }) => {
      // The board is out of sight while another clash is open.
      const [ship, to] = [old.length ? undefined : this.original(id), scene.placeOf(side)];
      const from = ship ? scene.placeOf(ship) : to;
      const start = `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(0.2)`;
      return scene.move(side, [start, "none"], MOVE_IN_MS, { easing: SWIFT });
    });
    // Nothing can be aimed at a ship that is still on its way.
    if (moves.length) await scene.wait(MOVE_IN_MS);
    for (const move of moves) move?.finish();
  }

  // Copies each ship's damage and hull from the board.
  refresh() {
    for (const { id, side } of this.sides) {
      const ship = this.original(id);
      if (!ship?.querySelector(".hull")) continue;
      const [shape, ...gauge] = [".shape", ".hull", ".pips"].map((part) =>
        all(part, ship)[0].cloneNode(true),
      );
      all(".shape", side)[0].replaceWith(shape);
      all(".gauge", side)[0].replaceChildren(...gauge);
    }
  }

  /** @param {Scene} scene @param {string} text @param {string} weapon */
  say(scene, text, weapon) {
    this.noise.textContent = text;
    this.noise.className = `noise ${weapon}`;
    this.noise.style.setProperty("--letters", String(text.length));
    scene.move(this.noise, ["scale(0.2) rotate(-14deg)", "scale(1.2) rotate(3deg)", "none"], 320);
  }

  clear() {
    this.noise.replaceChildren();
    for (const { side } of this.sides) side.remove();
    this.sides = [];
  }

  close() {
    this.root.classList.remove("open");
    this.root.parentElement?.classList.remove("moved-in");
  }
}

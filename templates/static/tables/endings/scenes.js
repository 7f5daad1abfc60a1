// Plays a blow again. story.html draws it, and scenes.css moves it.
import { all, byId, closest } from "../../dom.js";
import { play } from "../play/sound.js";

// These follow the delays in scenes.css.
const FIRES_MS = 600;
const LANDS_MS = 1150;
const SCENE_MS = 4200;
/** @type {Record<string, string>} */
const SOUNDS = { hit: "hit", destroyed: "explode", stopped: "cancel" };
/** @type {number[]} */
let timers = [];

export function stopScenes() {
  timers.forEach(clearTimeout);
  for (const scene of all(".steps ~ .blow")) scene.hidden = true;
}

/** One after another, and then the podium is back. @param {HTMLElement[]} scenes */
export function playScenes([scene, ...later]) {
  stopScenes();
  if (!scene) return;
  // Its animations start again once the browser has laid the page out without it.
  scene.hidden = true;
  scene.getBoundingClientRect();
  scene.hidden = false;
  scene.scrollIntoView({ block: "nearest" });
  const { weapon = "", fate = "" } = scene.dataset;
  timers = [
    setTimeout(play, FIRES_MS, weapon),
    setTimeout(play, LANDS_MS, SOUNDS[fate] ?? "card"),
    setTimeout(playScenes, SCENE_MS, later),
  ];
}

/** Resolves when these style sheets of this folder have come. @param {string[]} names */
export const stylesOf = (...names) =>
  Promise.all(
    names.map((name) => {
      const { href } = new URL(`${name}.css`, import.meta.url);
      const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
      document.head.append(link);
      return new Promise((resolve) => (link.onload = link.onerror = resolve));
    }),
  );

addEventListener("click", ({ target }) => {
  const id = closest(target, "[data-scene]")?.dataset.scene;
  if (!id) return;
  const dialog = closest(target, "dialog:not([open])");
  if (dialog instanceof HTMLDialogElement) dialog.showModal();
  playScenes([byId(id)]);
});

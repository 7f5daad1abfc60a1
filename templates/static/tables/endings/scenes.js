// Plays the blows that story.html holds again, with the table's own effects.
import { all, byId, closest } from "../../dom.js";
import { playAgain } from "../play/news.js";
import { loadStyles } from "../play/page.js";

const LAST_LOOK_MS = 1200;
/** The scenes that are being played. @type {HTMLElement[] | undefined} */
let playing;

export function stopScenes() {
  playing = undefined;
  for (const host of all(".blow > .host")) host.replaceChildren();
  for (const scene of all(".steps ~ .blow")) scene.hidden = true;
}

/** One after another, and then the podium is back. @param {HTMLElement[]} scenes */
export async function playScenes(scenes) {
  for (const scene of scenes) {
    stopScenes();
    playing = scenes;
    scene.hidden = false;
    scene.scrollIntoView({ block: "nearest" });
    await playAgain(all(".lines > p", scene), all(".host", scene)[0]);
    await new Promise((resolve) => setTimeout(resolve, LAST_LOOK_MS));
    if (playing !== scenes) return;
  }
  if (all(".steps").length) stopScenes();
}

/** Resolves when these style sheets of this folder have come. @param {string[]} names */
export const stylesOf = (...names) =>
  Promise.allSettled(names.map((name) => loadStyles(new URL(`${name}.css`, import.meta.url))));

addEventListener("click", ({ target }) => {
  const id = closest(target, "[data-scene]")?.dataset.scene;
  if (!id) return;
  const dialog = closest(target, "dialog:not([open])");
  if (dialog instanceof HTMLDialogElement) dialog.showModal();
  playScenes([byId(id)]);
});

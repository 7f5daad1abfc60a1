// The podium on the shared screen. Nobody taps there, so it plays the best moments by itself.
import { on } from "../../connection.js";
import { all } from "../../dom.js";
import { playScenes, stylesOf } from "./scenes.js";

const LAST_SHOT_MS = 2500;
const MOMENTS_AFTER_MS = 6000;
const styled = stylesOf("ending", "scenes", "podium");
let isDue = false;

/** @param {number} ms */
const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {number} delay */
async function check(delay) {
  if (isDue || !all(".podium").length) return;
  isDue = true;
  await Promise.all([styled, wait(delay)]);
  document.body.classList.add("at-podium");
  await wait(MOMENTS_AFTER_MS);
  playScenes(all(".podium .blow"));
}

on("after:swap", "#poll", () => check(LAST_SHOT_MS));
check(0);

// The podium on the shared screen. Nobody taps there, so it plays the best moments by itself.
import { on } from "../../connection.js";
import { all } from "../../dom.js";
import { told } from "../play/news.js";
import { playScenes, stylesOf } from "./scenes.js";

const MOMENTS_AFTER_MS = 6000;
const styled = stylesOf("ending", "podium");
let isDue = false;

/** @param {number} ms */
const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

async function check() {
  if (isDue || !all(".podium").length) return;
  isDue = true;
  await Promise.all([styled, told()]);
  document.body.classList.add("at-podium");
  await wait(MOMENTS_AFTER_MS);
  playScenes(all(".podium .blow"));
}

on("after:swap", "#poll", check);
check();

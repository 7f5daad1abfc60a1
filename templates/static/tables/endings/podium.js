// The podium on the shared screen. Nobody taps there, so it plays the best moments by itself.
import { on } from "../../connection.js";
import { all } from "../../dom.js";
import { told } from "../play/news.js";
import { playScenes, stylesOf } from "./scenes.js";

const MOMENTS_AFTER_MS = 6000;
const styled = stylesOf("ending", "podium");
let isDue = false;

async function check() {
  if (isDue || !all(".podium").length) return;
  isDue = true;
  await Promise.all([styled, told()]);
  document.body.classList.add("at-podium");
  setTimeout(() => playScenes(all(".podium .blow")), MOMENTS_AFTER_MS);
}

on("after:swap", "#poll", check);
check();

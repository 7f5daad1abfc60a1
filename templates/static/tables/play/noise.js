// Choosing the noise of this Blast and of later ones: a tap, typed text, or a shout while a button
// is held.
import { byId, dataOf } from "../../dom.js";
import { keep, kept } from "../../kept.js";
import { focusNext } from "./keyboard.js";
import { state } from "./offers.js";
import { note, table } from "./page.js";
import { fire } from "./picking.js";
import { setAudioSession } from "./sound.js";

const LONGEST_MS = 2000;
const SHORTEST_MS = 250;
const BITS_PER_SECOND = 48_000;
const button = byId("shout");
const field = byId("own-noise", HTMLInputElement);
let held = false;
// From asking for the microphone until it is given back. A second press must not ask again.
let busy = false;
/** @type {MediaRecorder | undefined} */
let recorder;
// The sound can arrive long after this, on a busy device.
let releasedAt = 0;

/** A shout is not kept, so after a reload the text before it is back. @param {Noise} noise */
function remember(noise) {
  state.noise = noise;
  field.value = noise.noise ?? dataOf("noise").shouted;
  if (!noise.recording) keep("noise", noise.noise);
}

/** @param {Noise} noise */
export function chooseNoise(noise) {
  remember(noise);
  fire();
  focusNext();
}

async function record() {
  held = true;
  if (busy) return;
  busy = true;
  /** @type {MediaStream | undefined} */
  let stream;
  const giveBack = () => {
    for (const track of stream?.getTracks() ?? []) track.stop();
    setAudioSession(false);
    busy = false;
  };
  try {
    setAudioSession(true);
    stream = await navigator.mediaDevices.getUserMedia({ audio: true });
    recorder = new MediaRecorder(stream, { audioBitsPerSecond: BITS_PER_SECOND });
  } catch {
    giveBack();
    return note(table.noMicrophone, true);
  }
  const began = performance.now();
  const limit = setTimeout(release, LONGEST_MS);
  recorder.ondataavailable = ({ data }) => {
    clearTimeout(limit);
    giveBack();
    button.classList.remove("recording");
    if (data.size && releasedAt - began > SHORTEST_MS) chooseNoise({ recording: data });
    else note(table.holdLonger, true);
  };
  recorder.start();
  button.classList.add("recording");
  // The button was let go while the browser asked for permission.
  if (!held) release();
}

function release() {
  held = false;
  if (recorder?.state !== "recording") return;
  releasedAt = performance.now();
  recorder.stop();
}

/** @param {KeyboardEvent} event */
const isPress = (event) => event.key === " " || event.key === "Enter";

export function listenForNoises() {
  byId("noise").addEventListener("submit", (event) => {
    event.preventDefault();
    field.blur();
    chooseNoise(state.noise?.recording ? state.noise : { noise: field.value });
  });
  field.addEventListener("focus", () => field.select());
  // A shot that waits for its noise must not take half a word.
  field.addEventListener(
    "input",
    () => byId("noise").matches(".asked") || remember({ noise: field.value }),
  );
  if (kept("noise")) remember({ noise: kept("noise") });
  // Browsers offer the microphone only over HTTPS and on localhost.
  button.hidden = !(navigator.mediaDevices && window.MediaRecorder);
  button.addEventListener("pointerdown", record);
  button.addEventListener("keydown", (event) => isPress(event) && !event.repeat && record());
  button.addEventListener("contextmenu", (event) => event.preventDefault());
  for (const name of ["pointerup", "pointerleave", "pointercancel", "keyup", "blur"]) {
    button.addEventListener(name, release);
  }
}

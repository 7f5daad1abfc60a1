// Choosing the noise of this Blast and of later ones: a tap, typed text, or a shout while a button
// is held.
import { all, byId, dataOf } from "../../dom.js";
import { keep, kept } from "../../kept.js";
import { focusNext } from "./keyboard.js";
import { note, table } from "./page.js";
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

/** A shout takes the place of the text, until the page is left. @type {Blob | undefined} */
let recording;
/** That of the card that is being aimed. @type {string | undefined} */
let weapon;

/** @param {string | undefined} kind */
const buttonsFor = (kind) => all(`[data-weapon="${kind}"]`);

/** Until the player has chosen a noise, each weapon makes its own. @param {string} kind @returns {Values} */
export const noiseFor = (kind) =>
  recording ? { recording } : { noise: field.value.trim() || buttonsFor(kind)[0].textContent };

/** With no weapon, the row is hidden. A phone has room for two other noises. @param {string} [kind] */
export function showNoise(kind) {
  weapon = kind;
  byId("noise").hidden = !kind;
  if (!kind) return;
  field.placeholder = buttonsFor(kind)[0].textContent;
  const others = buttonsFor(kind).filter((each) => each.textContent !== noiseFor(kind).noise);
  for (const each of all("[data-weapon]")) each.hidden = !others.slice(0, 2).includes(each);
}

/** @param {string} text @param {Blob} [sound] */
function remember(text, sound) {
  recording = sound;
  if (field.value !== text) field.value = text;
  if (!sound) keep("noise", text);
  field.classList.toggle("chosen", Boolean(text));
  showNoise(weapon);
}

/** @param {string} text @param {Blob} [sound] */
export function chooseNoise(text, sound) {
  remember(text, sound);
  focusNext();
}

/** Or every later shot would be refused for it too. @param {Context} reply */
export const forgetRefusedNoise = ({ response }) => response?.status === 400 && remember("");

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
    if (data.size && releasedAt - began > SHORTEST_MS) chooseNoise(dataOf("noise").shouted, data);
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
    focusNext();
  });
  field.addEventListener("focus", () => field.select());
  field.addEventListener("input", () => remember(field.value));
  remember(kept("noise") ?? "");
  // Browsers offer the microphone only over HTTPS and on localhost.
  button.hidden = !(navigator.mediaDevices && window.MediaRecorder);
  button.addEventListener("pointerdown", record);
  button.addEventListener("keydown", (event) => isPress(event) && !event.repeat && record());
  button.addEventListener("contextmenu", (event) => event.preventDefault());
  for (const name of ["pointerup", "pointerleave", "pointercancel", "keyup", "blur"]) {
    button.addEventListener(name, release);
  }
}

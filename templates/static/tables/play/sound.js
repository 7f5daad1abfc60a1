// The table's sounds, synthesised so that there is nothing to download.
import { byId } from "../../dom.js";
import { setting, table } from "./page.js";

// The pitch is in hertz, and the wave "noise" is a rumble.
/** @typedef {[wave: OscillatorType | "noise", from: number, to: number, seconds: number, delay: number]} Voice */
/** @type {Record<string, Voice[]>} */
const SOUNDS = {
  laser_blast: [
    ["square", 1900, 240, 0.15, 0],
    ["square", 1700, 200, 0.17, 0.15],
  ],
  beam_blast: [
    ["sawtooth", 130, 520, 0.5, 0],
    ["sawtooth", 137, 500, 0.5, 0],
  ],
  mag_blast: [
    ["sine", 90, 900, 0.2, 0],
    ["sawtooth", 240, 30, 0.55, 0.2],
    ["noise", 1500, 80, 0.55, 0.2],
  ],
  ramming_speed: [
    ["sawtooth", 60, 260, 0.45, 0],
    ["noise", 2500, 200, 0.3, 0.4],
  ],
  fighter: [
    ["triangle", 500, 1300, 0.4, 0],
    ["noise", 700, 4000, 0.4, 0],
  ],
  bomber: [["sine", 1400, 300, 0.55, 0]],
  hit: [["noise", 2400, 250, 0.18, 0]],
  heavy_hit: [
    ["noise", 2000, 120, 0.4, 0],
    ["sine", 150, 40, 0.35, 0],
  ],
  miss: [["noise", 5000, 500, 0.45, 0]],
  wreck: [
    ["noise", 1800, 30, 2, 0],
    ["noise", 1200, 40, 0.7, 0.3],
    ["sawtooth", 220, 27, 1.9, 0.1],
  ],
  points: [
    ["triangle", 988, 988, 0.08, 0],
    ["triangle", 1319, 1319, 0.3, 0.07],
  ],
  announce: [392, 523].map((pitch, beat) => ["triangle", pitch, pitch, 0.4, beat * 0.14]),
  reveal: [0, 1, 2, 3, 4, 5].map((beat) => ["noise", 500 + 150 * beat, 200, 0.1, beat * 0.09]),
  explode: [
    ["noise", 1300, 45, 1.1, 0],
    ["sine", 110, 28, 0.8, 0],
  ],
  card: [["sine", 420, 840, 0.16, 0]],
  cancel: [["square", 520, 130, 0.3, 0]],
  move: [
    ["sine", 660, 660, 0.12, 0],
    ["sine", 990, 990, 0.25, 0.11],
  ],
  victory: [523, 659, 784, 1047].map((pitch, beat) => ["triangle", pitch, pitch, 0.6, beat * 0.16]),
};
const sound = setting("sound");
/** @type {AudioContext | undefined} */
let context;
/** The context, once it is allowed to play. @type {AudioContext | undefined} */
let audio;
const prepared = () => (context ??= new AudioContext());
/** @type {AudioBuffer | undefined} */
let hiss;
let recording = false;

// An iPhone's Silent Mode mutes a page unless it says that it plays sound, which bars the microphone.
export function setAudioSession(records = recording) {
  recording = records;
  if (navigator.audioSession)
    navigator.audioSession.type = records ? "play-and-record" : sound.on ? "playback" : "ambient";
}

/** It is made once, since that takes longer than a frame on a slow phone. @param {AudioContext} audio */
function whiteNoise(audio) {
  if (hiss) return hiss;
  hiss = audio.createBuffer(1, audio.sampleRate / 2, audio.sampleRate);
  const samples = hiss.getChannelData(0);
  for (let n = 0; n < samples.length; n++) samples[n] = Math.random() * 4 - 2;
  return hiss;
}

/** @param {AudioContext} audio @param {Voice} voice */
function voice(audio, [wave, from, to, seconds, delay]) {
  const start = audio.currentTime + delay;
  const volume = new GainNode(audio);
  let source;
  let pitched;
  if (wave === "noise") {
    source = new AudioBufferSourceNode(audio, { buffer: whiteNoise(audio), loop: true });
    pitched = new BiquadFilterNode(audio);
    source.connect(pitched);
  } else {
    source = pitched = new OscillatorNode(audio, { type: wave });
  }
  pitched.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + seconds);
  volume.gain.setValueAtTime(0.14, start).exponentialRampToValueAtTime(0.005, start + seconds);
  pitched.connect(volume).connect(audio.destination);
  source.start(start);
  source.stop(start + seconds);
}

/** @param {string} name */
export function play(name) {
  if (sound.on && audio) for (const each of SOUNDS[name] ?? SOUNDS.card) voice(audio, each);
}

/**
 * A written noise is babbled, a syllable at a time. Bright vowels are high, and each seat has a
 * voice of its own.
 * @param {string} noise @param {number} seat
 */
export function utter(noise, seat) {
  const syllables = noise.toLowerCase().match(/[^aeiouy]*[aeiouy]+|[^aeiouy]{4}|^.+/g) ?? [];
  for (const [n, syllable] of syllables.slice(0, 4).entries()) {
    const pitch = (150 + 14 * seat) * 1.2 ** "uoayei".indexOf(syllable.slice(-1));
    if (sound.on && audio) voice(audio, ["sawtooth", pitch * 1.3, pitch * 0.8, 0.2, n * 0.13]);
  }
}

/** A client may upload a long one, so it is cut off. @param {string} name */
export async function playRecording(name) {
  if (!sound.on || !audio) return;
  try {
    const reply = await fetch(`${table.path}/noises/${name}`);
    const source = new AudioBufferSourceNode(audio, {
      buffer: await audio.decodeAudioData(await reply.arrayBuffer()),
    });
    source.connect(audio.destination);
    source.start(0, 0, 2.2);
  } catch {
    // The weapon's own sound follows anyway.
  }
}

// Some browsers still allow sound after the page that was touched has reloaded itself.
export async function startIfAllowed() {
  await prepared().resume();
  audio = context;
  byId("silent").hidden = true;
}

export function listenForMuting() {
  const button = byId("sound");
  button.ariaPressed = String(sound.on);
  button.addEventListener("click", () => {
    sound.on = !sound.on;
    button.ariaPressed = String(sound.on);
    setAudioSession();
  });
  setAudioSession();
  // Browsers let a page make a sound only once it has been touched.
  byId("silent").hidden = !sound.on;
  const begin = () => {
    byId("silent").hidden = true;
    audio = prepared();
    audio.resume();
  };
  // Making the context takes longer than a tap may.
  addEventListener("load", () => setTimeout(prepared));
  for (const name of ["click", "keydown"]) addEventListener(name, begin, { capture: true });
}

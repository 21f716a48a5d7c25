// How the bell answers a press: it swings, buzzes and sounds.

import { on } from "../../dom.js";

const MUTED = "herald.muted";
/** A bell's overtones are no multiples of its note. Each is a frequency and a loudness. */
const PARTIALS = [
  [880, 0.2],
  [1772, 0.1],
  [2410, 0.06],
];

/** @type {AudioContext | undefined} */
let audio;

on("change", "#sound input", (box) => localStorage.setItem(MUTED, box.matches(":checked") ? "" : "yes"));

/**
 * Sound can start only in a finished tap or a key, and the bell rings on the way down. iOS also stops it whenever the
 * page is left.
 */
function allowSound() {
  if (localStorage.getItem(MUTED) || !document.getElementById("sound")) return;
  if (navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}
for (const type of ["touchend", "mousedown", "keydown"]) addEventListener(type, allowSound, true);

export function showSoundSetting() {
  const box = document.querySelector("#sound input");
  if (box instanceof HTMLInputElement) box.checked = !localStorage.getItem(MUTED);
}

export function chime() {
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const swing = still ? { opacity: [0.4, 1] } : { rotate: ["-16deg", "11deg", "-6deg", "0deg"] };
  document.querySelector("#ring img")?.animate(swing, 500);
  // A browser allows neither before the page's first finished tap.
  if (localStorage.getItem(MUTED) || navigator.userActivation?.hasBeenActive === false) return;
  navigator.vibrate?.(30);
  allowSound();
  if (!audio) return;
  const end = audio.currentTime + 1.2;
  for (const [frequency, gain] of PARTIALS) {
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(gain, audio.currentTime).exponentialRampToValueAtTime(0.001, end);
    tone.connect(volume).connect(audio.destination);
    tone.start();
    tone.stop(end);
  }
}

// Narrows a list of names while the reader types, with no request.

import { all, on } from "../dom.js";

/** The keys that type each final consonant, from U+11A8 on, and each compound vowel. */
const FINALS = "ㄱ ㄲ ㄱㅅ ㄴ ㄴㅈ ㄴㅎ ㄷ ㄹ ㄹㄱ ㄹㅁ ㄹㅂ ㄹㅅ ㄹㅌ ㄹㅍ ㄹㅎ ㅁ ㅂ ㅂㅅ ㅅ ㅆ ㅇ ㅈ ㅊ ㅋ ㅌ ㅍ ㅎ";
const VOWELS = { ㅘ: "ㅗㅏ", ㅙ: "ㅗㅐ", ㅚ: "ㅗㅣ", ㅝ: "ㅜㅓ", ㅞ: "ㅜㅔ", ㅟ: "ㅜㅣ", ㅢ: "ㅡㅣ" };
const finals = FINALS.split(" ").map((keys, index) => [String.fromCharCode(0x11a8 + index), keys]);
const KEYS = new Map(
  [...finals, ...Object.entries(VOWELS)].map(([letter = "", keys = ""]) => [
    letter.normalize("NFKD"),
    keys.normalize("NFKD"),
  ]),
);

/** As the keys that type it, since on the way to 김하늘 the field reads 김한, and on the way to 최 it reads 초. */
export const folded = (/** @type {string} */ text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\s|\p{M}/gu, "")
    .replace(/[\u1160-\u11c2]/g, (letter) => KEYS.get(letter) ?? letter);

function narrow() {
  const field = document.querySelector("[data-filter]");
  const wanted = field instanceof HTMLInputElement ? folded(field.value) : "";
  const rows = all("[data-name]");
  for (const row of rows) row.hidden = !folded(row.dataset.name ?? "").includes(wanted);
  for (const group of all("[data-group]")) group.hidden = !group.querySelector("[data-name]:not([hidden])");
  for (const note of all("#no-match")) note.hidden = !wanted || rows.some((row) => !row.hidden);
}

on("input", "[data-filter]", narrow);
document.addEventListener("refreshed", narrow);
narrow();

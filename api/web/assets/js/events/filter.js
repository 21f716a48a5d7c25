// Narrows a list of names while the reader types, with no request.

import { all, on } from "../dom.js";

/** Decomposed, so that a Korean syllable that is half typed matches already. */
const folded = (/** @type {string} */ text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\s|\p{M}/gu, "");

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

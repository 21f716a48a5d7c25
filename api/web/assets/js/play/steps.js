// Stepping through a game's replay, by its links or the arrow keys.

import { on } from "../dom.js";
import { isForGame, redraw, refused } from "./seat.js";

/** @param {string} query What the server needs to know to draw the scene. */
export function turnTo(query) {
  history.replaceState(null, "", query);
  return redraw().catch(refused);
}

on("click", "a[data-step]", (link, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  turnTo(link.getAttribute("href") ?? "");
});

/** @type {Record<string, string>} */
const STEP_KEYS = { ArrowLeft: "back", ArrowRight: "forward" };
addEventListener("keydown", (event) => {
  if (isForGame(event)) document.getElementById(`step-${STEP_KEYS[event.key]}`)?.click();
});

// Counts the round clock down. The server gives the seconds left, so a device whose own clock is wrong still agrees.

import { all } from "../dom.js";

const LAST_MINUTES = 5 * 60;

let drawnAt = Date.now();

/** @param {number} seconds */
function written(seconds) {
  const two = (/** @type {number} */ part) => String(part % 60).padStart(2, "0");
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60)];
  return `${hours > 0 ? `${hours}:` : ""}${two(minutes)}:${two(seconds)}`;
}

function tick() {
  for (const clock of all("[data-seconds]")) {
    const passed = "running" in clock.dataset ? Math.floor((Date.now() - drawnAt) / 1000) : 0;
    const left = Math.max(0, Number(clock.dataset.seconds) - passed);
    if (clock.textContent !== written(left)) clock.textContent = written(left);
    clock.classList.toggle("late", left <= LAST_MINUTES);
  }
}

document.addEventListener("refreshed", () => {
  drawnAt = Date.now();
  tick();
});
setInterval(tick, 250);
tick();

// The time left for a move. It counts from the server's time, since a phone's own may be minutes off.

import { all, find } from "../dom.js";
import { afterDrawing, drawn } from "./seat.js";

const URGENT_SECONDS = 10;

/** @param {number} seconds */
function written(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (/** @type {number} */ number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

export function runClock() {
  let ahead = 0;
  function tick() {
    for (const clock of all("[data-deadline]")) {
      const left = Math.max(0, Math.floor((Date.parse(clock.dataset.deadline ?? "") - Date.now() - ahead) / 1000));
      find("span", clock).textContent = written(left);
      clock.classList.toggle("bad", left < URGENT_SECONDS);
    }
  }
  afterDrawing(() => {
    ahead = Date.parse(drawn.dataset.now ?? "") - Date.now();
    tick();
  });
  setInterval(tick, 250);
}

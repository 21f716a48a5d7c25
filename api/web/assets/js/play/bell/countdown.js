// The seconds until a card can come.

import { t } from "../../text.js";

let [endsAt, timer] = [0, 0];

function tick() {
  const left = endsAt - performance.now();
  const [shown, seconds] = [document.getElementById("countdown"), Math.ceil(left / 1000)];
  clearTimeout(timer);
  if (!shown) return;
  shown.hidden = left <= 0;
  if (shown.hidden) return;
  shown.textContent = String(seconds);
  shown.setAttribute("aria-label", t("bell.card_in", { n: seconds }));
  timer = setTimeout(tick, left % 1000);
}

/** @param {number | null} ms What a state that has just come says is left. */
export function countDown(ms) {
  endsAt = performance.now() + (ms ?? 0);
  tick();
}

document.addEventListener("refreshed", tick);

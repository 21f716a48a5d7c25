// Ringing and flipping.

import { on } from "../../dom.js";
import { isForGame } from "../seat.js";
import { shownAt } from "./card.js";
import { chime } from "./sound.js";

/**
 * @param {(message: object) => boolean} send
 * @param {() => void} flip
 */
export function takePresses(send, flip) {
  let rung = 0;

  /** The event's own time is when the hardware saw the press, however late this runs. @param {Event} event */
  function ring({ timeStamp }) {
    const shown = shownAt(timeStamp);
    if (!shown || shown.contest === rung) return;
    if (!send({ type: "ring", contest: shown.contest, shown_at_ms: shown.at, pressed_at_ms: timeStamp })) return;
    rung = shown.contest;
    chime();
  }

  on("pointerdown", "#ring", (_, event) => event.button === 0 && ring(event));
  // A screen reader clicks with no pointer. A pointer's own click comes late, perhaps after the next card.
  on("click", "#ring", (_, event) => event.detail === 0 && ring(event));
  on("contextmenu", "#ring", (_, event) => event.preventDefault());
  on("click", "#flip", flip);

  /** Space rings wherever the focus is, so that a hand on Flip does not miss the bell. @param {KeyboardEvent} event */
  function isRing(event) {
    const bell = document.querySelector("#ring");
    return bell && isForGame(event) && (event.code === "Space" || (event.key === "Enter" && event.target === bell));
  }
  addEventListener("keydown", (event) => {
    if (isRing(event)) {
      event.preventDefault();
      if (!event.repeat) ring(event);
    } else if (event.code === "KeyF" && isForGame(event)) {
      flip();
    }
  });
  addEventListener("keyup", (event) => isRing(event) && event.code === "Space" && event.preventDefault());
}

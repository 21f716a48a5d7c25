// Shows what a card does: on a tap if it is no choice, and on a long press or a right click if it is.

import { all, find, on } from "../../dom.js";
import { summarize } from "../../lab/effects.js";
import { afterDrawing } from "../seat.js";

const LONG_PRESS_MS = 450;
const CARD = "button[data-card]";

/** @param {string} name */
export function readCard(name) {
  const dialog = /** @type {HTMLDialogElement} */ (find("#card"));
  const entry = find(`#glossary [data-entry="${name}"]`);
  find("div", dialog).replaceChildren(entry.cloneNode(true));
  dialog.setAttribute("aria-label", find("h3", entry).textContent ?? "");
  if (!dialog.open) dialog.showModal();
}

export function explainCards() {
  afterDrawing(() => {
    for (const place of all("[data-ruling]:empty")) {
      place.textContent = summarize(JSON.parse(place.dataset.ruling ?? ""), "\n");
    }
  });
  on("click", `${CARD}:not([data-choice])`, ({ dataset }) => readCard(dataset.card ?? ""));
  on("click", "#card", () => /** @type {HTMLDialogElement} */ (find("#card")).close());

  // Safari on a phone has no `contextmenu`, so the press is timed too.
  let [timer, wasHeld] = [0, false];
  const hold = (/** @type {HTMLElement} */ { dataset }) => {
    wasHeld = true;
    readCard(dataset.card ?? "");
  };
  document.addEventListener("pointerdown", () => (wasHeld = false), true);
  on("pointerdown", CARD, (card) => {
    clearTimeout(timer);
    timer = setTimeout(hold, LONG_PRESS_MS, card);
  });
  for (const type of ["pointerup", "pointercancel"]) document.addEventListener(type, () => clearTimeout(timer));
  on("contextmenu", CARD, (card, event) => {
    event.preventDefault();
    clearTimeout(timer);
    hold(card);
  });
  // Letting go is no tap.
  document.addEventListener("click", (click) => wasHeld && click.detail > 0 && click.stopImmediatePropagation(), true);
}

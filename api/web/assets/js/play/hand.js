// Choosing a card. A sealed card cannot be changed, so it takes two presses: one to lift it and one to play it.

import { api, Problem } from "../api.js";
import { on } from "../dom.js";
import { onSubmit } from "../forms.js";
import { toast } from "../notify.js";
import { t } from "../text.js";
import { catchUp, id, isForGame, reader, redraw, refused } from "./seat.js";

/** @param {Record<string, any>} body */
async function send({ move }) {
  if (!move) return toast(t("duel.pick_first"), "bad");
  try {
    await catchUp((await api("POST", `/v1/matches/${id}/moves`, move, reader)).version);
  } catch (error) {
    refused(error);
    // The clock, or the same seat on another device, moved first.
    if (error instanceof Problem && error.status === 409) await redraw();
  }
}

export function takeMoves() {
  onSubmit("form.move", send);

  /** @type {HTMLInputElement | null} */
  let lifted = null;
  on("pointerdown", ".hand label", (label) => {
    lifted = label.querySelector(":checked");
  });
  on("click", ".hand input", (card) => {
    if (card === lifted) lifted.form?.requestSubmit();
    lifted = null;
  });

  addEventListener("keydown", (event) => {
    // By its place and not its letter, a key means the same in every layout.
    const digit = event.code.match(/^(?:Digit|Numpad)([1-5])$/)?.[1];
    const card = digit && isForGame(event) && document.querySelector(`.hand [data-key="${digit}"]:enabled`);
    if (!(card instanceof HTMLInputElement)) return;
    card.checked = true;
    card.focus();
  });
}

// Playing by keyboard.

import { all } from "../../dom.js";
import { isForGame } from "../seat.js";
import { readCard } from "./reading.js";

/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** The hand and the buttons come before the supply, as they do in a turn. */
const choices = () => [...all("#dock [data-choice]"), ...all("#supply [data-choice]")];

/**
 * Puts the focus on a choice that is likely to be the next.
 * @param {string} [made] The id of the choice that was just made, if any.
 */
export function focusChoice(made) {
  const hinted = all("[data-hinted]")[0];
  const stays = made && made !== "end_turn" && document.activeElement?.getAttribute("data-choice") === made;
  if (stays || (!made && !hinted && document.activeElement?.matches("[data-command]:enabled"))) return;
  const cost = (/** @type {Element} */ pile) => Number(pile.querySelector(".cost")?.textContent);
  const [dearest] = all("#supply [data-choice]").sort((a, b) => cost(b) - cost(a));
  const [first] = all("#dock [data-choice]:not([data-choice=end_turn], [data-choice=done])");
  (hinted ?? first ?? dearest ?? choices()[0])?.focus({ preventScroll: true });
}

/** @param {number} step */
function move(step) {
  const offered = choices();
  const at = offered.indexOf(/** @type {HTMLElement} */ (document.activeElement));
  offered.at(at < 0 ? Math.min(step, 0) : (at + step) % offered.length)?.focus();
}

export function takeKeys() {
  addEventListener("keydown", (event) => {
    if (!isForGame(event)) return;
    const focused = document.activeElement instanceof HTMLElement ? document.activeElement : document.body;
    const step = ARROWS[event.key];
    // Up and down still scroll the page from anywhere but a choice.
    if (step && choices().length > 0 && (focused.dataset.choice || /Left|Right/.test(event.key))) {
      event.preventDefault();
      return move(step);
    }
    // A key that is held down would go on to make the next choice too.
    if (event.repeat) return event.key === "Enter" && event.preventDefault();
    // A Korean keyboard types Hangul, so there the key's place stands for its letter.
    const letter = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.code.match(/^Key(.)$/)?.[1];
    if (letter === "I" && focused.dataset.card) readCard(focused.dataset.card);
    else if (letter) all(`[aria-keyshortcuts=${letter}]`)[0]?.click();
  });
}

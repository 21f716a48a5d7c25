// At the final table, players whose entries are all alike share a place only once somebody has said so.

import { all, find, on } from "../dom.js";
import { bodyOf } from "../forms.js";
import { t } from "../text.js";
import { names } from "./table.js";

/**
 * The seats that nothing in the form tells apart from some other, if the form ends the match.
 * @param {HTMLFormElement} form
 */
function levelSeats(form) {
  const { set, cards = [], scores = [], eliminated_after: out = [], ...lists } = bodyOf(form);
  if (set && set !== form.dataset.lastSet) return [];
  const entryOf = (/** @type {number} */ seat) => {
    const ticks = ["rebels", "victims", "resigned"].map((list) => lists[list]?.includes(String(seat)) ?? false);
    return JSON.stringify([cards[seat], scores[seat], out[seat], ticks]);
  };
  const seats = all("[name^=cards]", form).flatMap((field, seat) =>
    field.matches("[readonly]") || cards[seat] === undefined ? [] : seat,
  );
  return seats.filter((seat) => seats.some((other) => other !== seat && entryOf(other) === entryOf(seat)));
}

function ask() {
  const question = document.getElementById("tie");
  if (!(question instanceof HTMLFieldSetElement) || !question.form) return;
  const level = levelSeats(question.form).map((seat) => names()[seat]);
  const text = level.length > 0 ? t("counts.tie", { names: level.join(", ") }) : "";
  const [line, shared] = [find("p", question), /** @type {HTMLInputElement} */ (find("input", question))];
  if (line.textContent !== text) {
    // What was confirmed for one tie says nothing of another.
    if (line.textContent) shared.checked = false;
    line.textContent = text;
    if (text) find("[data-ties]").setAttribute("open", "");
  }
  question.hidden = question.disabled = !text;
  shared.setCustomValidity(shared.checked ? "" : t("counts.tie.open"));
}

on("input", "[data-counts]", ask);
// The fields are still filled in while `reset` is dispatched.
on("reset", "[data-counts]", () => setTimeout(ask));
document.addEventListener("refreshed", ask);
ask();

// Dominion's card names, from the page's `#cards` list, and the fields in which they are typed.

import { icon } from "../cards.js";
import { all, find, h, on } from "../dom.js";
import { markField } from "../problems.js";
import { language, t } from "../text.js";

const fold = (/** @type {string} */ name) => name.toLowerCase().replace(/[\s'’-]/g, "");

/** @type {Map<string, HTMLOptionElement>} */
const options = new Map();
for (const option of /** @type {HTMLOptionElement[]} */ (all("#cards option"))) {
  for (const name of [option.dataset.card, option.dataset.korean]) if (name) options.set(fold(name), option);
}

/**
 * The API's name for a card that was typed in either language, if the catalogue has it.
 * @param {string} typed
 */
export const known = (typed) => options.get(fold(typed))?.dataset.card;

/**
 * A card's name in the reader's language.
 * @param {string} name
 */
export const cardName = (name) => options.get(fold(name))?.value ?? name;

/**
 * @param {HTMLElement} field
 * @param {string} typed
 */
export function refuseName(field, typed) {
  markField(field, t("lab.no_card", { name: typed }));
  field.focus();
}

/**
 * A playtest's warning, with the nearest names for an unknown card.
 * @param {{message: string, korean_message: string, suggestions?: string[]}} warning
 */
export function warningText({ message, korean_message, suggestions }) {
  const nearest = suggestions ? ` ${t("lab.nearest")} ${suggestions.map(cardName).join(" · ")}` : "";
  return (language === "ko" ? korean_message : message) + nearest;
}

/**
 * A chosen card, with the button that takes it out again.
 * @param {string} label
 * @param {() => void} remove
 */
export function removable(label, remove) {
  const button = h("button", { type: "button", "aria-label": `${t("common.remove")}: ${label}` }, icon("cross"));
  button.addEventListener("click", remove);
  return h("li", { class: "tag" }, label, button);
}

/**
 * Calls `take` when a name is entered in an `.entry` inside `selector`: by Enter, by its button, or from the list.
 * @param {string} selector
 * @param {(field: HTMLInputElement) => unknown} take
 */
export function onEntry(selector, take) {
  const entry = `${selector} > .entry`;
  const enter = (/** @type {Element} */ control) => take(find("input", control.parentElement ?? control));
  on("click", `${entry} [data-add]`, enter);
  on("keydown", `${entry} [list]`, (field, event) => {
    // While Hangul is being composed, Enter only ends the syllable.
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    enter(field);
  });
  on("input", `${entry} [list]`, (field, event) => {
    // Browsers differ in how they tell a choice from the list apart from typing.
    if ((event.inputType || "insertReplacementText") === "insertReplacementText") enter(field);
  });
}

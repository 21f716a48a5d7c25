// The `picker` of `lab/parts.html`. Its hidden field holds the cards as JSON: a list, or counts by name.

import { all, find, h } from "../dom.js";
import { t } from "../text.js";
import { cardName, known, onEntry, refuseName, removable } from "./catalogue.js";

/** @returns {HTMLInputElement} */
const hiddenIn = (/** @type {Element} */ picker) => find("[type=hidden]", picker);
const read = (/** @type {Element} */ picker) => JSON.parse(hiddenIn(picker).value);

/**
 * @param {Element} picker
 * @param {unknown} cards
 */
function write(picker, cards) {
  hiddenIn(picker).value = JSON.stringify(cards);
  hiddenIn(picker).dispatchEvent(new Event("input", { bubbles: true }));
}

/**
 * Gives each of these cards a field for its count, if it has none yet.
 * @param {HTMLElement} picker
 * @param {string[]} names
 */
export function offer(picker, names) {
  const shown = all("ul input", picker).map((field) => field.dataset.card);
  for (const name of new Set(names.filter((name) => !shown.includes(name)))) {
    const limits = { min: 0, max: picker.dataset.most, "data-rule": t("field.whole") };
    const field = h("input", { type: "number", inputmode: "numeric", "data-card": name, ...limits });
    field.value = new Map(Object.entries(read(picker))).get(name) ?? "";
    field.addEventListener("input", () => count(picker));
    find("ul", picker).append(h("li", {}, h("label", {}, h("span", {}, cardName(name)), field)));
  }
}

/** @param {HTMLElement} picker */
function count(picker) {
  const fields = /** @type {HTMLInputElement[]} */ (all("ul input", picker));
  const filled = fields.filter((field) => field.valueAsNumber > 0);
  write(picker, Object.fromEntries(filled.map((field) => [field.dataset.card, field.valueAsNumber])));
}

/** @param {HTMLElement} picker */
function draw(picker) {
  const cards = read(picker);
  if (!Array.isArray(cards)) return offer(picker, Object.keys(cards));
  const tag = (/** @type {string} */ name) =>
    removable(cardName(name), () => {
      const others = cards.filter((other) => other !== name);
      write(picker, others);
      draw(picker);
      find("[list]", picker).focus();
    });
  find("ul", picker).replaceChildren(...cards.map(tag));
}

/**
 * Takes in what was typed, such as "Moat, Witch" or "Silver 3 / Gold 2". It says whether it could.
 * @param {HTMLInputElement} field
 */
function take(field) {
  const picker = /** @type {HTMLElement} */ (field.closest("[data-picker]"));
  const listed = Array.isArray(read(picker));
  const entries = [...field.value.matchAll(/\s*([^,/\s][^,/]*?)(?:\s+(\d+))?\s*(?:[,/]|$)/g)];
  const unknown = "strict" in picker.dataset && entries.find(([, typed]) => !known(typed));
  if (unknown) {
    refuseName(field, unknown[1]);
    return false;
  }
  for (const [, typed, copies] of entries) {
    const name = known(typed) ?? typed;
    if (listed) {
      write(picker, [...new Set([...read(picker), name])]);
    } else {
      offer(picker, [name]);
      const counter = /** @type {HTMLInputElement} */ (find(`ul [data-card="${CSS.escape(name)}"]`, picker));
      counter.value = copies ?? String(Number(counter.value) + 1);
      count(picker);
    }
  }
  field.value = "";
  draw(picker);
  return true;
}

for (const picker of all("[data-picker]")) draw(picker);
onEntry("[data-picker]", take);

// A name that was typed and never added still counts, so this runs before a form is read.
document.addEventListener(
  "submit",
  (event) => {
    if (/** @type {HTMLInputElement[]} */ (all("[data-picker] [list]")).every(take)) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);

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
    const field = h("input", {
      type: "number",
      inputmode: "numeric",
      autocomplete: "off",
      "data-card": name,
      ...limits,
    });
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
  if (!Array.isArray(cards)) {
    offer(picker, Object.keys(cards));
    const counts = new Map(Object.entries(cards));
    for (const field of /** @type {HTMLInputElement[]} */ (all("ul input", picker))) {
      if (field.validity.valid) field.value = counts.get(field.dataset.card ?? "") ?? "";
    }
    return;
  }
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
 * A name, and any count before or after it: `Gold 3`, `Gold x3`, `3x Gold` or `금 3장`.
 * @param {string} entry
 */
function counted(entry) {
  const before = entry.match(/^(?<copies>\d+)(?:\s*[x×*](?=\s)|×|장|개)?\s*(?<typed>\D.*)$/i);
  const after = entry.match(/^(?<typed>.*?\D)(?:\s+x|\s*[×*:])?\s*(?<copies>\d+)\s*[장개]?$/i);
  const { typed = entry, copies } = (before ?? after)?.groups ?? {};
  return { typed: typed.trim(), copies };
}

/**
 * Takes in what was typed, such as "Moat, Witch" or "Silver 3 / Gold 2". It says whether it could.
 * @param {HTMLInputElement} field
 */
function take(field) {
  const picker = /** @type {HTMLElement} */ (field.closest("[data-picker]"));
  const listed = Array.isArray(read(picker));
  const entries = field.value.split(/[,/;]/).flatMap((entry) => (entry.trim() ? [counted(entry.trim())] : []));
  const unknown = "strict" in picker.dataset && entries.find(({ typed }) => !known(typed));
  if (unknown) {
    refuseName(field, unknown.typed);
    return false;
  }
  for (const { typed, copies } of entries) {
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

const drawAll = () => all("[data-picker]").forEach(draw);
drawAll();
// On going back, a browser may put its own memory into the hidden fields once the page has loaded.
addEventListener("pageshow", () => setTimeout(drawAll));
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

// How a form knows that what it was filled in for has changed.
//
// The server puts `data-basis` on a form or around it: the facts that the form rests on, as pairs of a label and a text.
// They are pinned when the reader starts on the form. If a refresh brings others, the form shows the difference, and
// cannot be sent until the reader has chosen to keep or to clear what they entered.

import { all, h, on } from "./dom.js";
import { t } from "./text.js";

/** @typedef {Record<string, string>} Basis */

/** @type {WeakMap<Element, Basis>} */
const pins = new WeakMap();

/**
 * The facts as the page now has them.
 * @param {Element} element
 * @returns {Basis}
 */
export const basisOf = (element) =>
  Object.fromEntries(JSON.parse(element.closest("[data-basis]")?.getAttribute("data-basis") ?? "[]"));

/**
 * Gives the facts that the form was started on. If it has none yet, they are `basis`.
 * @param {Element} form
 * @param {Basis} basis
 */
export function pin(form, basis = basisOf(form)) {
  const pinned = pins.get(form) ?? basis;
  pins.set(form, pinned);
  return pinned;
}

/**
 * For a form that has been saved, and so is about to change its own facts.
 * @param {Element} form
 */
export const unpin = (form) => pins.delete(form);

/**
 * A line for each fact that differs.
 * @param {Basis} before
 * @param {Basis} now
 */
export const differences = (before, now) =>
  Object.keys({ ...before, ...now })
    .filter((label) => before[label] !== now[label])
    .map((label) => `${label}: ${before[label] ?? "–"} → ${now[label] ?? "–"}`);

/** @param {string[]} lines */
export const listed = (lines) => h("ul", { class: "name" }, ...lines.map((line) => h("li", {}, line)));

/**
 * Shows or takes away the form's notice, and gives it if the form is stale.
 * @param {Element} form
 */
export function staleNotice(form) {
  const lines = differences(pins.get(form) ?? basisOf(form), basisOf(form));
  const shown = form.querySelector(".stale");
  if (shown?.querySelector("ul")?.isEqualNode(listed(lines))) return /** @type {HTMLElement} */ (shown);
  shown?.remove();
  if (lines.length === 0) return null;
  const button = (/** @type {string} */ choice) =>
    h("button", { type: "button", class: "small", "data-stale": choice }, t(`stale.${choice}`));
  const notice = h(
    "div",
    { class: "notice warn stack tight stale", role: "alert", tabindex: -1 },
    h("b", {}, t("stale.title")),
    listed(lines),
    h("p", { class: "row" }, button("clear"), button("keep")),
  );
  form.prepend(notice);
  return notice;
}

/** @type {WeakMap<HTMLSelectElement, string>} A refresh keeps what was typed by itself, but not what was picked. */
const picks = new WeakMap();

export function watchForms() {
  // Before any other listener, which may read the pin.
  document.addEventListener(
    "input",
    ({ target }) => {
      const form = target instanceof Element && target.closest("form");
      if (form) pin(form);
      if (target instanceof HTMLSelectElement) picks.set(target, target.value);
    },
    true,
  );
  on("reset", "form", (form) => {
    unpin(form);
    for (const select of /** @type {HTMLSelectElement[]} */ (all("select", form))) picks.delete(select);
    staleNotice(form);
  });
  on("click", "[data-stale]", (button) => {
    const form = /** @type {HTMLFormElement} */ (button.closest("form"));
    if (button.dataset.stale === "clear") {
      form.reset();
    } else {
      pins.set(form, basisOf(form));
      form.dispatchEvent(new Event("input", { bubbles: true }));
      staleNotice(form);
    }
    all("input:not([type=hidden]), select, button", form)[0]?.focus();
  });
  document.addEventListener("refreshed", () => {
    for (const select of /** @type {HTMLSelectElement[]} */ (all("select"))) {
      const picked = picks.get(select);
      if (picked !== select.value && [...select.options].some(({ value }) => value === picked))
        select.value = `${picked}`;
    }
    for (const form of all("form")) if (pins.has(form)) staleNotice(form);
  });
}

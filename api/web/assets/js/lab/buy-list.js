// The editor of a buy list. Its fields are named as the request wants them.

import { all, find, on } from "../dom.js";
import { t } from "../text.js";

/** @typedef {Record<string, any>} Entry */

const MOST_ENTRIES = 40;

const list = () => find("#try ol");
const fieldsOf = (/** @type {Element} */ row) => /** @type {HTMLInputElement[]} */ (all("[data-name]", row));

/** Names the fields by their places, and sums up each entry's conditions. */
function renumber() {
  const rows = [...list().children];
  rows.forEach((row, place) => {
    const [, ...conditions] = fieldsOf(row);
    for (const field of fieldsOf(row)) field.name = `strategy/buy/${place}/${field.dataset.name}`;
    const owning = conditions.filter((field) => field.name.includes("/owning/"));
    for (const field of owning) field.required = owning.some((other) => other.value !== "");
    const said = conditions
      .filter((field) => field.value !== "")
      .map((field) => {
        const value = field instanceof HTMLSelectElement ? field.selectedOptions[0]?.text : field.value;
        return `${field.parentElement?.firstChild?.textContent?.trim()}: ${value}`;
      });
    find("summary", row).textContent = said.join(" · ") || t("bots.condition.none");
  });
  find("[data-add-entry]").toggleAttribute("disabled", rows.length >= MOST_ENTRIES);
}

/** @param {Entry} entry */
function rowOf(entry) {
  const template = /** @type {HTMLTemplateElement} */ (find("#try template"));
  const row = document.importNode(find("li", template.content), true);
  for (const field of fieldsOf(row)) {
    field.value = String((field.dataset.name ?? "").split("/").reduce((within, step) => within?.[step], entry) ?? "");
  }
  return row;
}

/** @param {Entry[]} entries */
export function show(entries) {
  list().replaceChildren(...entries.map(rowOf));
  renumber();
}

on("input", "#try", renumber);
on("click", "[data-add-entry]", () => {
  const row = list().appendChild(rowOf({ card: "Duchy" }));
  renumber();
  find("select", row).focus();
});
on("click", "#try [data-up]", (button) => {
  const row = button.closest("li");
  // Moving the row above leaves the focus where it is.
  if (row?.previousElementSibling) row.after(row.previousElementSibling);
  renumber();
  if (row && !row.previousElementSibling) find("select", row).focus();
});
on("click", "#try [data-remove]", (button) => {
  button.closest("li")?.remove();
  renumber();
  find("[data-add-entry]").focus();
});

// A field cannot be corrected while it is folded away.
addEventListener(
  "invalid",
  ({ target }) => target instanceof Element && target.closest("details")?.setAttribute("open", ""),
  true,
);

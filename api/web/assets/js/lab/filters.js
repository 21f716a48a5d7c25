// The filters are a plain form, which puts them in the address.

import { find } from "../dom.js";
import { t } from "../text.js";

const form = /** @type {HTMLFormElement} */ (find("[data-filters]"));
const [from, to] = ["from", "to"].map((name) => /** @type {HTMLInputElement} */ (find(`[name=${name}]`, form)));

form.addEventListener("input", () => {
  to.setCustomValidity(to.value && to.value < from.value ? t("lab.filters.backwards") : "");
});

// The API takes no empty value.
form.addEventListener("formdata", ({ formData }) => {
  for (const [name, value] of [...formData]) if (String(value).trim() === "") formData.delete(name);
  // The page shows each game's day as it was here.
  if (from.value || to.value) formData.set("time_zone", Intl.DateTimeFormat().resolvedOptions().timeZone);
});

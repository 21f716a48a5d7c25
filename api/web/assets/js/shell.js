// What works on every page.

import { find, on } from "./dom.js";
import { startForms } from "./forms.js";
import { keepFresh } from "./live.js";
import { copy } from "./notify.js";
import { localizeTimes } from "./text.js";

startForms();
localizeTimes(document);

on("click", "[data-language]", ({ dataset }) => {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS.
  document.cookie = `herald_language=${dataset.language}; path=/; max-age=31536000; samesite=lax`;
  location.reload();
});
on("click", "[data-copy]", ({ dataset }) => copy(dataset.copy ?? ""));
on("click", "[data-print]", () => print());
on("click", "[data-open]", ({ dataset }) => /** @type {HTMLDialogElement} */ (find(`#${dataset.open}`)).showModal());
on("click", "[data-close]", (button) => button.closest("dialog")?.close());

const live = document.querySelector("[data-live]");
if (live instanceof HTMLElement) keepFresh(live.dataset.live ?? "", { after: live.dataset.after });

// What works on every page.

import { find, on } from "./dom.js";
import { startForms } from "./forms.js";
import { keepFresh } from "./live.js";
import { copy } from "./notify.js";
import { watchForms } from "./stale.js";
import { guardTaps } from "./taps.js";
import { localizeTimes } from "./text.js";

guardTaps();
startForms();
watchForms();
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

// Going back shows the browser's copy without asking Herald, and it may be from before a change or a sign-out.
addEventListener("pageshow", ({ persisted }) => {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (persisted || (arrival?.type === "back_forward" && arrival.transferSize === 0)) location.reload();
});

const live = document.querySelector("[data-live]");
if (live instanceof HTMLElement) keepFresh(live.dataset.live ?? "", { after: live.dataset.after });

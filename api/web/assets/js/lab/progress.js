// Draws the page again for as long as it shows a search under way.

import { isFinal, Problem } from "../api.js";
import { sleep } from "../dom.js";
import { refresh } from "../regions.js";

/** @type {import("../regions.js").Source} A page that is drawn for a token puts it here. */
export const source = {};

async function watch() {
  for (;;) {
    await sleep(1000);
    if (document.hidden || !document.querySelector("[data-working]")) continue;
    try {
      await refresh(source);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (isFinal(error)) return;
    }
  }
}

watch();

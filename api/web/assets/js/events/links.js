// A private match's page cannot tell which tournament's seat token to use, so links to it bring the token along.

import { all } from "../dom.js";

/** @param {string | null} token */
export function handOn(token) {
  if (!token) return;
  function addToken() {
    for (const link of /** @type {HTMLAnchorElement[]} */ (all("[data-with-token]"))) link.hash = `token=${token}`;
  }
  document.addEventListener("refreshed", addToken);
  addToken();
}

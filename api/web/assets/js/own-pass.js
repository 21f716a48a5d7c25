// Takes a player's own link to another browser or device. A messenger's built-in browser has a storage of its own,
// which the phone's browser cannot see.

import { h } from "./dom.js";
import { copy } from "./notify.js";
import { t } from "./text.js";

/** `; wv)` marks any web view on Android. */
const IN_APP = /KAKAOTALK|\bLine\/|NAVER\(inapp|DaumApps|everytimeApp|Instagram|FBAN|FBAV|; wv\)/i;

/**
 * The address at which this messenger hands a link to the phone's browser, if it has one.
 * @param {URL} link
 */
function handOver(link) {
  if (/KAKAOTALK/i.test(navigator.userAgent))
    return `kakaotalk://web/openExternal?url=${encodeURIComponent(link.href)}`;
  if (/\bLine\//.test(navigator.userAgent)) return `${link.pathname}?openExternalBrowser=1${link.hash}`;
}

/**
 * Fills the page's `#my-pass`, whenever that is drawn anew.
 * @param {string} path The page that the pass opens.
 * @param {string} token
 */
export function offerPass(path, token) {
  const link = new URL(`${path}#token=${token}`, location.href);
  const [inApp, outside] = [IN_APP.test(navigator.userAgent), handOver(link)];
  function fill() {
    const place = document.querySelector("#my-pass:empty");
    if (!place) return;
    const button = h("button", { type: "button", class: "small" }, t("own_pass.copy"));
    const field = h("input", { readonly: true, value: link.href, hidden: true, "aria-label": t("pass.one") });
    button.addEventListener("click", async () => {
      field.hidden = await copy(link.href);
    });
    const open = outside && h("a", { class: "button small primary", href: outside }, t("own_pass.open"));
    place.className = inApp ? "stack tight notice warn in-app" : "stack tight";
    const hint = h("p", { class: inApp ? null : "hint" }, t(inApp ? "own_pass.in_app" : "own_pass.hint"));
    place.append(h("div", { class: "row" }, open, button), field, hint);
  }
  document.addEventListener("refreshed", fill);
  fill();
}

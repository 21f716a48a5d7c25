// Telling the reader something, and asking them.

import { find, h } from "./dom.js";
import { t } from "./text.js";

/**
 * A passing message, which screen readers also say.
 * @param {string | Node} message
 * @param {"good" | "bad"} kind
 */
export function toast(message, kind = "good") {
  const note = h("div", { class: `toast ${kind}` }, message);
  const toasts = find("#toasts");
  toasts.replaceChildren(note);
  // What was shown last lies on top, and a dialog may have opened since.
  for (const shown of [false, true]) toasts.togglePopover?.(shown);
  setTimeout(() => note.remove(), kind === "bad" ? 9000 : 4000);
}

/** @type {Set<unknown>} */
const waiting = new Set();

/**
 * Shows a banner for as long as anything waits for the connection.
 * @param {unknown} who
 * @param {boolean} lost
 */
export function connectionLost(who, lost) {
  if (lost) waiting.add(who);
  else waiting.delete(who);
  find("#offline").textContent = waiting.size > 0 ? t("common.offline") : "";
}

/**
 * Asks before something that is hard to take back.
 * @param {string} question
 * @param {string} action The label of the button that goes on.
 * @returns {Promise<boolean>}
 */
export function confirmed(question, action) {
  const buttons = h(
    "form",
    { method: "dialog", class: "row end" },
    h("button", { value: "" }, t("common.cancel")),
    h("button", { value: "yes", class: "primary" }, action),
  );
  const dialog = h("dialog", { class: "stack", "aria-label": action }, h("p", {}, question), buttons);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}

/**
 * Shows a secret in the page's `ui.reveal` dialog, and forgets it when that closes.
 * @param {string} secret
 */
export function reveal(secret) {
  const dialog = /** @type {HTMLDialogElement} */ (find("#revealed"));
  const show = (/** @type {string} */ text) => {
    find("code", dialog).textContent = text;
    find("[data-copy]", dialog).dataset.copy = text;
  };
  show(secret);
  dialog.addEventListener("close", () => show(""), { once: true });
  dialog.showModal();
}

/**
 * Says whether it worked.
 * @param {string} text
 */
export async function copy(text) {
  let copied = true;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A page that came over plain HTTP has no clipboard object, and an app's built-in browser may refuse it.
    const focused = document.activeElement;
    const field = h("textarea", { class: "visually-hidden", readonly: true }, text);
    (document.querySelector("dialog[open]") ?? document.body).append(field);
    field.select();
    field.setSelectionRange(0, text.length);
    copied = document.execCommand("copy");
    field.remove();
    if (focused instanceof HTMLElement) focused.focus();
  }
  toast(t(copied ? "common.copied" : "common.not_copied"), copied ? "good" : "bad");
  return copied;
}

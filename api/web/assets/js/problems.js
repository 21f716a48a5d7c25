// Errors, in the reader's language and beside their field.

import { newKey, Problem } from "./api.js";
import { all, h } from "./dom.js";
import { toast } from "./notify.js";
import { language, t, translated } from "./text.js";

/** Codes with many causes, which only the API's own sentence tells apart. */
const GENERAL = ["invalid_field", "invalid_parameter", "unknown_field", "unreadable_file", "limit_reached"];

/**
 * @param {Problem} problem
 * @param {string} [rule] What the field at fault takes. It stands for a sentence that Herald lacks in Korean.
 */
export function explain({ code, members }, rule) {
  const reason = `error.${code}.${members.reason}`;
  if (translated(reason)) return h("span", {}, t(reason, members));
  const known = translated(`error.${code}`);
  const text = (code === "invalid_field" && rule) || t(known ? `error.${code}` : "error.other");
  const detail = language === "ko" ? members.korean_detail : members.detail;
  if (!detail || (known && !GENERAL.includes(code))) return h("span", {}, text);
  // A JSON pointer means nothing to a reader, who sees the message beside its field.
  const capital = (/** @type {string} */ _, /** @type {string} */ first) => first.toUpperCase();
  return h("span", {}, detail.replace(/^\/\S*: (.)/, capital));
}

/**
 * Shows a refusal beside the field that it points at, or that has its code as `data-code`; else in the form; else as
 * a toast. It rethrows any other error.
 * @param {unknown} error
 * @param {HTMLFormElement} [form]
 */
export function showProblem(error, form) {
  if (!(error instanceof Problem)) throw error;
  const named = form && all("[data-code]", form).find((field) => field.dataset.code === error.code);
  const field = named ?? (form && fieldAt(form, error.pointer ?? ""));
  if (field) {
    markField(field, explain(error, field.dataset.rule));
    field.focus();
  } else if (form?.isConnected && form.querySelector(".field")) {
    form.append(h("p", { class: "notice bad problem", role: "alert", "data-keep": true }, explain(error)));
  } else {
    toast(explain(error), "bad");
  }
}

/**
 * The field that is named by the pointer, or by the longest start of it. A control with no name of its own
 * answers to its `data-field`.
 * @param {HTMLFormElement} form
 * @param {string} pointer
 */
function fieldAt(form, pointer) {
  const fields = all("[name]:enabled:not([type=hidden], button), [data-field]", form);
  for (let path = pointer.slice(1); path; path = path.slice(0, Math.max(0, path.lastIndexOf("/")))) {
    const field = fields.find((field) => (field.dataset.field ?? field.getAttribute("name")) === path);
    if (field) return field;
  }
}

/**
 * @param {HTMLElement} field
 * @param {Node | string} message
 */
export function markField(field, message) {
  const place = field.closest(".field") ?? field.parentElement;
  place?.querySelector(".problem")?.remove();
  const note = h("p", { class: "problem", role: "alert", id: `problem-${newKey()}`, "data-keep": true }, message);
  place?.append(note);
  field.setAttribute("aria-invalid", "true");
  field.setAttribute("aria-errormessage", note.id);
  for (let fold = field.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) {
    fold.open = true;
  }
}

/** @param {Element} root */
export function clearProblems(root) {
  for (const note of all(".problem", root)) note.remove();
  for (const field of all("[aria-invalid]", root)) {
    field.removeAttribute("aria-invalid");
    field.removeAttribute("aria-errormessage");
  }
}

/**
 * What the browser itself found wrong with a field.
 * @param {HTMLInputElement} field
 */
export function invalidity({ validity, validationMessage, min, max, minLength, maxLength, dataset }) {
  if (validity.customError) return validationMessage;
  if (validity.valueMissing) return t("error.missing_field");
  if (validity.tooShort) return t("field.too_short", { n: minLength });
  if (validity.tooLong) return t("field.too_long", { n: maxLength });
  if (validity.rangeUnderflow) return t("field.too_low", { n: min });
  if (validity.rangeOverflow) return t("field.too_high", { n: max });
  return dataset.rule ?? t("error.invalid_field");
}

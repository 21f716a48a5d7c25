// A pasted or uploaded list of entrants, and a report of what Herald made of it.

import { api } from "../api.js";
import { find, h } from "../dom.js";
import { t } from "../text.js";

const SHOWN = 5;

/** @typedef {{entrants: {name: string}[], skipped: {text: string}[], ignored_columns: string[]}} List */

/** @type {{source: string | Blob, list: Promise<List>} | undefined} */
let last;

/** @param {string[]} texts */
const some = (texts) => texts.slice(0, SHOWN).join(", ") + (texts.length > SHOWN ? ", …" : "");

/** @param {List} list */
function report({ entrants, skipped, ignored_columns }) {
  const names = entrants.map(({ name }) => name);
  const seen = new Set();
  const twice = names.filter((name) => seen.has(name) || !seen.add(name));
  /** @type {[string, string[]][]} */
  const notes = [
    [t("list.twice"), twice],
    [t("list.skipped"), skipped.map(({ text }) => text)],
    [t("list.ignored"), ignored_columns],
  ];
  const line = (/** @type {string} */ tone, /** @type {string} */ label, /** @type {string[]} */ texts) =>
    texts.length > 0 ? [h("p", { class: `notice name ${tone}` }, h("b", {}, label), " ", some(texts))] : [];
  find("#list-report").replaceChildren(
    ...line("good", t("list.read", { n: names.length }), names),
    ...notes.flatMap(([label, texts]) => line("warn", label, texts)),
  );
}

/**
 * The entrants in the form's file, or else in its text. The same list is read only once.
 * @param {HTMLFormElement} form
 */
export async function readList(form) {
  const file = /** @type {HTMLInputElement} */ (find("[type=file]", form)).files?.[0];
  const source = file ?? /** @type {HTMLTextAreaElement} */ (find("textarea", form)).value.trimEnd();
  if (last?.source !== source) {
    const empty = { entrants: [], skipped: [], ignored_columns: [] };
    last = { source, list: source ? api("POST", "/v1/entrant-lists", source) : Promise.resolve(empty) };
  }
  const asked = last;
  try {
    const list = await asked.list;
    if (asked === last) report(list);
    return list.entrants;
  } catch (error) {
    if (asked === last) {
      last = undefined;
      find("#list-report").replaceChildren();
    }
    throw error;
  }
}

/**
 * Calls `changed` once typing in the form has paused. Typing in the list takes the place of a chosen file.
 * @param {string} selector The form's.
 * @param {(form: HTMLFormElement) => unknown} changed
 */
export function onPause(selector, changed) {
  let timer = 0;
  document.addEventListener("input", ({ target }) => {
    const form = target instanceof Element && target.closest(selector);
    if (!(form instanceof HTMLFormElement)) return;
    if (target instanceof HTMLTextAreaElement) /** @type {HTMLInputElement} */ (find("[type=file]", form)).value = "";
    clearTimeout(timer);
    timer = setTimeout(() => form.isConnected && changed(form), 300);
  });
}

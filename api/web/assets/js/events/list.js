// A pasted or uploaded list of entrants, and a report of what Herald made of it.

import { api, Problem } from "../api.js";
import { find, h } from "../dom.js";
import { clearProblems } from "../problems.js";
import { ReadingTable } from "../reading.js";
import { t } from "../text.js";

const SHOWN = 5;

/** @typedef {{entrants: {name: string}[], reading?: import("../reading.js").Reading}} List */

/** @type {{source: string | Blob, query: string, list: Promise<List>} | undefined} */
let last;
/** @type {List | undefined} */
let shown;
let table = new ReadingTable(true);
/** What the table's choices are about. @type {string | Blob} */
let chosenFor = "";

/** @param {string[]} texts */
const some = (texts) => texts.slice(0, SHOWN).join(", ") + (texts.length > SHOWN ? ", …" : "");

/** @param {List} list */
function report({ entrants, reading }) {
  const names = entrants.map(({ name }) => name);
  const seen = new Set();
  const twice = names.filter((name) => seen.has(name) || !seen.add(name));
  const line = (/** @type {string} */ tone, /** @type {string} */ label, /** @type {string[]} */ texts) =>
    texts.length > 0 ? [h("p", { class: `notice name ${tone}` }, h("b", {}, label), " ", some(texts))] : [];
  find("#list-report").replaceChildren(
    ...line("good", t("list.read", { n: names.length }), names),
    ...line("warn", t("list.twice"), twice),
  );
  table.draw(find("#list-reading"), reading);
}

/**
 * The entrants in the form's file, or else in its text. The same list is read only once.
 * @param {HTMLFormElement} form
 */
export async function readList(form) {
  const file = /** @type {HTMLInputElement} */ (find("[type=file]", form)).files?.[0];
  const source = file ?? /** @type {HTMLTextAreaElement} */ (find("textarea", form)).value.trimEnd();
  // Rows keep their numbers, and so their ticks, only while text is added at the end.
  const continues = typeof source === "string" && typeof chosenFor === "string" && source.startsWith(chosenFor);
  if (source !== chosenFor && !continues) table = new ReadingTable(true);
  chosenFor = source;
  const query = `${new URLSearchParams(table.query())}`;
  if (last?.source !== source || last.query !== query) {
    last = {
      source,
      query,
      list: source ? api("POST", `/v1/entrant-lists?${query}`, source) : Promise.resolve({ entrants: [] }),
    };
  }
  const asked = last;
  // An answer is stale once another list was asked for, or another choice made.
  const isCurrent = () => asked === last && asked.query === `${new URLSearchParams(table.query())}`;
  try {
    const list = await asked.list;
    if (isCurrent() && list !== shown) {
      shown = list;
      clearProblems(find("textarea", form).closest(".field") ?? form);
      report(list);
    }
    return list.entrants;
  } catch (error) {
    if (isCurrent()) {
      last = undefined;
      const reading = error instanceof Problem ? error.members.reading : undefined;
      // With no table to take them back in, the choices must go.
      if (!reading && error instanceof Problem && error.status >= 400 && error.status < 429)
        table = new ReadingTable(true);
      report({ entrants: [], reading });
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

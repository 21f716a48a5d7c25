// Forms that write through /v1. A field's name is its JSON pointer without the first slash: `stages/0/rounds`.

import { api, Problem } from "./api.js";
import { all, on } from "./dom.js";
import { confirmed, reveal, toast } from "./notify.js";
import { clearProblems, invalidity, markField, showProblem } from "./problems.js";
import { refresh } from "./regions.js";
import { pin, staleNotice, unpin } from "./stale.js";

/** @param {HTMLInputElement} field */
function valueIn({ type, value, checked, dataset }) {
  if (type === "checkbox" && dataset.type !== "list") return checked;
  if (value === "") return dataset.empty === "null" ? null : undefined;
  if (dataset.type === "json") return JSON.parse(value);
  if (dataset.type === "lines") return value.split("\n").flatMap((line) => line.trim() || []);
  if (dataset.type === "numbers") return value.match(/[^\s,]+/g)?.map(Number);
  if (type === "datetime-local") return new Date(value).toISOString();
  return type === "number" || dataset.type === "number" ? Number(value) : value;
}

/**
 * A form's fields as a request body. Empty and disabled fields are left out.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} [submitter]
 */
export function bodyOf(form, submitter) {
  /** @type {Record<string, any>} */
  const body = {};
  for (const field of /** @type {HTMLInputElement[]} */ (all("[name]:enabled:not(fieldset, [type=file])", form))) {
    const listed = field.dataset.type === "list";
    if ((field.type === "radio" || listed) && !field.checked) continue;
    if (field.type === "submit" && field !== submitter) continue;
    const value = valueIn(field);
    if (value === undefined) continue;
    const steps = field.name.split("/");
    let holder = body;
    steps.forEach((step, index) => {
      const next = steps[index + 1];
      if (next === undefined) holder[step] = listed ? [...(holder[step] ?? []), value] : value;
      else holder[step] ??= /^\d+$/.test(next) ? [] : {};
      holder = holder[step];
    });
  }
  return body;
}

/**
 * As `bodyOf`, with only the members that the reader has changed, so that another's change to the rest stands.
 * @param {HTMLFormElement} form
 */
export function changesIn(form) {
  const untouched = /** @type {HTMLFormElement} */ (form.cloneNode(true));
  untouched.reset();
  const [before, now] = [bodyOf(untouched), bodyOf(form)];
  const changed = Object.keys({ ...before, ...now }).filter(
    (name) => JSON.stringify(before[name]) !== JSON.stringify(now[name]),
  );
  const emptied = (/** @type {unknown} */ old) => (Array.isArray(old) ? [] : typeof old === "object" ? {} : undefined);
  return Object.fromEntries(changed.map((name) => [name, name in now ? now[name] : emptied(before[name])]));
}

/**
 * Makes the form's request with its `data-if-match`. If the page proves out of date it is drawn again, and the request
 * is repeated unless that has made the form stale.
 * @template T
 * @param {HTMLFormElement} form
 * @param {(ifMatch?: string) => Promise<T>} request It reads the form anew each time.
 * @returns {Promise<T>}
 */
export async function onLatest(form, request) {
  for (;;) {
    const { ifMatch } = form.dataset;
    try {
      return await request(ifMatch);
    } catch (error) {
      if (!(error instanceof Problem && [409, 412].includes(error.status))) throw error;
      await refresh().catch(() => {});
      if (error.status === 409 || !form.isConnected || form.dataset.ifMatch === ifMatch || staleNotice(form))
        throw error;
    }
  }
}

/**
 * Handles the forms that match. It holds back a stale one, asks `data-confirm` first, ignores a second press, and shows
 * a `Problem`.
 * @param {string} selector
 * @param {(body: Record<string, any>, form: HTMLFormElement) => unknown} send
 */
export function onSubmit(selector, send) {
  on("submit", selector, async (form, event) => {
    event.preventDefault();
    if (!(form instanceof HTMLFormElement) || form.hasAttribute("aria-busy")) return;
    const stale = staleNotice(form);
    if (stale) return stale.focus();
    const body = bodyOf(form, event.submitter);
    const question = form.dataset.confirm;
    if (question && !(await confirmed(question, event.submitter?.textContent?.trim() ?? ""))) return;
    clearProblems(form);
    form.setAttribute("aria-busy", "true");
    try {
      await send(body, form);
    } catch (error) {
      const stale = error instanceof Problem && error.status === 412 && staleNotice(form);
      if (stale) stale.focus();
      else showProblem(error, form);
    } finally {
      form.removeAttribute("aria-busy");
    }
  });
}

/**
 * After a form's request: goes to `data-then`, with `{id}` and the like taken from the answer, or else refreshes.
 * `data-reveal` is filled in likewise, and shown once.
 * @param {HTMLFormElement} form
 * @param {Record<string, any>} answer
 */
export async function finish(form, answer = {}) {
  const { then, done, reveal: secret } = form.dataset;
  const fill = (/** @type {string} */ text, /** @type {(value: string) => string} */ encode) =>
    text.replace(/\{(\w+)\}/g, (_, name) => encode(answer[name]));
  if (then) return location.assign(fill(then, encodeURIComponent));
  form.closest("dialog")?.close();
  // Before the refresh, which may fail.
  if (secret) reveal(fill(secret, String));
  unpin(form);
  await refresh();
  form.reset();
  if (done) toast(done);
}

/** Makes `<form data-api="POST /v1/…">` work with no script of its own. A PATCH with fields sends only changes. */
export function startForms() {
  onSubmit("form[data-api]", async (body, form) => {
    const [method = "", path = ""] = (form.dataset.api ?? "").split(" ");
    const sent = method === "DELETE" && Object.keys(body).length === 0 ? undefined : body;
    const isEdit = method === "PATCH" && form.querySelector("[name]:not([type=hidden])");
    if (form.dataset.ifMatch) pin(form);
    const answer = onLatest(form, (ifMatch) => api(method, path, isEdit ? changesIn(form) : sent, { ifMatch }));
    await finish(form, await answer);
  });
  on("input", ".field", clearProblems);
  // The browser's own bubbles are in its language, not the page's. `invalid` does not bubble, hence the capture.
  const refuse = (/** @type {Event} */ event) => {
    const field = /** @type {HTMLInputElement} */ (event.target);
    event.preventDefault();
    markField(field, invalidity(field));
    if (field.form?.querySelector(":invalid:not(fieldset)") === field) field.focus();
  };
  document.addEventListener("invalid", refuse, true);
}

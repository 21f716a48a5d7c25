// The pad's forms: a settlement, card counts, a confirmation and corrections. What is typed survives a reload.

import { all, find, on } from "../dom.js";
import { onSubmit } from "../forms.js";
import { markField } from "../problems.js";
import { pin, staleNotice, unpin } from "../stale.js";
import { explainRefusal } from "./faults.js";
import { add, discard, entries, outbox } from "./outbox.js";
import { keep, kept, names, pad } from "./table.js";

const FEWEST_TO_PLAY_ON = 7;

const fieldsOf = (/** @type {Element} */ form) =>
  /** @type {HTMLInputElement[]} */ (all("input:not([type=hidden]), select", form));
const isTick = (/** @type {HTMLInputElement} */ { type }) => type === "radio" || type === "checkbox";
/** A field's place in a draft, which holds when a latecomer adds fields to the form. */
const keyOf = (/** @type {HTMLInputElement} */ field) => (isTick(field) ? `${field.name}=${field.value}` : field.name);

/**
 * @param {Record<string, any>} body
 * @param {HTMLFormElement} form
 */
function counts({ set, eliminated_after, ...body }, form) {
  for (const list of ["rebels", "victims", "resigned"]) body[list] = body[list]?.map(Number);
  if (!set) return { path: `${form.dataset.entry}/result`, body: { ...body, eliminated_after } };
  const cards = all("[name^=cards]", form).map((field, seat) =>
    field.matches("[readonly]") ? null : body.cards[seat],
  );
  return { path: `${form.dataset.entry}/sets/${set}/counts`, body: { ...body, cards } };
}

/** @param {Record<string, any>} body */
function wholeSet({ rounds = [], by_seat = {}, ...body }) {
  /** @param {string[]} cards */
  const made = (cards = []) => cards.flatMap((card, seat) => ({ seat, card: card === "unseen" ? null : card }));
  const full = Array.from(rounds, (/** @type {string[] | undefined} */ cards) =>
    names().map((_, seat) => cards?.[seat] ?? null),
  );
  return { ...body, rounds: full, steals: made(by_seat.steals), discards: made(by_seat.discards) };
}

onSubmit("[data-entry]", (given, form) => {
  if (entries().some((entry) => entry.form === form.id)) return;
  const { entry = "", method = "PUT" } = form.dataset;
  given.seats &&= given.seats.map(Number);
  const body = "set" in form.dataset ? wholeSet(given) : given;
  const request = "counts" in form.dataset ? counts(given, form) : { path: entry, body };
  add({ kind: "form", method, form: form.id, version: pad.dataset.version, basis: pin(form), ...request });
});

// A correction starts from what is in, so it keeps no draft.
on("input", "[data-entry]:not([data-version])", (form) => {
  const draft = fieldsOf(form).map((field) => [keyOf(field), isTick(field) ? field.checked : field.value]);
  keep(form.id, Object.fromEntries(draft));
  keep(`${form.id}.basis`, pin(form));
});

/** @param {string} id A form's. */
function forgetDraft(id) {
  keep(id, null);
  keep(`${id}.basis`, null);
}

on("reset", "[data-entry]", (form) => forgetDraft(form.id));

on("input", "[data-counts] [name^=cards]", () => {
  const cards = fieldsOf(find(".counts")).map(({ value }) => value);
  if (cards.some((count) => count === "")) return;
  const open = new Set(cards).size < cards.length || cards.filter((count) => +count < FEWEST_TO_PLAY_ON).length > 1;
  find("[data-ties] summary").classList.toggle("needed", open);
});

function restore() {
  for (const form of all("[data-entry]")) {
    const [draft, basis] = [kept(form.id) ?? {}, kept(`${form.id}.basis`)];
    if (basis) pin(form, basis);
    staleNotice(form);
    for (const field of fieldsOf(form)) {
      const value = field.readOnly ? field.defaultValue : draft[keyOf(field)];
      if (typeof value === "boolean") field.checked = value;
      else if (value !== undefined && field.value !== value) field.value = value;
    }
    const isSending = entries().some((entry) => entry.form === form.id);
    form.classList.toggle("sending", isSending);
    for (const button of all("button.primary", form)) button.setAttribute("aria-disabled", String(isSending));
  }
}

outbox.addEventListener("accepted", (event) => {
  const { form } = /** @type {CustomEvent} */ (event).detail;
  if (!form) return;
  forgetDraft(form);
  const element = document.getElementById(form);
  if (element) unpin(element);
  const back = element?.dataset.back;
  if (back) history.replaceState(null, "", back);
  // An online table has no pad to go back to.
  const leave = element?.dataset.leave;
  if (leave) outbox.addEventListener("change", () => entries().length === 0 && location.assign(leave));
  scrollTo(0, 0);
});

// A form that is still on the page holds the entry, so the refusal stands beside its field.
outbox.addEventListener("refused", (event) => {
  const entry = /** @type {CustomEvent} */ (event).detail;
  const form = entry.form && document.getElementById(entry.form);
  if (!(form instanceof HTMLFormElement)) return;
  discard(entry);
  const stale = staleNotice(form);
  if (stale) return stale.focus();
  const named = entry.refusal.pointer?.slice(1);
  const field = fieldsOf(form).find(({ name }) => name === named);
  const submit = find("button.primary", form);
  if (field) markField(field, explainRefusal(entry.refusal));
  else submit.before(Object.assign(explainRefusal(entry.refusal), { className: "notice bad problem", role: "alert" }));
  (field ?? submit).focus();
});

outbox.addEventListener("change", restore);
document.addEventListener("refreshed", restore);
restore();

// Shows what this device has yet to send, and what Herald would not take.

import { chip } from "../cards.js";
import { all, h, on } from "../dom.js";
import { toast } from "../notify.js";
import { t } from "../text.js";
import { explainRefusal } from "./faults.js";
import { amend, discard, entries, outbox } from "./outbox.js";

/** @param {import("./outbox.js").Entry} entry */
function row({ kind, round, body, refusal }) {
  const label = kind === "round" ? t("round.title", { n: round }) : t(kind === "undo" ? "common.undo" : "pad.entry");
  const cards = (body.cards ?? []).filter((/** @type {unknown} */ card) => card !== null);
  const shown = cards.map((/** @type {any} */ card) => (kind === "round" ? chip(card) : h("span", {}, card)));
  const line = h("p", { class: "row" }, h("b", {}, label), ...shown);
  if (!refusal) return h("div", { class: "notice waiting" }, line);
  const button = (/** @type {string} */ action) =>
    h("button", { type: "button", class: "small", "data-refused": action }, t(`pad.refused.${action}`));
  const signIn = h("a", { href: `/sign-in?next=${encodeURIComponent(location.pathname)}` }, t("account.sign_in"));
  return h(
    "div",
    { class: "notice bad stack tight name", role: "alert" },
    line,
    explainRefusal(refusal),
    h("p", { class: "row" }, button("retry"), button("discard"), refusal.status === 401 && signIn),
  );
}

let shown = "";

function paint() {
  const waiting = entries();
  const text = waiting.length > 0 ? t("pad.waiting", { n: waiting.length }) : t("pad.saved");
  for (const status of all("#saved")) if (status.textContent !== text) status.textContent = text;
  for (const list of all("#outbox")) {
    const state = JSON.stringify(waiting.map(({ key, refusal }) => [key, refusal]));
    if (state !== shown) list.replaceChildren(...waiting.map(row));
    shown = state;
  }
}

on("click", "[data-refused]", ({ dataset }) => {
  const [first] = entries();
  if (first && dataset.refused === "retry") amend(first, { refusal: undefined });
  else if (first) discard(first);
});
outbox.addEventListener("refused", (event) => {
  const { kind, refusal } = /** @type {CustomEvent} */ (event).detail;
  if (kind === "undo") toast(explainRefusal(refusal), "bad");
});
// Nothing would be lost, but it would wait until this pad is opened here again.
addEventListener("beforeunload", (event) => entries().some((entry) => !entry.refusal) && event.preventDefault());
outbox.addEventListener("change", paint);
document.addEventListener("refreshed", paint);
paint();

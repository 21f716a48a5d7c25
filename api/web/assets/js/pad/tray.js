// Shows what this device has yet to send, and what Herald would not take.

import { chip } from "../cards.js";
import { all, h, on } from "../dom.js";
import { toast } from "../notify.js";
import { differences, listed } from "../stale.js";
import { t } from "../text.js";
import { explainRefusal } from "./faults.js";
import { amend, basisNow, discard, discardAll, entries, outbox } from "./outbox.js";

/** @param {import("./outbox.js").Entry} entry */
function row(entry) {
  const { kind, round, body, refusal, basis } = entry;
  const label = kind === "round" ? t("round.title", { n: round }) : t(kind === "undo" ? "common.undo" : "pad.entry");
  const cards = (body.cards ?? []).filter((/** @type {unknown} */ card) => card !== null);
  const shown = cards.map((/** @type {any} */ card) => (kind === "round" ? chip(card) : h("span", {}, card)));
  const line = h("p", { class: "row" }, h("b", {}, label), ...shown);
  if (!refusal) return h("div", { class: "notice waiting" }, line);
  const n = entries().length;
  const button = (/** @type {string} */ action) =>
    h("button", { type: "button", class: "small", "data-refused": action }, t(`pad.refused.${action}`, { n }));
  const changes = basis && refusal.status === 412 ? differences(basis, basisNow(entry)) : [];
  const signIn = h("a", { href: `/sign-in?next=${encodeURIComponent(location.pathname)}` }, t("account.sign_in"));
  return h(
    "div",
    { class: "notice bad stack tight name", role: "alert" },
    line,
    explainRefusal(refusal),
    changes.length > 0 && listed(changes),
    h(
      "p",
      { class: "row" },
      button("retry"),
      button("discard"),
      n > 1 && button("discard_all"),
      refusal.status === 401 && signIn,
    ),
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
  if (!first) return;
  if (dataset.refused === "discard_all") return discardAll();
  if (dataset.refused === "discard") return discard(first);
  // The choice holds for the rounds behind it too. A form that has left the page cannot be checked, so it stays as it was.
  for (const entry of entries()) if (entry.kind === "round") amend(entry, { basis: basisNow(entry) });
  amend(first, { refusal: undefined });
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

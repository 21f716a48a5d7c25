// Tapping each seat's card. The last tap enters the round.

import { all, find, on } from "../dom.js";
import { basisOf, differences } from "../stale.js";
import { t } from "../text.js";
import { add, amend, discard, entries, outbox } from "./outbox.js";
import { keep, kept, names, pad, path } from "./table.js";

const ROUNDS = 7;

/**
 * Whether the set's first `count` rounds hold a rebellion, with those that wait to be sent. Without a connection there
 * is no referee to ask, and the players have to stop all the same.
 * @param {number} count
 */
function hasRebellion(count) {
  const { set, rounds: entered = "[]" } = find("#picker").dataset;
  /** @type {(string | null)[][]} */
  const rounds = JSON.parse(entered);
  for (const entry of entries()) {
    if (entry.kind === "round" && entry.set === Number(set)) rounds[Number(entry.round) - 1] = entry.body.cards;
  }
  return all("#picker [data-seat]").some(({ dataset: { seat, left } }) => {
    const isCoup = (/** @type {unknown[]} */ cards) =>
      cards[Number(seat)] === "jester" && cards[Number(left)] === "king";
    return rounds.slice(0, count).filter(isCoup).length >= 2;
  });
}

/**
 * The round to tap, counting those that wait to be sent. It is null where only Herald can say what comes next.
 * One that Herald refused for a card comes first, to be tapped again.
 */
function due() {
  const picker = document.getElementById("picker");
  if (!picker) return null;
  const set = Number(picker.dataset.set);
  const waiting = entries();
  const [first, last] = [waiting[0], waiting.at(-1)];
  if (first?.kind === "round" && first.set === set && first.refusal?.pointer?.startsWith("/cards/")) {
    return { set, round: Number(first.round), refused: first };
  }
  if (!last) return { set, round: Number(picker.dataset.round) };
  if (first?.refusal || last.set !== set || !last.round) return null;
  const round = last.kind === "undo" ? last.round : last.round + 1;
  return round <= ROUNDS && !hasRebellion(round - 1) ? { set, round } : null;
}

/** @returns {(string | null)[]} By seat. */
function taps() {
  const [at, draft] = [due(), kept("taps")];
  if (at?.refused) return at.refused.body.cards.with(at.refused.refusal.seat, null);
  const fits = at && draft?.set === at.set && draft.round === at.round;
  // Taps that were for other names are dropped.
  return fits && differences(draft.basis ?? {}, basisOf(pad)).length === 0 ? draft.cards : names().map(() => null);
}

const untapped = (/** @type {(string | null)[]} */ cards) =>
  all("#picker [data-seat]").find(({ dataset }) => !cards[Number(dataset.seat)]);

function paint() {
  const [at, cards] = [due(), taps()];
  for (const title of all("#picker-title")) {
    const rebelled = !at && !entries()[0]?.refusal && hasRebellion(ROUNDS);
    const text = at ? t("round.title", { n: at.round }) : t(rebelled ? "pad.rebelled" : "pad.held_up");
    if (title.textContent !== text) title.textContent = text;
  }
  for (const row of all("#picker [data-seat]")) {
    for (const face of all("[data-card]", row)) {
      face.ariaPressed = String(cards[Number(row.dataset.seat)] === face.dataset.card);
      face.ariaDisabled = String(!at);
    }
  }
  for (const verdict of all("[data-verdict]")) verdict.hidden = entries().length > 0;
}

on("click", "#picker [data-card]", (face) => {
  const at = due();
  if (!at) return;
  const seat = Number(/** @type {HTMLElement} */ (face.closest("[data-seat]")).dataset.seat);
  const cards = taps().with(seat, face.dataset.card ?? null);
  const [{ set, round, refused }, basis] = [at, basisOf(pad)];
  if (refused) {
    amend(refused, { body: { cards }, refusal: untapped(cards) && refused.refusal });
  } else if (untapped(cards)) {
    keep("taps", { set, round, cards, basis });
    paint();
  } else {
    keep("taps", null);
    const request = { method: "PUT", path: `${path}/sets/${set}/rounds/${round}`, body: { cards } };
    add({ kind: "round", ...request, set, round, basis, version: pad.dataset.version });
  }
});

on("keydown", "body", (_, { key, target, ctrlKey, altKey, metaKey, repeat }) => {
  const typing = target instanceof Element && target.closest("input, select, textarea, dialog");
  const row = /^[1-5]$/.test(key) && !(typing || ctrlKey || altKey || metaKey || repeat) && untapped(taps());
  if (row) find(`[data-card]:nth-child(${key})`, row).click();
});

// Takes back the taps of an unfinished round, or else the last entry: here if it never left, and else at Herald.
on("click", "#undo", () => {
  const [at, last] = [due(), entries().at(-1)];
  if (!at?.refused && taps().some(Boolean)) {
    keep("taps", null);
    paint();
  } else if (last && !last.tried && last.kind !== "undo") {
    discard(last);
  } else {
    const undone = last?.kind === "round" ? last : at && { set: at.set, round: at.round - 1 };
    const version = last ? undefined : pad.dataset.version;
    add({
      kind: "undo",
      method: "POST",
      path: `${path}/undo`,
      body: {},
      version,
      set: undone?.set,
      round: undone?.round,
    });
  }
});

outbox.addEventListener("change", paint);
document.addEventListener("refreshed", paint);
paint();

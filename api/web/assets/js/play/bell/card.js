// The card in play, and the frame that showed it.

import { all, find } from "../../dom.js";
import { t } from "../../text.js";

/** @type {{contest: number, at: number}[]} The last two, the latest first. */
let shown = [];
let drawing = 0;

/** @param {string | null} name A class, or `null` for the back. */
export function turnUp(name) {
  for (const face of all("#faces .card")) face.classList.toggle("up", face.classList.contains(name ?? "back"));
}

/**
 * Shows a contest's card, unless it is showing already.
 * @param {import("./socket.js").Contest} contest
 */
export function showContest({ contest, card }) {
  if (contest <= drawing || !document.querySelector(".bell-table")) return;
  drawing = contest;
  if (card) {
    turnUp(card);
    // Two Kings in a row must not look like one.
    find("#faces").className = contest % 2 ? "odd" : "even";
    find("#said").replaceChildren(t(`class.${card}`));
  }
  // The callback runs just before its frame is painted. Its own argument is the frame's start, which can come before
  // the card's message did.
  requestAnimationFrame(() => {
    shown = [{ contest, at: performance.now() }, ...shown.slice(0, 1)];
  });
}

/**
 * The contest that was on the screen at that time. A press that waited behind a new card answers the one before.
 * @param {number} time An event's `timeStamp`.
 */
export const shownAt = (time) => shown.find(({ at }) => at <= time);

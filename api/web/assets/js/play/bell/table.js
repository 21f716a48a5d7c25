// Draws a game in progress from its state.

import { icon } from "../../cards.js";
import { find, h } from "../../dom.js";
import { morph } from "../../regions.js";
import { t } from "../../text.js";
import { showContest, turnUp } from "./card.js";
import { describe } from "./verdict.js";

/** @typedef {import("./socket.js").State} State */

/** @type {Record<string, number>} */
const VALUES = { king: 3, noble: 1, scholar: 2, citizen: 4, jester: 6 };

/** @type {import("./socket.js").Verdict | undefined} The last that anyone rang in. It stays until there is another. */
let latest;

/**
 * Changes an element's children only where they differ, so that a screen reader hears news alone.
 * @param {string} selector
 * @param {(Node | string)[]} children
 */
function fill(selector, children) {
  const element = find(selector);
  const next = /** @type {Element} */ (element.cloneNode());
  next.append(...children);
  morph(element, next);
}

/**
 * @param {import("./socket.js").Seat} seat
 * @param {State} state
 * @param {number | undefined} own
 */
function player({ seat, name, won, pile, owes, present }, { turn, options }, own) {
  const flips = options.flips === "turns" && seat === turn;
  return h(
    "li",
    { class: `${seat === own ? "own" : ""} ${flips ? "turn" : ""}` },
    h("b", { title: name }, name),
    won !== null && h("span", { class: "won", role: "img", "aria-label": t("bell.won_cards", { n: won }) }, won),
    pile !== null && h("small", {}, t("bell.pile", { n: pile })),
    owes ? h("small", { class: "owes" }, t("bell.owes", { n: owes })) : null,
    !present && h("small", { class: "owes" }, t("bell.away")),
  );
}

/** @param {State} state */
function drawCards({ open, table, sum, last_verdict: last }) {
  if (!open) turnUp(table.at(-1) ?? last?.card ?? null);
  find("#faces").classList.toggle("taken", table.length === 0 && last !== null);
  fill("#sum", sum === null ? [] : [t("bell.sum", { n: sum })]);
  const tile = (/** @type {string} */ name) =>
    h("li", { class: name, "aria-label": t(`class.${name}`) }, icon(name), VALUES[name]);
  fill("#face-up", table.map(tile));
}

/**
 * @param {State} state
 * @param {number | undefined} own
 */
function drawVerdict({ open, seats, options, last_verdict: last }, own) {
  if (last && (last.first !== null || last.evidence.rings.some(({ seat }) => seat === own))) latest = last;
  const physical = options.cards === "physical";
  const waiting = h("span", {}, t(physical ? "bell.ready.physical" : "bell.ready"));
  fill("#verdict", latest ? describe(latest, seats, own) : [waiting]);
  const fresh = latest && latest.contest === last?.contest && (physical || !open);
  find("#verdict").dataset.outcome = fresh ? latest?.outcome : "";
}

/**
 * @param {State} state
 * @param {number | undefined} own The reader's seat.
 * @param {number} asked The contest whose card the reader has asked to flip.
 */
export function drawTable(state, own, asked) {
  if (!document.querySelector(".bell-table")) return;
  if (state.open) showContest(state.open);
  const players = state.seats.map((seat) => player(seat, state, own));
  fill("#players", players);
  if (state.options.cards === "dealt") drawCards(state);
  drawVerdict(state, own);

  const flip = document.querySelector("#flip");
  if (flip) {
    const mine = state.turn === own;
    flip.setAttribute("aria-disabled", String(!mine || asked === state.next_contest));
    flip.textContent = t(!mine ? "bell.not_your_flip" : asked === state.next_contest ? "bell.flipping" : "bell.flip");
  }
  const call = document.querySelector("#call");
  if (call instanceof HTMLElement) {
    const hadFocus = call.contains(document.activeElement);
    call.hidden = state.last_verdict?.outcome !== "awaiting_call";
    call.dataset.contest = String(state.last_verdict?.contest);
    if (call.hidden && hadFocus) document.getElementById("ring")?.focus();
  }
}

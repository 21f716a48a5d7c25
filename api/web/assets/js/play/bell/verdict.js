// A verdict in words: who was first, by how much, and how the reader did.

import { h } from "../../dom.js";
import { t } from "../../text.js";

/** @param {number} ms */
const written = (ms) => (ms < 10 ? ms.toFixed(1) : ms.toFixed(0));

/**
 * @param {import("./socket.js").Verdict} verdict
 * @param {import("./socket.js").Seat[]} seats
 * @param {number | undefined} own The reader's seat.
 */
export function describe({ card, outcome, first, evidence, overrulings }, seats, own) {
  const ringOf = (/** @type {number | null | undefined} */ seat) => evidence.rings.find((ring) => ring.seat === seat);
  const [best, mine] = [ringOf(first)?.time_ms, first === own ? undefined : ringOf(own)];
  const facts = [];
  if (overrulings.length > 0) {
    facts.push(t("bell.overruled"));
  } else if (first !== null) {
    if (card && best != null) facts.push(`${written(best)} ms`);
    facts.push(evidence.margin_ms === null ? t("bell.alone") : t("bell.margin", { ms: written(evidence.margin_ms) }));
    if (evidence.close_call) facts.push(t(evidence.dead_heat ? "bell.dead_heat" : "bell.close_call"));
  }
  if (mine?.flags.includes("false_start")) facts.push(t("bell.too_soon"));
  else if (mine?.time_ms != null) facts.push(t(card ? "bell.own_time" : "bell.behind", { ms: written(mine.time_ms) }));

  const headline =
    first === null ? t(`bell.outcome.${outcome}`) : t(`bell.says.${outcome}`, { name: seats[first].name });
  return [h("b", {}, headline), h("span", {}, facts.join(" · "))];
}

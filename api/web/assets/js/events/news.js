// A hall of phones follows one event, so each refreshes only for the news that concerns it.

import { keepFresh } from "../live.js";

const GATHER_MS = 10;

/** What changes who sits where. */
export const SEATING = ["round_seated", "round_reseated", "round_undone", "seats_changed"];

/**
 * @param {string} event The tournament's id.
 * @param {(news: {type: string}) => boolean} matters
 * @param {import("../live.js").Reader & {entrant?: string}} options With `entrant`, the server sends only what concerns
 * them.
 */
export function refreshOn(event, matters, { entrant, ...reader }) {
  return keepFresh(`/v1/tournaments/${event}/stream${entrant ? `?entrant_id=${entrant}` : ""}`, {
    ...reader,
    matters: (message) => matters(message.event),
    // A pass is small and waited for; a list of the hall is spread out too.
    gather: entrant ? GATHER_MS : GATHER_MS + Math.random() * 600,
    pause: 0,
  });
}

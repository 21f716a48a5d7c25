// A hall of phones follows one event, so each refreshes only for the news that concerns it.

import { isFinal } from "../api.js";
import { sleep } from "../dom.js";
import { follow } from "../live.js";
import { refresh } from "../regions.js";

const GATHER_MS = 10;

/** What changes who sits where. */
export const SEATING = ["round_seated", "round_reseated", "round_undone", "seats_changed"];

/**
 * @param {string} event The tournament's id.
 * @param {(news: {type: string}) => boolean} matters
 * @param {{token?: string | null, after?: string, refused?: () => void, entrant?: string}} options With `entrant`, the
 * server sends only what concerns them.
 */
export function refreshOn(event, matters, options) {
  let due = false;
  async function catchUp() {
    if (due) return;
    due = true;
    // Gathers a burst of news into one request. A pass is small and waited for; a list of the hall is spread out too.
    await sleep(options.entrant ? GATHER_MS : GATHER_MS + Math.random() * 600);
    due = false;
    await refresh(options).catch((problem) => (isFinal(problem) ? options.refused?.() : setTimeout(catchUp, 3000)));
  }
  const only = options.entrant ? `?entrant_id=${options.entrant}` : "";
  follow(`/v1/tournaments/${event}/stream${only}`, (message) => matters(message.event) && catchUp(), options);
}

// A hall of phones follows one event, so each refreshes only for the news that concerns it.

import { sleep } from "../dom.js";
import { follow } from "../live.js";
import { refresh } from "../regions.js";

/** What changes who sits where. */
export const SEATING = ["round_seated", "round_reseated", "round_undone", "seats_changed"];

/**
 * @param {string} event The tournament's id.
 * @param {(news: {type: string}) => boolean} matters
 * @param {{token?: string | null, after?: string, refused?: () => void}} options
 */
export function refreshOn(event, matters, options) {
  let due = false;
  async function catchUp() {
    if (due) return;
    due = true;
    // Spreads the hall's requests, and gathers a burst of news into one.
    await sleep(Math.random() * 600);
    due = false;
    await refresh(options).catch((problem) =>
      problem.code === "offline" || problem.status === 429 ? setTimeout(catchUp, 3000) : options.refused?.(),
    );
  }
  follow(`/v1/tournaments/${event}/stream`, (message) => matters(message.event) && catchUp(), options);
}

// Tournaments made and played through the API, for tests of what comes after.

import { call, HOSTILE, signUp } from "./fixtures.js";

export const NAMES = [
  "김하늘",
  "Bo",
  HOSTILE,
  "이서준",
  "Chloe",
  "박지우",
  "Dmitri",
  "최유나",
  "Emeka",
  "정민호",
  "Farah",
  "한소율",
  "Gus",
];

/** Signs the page in, and makes an event of the first `count` names. Gives its page's path and its API's. */
export async function createEvent(page, count, settings) {
  await signUp(page);
  const body = { name: `${HOSTILE} Cup`, mode: "counts", entrants: NAMES.slice(0, count), seed: 1, ...settings };
  const event = await call(page, "POST", "/v1/tournaments", body);
  return { ...event, here: `/events/${event.id}`, v1: `/v1/tournaments/${event.id}` };
}

/** Counts that a table of `size` can end with. The first seat wins. */
export const counts = (size) => [27, 21, 16, 12, 9, 7].slice(0, size).map((cards) => cards - (size < 4 ? 5 : 0));

/** Gives a result to each table of a round that has none. */
export async function finishRound(page, v1, number) {
  const { tables } = await call(page, "GET", `${v1}/rounds/${number}`);
  for (const { match_id, seats } of tables.filter(({ status }) => status === "in_progress")) {
    await call(page, "PUT", `/v1/matches/${match_id}/result`, { cards: counts(seats.length) });
  }
}

/** Presses the button that opens a dialog, lets `fill` fill it in, and presses the dialog's button of the same name. */
export async function inDialog(page, name, fill = () => {}) {
  await page.getByRole("button", { name, exact: true }).click();
  const dialog = page.getByRole("dialog");
  await fill(dialog);
  await dialog.getByRole("button", { name, exact: true }).click();
  return dialog;
}

export async function typeCounts(page, cards) {
  for (const [seat, count] of cards.entries()) await page.locator(`[name="cards/${seat}"]`).fill(String(count));
}

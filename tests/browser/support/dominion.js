// Plays solo Dominion, on the page or through the API.

import { call, expect } from "./fixtures.js";

export const GAMES = "/v1/dominion/games";

export const gameOf = (page) => call(page, "GET", `${GAMES}/${new URL(page.url()).pathname.split("/").at(-1)}`);

/** Starts a game of the page's account, and opens it. */
export async function open(page, body = {}) {
  const game = await call(page, "POST", GAMES, body);
  await page.goto(`/play/dominion/${game.id}`);
  return game;
}

/** Does something that changes the game, and waits until the table shows that and takes the next press. */
export async function changing(page, act) {
  const version = await page.locator("#game").getAttribute("data-version");
  await act();
  await page.locator(`#game:not([data-version="${version}"], :has([aria-busy]))`).waitFor();
}

export const choose = (page, id) =>
  changing(page, async () => {
    const control = page.locator(`[data-choice="${id}"]`).last();
    const asks = await control.getAttribute("data-confirm");
    await control.click();
    if (asks) await page.locator("dialog[open] .primary").click();
  });

/** The first of the wishes that is on offer, or else the first choice. */
export const first = (offered, wishes) => wishes.find((id) => offered.includes(id)) ?? offered[0];

/** Buys money and Provinces through the API until the game is over. */
export async function finish(page, game, buys = ["Province", "Gold", "Silver"]) {
  while (game.decision) {
    const offered = game.decision.choices.map(({ id }) => id);
    const choice = first(offered, [...buys.map((card) => `buy:${card}`), "end_turn"]);
    game = await call(page, "POST", `${GAMES}/${game.id}/choices`, { version: game.version, choice });
  }
  expect(game.status).toBe("finished");
  return game;
}

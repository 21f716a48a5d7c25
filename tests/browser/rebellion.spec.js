import { createEvent } from "./support/events.js";
import { allowError, call, expect, HOSTILE, inspect, PHONE, signUp, test } from "./support/fixtures.js";
import { CLASSES, sealRows } from "./support/matches.js";

const prompt = (page) => page.locator("#prompt");
const step = (page, title) =>
  page.locator(".settlement li").filter({ has: page.getByRole("heading", { name: title, exact: true }) });

/** One tap lifts the card, and a second plays it. */
async function play(page, round, letter) {
  await expect(prompt(page)).toContainText(round ? `Round ${round}: your card` : "pick a card to discard");
  await page.getByRole("radio", { name: CLASSES[letter] }).click({ clickCount: 2 });
}

test("a newcomer faces bots in two clicks, and plays, resigns and replays by keyboard", async ({ page }) => {
  await page.goto("/");
  await page.getByRole("link", { name: "Play against bots" }).click();
  await inspect(page, "play");
  await page.getByRole("button", { name: "Deal against bots" }).click();
  await expect(prompt(page)).toHaveText("Round 1: your card against Bot 1?");
  await inspect(page, "match-start");

  // A rebellion among the bots can end the set early.
  for (const key of "1234524") {
    const asked = await page.locator("form.move").getAttribute("id");
    await page.keyboard.press(key);
    await page.keyboard.press("Enter");
    await expect(page.locator(`#${asked}`)).toHaveCount(0);
    if (await page.locator(".settlement").isVisible()) break;
  }
  if (await page.getByRole("button", { name: "Discard it" }).isVisible()) {
    await page.keyboard.press("Space");
    await page.keyboard.press("Enter");
  }
  await expect(page.getByRole("button", { name: "On to set 2" })).toBeFocused();
  await inspect(page, "match-settled");
  await page.keyboard.press("Enter");
  await expect(page.locator(".centre")).toHaveText("Set 2 of 5");

  await page.getByRole("button", { name: "Menu" }).press("Enter");
  await page.getByRole("button", { name: "Resign" }).press("Enter");
  await page.getByRole("dialog", { name: "Resign" }).getByRole("button", { name: "Resign" }).press("Enter");
  await expect(page.locator("#placings li").filter({ hasText: "Guest" })).toContainText("Resigned");
  await page.getByRole("link", { name: "Start" }).press("Enter");
  await expect(prompt(page)).toHaveText("Set 1 · Round 1");
  await page.keyboard.press("ArrowRight");
  await expect(prompt(page)).toHaveText("Set 1 · Round 2");
  const hand = page.locator("#hands dd").first().getByRole("img");
  await expect(hand).toHaveText(["3", "3", "4", "4", "4"]);
  await inspect(page, "match-replay");

  await page.goto("/play/games");
  await page.getByRole("link", { name: "Guest · Bot 1 · Bot 2 · Bot 3" }).press("Enter");
  await page.waitForLoadState();
  await page.getByRole("button", { name: "Play again" }).press("Enter");
  await expect(prompt(page)).toHaveText("Round 1: your card against Bot 1?");
});

test("two people play a match from its lobby to its placings, and a third watches", async ({ page: host, visitor }) => {
  await signUp(host);
  await host.goto("/play/friends");
  await host.getByLabel("Name at seat 1").fill("하늘");
  await host.getByLabel("Name at seat 2").fill(HOSTILE);
  await host.getByLabel("Sets").selectOption("2");
  await host.getByLabel("Seconds a move").fill("0");
  await host.getByRole("button", { name: "Get the join links" }).click();
  await expect(host.getByLabel("Seconds a move")).toHaveAccessibleErrorMessage("It must be 1 or more.");
  await inspect(host, "match-new");
  await host.getByLabel("Seconds a move").fill("3600");
  await host.keyboard.press("Enter");
  await expect(host.locator("#link-1 .qr")).toBeVisible();
  await inspect(host, "match-lobby");

  const [friend, watcher] = [await visitor({ viewport: PHONE }), await visitor({ locale: "ko-KR" })];
  await friend.goto(await host.locator("#link-1").getByLabel("Join link").inputValue());
  await play(friend, 1, "C");
  expect(friend.url()).not.toContain("token");
  await expect(host.getByText("Sealed")).toBeVisible();
  await watcher.goto(friend.url());
  await expect(prompt(watcher)).toHaveText("기다리는 중: 하늘");
  await expect(watcher.locator(".circle .card")).toHaveClass([/back/]);
  await host.getByRole("link", { name: "Go to the table" }).click();
  await play(host, 1, "S");
  await expect(friend.locator("#seat-0 .laid")).toHaveText("Scholar Won +2");
  await expect(friend.getByRole("timer")).toHaveText(/^(59|58|57):\d\d$/);
  for (const round of [2, 3]) await Promise.all([play(host, round, "S"), play(friend, round, "C")]);

  await expect(host.locator("#insight")).toContainText(`You choose once ${HOSTILE} has sealed`);
  await play(friend, 4, "K");
  await expect(host.locator("#insight .chip")).toHaveText("King");
  await inspect(host, "match-insight");

  allowError(friend, /ERR_INTERNET_DISCONNECTED|ERR_NETWORK_CHANGED/);
  await friend.context().setOffline(true);
  await play(host, 4, "J");
  await expect(friend.locator("#offline")).toContainText("The connection is down");
  await friend.context().setOffline(false);
  for (const [index, card] of [..."NSK"].entries()) {
    await Promise.all([play(host, 5 + index, "N"), play(friend, 5 + index, card)]);
  }
  await expect(step(friend, "Points").locator(".score")).toHaveText(["3", "13"]);
  await expect(step(friend, "Spoils").locator("dd").last().getByRole("img")).toHaveCount(5);
  await expect(step(friend, "Noble’s exploitation").locator(".chip")).toHaveCount(1);
  await expect(step(watcher, "귀족 착취")).toContainText("비공개 카드 한 장");
  await inspect(friend, "match-discard");
  await play(friend, null, "J");
  await expect(step(host, "Cards held").locator("dd")).toHaveText(["20 → 24 cards", "20 → 13 cards"]);
  await inspect(watcher, "match-watching-ko");

  await Promise.all([host, friend].map((page) => page.getByRole("button", { name: "On to set 2" }).click()));
  for (const round of [1, 2]) await Promise.all([play(host, round, "K"), play(friend, round, "J")]);
  await play(host, null, "C");
  await expect(prompt(host)).toHaveText("You win!");
  await expect(friend.locator("#placings li")).toHaveText([/1st\s+하늘\s+21 cards/, /2nd\s+<img.*\s+15 cards/]);
  await expect(step(friend, "Rebellion").getByRole("img", { name: "King" })).toHaveCount(2);
  await inspect(friend, "match-over");

  await host.goto("/play/games");
  await expect(host.getByRole("link", { name: `하늘 · ${HOSTILE}` })).toHaveCount(1);
  await inspect(host, "play-games");
  await host.getByRole("link", { name: "Statistics" }).click();
  await expect(host.getByRole("row", { name: /^Rebellion/ }).first()).toContainText("50.0%");
  await inspect(host, "play-statistics");
  await host.getByLabel("Players").selectOption("3");
  await expect(host.getByRole("heading", { name: "No finished match fits" })).toBeVisible();
});

test("a private table opens only to its newest link, where the insight shows a hand", async ({ page, visitor }) => {
  await signUp(page);
  const seats = [{}, { name: HOSTILE }, {}, {}, {}, {}];
  const match = await call(page, "POST", "/v1/matches", { seats, options: { insight: "hand" } });
  await sealRows(page, match, ["SSS", "KKN", "JCN", "CCJ", "NKK", "CJC"]);
  const player = await visitor({ locale: "ko-KR" });
  await player.goto(`/matches/${match.id}`);
  await expect(player.getByRole("heading", { level: 1 })).toHaveText("비공개이거나 없어진 게임입니다");
  await player.goto(match.join_links[0].path);
  await expect(player.locator("#insight").getByRole("img")).toHaveText(["2", "3", "4", "4", "4"]);
  await inspect(player, "match-six-ko");

  await page.goto(`/matches/${match.id}/lobby`);
  await page.getByRole("button", { name: "New link: Player 1" }).click();
  allowError(player, /status of 401/);
  await page.getByRole("dialog").getByRole("button", { name: "New link" }).click();
  const link = await page.getByLabel("Join link").inputValue();
  await expect(player.getByRole("heading", { level: 1 })).toHaveText("비공개이거나 없어진 게임입니다", {
    timeout: 60_000,
  });
  await player.goto(link);
  await expect(prompt(player)).toContainText("4라운드");
});

test("an entrant goes from a private event to its table, and hears when it is called off", async ({
  page,
  visitor,
}) => {
  const { here, v1, entrants } = await createEvent(page, 3, { mode: "online", visibility: "private" });
  const { seat_token: token } = await call(page, "POST", `${v1}/entrants/${entrants[0].id}/token`, {});
  await call(page, "POST", `${v1}/rounds`, { number: 1 });
  const player = await visitor({ viewport: PHONE });
  await player.goto(`${here}/me#token=${token}`);
  await player.locator("a[data-with-token]").click();
  await play(player, 1, "K");
  await expect(prompt(player)).toHaveText(`Waiting for Bo, ${HOSTILE}`);
  await expect(player.getByRole("link", { name: "Round 1, table 1" })).toHaveAttribute("href", `${here}/me`);
  await call(page, "POST", `${v1}/rounds/1/undo`, { discard_results: true, reason: "Wrong seating" });
  await expect(player.getByText("This match was called off.")).toBeVisible();
});

test("the clock plays for someone who is too slow, and says so", async ({ page }) => {
  await page.goto("/play");
  const form = page.locator("#rebellion-bots");
  await form.getByLabel("Bots", { exact: true }).selectOption("1");
  await form.getByText("Options").click();
  await form.getByLabel("Seconds a move").fill("1");
  await page.keyboard.press("Enter");
  await play(page, 1, "N");
  await expect(page.getByText("Your time ran out")).toBeVisible();
  await expect(page.getByRole("img", { name: /played by Herald/ }).first()).toBeVisible();
});

test("a match kept at a real table leads to its pad, and shows its counts afterwards", async ({ page }) => {
  await signUp(page);
  await page.goto("/play/score");
  await page.getByLabel("Players", { exact: true }).selectOption("2");
  await page.getByLabel("Name at seat 2").fill(HOSTILE);
  await page.getByLabel("Card counts").check();
  await page.getByRole("button", { name: "Open the score pad" }).click();
  await expect(page).toHaveURL(/\/matches\/[\w-]+\/pad$/);
  const path = new URL(page.url()).pathname.replace("/pad", "");
  await page.goto(path);
  await expect(prompt(page)).toContainText("played with real cards");
  await call(page, "PUT", `/v1${path}/result`, { cards: [9, 22] });
  await expect(page.locator("#placings .name")).toHaveText([HOSTILE, "Player 1"]);
});

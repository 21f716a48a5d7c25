// A player at an online table can tell what has happened.

import { createEvent } from "./support/events.js";
import { button, call, expect, inspect, link, PHONE, signUp, test } from "./support/fixtures.js";
import { coveredSeats, sealRows } from "./support/matches.js";

test("a table shows the round's clock, that time is called, and the next round", async ({ page, visitor }) => {
  const stages = [{ kind: "swiss", rounds: 2 }];
  const { here, v1 } = await createEvent(page, 3, { mode: "online", visibility: "private", stages });
  const { entrants } = await call(page, "POST", `${v1}/seat-tokens`, {});
  const { tables } = await call(page, "POST", `${v1}/rounds`, { number: 1 });
  const phone = await visitor({ viewport: { width: 320, height: 568 }, locale: "ko-KR" });
  await phone.goto(`${here}/me#token=${entrants[0].seat_token}`);
  await link(phone, "내 테이블로 가기").click();
  await expect(phone.locator(".hand")).toBeVisible();

  const clock = (body) => call(page, "POST", `${v1}/rounds/1/clock`, body);
  await clock({ action: "start", minutes: 30 });
  await expect(phone.locator("#round-clock")).toHaveText(/^\s*29:\d\d\s*$/);
  await clock({ action: "pause" });
  await expect(phone.locator("#round-clock")).toContainText("정지");
  await inspect(phone, "table-clock-ko");
  await clock({ action: "call_time" });
  await expect(phone.locator("#time-called")).toHaveText("시간이 종료되어 1세트까지만 진행합니다.");
  expect(await coveredSeats(phone)).toEqual([]);
  await phone.setViewportSize(PHONE);
  expect(await coveredSeats(phone)).toEqual([]);

  await call(page, "POST", `${v1}/rounds/1/tables/1/abandon`, { reason: "Out of time" });
  const next = await call(page, "POST", `${v1}/rounds`, { number: 2 });
  await expect(phone.locator("#next-table")).toContainText("2라운드 자리가 나왔습니다");
  await inspect(phone, "table-next-round-ko");
  await page.goto(`/matches/${tables[0].match_id}`);
  await expect(page.locator("#next-round")).toHaveText("Round 2 has begun");
  await link(phone, "내 테이블로 가기").click();
  await expect(phone.locator("#game")).toHaveAttribute("data-id", next.tables[0].match_id);
  await expect(phone.locator(".hand")).toBeVisible();
});

test("a settlement stays until it is dismissed, and then the table is in view", async ({ page, visitor }) => {
  await signUp(page);
  const match = await call(page, "POST", "/v1/matches", {
    seats: [{}, {}],
    options: { move_seconds: 2, untimed_first_round: true },
  });
  const phone = await visitor({ viewport: PHONE });
  await phone.goto(match.join_links[0].path);
  await expect(phone.locator(".hand")).toBeVisible();
  // A rebellion, whose victim leaves the discard to the clock.
  await sealRows(page, match, ["JJ", "KK"]);
  await expect(phone.getByText("The match has gone on, and Herald has made")).toBeVisible();
  await phone.reload();
  await expect(phone.locator("#prompt")).toContainText("Set 1 is settled. You hold 22 cards.");
  await phone.locator("#so-far").scrollIntoViewIfNeeded();
  await phone.getByRole("button", { name: /^On to set/ }).click();
  await expect(phone.locator("#settlement-1")).toHaveCount(0);
  await expect(phone.locator(".circle")).toBeInViewport({ ratio: 1 });
});

test("the hand covers no seat on a small phone, upright or on its side", async ({ page, visitor }) => {
  await signUp(page);
  const phone = await visitor({ locale: "ko-KR", hasTouch: true });
  for (const size of [2, 4, 5, 6]) {
    const match = await call(page, "POST", "/v1/matches", {
      seats: Array(size).fill({}),
      options: { move_seconds: 600 },
    });
    await sealRows(page, match, [..."KNSCJK"].slice(0, size));
    await phone.goto(match.join_links[0].path);
    await expect(phone.locator(".hand")).toBeVisible();
    for (const [width, height] of [
      [320, 568],
      [844, 390],
      [568, 320],
      [390, 664],
      [360, 740],
    ]) {
      await phone.setViewportSize({ width, height });
      const folder = process.env.HERALD_SCREENSHOTS;
      if (folder) await phone.screenshot({ path: `${folder}/table-of-${size}-${width}.png` });
      expect.soft(await coveredSeats(phone), `${size} seats at ${width}×${height}`).toEqual([]);
      await expect.soft(phone.locator(".move button")).toBeInViewport({ ratio: 1 });
    }
  }
});

test("equal counts with different places come with the reason", async ({ page }) => {
  await signUp(page);
  const seats = ["하늘", "Bo", "Cy"].map((name) => ({ name }));
  const open = async (mode) => (await call(page, "POST", "/v1/matches", { mode, seats, options: { sets: 1 } })).id;
  const [scored, toppled] = [await open("counts"), await open("counts")];
  await call(page, "PUT", `/v1/matches/${scored}/result`, { cards: [20, 20, 15], scores: [7, 12, null] });
  for (const view of ["", "/pad"]) {
    await page.goto(`/matches/${scored}${view}`);
    await expect(page.locator("#ties li")).toHaveText([
      "Bo scored 12 in the last set",
      "하늘 scored 7 in the last set",
    ]);
  }
  await call(page, "PUT", `/v1/matches/${toppled}/sets/1/counts`, { cards: [20, 19, 20], rebels: [0] });
  await page.goto(`/matches/${toppled}`);
  await expect(page.locator("#ties li")).toHaveText([
    "하늘 rebelled in the last set",
    "Cy had no part in the rebellion",
  ]);
  await inspect(page, "match-tie");

  const missed = await open("counts");
  await call(page, "PUT", `/v1/matches/${missed}/result`, { places: [2, 1, null] });
  await page.goto(`/matches/${missed}`);
  await expect(page.locator("#placings li")).toHaveText([/1st\s+Bo\s*$/, /2nd\s+하늘\s*$/, /Cy\s+Did not play\s*$/]);
});

test("a rematch keeps every setting", async ({ page }) => {
  const options = { sets: 2, insight: "hand", move_seconds: 900 };
  const seats = [{ name: "하늘" }, { name: "봇 1", bot: "random" }];
  const first = await call(page, "POST", "/v1/matches", { seats, options, visibility: "private" });
  const [{ path, seat_token: token }] = first.join_links;
  await sealRows(page, first, ["K"]);
  await call(page, "POST", `/v1/matches/${first.id}/resignations`, {}, { token });
  await page.goto(path);
  await button(page, "Play again").click();
  await expect(page.locator(".hand")).toBeVisible();
  const id = await page.locator("#game").getAttribute("data-id");
  const own = await page.evaluate((id) => localStorage.getItem(`herald.seat.${id}`), id);
  const second = await call(page, "GET", `/v1/matches/${id}`, undefined, { token: own });
  expect(second.options).toEqual(first.options);
  expect(second.seats).toMatchObject(seats);
  expect((await fetch(`http://127.0.0.1:${process.env.HERALD_TEST_PORT}/v1/matches/${id}`)).status).toBe(404);
});

// A season on the pages: its rule, its defaults, its table and its final.

import {
  allowError,
  button,
  call,
  confirm,
  expect,
  follow,
  HOSTILE,
  inspect,
  PHONE,
  signUp,
  test,
} from "./support/fixtures.js";

/** Plays one table, at which the names place in their order. Gives the path of its result. */
async function play(page, season_id, name, entrants, visibility = "unlisted") {
  const event = { name, season_id, entrants, visibility, mode: "counts", stages: [{ kind: "single_table" }] };
  const { id } = await call(page, "POST", "/v1/tournaments", event);
  await call(page, "POST", `/v1/tournaments/${id}/rounds`, {});
  const result = `/v1/tournaments/${id}/rounds/1/tables/1/result`;
  await call(page, "PUT", result, { places: entrants.map((_, seat) => seat + 1) });
  return result;
}

const rows = (page) => page.locator("#season-table tbody tr");

test("an organizer makes a season with defaults, and its new event starts from them", async ({ page }) => {
  allowError(page, /status of 4(12|22)/);
  await signUp(page);
  await page.goto("/events");
  await follow(page, "Seasons");
  await page.getByLabel("Name of the season").fill(HOSTILE);
  await page.getByLabel("Points by place").fill("5, 7");
  await button(page, "Create the season").click();
  await expect(page.locator(".problem")).toContainText("lower place");
  await page.getByLabel("Points by place").fill("12 8.5,3");
  await page.getByLabel("Results that count").fill("2");
  await inspect(page, "seasons");
  await Promise.all([page.waitForEvent("load"), button(page, "Create the season").click()]);
  await expect(page.getByText("Points by final place: 12, 8.5, 3.")).toBeVisible();
  await inspect(page, "season-empty");
  const v1 = `/v1${new URL(page.url()).pathname}`;

  await follow(page, "Settings");
  await page.getByLabel("Game", { exact: true }).selectOption("bell");
  await page.getByLabel("Venue").fill("Mapo");
  await page.getByLabel("Time zone").fill("Seoul");
  await page.getByLabel("The same format for every event").check();
  await page.locator('[name="stages/0/rounds"]').fill("4");
  await button(page, "Save: Defaults for new events").click();
  await expect(page.getByLabel("Time zone")).toHaveAttribute("aria-invalid", "true");
  await page.getByLabel("Time zone").fill("Asia/Seoul");
  // Someone else sets what the form does not show.
  await call(page, "PATCH", v1, { defaults: { room: { tables: 6 } } });
  await button(page, "Save: Defaults for new events").click();
  await expect(page.locator("#toasts")).toContainText("Saved");
  await page.getByLabel("Results that count").fill("");
  await button(page, "Save: The season").click();
  await expect.poll(async () => (await call(page, "GET", v1)).best_of).toBe(null);
  await inspect(page, "season-settings");

  await follow(page, "New event");
  await expect(page.locator("#format")).toContainText("4 rounds");
  await inspect(page, "season-new-event");
  await Promise.all([page.waitForEvent("load"), button(page, "Create the event").click()]);
  const event = `/v1/tournaments/${page.url().split("/")[4]}`;
  expect(await call(page, "GET", event)).toMatchObject({
    name: expect.stringContaining("Palace Bell"),
    season_id: v1.split("/")[3],
    game: "bell",
    venue: "Mapo",
    time_zone: "Asia/Seoul",
    room: { tables: 6 },
    stages: [{ kind: "swiss", rounds: 4 }],
  });

  await follow(page, "Settings");
  for (const [label, joined] of [
    ["No season", 0],
    [HOSTILE, 1],
  ]) {
    await page.getByLabel("Counts for").selectOption({ label });
    await button(page, "Save: Season").click();
    await expect(page.getByRole("link", { name: "Season standings" })).toHaveCount(joined);
    await expect(page.locator("#in-season")).not.toHaveAttribute("aria-busy");
  }
  await follow(page, "Records");
  await expect(page.getByText("Left its season")).toBeVisible();

  await follow(page, "Season standings");
  await follow(page, "Settings");
  await page.getByRole("link", { name: "New webhook" }).click();
  await expect(page.getByLabel("What it follows")).toHaveValue(/^season /);
  await page.goBack();
  await button(page, "Delete the season").click();
  await confirm(page, "Delete");
  await page.waitForURL(/seasons$/);
  expect((await call(page, "GET", event)).season_id).toBe(null);
});

test("a phone follows the table through a correction, and the best go to a final", async ({ page, visitor }) => {
  await signUp(page);
  const rule = { name: "2027 마포 리그", description: HOSTILE, visibility: "unlisted", best_of: 2 };
  const { id } = await call(page, "POST", "/v1/seasons", rule);
  const first = await play(page, id, `1월 ${HOSTILE}`, ["김하늘", "Bo", HOSTILE]);
  await play(page, id, "Members only", ["Bo", "김하늘", "이서준"], "private");
  await play(page, id, "3월 정기전", ["이서준", "김하늘", "Bo"]);

  const phone = await visitor({ viewport: PHONE, locale: "ko" });
  await phone.goto(`/seasons/${id}`);
  await expect(rows(phone).locator("th")).toHaveText(["김하늘", "Bo", "이서준", HOSTILE]);
  await expect(rows(phone).locator("b")).toHaveText(["17", "17", "15", "5"]);
  await rows(phone).first().getByText("1 · 2 · (2)").click();
  await expect(rows(phone).first().locator("li")).toHaveText([/1월.*1위, 10점/s, /비공개 대회/, /반영 안 됨/]);
  await inspect(phone, "season-table-ko");
  await call(page, "PUT", first, { places: [3, 1, 1], reason: "Misread" }, { headers: { "if-match": "*" } });
  await expect(rows(phone).locator("th")).toHaveText(["Bo", "이서준", "김하늘", HOSTILE]);
  await expect(rows(phone).locator("b")).toHaveText(["18.5", "15", "14", "8.5"]);
  await follow(phone, "대회 목록");
  await expect(phone.locator(".event-tile")).toHaveCount(2);
  await inspect(phone, "season-events-ko");

  await call(page, "POST", "/v1/tournaments", { name: "Final", stages: [{ kind: "knockout" }] });
  await page.goto(`/seasons/${id}/events`);
  await expect(page.locator(".event-tile")).toHaveCount(3);
  await page.getByLabel("Down to rank").fill("2");
  await inspect(page, "season-final");
  await button(page, "Enter the season’s best").click();
  await expect(page.locator("#group-active li")).toHaveText([/Bo\s+Seed 1/, /이서준\s+Seed 2/]);
});

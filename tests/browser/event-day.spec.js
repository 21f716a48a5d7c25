import { readFileSync } from "node:fs";
import { createEvent, finishRound, inDialog, typeCounts } from "./support/events.js";
import { allowError, call, expect, HOSTILE, inspect, PHONE, signUp, test } from "./support/fixtures.js";

test("players of a private event sign up, wait, check in, report and confirm", async ({ page, visitor }) => {
  const settings = { entry: { cap: 2, check_in: true }, player_reports: true };
  const { here, v1 } = await createEvent(page, 1, settings);
  await page.goto(`${here}/entrants`);
  await page.getByRole("button", { name: "Make a link" }).click();
  const link = await page.getByRole("link", { name: "Open the sign-up page" }).getAttribute("href");

  const [first, second] = [await visitor({ viewport: PHONE }), await visitor({ viewport: PHONE, locale: "ko-KR" })];
  allowError(first, /status of (401|409)/);
  await first.goto(link);
  await first.getByLabel("Your name").fill("김하늘");
  await first.keyboard.press("Enter");
  await expect(first.getByLabel("Your name")).toHaveAccessibleErrorMessage(/already/);
  await inspect(first, "event-join");
  await first.getByLabel("Your name").fill(HOSTILE);
  await first.keyboard.press("Enter");
  await first.getByRole("button", { name: "Check in" }).click();
  await expect(first.locator(".place-card h2")).toHaveText("Checked in");
  await second.goto(link);
  await second.getByLabel("이름", { exact: true }).fill("Bo");
  await second.getByRole("button", { name: "대기자로 신청" }).click();
  await expect(second.locator(".place-card h2")).toHaveText("대기 중");
  await expect(page.locator("#group-waiting")).toContainText("Bo");
  await inspect(page, "event-entrants");

  await page.getByRole("link", { name: "김하늘" }).click();
  await inDialog(page, "Drop");
  await expect(second.locator(".place-card h2")).toHaveText("체크인 전");
  await page.getByRole("link", { name: "Entrants" }).click();
  await page.getByRole("button", { name: "Check in: Bo" }).click();
  await expect(page.getByText("2 of 2 checked in")).toBeVisible();
  await call(page, "POST", `${v1}/rounds`, { number: 1 });
  await expect(second.locator(".place-card h2")).toHaveText("1번 테이블");
  await inspect(second, "event-me-ko");

  // A new pass moves a player to another phone, and the old one finds out by itself.
  await page.getByRole("link", { name: HOSTILE }).click();
  await inDialog(page, "Make a new pass");
  const pass = await page.locator(".slip [data-copy]").getAttribute("data-copy");
  await inspect(page, "event-entrant");
  await expect(first.getByRole("heading", { name: "This browser has no pass", exact: true })).toBeVisible();
  await first.goto(pass);
  await first.getByRole("link", { name: "Report the result" }).click();
  await first.waitForLoadState();
  await typeCounts(first, [25, 14]);
  await first.getByRole("button", { name: "Report the counts" }).click();
  await expect(first.getByText("It counts once an opponent")).toBeVisible();
  expect((await call(page, "GET", v1)).status).toBe("in_progress");
  await expect(second.getByRole("heading", { name: `${HOSTILE} 님이 보고한 결과` })).toBeVisible();
  await inspect(second, "event-confirm-ko");
  await second.getByRole("button", { name: "이 결과가 맞습니다" }).click();
  await first.getByRole("link", { name: "Open my page" }).click();
  await expect(first.locator(".place-card h2")).toHaveText("Rank 1");
});

test("a pass leads to its online table, and staff's pages stay shut to a stranger", async ({ page, visitor }) => {
  const entrants = [HOSTILE, { name: "Filler", bot: "random" }];
  const { here, v1 } = await createEvent(page, 0, { mode: "online", entrants });
  const [{ seat_token: token }] = (await call(page, "POST", `${v1}/seat-tokens`, {})).entrants;
  const [{ match_id }] = (await call(page, "POST", `${v1}/rounds`, { number: 1 })).tables;
  const phone = await visitor({ viewport: PHONE });
  await phone.goto(`${here}/me#token=${token}`);
  await phone.getByRole("link", { name: "Go to my table" }).click();
  await expect(phone).toHaveURL(`/matches/${match_id}`);
  await expect(phone.locator("[data-viewer=player]")).toBeVisible();

  await signUp(phone);
  allowError(phone, /status of 40[34]/);
  expect((await phone.goto(here)).status()).toBe(404);
  await call(page, "PATCH", v1, { visibility: "public" });
  for (const name of ["settings", "passes", "slips"]) expect((await phone.goto(`${here}/${name}`)).status()).toBe(403);
  await phone.goto(`${here}/records`);
  await expect(phone.getByRole("heading", { level: 2 })).toHaveText(["Exports"]);
});

test("an organizer repairs a round, corrects a result and runs a knockout", async ({ page, visitor }) => {
  const stages = [{ kind: "swiss", rounds: 1, advance: 8 }];
  const { here, v1 } = await createEvent(page, 12, { stages, visibility: "public" });
  allowError(page, /status of (404|409|422)/);
  const helper = await visitor();
  const { username } = await signUp(helper);

  await page.goto(`${here}/settings`);
  await page.getByRole("button", { name: "Add a stage" }).click();
  await page.getByLabel("Go on, a table").fill("4");
  await page.getByRole("button", { name: "Save: Stages" }).click();
  await expect(page.getByLabel("Go on, a table")).toHaveAccessibleErrorMessage(/1 to 3/);
  await page.getByLabel("Go on, a table").fill("2");
  await page.keyboard.press("Enter");
  await expect(page.getByText("Swiss → Knockout")).toBeVisible();
  await page.getByLabel("Username").fill("nobody of that name");
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("Username")).toHaveAccessibleErrorMessage("No account has that username.");
  await page.getByLabel("Username").fill(username);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("button", { name: `Remove: ${username}` })).toBeVisible();
  await inspect(page, "event-settings");

  await call(page, "POST", `${v1}/rounds`, { number: 1 });
  await page.goto(`${here}/entrants`);
  const file = { name: "late.csv", mimeType: "text/csv", buffer: Buffer.from("Name,Club\nGus,Busan\n") };
  await page.getByLabel("Or a file").setInputFiles(file);
  await page.getByRole("button", { name: "Add", exact: true }).click();
  await expect(page.locator("#group-active")).toContainText("Gus Busan");
  await page.goto(here);
  await page.getByRole("link", { name: "Seat again" }).click();
  await page.getByRole("button", { name: "Seat them so" }).click();
  await page.waitForURL(here);
  await expect(page.locator(".seats .name")).toHaveCount(13);
  await inDialog(page, "Start the clock");
  await page.getByRole("button", { name: "Pause" }).click();
  await expect(page.locator(".clock")).toContainText("paused");
  await page.getByRole("button", { name: "+5 min" }).click();
  await expect(page.getByRole("timer")).toHaveText(/^(35:00|3[0-4]:\d\d)$/);
  for (const [paper, selector, count] of [
    ["slips", ".slip .qr", 13],
    ["sheets", ".score-sheet .qr", 3],
  ]) {
    await page.goto(`${here}/${paper}`);
    await expect(page.locator(selector)).toHaveCount(count);
    await inspect(page, `event-${paper}`);
  }

  await page.goto(`${here}/passes`);
  await inDialog(page, "Make a pass for everyone");
  await expect(page.locator(".slip .qr")).toHaveCount(13);
  await inspect(page, "event-passes");

  await finishRound(page, v1, 1);
  await page.goto(here);
  const dialog = await inDialog(page, "Undo the round");
  await expect(dialog.getByRole("alert")).toContainText("Play has begun");
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Start round 2" }).click();
  await expect(page.locator("#round-2")).toBeVisible();

  // A scorekeeper may correct, but not run the event. The desk then says that the cut would be another.
  await helper.goto(`${here}?round=1`);
  await expect(helper.getByRole("link", { name: "Settings" })).toHaveCount(0);
  await helper.getByRole("link", { name: "View or correct" }).last().click();
  await helper.getByRole("link", { name: "Correct the result" }).click();
  await helper.waitForLoadState();
  await typeCounts(helper, [12, 16, 21, 27]);
  await helper.getByLabel("Reason", { exact: true }).first().fill(`${HOSTILE} read upside down`);
  await helper.getByRole("button", { name: "Save the correction" }).click();
  await expect(page.getByText("others would have qualified for round 2")).toBeVisible();
  await page.getByRole("link", { name: "Seat again" }).click();
  await page.getByRole("link", { name: "Make the cut again" }).click();
  await expect(page.locator("#moves")).toContainText("No seat");
  await page.getByRole("button", { name: "Seat them so" }).click();
  await page.waitForURL(here);
  await expect(page.getByText("others would have qualified")).toBeHidden();
  await finishRound(page, v1, 2);
  await call(page, "POST", `${v1}/rounds`, { number: 3 });
  await finishRound(page, v1, 3);
  await helper.goto(`${here}/bracket`);
  await expect(helper.locator("#bracket-lines path")).toHaveCount(4);
  await inspect(helper, "event-bracket");

  await page.goto(`${here}/entrants`);
  await page.getByRole("link", { name: "Bo", exact: true }).click();
  await page.waitForLoadState();
  await page.getByRole("textbox", { name: "Name" }).fill("Bo Kim");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { name: "Bo Kim" })).toBeVisible();
  const because = (reason) => (form) => form.getByLabel("Reason").fill(reason);
  await expect(await inDialog(page, "Give a penalty", because("Slow play"))).toBeHidden();
  await inDialog(page, "Disqualify", because("Marked cards"));
  await expect(page.getByRole("button", { name: "Reinstate" })).toBeVisible();
  await page.getByRole("link", { name: "Records" }).click();
  for (const text of ["Bo → Bo Kim", "Slow play", "Marked cards", `${HOSTILE} read upside down`, username]) {
    await expect(page.locator(".timeline")).toContainText(text);
  }
  await inspect(page, "event-records");
  const download = async (name) => {
    const [saved] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name }).click()]);
    return saved.path();
  };
  expect(
    readFileSync(await download("Standings: CSV"), "utf8")
      .trim()
      .split("\n")
      .at(-1),
  ).toContain("Bo Kim");
  const archive = await download("JSON");
  await helper.goto("/events");
  await inDialog(helper, "Import", (form) => form.getByLabel("Exported event").setInputFiles(archive));
  await expect(helper.getByRole("link", { name: "Settings" })).toBeVisible();
  await expect(helper.locator(".champion")).toBeVisible();
});

// Bell tournaments, events that run themselves, and what an event tells people.

import { createEvent, inDialog, NAMES, typeCounts } from "./support/events.js";
import { button, call, confirm, expect, follow, HOSTILE, inspect, PHONE, signUp, test } from "./support/fixtures.js";

const apiOf = (page) => `/v1/tournaments/${new URL(page.url()).pathname.split("/")[2]}`;

/** Each entrant's phone, on their own page. */
async function phonesOf(page, visitor, v1, options = {}) {
  const phones = [];
  for (const { seat_token } of (await call(page, "POST", `${v1}/seat-tokens`, {})).entrants) {
    const phone = await visitor({ viewport: PHONE, ...options });
    await phone.goto(`${v1.replace("/v1/tournaments", "/events")}/me#token=${seat_token}`);
    phones.push(phone);
  }
  return phones;
}

test("twelve play a Bell tournament with a real bell, from the form to the champion", async ({ page }) => {
  await signUp(page);
  await page.goto("/events/new");
  await page.getByLabel("Game", { exact: true }).selectOption("bell");
  await page.locator("[name=entrants]").fill(NAMES.slice(0, 12).join("\n"));
  await page.locator("[name=minutes]").fill("30");
  await expect(page.getByLabel("A real bell")).toBeChecked();
  await expect(page.locator("#format")).toHaveText(/2 rounds.*12 minutes/);
  await page.getByText("When and where").click();
  await page.getByLabel("Starts at").fill("2030-05-04T14:00");
  await page.getByLabel("Time zone").fill("Asia/Seoul");
  await page.getByLabel("Venue").fill(HOSTILE);
  await page.getByLabel("Description").fill("Bring a bell.\nAnd a friend.");
  await inspect(page, "bell-event-new");
  await button(page, "Create the event").click();
  await page.waitForURL(/events\/[\da-f-]{36}$/);
  const [desk, v1] = [page.url(), apiOf(page)];
  expect(await call(page, "GET", v1)).toMatchObject({
    name: expect.stringContaining("Palace Bell"),
    game: "bell",
    starts_at: "2030-05-04T05:00:00Z",
  });

  for (const round of [1, 2]) {
    await Promise.all([page.waitForEvent("load"), button(page, `Start round ${round}`).click()]);
    for (const table of [1, 2, 3]) {
      await page.locator(`#table-${table}`).getByRole("link", { name: "Enter the score" }).click();
      await page.waitForURL(/\/bell\//);
      await typeCounts(page, [40, 20, 20, 9]);
      if (round * table === 1) await inspect(page, "bell-event-sheet");
      await button(page, "Hand in the result").click();
      await expect(page.locator("#placings .placing b")).toHaveText(["1st", "2nd", "2nd", "4th"]);
      if (round * table === 1) {
        await button(page, "Correct the result").click();
        await typeCounts(page, [9, 20, 20, 40]);
        await page.getByLabel("Reason").fill("Read upside down");
        await button(page, "Save the correction").click();
        await expect(page.locator("#placings .placing b")).toHaveText(["4th", "2nd", "2nd", "1st"]);
        await inspect(page, "bell-event-result");
      }
      await page.goto(desk);
    }
  }
  await expect(page.locator(".champion")).toBeVisible();
  for (const name of ["about", "settings", "records", "sheets", "slips"]) {
    await page.goto(`${desk}/${name}`);
    await inspect(page, `bell-event-${name}`);
  }

  await page.goto("/events/players");
  await follow(page, "Palace Bell");
  await follow(page, "Chloe");
  await inspect(page, "bell-player");

  await page.goto(`${desk}/settings`);
  await expect(page.getByLabel("Starts at")).toHaveValue("2030-05-04T14:00");
  await page.getByLabel("Time zone").fill("America/New_York");
  await page.getByLabel("Venue").fill("");
  await button(page, "Save: When and where").click();
  await expect.poll(() => call(page, "GET", v1)).toMatchObject({ starts_at: "2030-05-04T18:00:00Z", venue: null });
  await page.goto((await call(page, "GET", `${v1}/rounds/1`)).tables.map((it) => `/matches/${it.match_id}/pad`)[0]);
  await expect(page).toHaveURL(/\/bell\//);
});

test("passes open a private Bell table, and its players report it", async ({ page, visitor }) => {
  const { v1 } = await createEvent(page, 2, { game: "bell", mode: "cards", player_reports: true });
  const [first, second] = await phonesOf(page, visitor, v1);
  await call(page, "POST", `${v1}/rounds`, {});
  await follow(first, "Go to my table");
  await expect(first.locator("#players li")).toHaveCount(2);
  await expect(async () => {
    await first.locator("#ring").click();
    await expect(first.locator("#call")).toBeVisible({ timeout: 2000 });
  }).toPass();
  await button(first, "Enter the score").click();
  await typeCounts(first, [20, 25]);
  await button(first, "Hand in the result").click();
  await expect(first.locator("#report")).toBeVisible();
  await inspect(first, "bell-event-report");
  await button(second, "Confirm the result").click();
  await expect(first.locator("#placings .placing b")).toHaveText(["2nd", "1st"]);
});

test("an online Bell event runs itself, and an announcement reaches its phones and projector", async ({
  page,
  visitor,
}) => {
  const stages = [{ kind: "swiss", rounds: 2, table_size: 2 }];
  const settings = { game: "bell", mode: "online", visibility: "unlisted", stages, autopilot: { pause_seconds: 1 } };
  const { v1, here } = await createEvent(page, 2, settings);
  const [[first, second], projector] = [await phonesOf(page, visitor, v1), await visitor({ locale: "ko" })];
  await call(page, "PATCH", v1, { starts_at: new Date().toISOString() });
  for (const phone of [first, second]) await button(phone, "Check in").click();
  await follow(first, "Go to my table");
  await expect(first.locator("#waiting")).toContainText("Not here yet");
  await expect(first.locator("#next-step")).toContainText("open the table by");

  await projector.goto(`${here}/projector`);
  await page.goto(here);
  await inDialog(page, "Announce", (dialog) => dialog.getByLabel("What to tell everyone").fill(HOSTILE));
  for (const screen of [first, second, projector]) await expect(screen.locator("#announcement")).toContainText(HOSTILE);
  await inspect(first, "bell-event-waiting");
  await inspect(second, "autopilot-pass");
  await inspect(projector, "announcement-projector");
  await inspect(page, "autopilot-desk");

  await follow(second, "Go to my table");
  for (const phone of [first, second]) await expect(phone.locator("#ring")).toBeVisible();
  await inspect(first, "bell-event-table");
  await call(page, "POST", `${v1}/rounds/1/clock`, { action: "call_time" });
  await expect(first.locator("#next-table")).toContainText("Round 2");
  await follow(first, "Go to my table");
  await expect(first.locator("#waiting")).toBeVisible();

  await button(page, "Take over").click();
  await confirm(page, "Take over");
  await expect(first.locator("#next-step")).toHaveCount(0);
  await page.goto(`${here}/records`);
  await inspect(page, "autopilot-records");
});

test("the form makes an online event that runs itself, with a time limit on moves", async ({ page }) => {
  await signUp(page);
  await page.goto("/events/new");
  await page.locator("[name=mode][value=online]").check();
  await page.getByLabel("Starts at").fill("2030-05-04T14:00");
  await inspect(page, "autopilot-new");
  await button(page, "Create the event").click();
  await page.waitForURL(/entrants$/);
  const event = await call(page, "GET", apiOf(page));
  expect(event).toMatchObject({
    autopilot: { grace_seconds: 180 },
    entry: { check_in: true },
    next_step: { round: 1 },
  });
  expect(event.stages.map(({ options }) => options.move_seconds)).toEqual([30, 30]);

  await page.goto(`/events/${event.id}/settings`);
  await page.getByLabel("Herald runs the event").uncheck();
  await button(page, "Save: Running itself").click();
  await expect.poll(async () => (await call(page, "GET", `/v1/tournaments/${event.id}`)).autopilot).toBeNull();
});

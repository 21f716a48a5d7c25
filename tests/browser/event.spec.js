import { counts, finishRound, NAMES, typeCounts } from "./support/events.js";
import { allowError, call, expect, HOSTILE, inspect, newUsername, PASSWORD, PHONE, test } from "./support/fixtures.js";

const seated = (page) => page.locator(".table-card .seats .name");

test("13 pasted names are seated within six clicks of signing up, and play to a final table", async ({
  page,
  visitor,
}) => {
  await page.goto("/");
  await page.getByRole("link", { name: "Run an event" }).click();
  await page.waitForLoadState();
  await page.getByLabel("Username").fill(newUsername());
  await page.getByLabel("Password").fill(PASSWORD);
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Done" }).click();
  await expect(page).toHaveURL("/events/new");

  // The browser counts the clicks, on this page and the next ones.
  const countClicks = () =>
    addEventListener("click", () => sessionStorage.setItem("clicks", +sessionStorage.clicks + 1 || 1));
  await page.addInitScript(countClicks);
  await page.evaluate(countClicks);
  await page.getByLabel("Names").click();
  await page.keyboard.insertText(NAMES.map((name, index) => `${index + 1}. ${name}`).join("\n"));
  await expect(page.locator("#format li")).toHaveText([
    /Mixer · 3 rounds.*called after 30 minutes.*top 4/,
    /Final table/,
  ]);
  await expect(page.locator("#list-report")).toContainText(`13 names: 김하늘, Bo, ${HOSTILE}`);
  await inspect(page, "event-new");
  await page.getByRole("button", { name: "Create the event" }).click();
  await expect(seated(page)).toHaveCount(13);
  await inspect(page, "event-preview");
  await page.getByRole("button", { name: "Start round 1" }).click();
  await expect(page.getByText("3 tables are still playing")).toBeVisible();
  expect((await seated(page).allInnerTexts()).sort()).toEqual(NAMES.toSorted());
  const clicks = await page.evaluate(() => Number(sessionStorage.clicks));
  expect(clicks).toBeGreaterThan(0);
  expect(clicks).toBeLessThanOrEqual(6);

  const here = new URL(page.url()).pathname;
  const v1 = here.replace("/events", "/v1/tournaments");
  const tableOf = async (round, name) =>
    (await call(page, "GET", `${v1}/rounds/${round}`)).tables.find(({ seats }) => seats.some((it) => it.name === name));
  const [wall, phone] = [await visitor(), await visitor({ locale: "ko-KR", viewport: PHONE })];
  await wall.goto(`${here}/projector`);
  await expect(wall.getByRole("timer")).toHaveText(/^(30:00|2\d:\d\d)$/);
  await phone.goto(`${here}/find`);
  await inspect(phone, "event-find-ko");
  await phone.getByLabel("이름으로 찾기").fill("하느");
  await expect(phone.locator(".finder a:visible")).toHaveCount(1);
  await phone.locator(".finder a:visible").click();
  await expect(phone.locator(".place-card h2")).toHaveText(`${(await tableOf(1, "김하늘")).number}번 테이블`);

  allowError(page, /status of 422/);
  await page.getByRole("link", { name: "Enter the score" }).first().click();
  await page.waitForLoadState();
  const size = await page.locator(".counts input").count();
  await typeCounts(page, Array(size).fill(30));
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText(`That makes ${30 * size} cards`);
  await inspect(page, "pad-counts");
  await typeCounts(page, counts(size));
  await page.keyboard.press("Enter");
  await page.getByRole("link", { name: "Back to the tables" }).click();
  await expect(wall.getByText("2 tables are still playing")).toBeVisible();
  await inspect(page, "event-round");
  await inspect(wall, "event-projector");
  await finishRound(page, v1, 1);

  // The desk follows the results, and starts exactly the tables that it shows.
  await expect(page.getByRole("button", { name: "Start round 2" })).toBeVisible();
  await page.getByRole("button", { name: "Draw again" }).click();
  await expect(page.getByRole("button", { name: "Back to the first draw" })).toBeVisible();
  const movable = page.locator(".movable");
  const drawn = await movable.allInnerTexts();
  const swapped = drawn.with(0, drawn[12]).with(12, drawn[0]);
  await movable.first().press("Enter");
  await movable.last().press("Enter");
  await expect(movable).toHaveText(swapped);
  await page.getByRole("button", { name: "Start round 2" }).click();
  await expect(page.locator("#round-2 .seats .name")).toHaveText(swapped);
  await expect(phone.locator(".place-card")).toContainText(`2라운드 ${(await tableOf(2, "김하늘")).number}번 테이블`);
  await finishRound(page, v1, 2);
  await page.getByRole("button", { name: "Start round 3" }).click();
  await expect(page.locator("#round-3")).toBeVisible();
  await finishRound(page, v1, 3);

  const best = (await call(page, "GET", `${v1}/standings`)).items.slice(0, 4).map(({ name }) => name);
  await page.getByRole("button", { name: "Start round 4" }).click();
  await expect(page.locator("#round-4")).toContainText("Final table");
  await expect(page).toHaveURL(here);
  const finalists = await page.locator("#round-4 .seats .name").allInnerTexts();
  expect(finalists.toSorted()).toEqual(best.toSorted());
  await page.getByRole("link", { name: "Enter the score" }).click();
  await page.waitForLoadState();
  await typeCounts(page, [12, 31, 20, 9]);
  await page.keyboard.press("Enter");
  await expect(wall.locator(".champion h2")).toHaveText(finalists[1]);
  await expect(phone.locator(".place-card")).toContainText("대회가 끝났습니다");
  await page.goto(`${here}/standings`);
  await expect(page.locator("tbody th.name").first()).toHaveText(finalists[1]);
  await expect(page.locator("tbody th.name")).toHaveCount(13);
  await inspect(page, "event-standings");

  await page.goto("/events");
  await inspect(page, "events");
  await page.getByRole("link", { name: "Ratings" }).click();
  await inspect(page, "ratings");
  await page.getByRole("link", { name: HOSTILE }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(HOSTILE);
  await expect(page.getByRole("link", { name: "Round 3" })).toBeVisible();
  await inspect(page, "ratings-player");
});

import { allowError, button, call, expect, follow, HOSTILE, inspect, signUp, test } from "./support/fixtures.js";

const file = (text, name = "log.txt") => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
const row = (page, text) => page.locator(".reading tbody tr", { hasText: text });

const game = (score, turns) => `${score}점 ${turns}턴
사용된 왕국 카드 8종
-가격 2 : Cellar / Moat
-가격 3 : Village / Warehouse
-가격 4 : Militia / Smithy
-가격 5 : Market / Wharf
`;
const NOTES = `1인 도미니언 테플

Ver.SR091121b

${game(40, 20)}

${game(44, 22)}

생각해 볼 것

  1. Witch, Moat, Chapel은 혼자서는 쓸모가 없다.
  2. Gold 2장, Province 6장이면 40점 18턴쯤 된다.

다른 게임 소식
Ver.B2
 - 광대 3점

Ver. 090815

규칙
1. 준비
  가격 5 : Witch / Torturer
2. 뽑기
  대장장이 말고도 Moat, Laboratory, Library 역시 여기에 든다.

${game(52, 26)}`;

test.use({ timezoneId: "Asia/Seoul" });

test.beforeEach(async ({ page }) => {
  await page.goto("/lab");
  await signUp(page);
});

test("notes with prose between the games give just their games, and a formula", async ({ page }) => {
  await page.goto("/lab/import");
  await page.getByLabel("Drop a file here").setInputFiles(file(NOTES));
  await expect(page.locator(".reading .taken b")).toHaveText([
    "SR091121b",
    /^40 points · 20 turns · SR091121b · Cellar, Moat/,
    /^44 points · 22 turns · SR091121b/,
    /^52 points · 26 turns · SR091121b/,
  ]);
  await expect(row(page, "Ver.B2")).toContainText("could be the version of something else");
  await inspect(page, "lab-import-notes");
  await button(page, "Import 3 games").click();
  await follow(page, "See the formula");
  await expect(page.locator(".equation").last()).toHaveText("Par score = 2.000 × turns");
});

test("a log's columns are picked, its rows ticked and its turns typed, and an edit updates its game", async ({
  page,
}) => {
  allowError(page, /status of 422/);
  const log = `Datum;Punkte;Züge\n2026-03-01 21:30;41;18\n2026-03-02;44;\n2026-03-03;1;1\n2026-03-04;50;22\n`;
  const open = async (text) => {
    await page.getByLabel("Drop a file here").setInputFiles(file(text));
    await page.getByLabel("Column 2").selectOption("Score");
    await page.getByLabel("Züge").selectOption("Turns");
    await page.getByLabel("Datum").selectOption("Played on");
  };
  await page.goto("/lab/import");
  await open(log);
  await page.getByLabel("Turns of row 3").pressSequentially("21", { delay: 400 });
  await page.getByLabel("Use row 4").uncheck();
  await expect(row(page, "2026-03-02")).toContainText("44 points · 21 turns");
  await expect(row(page, "2026-03-03")).toContainText("You left it out.");
  await inspect(page, "lab-import-table");
  await button(page, "Import 3 games").dblclick();
  await expect(page.getByText("3 games were imported.")).toBeVisible();

  await open(log.replace(";50;", ";53;").replace(";44;", ";44;21").replace("2026-03-03;1;1\n", ""));
  await expect(row(page, "2026-03-04")).toContainText("Differs in: Score.");
  await page.getByLabel("Use row 4").check();
  await button(page, "Update 1 game").click();
  await expect(page.getByText("1 game was updated.")).toBeVisible();
  const { items } = await call(page, "GET", "/v1/dominion/playtests");
  expect(items.map(({ score, turns, played_at }) => [score, turns, played_at])).toEqual([
    [53, 22, "2026-03-04T00:00:00Z"],
    [44, 21, "2026-03-02T00:00:00Z"],
    [41, 18, "2026-03-01T12:30:00Z"],
  ]);
});

test("a list of entrants is overruled before the event is made, and again for latecomers", async ({ page }) => {
  allowError(page, /status of 422/);
  await page.goto("/events/new");
  await page
    .getByLabel("Names")
    .fill(`🎲 3월 정모\n1. 윤가람 010-0000-0001\n2. ${HOSTILE}\n3. 서나래\n\n대기\n1. 오미르`);
  await expect(row(page, "오미르")).toContainText("Waiting");
  await page.getByLabel("Use row 7").check();
  await page.getByLabel("Use row 4").uncheck();
  await expect(page.locator("#list-report")).toHaveText(`3 names: 윤가람, ${HOSTILE}, 오미르`);
  await inspect(page, "event-new-reading");
  await button(page, "Create the event").click();
  await expect(page).toHaveURL(/events\/[0-9a-f-]{36}/);

  await page.goto(`${page.url()}/entrants`);
  await page.getByLabel("Or a file").setInputFiles(file("Seoul,Gus\nBusan,Hal\n"));
  await expect(page.getByLabel("Names")).toHaveAccessibleErrorMessage(/unclear which part/);
  await page.getByLabel("Column 2").selectOption("Name");
  await page.getByLabel("Column 1").selectOption("Club or team");
  await expect(page.locator("#list-report")).toHaveText("2 names: Gus, Hal");
  await inspect(page, "event-entrants-reading");
  await page.getByRole("button", { name: "Add", exact: true }).click();
  await expect(page.locator("#group-active")).toContainText("Hal Busan");
  await expect(page.locator(".reading")).toHaveCount(0);
});

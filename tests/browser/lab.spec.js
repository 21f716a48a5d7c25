import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import {
  allowError,
  button,
  call,
  confirm,
  expect,
  follow,
  HOSTILE,
  inspect,
  link,
  signUp,
  test,
} from "./support/fixtures.js";

const DESIGNERS = resolve(import.meta.dirname, "../../domain/data/dominion/designer-games.json");

test("a dropped log is previewed, imported and fitted, and its formula published", async ({ page }) => {
  allowError(page, /status of 422/);
  await page.goto("/lab");
  await inspect(page, "lab-welcome");
  await signUp(page);
  await page.reload();
  await follow(page, "Import a log");

  const chooser = page.getByLabel("Drop a file here");
  await chooser.setInputFiles({ name: "list.txt", mimeType: "text/plain", buffer: Buffer.from("Buy sleeves") });
  await expect(chooser).toHaveAccessibleErrorMessage(/^No game was found/);
  const dataTransfer = await page.evaluateHandle((name) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([`score,turns,kingdom,${name}\n30,15,Warf,x\n"${name}",20,,\n`], name));
    return transfer;
  }, HOSTILE);
  await page.locator(".drop").dispatchEvent("drop", { dataTransfer });
  await expect(page.getByRole("list", { name: "1 row cannot be read" })).toContainText(/Row 3Score: .*<img src=x/);
  await expect(page.getByText('"Warf" was read as Wharf.')).toBeVisible();
  await inspect(page, "lab-import");
  await button(page, "Import only the 1 readable game").click();
  await button(page, "Undo: 1 game").click();
  await confirm(page, "Undo");
  await expect(page.getByText("The import is undone.")).toBeVisible();

  await chooser.setInputFiles(DESIGNERS);
  await button(page, "Import 8 games").click();
  await follow(page, "See the formula");
  await expect(page.locator(".equation")).toHaveText(["Rating = score ÷ turns", "Par score = 2.176 × turns"]);
  await expect(page.getByText("1.87 to 2.48").first()).toBeVisible();
  await expect(page.getByText("8 games are thin evidence.")).toBeVisible();
  await expect(page.getByRole("row", { name: "74 points" })).toContainText(/0\.94\s+2\.051/);
  await expect(page.locator(".par > div", { hasText: "18 turns" }).locator("b")).toHaveText("40");
  for (const plot of await page.locator(".plot img").all()) await expect(plot).toHaveJSProperty("naturalWidth", 540);
  await inspect(page, "lab-formula");

  await follow(page, "Versions");
  await expect(page.getByRole("heading", { name: "No clear difference" })).toBeVisible();
  await follow(page, "Fit");
  await button(page, "Publish").click();
  await page.getByLabel("Name, if you like").fill(HOSTILE);
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL("/lab/leaderboard/1");
  await expect(page.locator(".eyebrow")).toHaveText(`Formula 1 · ${HOSTILE}`);
  await expect(page.locator(".board tbody tr")).toHaveCount(8);
  await page.locator(".board a").first().click();
  await expect(page.getByRole("link", { name: "Formula 1" })).toBeVisible();
});

test("a game is checked as it is typed, then edited, filtered, exported and deleted", async ({ visitor }) => {
  const page = await visitor({ locale: "ko-KR", timezoneId: "America/Chicago" });
  await signUp(page);
  await page.goto("/lab/games/new");
  await page.getByLabel("왕국 카드", { exact: true }).fill(`마녀, moat, Warf, ${HOSTILE}`);
  await page.keyboard.press("Enter");
  await page.getByLabel("마녀", { exact: true }).fill("2");
  await page.getByLabel("게임 종료 시 덱 구성", { exact: true }).fill("사유지 3 / Province 6");
  await page.keyboard.press("Enter");
  await expect(page.getByText('"Warf" 표기를 부두 카드로 고쳐 읽었습니다.')).toBeVisible();
  await button(page, "덱을 센 39점을 점수로 쓰기").click();
  await button(page, "저장").click();
  await expect(page.getByLabel("턴 수")).toHaveAccessibleErrorMessage("꼭 입력해야 합니다.");
  await inspect(page, "lab-log");
  await page.getByLabel("턴 수").fill("18");
  await page.getByLabel("플레이한 날").fill("2009-11-21");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("39점 18턴");
  await expect(page.getByText("2009. 11. 21.")).toBeVisible();

  const route = `/v1/dominion/playtests/${page.url().split("/").pop()}`;
  const logged = await call(page, "GET", route);
  expect(logged.kingdom).toEqual(["Witch", "Moat", "Wharf", HOSTILE]);
  expect(logged.deck).toEqual({ Witch: 2, Estate: 3, Province: 6 });
  await follow(page, "고치기");
  await page.getByLabel("점수", { exact: true }).fill("40");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("40점 18턴");
  await expect(page.getByText("점수는 40점인데, 덱을 세어 보면 39점입니다.")).toBeVisible();
  expect(await call(page, "GET", route)).toEqual({ ...logged, score: 40, version: 2, warnings: expect.any(Array) });

  await call(page, "POST", "/v1/dominion/playtests", { score: 50, turns: 25 });
  await follow(page, "기록");
  await page.getByText("조건으로 거르기").click();
  await page.getByLabel("왕국 카드").fill("마녀");
  await page.keyboard.press("Enter");
  await page.waitForURL(encodeURI("/lab?card=마녀"));
  await expect(page.locator(".games > li > a")).toHaveText(["40점 18턴"]);
  await button(page, "내보내기").click();
  const [download] = await Promise.all([page.waitForEvent("download"), link(page, "JSON").click()]);
  expect(JSON.parse(readFileSync(await download.path(), "utf8")).map((game) => game.score)).toEqual([40]);
  await page.keyboard.press("Escape");
  await follow(page, "40점 18턴");
  await button(page, "삭제").click();
  await confirm(page, "삭제");
  await expect(page.locator(".games > li > a")).toHaveText(["50점 25턴"]);
});

test("a tester joins a study by its link, and hostile names stay text throughout it", async ({ page, visitor }) => {
  await signUp(page);
  await page.goto("/lab/studies");
  await button(page, "New study").click();
  await page.getByLabel("Name").fill(HOSTILE);
  await page.getByLabel("What it is about").fill(HOSTILE);
  await page.getByLabel("It is listed").check();
  await button(page, "Start the study").click();
  await button(page, "Make an invitation link").click();
  await expect(page.locator("#revealed code")).toContainText("/join#code=");
  const study = page.url().split("/").pop();

  const tester = await visitor({ locale: "ko-KR" });
  await tester.goto(await page.locator("#revealed code").textContent());
  await inspect(tester, "lab-join");
  const { username } = await signUp(tester);
  await tester.reload();
  await button(tester, "참여하기").click();
  await expect(tester).toHaveURL(`/lab?study_id=${study}`);
  const games = Array.from({ length: 12 }, (_, n) => ({
    score: 30 + 2 * n + 12 * (n % 2) + (n % 3),
    turns: 15 + n,
    rules: n % 2 ? HOSTILE : "SR091122",
    kingdom: [n % 2 ? "Witch" : "Moat", n % 5 ? "Village" : HOSTILE],
    deck: { [HOSTILE]: 1, Province: 5, Gold: 2 },
    ...Object.fromEntries(["player", "strategy", "notes"].map((field) => [field, HOSTILE])),
  }));
  await call(tester, "POST", `/v1/dominion/playtests/import?study_id=${study}`, games);
  await call(page, "POST", `/v1/dominion/formulas?study_id=${study}`, { name: HOSTILE });
  const [{ id }] = (await call(page, "GET", `/v1/dominion/playtests?study_id=${study}`)).items;

  const filter = new URLSearchParams({ study_id: study, player: HOSTILE });
  for (const [name, path] of Object.entries({
    studies: "/lab/studies",
    games: `/lab?${filter}`,
    game: `/lab/games/${id}`,
    cards: `/lab/formula/cards?study_id=${study}`,
    comparison: `/lab/formula/comparison?study_id=${study}`,
    leaderboard: `/lab/leaderboard?study_id=${study}`,
    "formula-ko": `/lab/formula?${filter}`,
  })) {
    await tester.goto(path);
    await expect(tester.locator("main")).toContainText(HOSTILE);
    await inspect(tester, `lab-${name}`);
  }
  await expect(tester.getByText("12판은 근거로 삼기에 적습니다.")).toBeVisible();
  await expect(button(tester, "발표하기")).toHaveCount(0);
  for (const plot of await tester.locator(".plot img").all()) {
    const drawn = await call(tester, "GET", await plot.getAttribute("src"));
    expect(drawn).toContain("(12판)");
    expect(drawn).not.toContain("onerror");
  }
  await tester.goto(`/lab/games/${id}/edit`);
  await expect(tester.getByLabel("플레이어")).toHaveValue(HOSTILE);
  await expect(tester.getByLabel(HOSTILE, { exact: true })).toHaveValue("1");

  await page.reload();
  await inspect(page, "lab-study");
  await button(page, `Remove: ${username}`).click();
  await confirm(page, "Remove");
  await expect(page.getByText("Nobody else has joined yet.")).toBeVisible();
  await tester.goto(`/lab/games/${id}`);
  await expect(tester.getByRole("heading", { level: 1 })).toHaveText("66점 26턴");
  await expect(link(tester, "고치기")).toHaveCount(0);
});

test("a deck is saved as it is shown, however it was typed and after going back", async ({ page }) => {
  await page.goto("/lab");
  await signUp(page);
  await page.goto("/lab/games/new");
  await page.getByLabel("Deck at the end", { exact: true }).fill("6 Province, 3x Estate, Gold x2, 은 4장, Copper");
  await page.keyboard.press("Enter");
  const shown = () =>
    page
      .locator(".counts input")
      .evaluateAll((fields) =>
        Object.fromEntries(fields.filter((field) => field.value).map((field) => [field.dataset.card, +field.value])),
      );
  expect(await shown()).toEqual({ Province: 6, Estate: 3, Gold: 2, Silver: 4, Copper: 1 });

  await page.goto("/lab");
  await page.goBack();
  await page.getByLabel("Score", { exact: true }).fill("39");
  await page.getByLabel("Turns", { exact: true }).fill("18");
  const deck = await shown();
  await Promise.all([page.waitForURL(/games\/[0-9a-f]/), page.keyboard.press("Enter")]);
  expect((await call(page, "GET", "/v1/dominion/playtests")).items[0].deck).toEqual(deck);
});

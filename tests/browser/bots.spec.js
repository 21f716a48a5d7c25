import { allowError, button, call, confirm, expect, follow, inspect, signUp, test } from "./support/fixtures.js";

const inKorean = async (page) => {
  await Promise.all([page.waitForEvent("load"), button(page, "한국어").click()]);
};

test("a kingdom's par is found, a buy list is tried against it, and games are rated by it", async ({
  page,
  visitor,
}) => {
  allowError(page, /status of 422/);
  await signUp(page);
  await page.goto("/lab/par");
  const picker = page.getByLabel("Kingdom", { exact: true });
  await picker.fill("Goons");
  await button(page, "Find the kingdom’s par").click();
  await expect(picker).toHaveAccessibleErrorMessage(/does not play Goons/);
  await button(page, "Remove: Goons").click();
  await picker.fill("Duke, Smithy");
  await button(page, "Find the kingdom’s par").click();
  await expect(page.getByText("The best that was found")).toBeVisible({ timeout: 30_000 });
  await expect(page.locator("#par .buy-list")).toContainText(/Province|Duchy/);

  const entries = page.getByRole("list", { name: "Buy list" }).getByRole("listitem");
  await button(page, "Add a card").click();
  await entries.last().getByLabel(/^Card/).selectOption("Smithy");
  await entries.last().getByText("No conditions").click();
  await entries.last().getByLabel("Copies at most").fill("1");
  await entries.last().getByRole("button", { name: "Move up" }).click();
  const sent = page.waitForRequest("**/bot-runs");
  await button(page, "Play it").click();
  const smithy = { card: "Smithy", max_owned: 1 };
  const buy = [{ card: "Province" }, { card: "Gold" }, smithy, { card: "Silver" }];
  expect((await sent).postDataJSON().strategy).toEqual({ buy });
  await expect(page.getByRole("img", { name: "Percent of games, by score" }).locator("polyline")).toHaveCount(2);
  await inspect(page, "lab-par");
  await button(page, "Start my list from this").click();
  await button(page, "Play it").click();
  await expect(page.getByText("100.0% of the kingdom’s par")).toBeVisible();

  const guest = await visitor();
  await guest.goto(page.url());
  await inKorean(guest);
  await expect(guest.getByText("찾아낸 최선")).toBeVisible();
  await inspect(guest, "lab-par-ko");

  const kingdom = new URL(page.url()).searchParams.get("kingdom").split(",");
  const other = (await call(page, "POST", "/v1/dominion/kingdoms", { size: 8 })).kingdom;
  for (const [score, turns, cards] of [
    [50, 20, kingdom],
    [61, 24, kingdom],
    [40, 19, other],
  ]) {
    await call(page, "POST", "/v1/dominion/playtests", { score, turns, kingdom: cards, rules: "SR091122" });
  }
  await page.goto("/lab");
  await expect(page.getByText(/\d+% of the kingdom’s par/)).toHaveCount(2);
  await page.getByRole("link", { name: /^50/ }).click();
  await expect(page.getByRole("heading", { name: "Against the best bot" })).toBeVisible();
  await inspect(page, "lab-game-par");

  await page.goto("/lab/formula");
  await follow(page, "Allow for the kingdom");
  await button(page, "Search for the missing pars").click();
  await expect(page.getByText("1 search is under way")).toBeVisible();
  await expect(async () => {
    await page.reload();
    await expect(page.getByText("has no par")).toHaveCount(0, { timeout: 100 });
  }).toPass();
  await expect(page.getByText(/^The pars predict these games/)).toBeVisible();
  await inspect(page, "lab-formula-kingdoms");
  await button(page, "Publish").click();
  await page.getByLabel("Allow for the kingdom").check();
  await page.getByRole("dialog").getByLabel("Model").selectOption("ratio");
  await confirm(page, "Publish");
  await page.waitForURL(/leaderboard/);
  await follow(page, "By kingdom too");
  await expect(page.locator(".board").getByText(/Kingdom’s par \d/)).toHaveCount(3);
  await inspect(page, "lab-leaderboard-kingdoms");
});

test("a balance report is started for two versions, drawn and deleted", async ({ page }) => {
  await signUp(page);
  await page.goto("/lab/par");
  await follow(page, "Balance");
  await page.getByLabel("Beside").selectOption("SR091122");
  await page.getByLabel("Cards in its piles").fill("5");
  await page.getByLabel("CPU minutes").fill("6");
  await inspect(page, "lab-balance-new");
  await button(page, "Start the report").click();
  const plots = page.getByRole("img", { name: "The winner’s turns, by b" });
  await expect(plots.locator("polyline")).toHaveCount(4, { timeout: 45_000 });
  await expect(page.getByText("These findings hold for these bots")).toBeVisible();
  await expect(
    page
      .getByRole("row", { name: /^Mean turns/ })
      .getByRole("cell")
      .last(),
  ).toContainText("−");
  await inspect(page, "lab-balance");
  await inKorean(page);
  await page.locator("details").evaluateAll((all) => all.map((details) => details.setAttribute("open", "")));
  await inspect(page, "lab-balance-ko");
  await button(page, "삭제").click();
  await confirm(page, "삭제");
  await expect(page.getByText("아직 보고서가 없습니다")).toBeVisible();
});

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

const pile = (page, card) => page.locator(`[data-buy="${card}"]`);

test("a solo game is played on a phone, undone, and logged", async ({ visitor }) => {
  const page = await visitor({ viewport: PHONE });
  await signUp(page);
  allowError(page, /status of 412/);
  await page.goto("/lab/solo");
  const kingdom = page.getByLabel("Kingdom", { exact: true });
  await kingdom.fill("Wich");
  await button(page, "Start").click();
  await expect(kingdom).toHaveAccessibleErrorMessage(/No card is called “Wich”/);
  await inspect(page, "solo-start");
  await kingdom.fill("Witch, Moat, Embargo, Smugglers, Swindler, Village, Smithy, Market");
  await page.getByText("How the rest are drawn").click();
  await page.getByLabel("Seed").fill("7");
  await button(page, "Start").click();

  const heading = page.getByRole("heading", { level: 1 });
  await page.waitForURL(/solo\/./);
  await pile(page, "Silver").click();
  await pile(page, "Embargo").click();
  await pile(page, "Curse").click();
  await button(page, "Remove: Curse").click();
  await page.reload();
  await button(page, "End turn 1").dblclick({ delay: 150 });
  await expect(page.locator("#news")).toContainText("You gain one Silver.");
  await expect(pile(page, "Silver")).toContainText("39 left");
  await button(page, "Undo").click();
  await expect(heading).toHaveText("Turn 1");
  await expect(pile(page, "Silver")).toContainText("40 left");
  await expect(page.locator("#news")).toContainText("Undone: the end of turn 1.");
  await expect(page.locator("#basket li")).toHaveText(["Silver", "Embargo"]);
  await button(page, "Remove: Silver").click();
  await button(page, "Remove: Embargo").click();

  await pile(page, "Province").press("Enter");
  await page.getByLabel("The pile for Embargo’s token", { exact: true }).selectOption("Gold");
  await page.getByRole("button", { name: "Play Embargo" }).click();
  await expect(pile(page, "Gold")).toContainText("1 token");
  await button(page, "End turn 1").press("Enter");
  await expect(button(page, "End turn 2")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(page.locator("#news")).toContainText(/Remove one \w+ from the supply/);
  await button(page, "Play Smugglers").click();
  await page
    .getByRole("button", { name: /^Gain / })
    .first()
    .click();
  await expect(page.locator("#news")).toContainText("You gain one");

  const route = `/v1/dominion/solo-sessions/${page.url().split("/").pop()}`;
  await call(page, "POST", `${route}/moves`, { type: "end_turn" });
  await button(page, "End turn 3").click();
  await expect(page.getByText("Someone changed this just now.")).toBeVisible();
  await expect(heading).toHaveText("Turn 4");
  await page.getByLabel("Moat defends me").check();
  await button(page, "End turn 4").click();
  // A Swindler is waiting for its card.
  await confirm(page, "End turn 4");
  await expect(heading).toHaveText("Turn 5");
  let session = await call(page, "GET", route);
  expect(session.last_move.command.defence).toBe("Moat");
  while (!session.state.swindles_open) session = await call(page, "POST", `${route}/moves`, { type: "end_turn" });
  await page.reload();
  await pile(page, "Province").click();
  await inspect(page, "solo-session");
  await page.getByLabel("The card that the Swindler trashed", { exact: true }).selectOption("Copper");
  await button(page, "Report: The card that the Swindler trashed").click();
  await expect(page.locator("#news")).toContainText("You trash one Copper.");

  session = await call(page, "GET", route);
  const provinces = session.state.supply.find(({ card }) => card === "Province").left;
  await pile(page, "Province").click({ clickCount: provinces + 1 });
  await button(page, `End turn ${session.turn}`).click();
  await expect(heading).toHaveText(`Over in ${session.turn} turns`);
  await button(page, "한국어").click();
  await expect(page.locator("#news")).toContainText("속주가 바닥나 게임이 끝났습니다.");
  await inspect(page, "solo-over");
  await button(page, "이 게임 기록하기").click();
  await expect(heading).toHaveText(`${session.points + 6 * provinces}점 ${session.turn}턴`);
});

test("a rule version is changed, simulated, copied and saved", async ({ page }) => {
  await signUp(page);
  allowError(page, /status of 422/);
  await page.goto("/lab/versions");
  await inspect(page, "solo-versions");
  await follow(page, "Start from SR091122");
  await page.getByLabel("Cards in a pile").fill("4");
  await button(page, "Remove: Workshop").click();
  const thief = page.locator("[data-side=you_play] [data-card=Thief]");
  await thief.locator("summary").click();
  await thief.getByLabel("5", { exact: true }).first().check();
  await button(page, "Simulate").click();
  await expect(thief.getByText("a face belongs to one row only")).toBeVisible();
  await thief.getByLabel("5", { exact: true }).first().uncheck();
  await thief.getByLabel("2", { exact: true }).first().check();
  await thief.getByRole("group", { name: "Afterwards" }).getByRole("button", { name: "Add an act" }).click();
  await page.locator("select:focus").selectOption("say");
  await thief.getByLabel("In English").fill(HOSTILE);
  await expect(thief.locator("summary")).toContainText(HOSTILE);
  await inspect(page, "solo-version");

  await button(page, "Simulate").click();
  const turns = page.getByRole("row", { name: "Mean turns" }).getByRole("cell");
  await expect(turns).toHaveCount(2);
  const [before, after] = (await turns.allTextContents()).map(Number);
  expect(after).toBeLessThan(0.6 * before);
  await inspect(page, "solo-simulation");
  await page.keyboard.press("Escape");

  const name = page.getByLabel("Name of the copy");
  await name.fill(HOSTILE);
  await page.keyboard.press("Enter");
  await expect(name).toHaveAccessibleErrorMessage(/letters, digits/);
  await name.fill("작은-더미");
  await page.keyboard.press("Enter");
  await page.waitForURL(encodeURI("/lab/versions/작은-더미"));
  await page.getByLabel("Province", { exact: true }).fill("21");
  await button(page, "Save the changes").click();
  await expect(page.getByLabel("Piles of another size", { exact: true })).toHaveAccessibleErrorMessage(/21/);
  await page.getByLabel("Province", { exact: true }).fill("12");
  await button(page, "Save the changes").click();
  await expect(page.getByText("Saved.", { exact: true })).toBeVisible();

  const { rules } = await call(page, "GET", "/v1/dominion/rules/SR091122");
  Object.assign(rules, { pile_size: 4, pile_sizes: { ...rules.pile_sizes, Province: 12 } });
  delete rules.interactive.Workshop;
  rules.you_play.Thief.die[0].on = [2, 3, 4];
  rules.you_play.Thief.last = [{ type: "say", en: HOSTILE, ko: null }];
  expect((await call(page, "GET", "/v1/dominion/rules/작은-더미")).rules).toEqual(rules);

  const session = await call(page, "POST", "/v1/dominion/solo-sessions", { rules: "작은-더미", kingdom: ["Thief"] });
  await page.goto(`/lab/solo/${session.id}`);
  await button(page, "Play Thief").click();
  await expect(page.locator("#news")).toContainText(HOSTILE);
});

test("a turn's orders and offers outlast later reports, and nothing lapses unasked", async ({ visitor }) => {
  const page = await visitor({ viewport: PHONE, hasTouch: true });
  await signUp(page);
  const kingdom = ["Witch", "Moat", "Embargo", "Smugglers", "Swindler", "Village", "Smithy", "Market"];
  let session = await call(page, "POST", "/v1/dominion/solo-sessions", { kingdom, seed: 7 });
  const route = `/v1/dominion/solo-sessions/${session.id}`;
  const move = async (command) => {
    session = await call(page, "POST", `${route}/moves`, command);
  };
  await move({ type: "end_turn", buys: ["Embargo"] });
  while (!session.state.swindles_open) await move({ type: "end_turn" });
  await page.goto(`/lab/solo/${session.id}`);
  const orders = await page.locator("#news .told").textContent();

  await button(page, "Play Smugglers").click();
  const offers = page.getByRole("button", { name: /^Gain / });
  await expect(offers.first()).toBeVisible();
  await page.getByRole("button", { name: "Play Embargo" }).click();
  await expect(page.locator("#news")).toContainText("You trash one Embargo.");
  await expect(page.locator("#news .told").first()).toHaveText(orders);
  await offers.first().click();
  await expect(offers).toHaveCount(0);

  const { x, y } = await button(page, "Undo").boundingBox();
  await button(page, "Undo").tap();
  await page.waitForTimeout(150);
  await page.touchscreen.tap(x + 20, y + 20);
  await expect(page.locator("#undone")).toContainText("Undone: gaining");
  await expect(offers.first()).toBeVisible();
  expect((await call(page, "GET", route)).last_move.command).toEqual({ type: "trash", cards: ["Embargo"] });

  await button(page, `End turn ${session.turn}`).press("Enter");
  await expect(page.getByRole("dialog")).toContainText("what the Swindler trashed");
  await button(page, "Cancel").click();
  expect((await call(page, "GET", route)).state.swindles_open).toBe(1);

  while (session.status === "in_progress") await move({ type: "end_turn" });
  const { playtest } = await call(page, "POST", `${route}/finish`, {});
  await call(page, "DELETE", `/v1/dominion/playtests/${playtest.id}`);
  await page.reload();
  await expect(page.getByText("its record has since been deleted")).toBeVisible();
  await expect(page.getByRole("link", { name: "See its record" })).toHaveCount(0);
});

test("two versions are seen side by side, and a copy cannot take a name that games have", async ({ page }) => {
  await signUp(page);
  allowError(page, /status of 409/);
  await page.goto("/lab/versions");
  await page.getByLabel("The other").selectOption("SR091121b");
  await button(page, "Compare").click();
  await expect(page.getByRole("row", { name: "Kingdom piles" }).getByRole("cell")).toHaveText(["10", "8"]);
  await expect(page.getByRole("row", { name: "Cards in a pile" })).toHaveCount(0);
  await expect(page.getByRole("row", { name: "Mean turns" }).getByRole("cell")).toHaveCount(2);
  await inspect(page, "solo-side-by-side");

  await call(page, "POST", "/v1/dominion/playtests", { score: 41, turns: 18, rules: "Mine" });
  await page.goto("/lab/versions/SR091122");
  await page.getByLabel("Name of the copy").fill("mine");
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("Name of the copy")).toHaveAccessibleErrorMessage(/Logged games have this name/);
});

// Solo Dominion, played on its page.

import { readFileSync } from "node:fs";
import { changing, choose, finish, first, GAMES, gameOf, open } from "./support/dominion.js";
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
  newUsername,
  PHONE,
  signUp,
  test,
} from "./support/fixtures.js";

const WANTED = ["Throne Room", "Swindler", "Embargo", "Masquerade", "Caravan"];
const KINGDOM = [...WANTED, "Island", "Smithy", "Market"];
const CALM = ["Cellar", "Village", "Smithy", "Market", "Festival", "Laboratory", "Woodcutter", "Gardens"];
const SEED = 1;

const heading = (page) => page.getByRole("heading", { level: 1 });
const onTable = (page) => page.locator("#dock").waitFor();

/** Buys one of each wanted card and plays it, and then goes for the Provinces. */
function wishes({ state: { owned, hand } }) {
  const missing = ["Throne Room", "Caravan", "Island", "Masquerade", "Swindler"].filter((card) => !owned[card]);
  const hasPartner = hand.some((card) => card !== "Throne Room" && KINGDOM.includes(card));
  return [
    ...[...(hasPartner ? ["Throne Room"] : []), "Caravan", "Embargo", "Masquerade", "Swindler", "Island"].map(
      (card) => `play:${card}`,
    ),
    ...["trash:Curse", "trash:Estate", "done", "trash:Copper", "put_on_island:Province", "embargo:Smithy"],
    ...["Province", ...missing, "Gold", "Silver"].map((card) => `buy:${card}`),
    "end_turn",
  ];
}

test("a whole game on a phone is logged with a deck that counts to its score", async ({ visitor }) => {
  const page = await visitor({ viewport: PHONE });
  await signUp(page);
  await page.goto("/");
  await follow(page, "Play in Herald");
  await page.getByLabel("Rule version").selectOption("SR091121b");
  await page.getByText("Choose kingdom cards").click();
  for (const name of KINGDOM) await page.getByRole("checkbox", { name, exact: true }).check();
  await inspect(page, "dominion-start");
  await page.route(`**${GAMES}`, (route) =>
    route.continue({ postData: { ...route.request().postDataJSON(), seed: SEED } }),
  );
  await button(page, "Deal").click();
  await onTable(page);

  const played = [];
  const seen = new Set();
  let game = await gameOf(page);
  while (game.decision) {
    const offered = game.decision.choices.map(({ id }) => id);
    const opening = game.state.turn === 1 ? ["buy:Embargo"] : [];
    const choice = first(offered, [...opening, ...wishes(game)]);
    await choose(page, choice);
    game = await gameOf(page);
    for (const { event } of game.happenings) if (event.verb === "play") played.push(...event.cards);
    const sight = async (name, isThere, look) => {
      if (!isThere || !game.decision || seen.has(name)) return;
      seen.add(name);
      await look();
    };
    const theirs = (game.this_turn.opponent.length > 0 ? game.this_turn : game.last_turn)?.opponent ?? [];
    const hit = theirs.findIndex(({ event }) => event.happening?.type === "hit" && event.happening.card === "Swindler");
    await sight("swindled", hit >= 0, async () => {
      await expect(page.locator("#news")).toContainText(/The opponent plays Swindler\. You trash \w+/);
      await inspect(page, "dominion-attacked");
    });
    await sight("token", choice === "embargo:Smithy", () =>
      expect(page.locator("#pile-smithy")).toHaveAccessibleName(/\d Embargo token/),
    );
    await sight("asked", choice === "play:Masquerade", async () => {
      await expect(page.locator("#prompt")).toHaveText("Masquerade: Choose a card to trash.");
      await inspect(page, "dominion-asked");
    });
    await sight(
      "twice",
      game.happenings.some(({ event }) => event.verb === "repeat"),
      () => expect(page.getByRole("group", { name: "In play" })).toContainText("Throne Room"),
    );
    await sight(
      "duration",
      game.happenings.some(({ event }) => event.verb === "resume"),
      async () => {
        await expect(page.getByRole("group", { name: "In play" })).toContainText("Caravan");
        await expect(page.locator("#latest")).toContainText("From the last turn: Caravan");
      },
    );
    await sight("mat", game.state.island.length > 0, () =>
      expect(page.getByRole("group", { name: "Island mat" })).toContainText("Island"),
    );
    await sight("reload", game.state.turn === 6, () => page.reload());
  }
  expect(WANTED.filter((card) => !played.includes(card))).toEqual([]);
  expect([...seen].sort()).toEqual(["asked", "duration", "mat", "reload", "swindled", "token", "twice"]);

  const { score, turns } = game.result;
  await expect(heading(page)).toHaveText(`${score} points, ${turns} turns`);
  await expect(page.getByRole("row", { name: /Par bot/ })).toBeVisible({ timeout: 60_000 });
  await expect(page.locator("#par .buy-list")).toContainText(/Province|Duchy/);
  await expect(page.locator("#result")).toContainText("The seed was given.");
  await inspect(page, "dominion-result");

  const playtest = await call(page, "GET", `/v1/dominion/playtests/${game.playtest_id}`);
  const points = { Estate: 1, Duchy: 3, Province: 6, Island: 2, Curse: -1 };
  const counted = Object.entries(playtest.deck).reduce((sum, [card, n]) => sum + n * (points[card] ?? 0), 0);
  expect(counted + playtest.bonus_points).toBe(score);
  expect(playtest).toMatchObject({ score, turns, deck: game.state.owned, warnings: [] });

  await follow(page, "See its record");
  await expect(page.getByText("Played in Herald")).toBeVisible();
  await follow(page, "Replay");
  await link(page, "Replay").click();
  await expect(heading(page)).toHaveText("Turn 1");
  await expect(page.locator("#told")).toContainText("You buy Embargo.");
  await link(page, "Next").click();
  await expect(heading(page)).toHaveText("Turn 2");
  await page.keyboard.press("ArrowRight");
  await expect(heading(page)).toHaveText("Turn 3");
  await expect(page.locator("[data-choice]")).toHaveCount(0);
  await inspect(page, "dominion-replay");
  await link(page, "Result").click();
  await expect(heading(page)).toHaveText(`${score} points, ${turns} turns`);
});

test("a turn is played by keyboard alone", async ({ page }) => {
  await signUp(page);
  const { state } = await open(page, { kingdom: CALM, seed: SEED });
  const press = (key) => changing(page, () => page.keyboard.press(key));
  const reach = async (key, control) => {
    for (let n = 0; n < 40 && !(await control.evaluate((it) => it === document.activeElement)); n++) {
      await page.keyboard.press(key);
    }
    await expect(control).toBeFocused();
  };
  await press("t");
  await expect(page.locator("#counters .coins dd")).toHaveText(`${state.money}`);
  await expect(page.locator("#supply :focus")).toHaveAccessibleName(/^Buy /);
  await reach("ArrowRight", page.locator("#pile-cellar"));
  await page.keyboard.press("i");
  await expect(page.getByRole("dialog", { name: "Cellar" })).toContainText("Swap as much of your hand");
  await page.keyboard.press("Escape");
  await press("Enter");
  await expect(page.locator("#latest")).toHaveText("You buy Cellar.");
  await press("u");
  await reach("Shift+Tab", page.locator("#pile-estate"));
  await press("Space");
  await expect(button(page, "End the turn")).toBeFocused();
  await press("Enter");
  await expect(heading(page)).toHaveText("Turn 2");
  await expect(page.locator("#answer-play_treasures")).toBeFocused();
  expect((await gameOf(page)).state.owned).toEqual({ Copper: 7, Estate: 4 });
});

test("a guest plays in Korean, reads the cards, and finds the game again", async ({ visitor }) => {
  const page = await visitor({ locale: "ko-KR", viewport: PHONE, hasTouch: true });
  await page.goto(`/play/dominion?kingdom=${KINGDOM}`);
  await button(page, "시작하기").tap();
  await onTable(page);
  await inspect(page, "dominion-table-ko");

  await page.locator("#pile-province").tap();
  await expect(page.getByRole("dialog", { name: "속주" })).toContainText("6점입니다.");
  await button(page, "닫기").tap();
  const finger = await page.context().newCDPSession(page);
  const { x, y } = await page.locator("#pile-embargo").boundingBox();
  await finger.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: x + 20, y: y + 20 }] });
  await expect(page.getByRole("dialog", { name: "입항 금지" })).toContainText("내가 고른 더미에 토큰");
  await finger.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await inspect(page, "dominion-card-ko");
  await button(page, "닫기").tap();
  await button(page, "카드").tap();
  await expect(page.locator("#glossary h3")).toHaveCount(15);
  await inspect(page, "dominion-cards-ko");
  await page.keyboard.press("Escape");
  await expect(page.locator("#owned h2")).toHaveText("내 카드 10장");

  await choose(page, "buy:Embargo");
  await choose(page, "end_turn");
  const address = page.url();
  await page.goto("/play/dominion");
  await page.locator("#on-device a").tap();
  await expect(heading(page)).toHaveText("2턴");
  await expect(page.locator("#owned")).toContainText("입항 금지");

  const stranger = await visitor();
  await stranger.goto(address);
  await expect(heading(stranger)).toHaveText("This game is another’s, or gone");

  await button(page, "메뉴").tap();
  await button(page, "포기하기").tap();
  await page.locator("dialog[open] .primary").click();
  await expect(heading(page)).toHaveText("2턴에 포기");
  await inspect(page, "dominion-given-up-ko");
  await button(page, "메뉴").tap();
  await button(page, "게임 삭제").click();
  await page.locator("dialog[open] .primary").click();
  await page.waitForURL("/play/dominion");
  await expect(page.locator("#on-device")).toBeHidden();
});

test("an undo or a hint that would take the game out of fits asks first", async ({ page }) => {
  await signUp(page);
  await open(page, { kingdom: CALM });
  await expect(button(page, "Undo")).toBeDisabled();
  await choose(page, "buy:Estate");
  await changing(page, () => button(page, "Undo").click());
  await choose(page, "end_turn");
  for (const name of ["Undo", "Hint"]) {
    await button(page, name).click();
    await expect(page.getByRole("dialog")).toContainText("stays out of the formula");
    await confirm(page, "Cancel");
  }
  expect(await gameOf(page)).toMatchObject({ misplayed: false, state: { turn: 2, owned: { Estate: 3 } } });

  await button(page, "Undo").click();
  await changing(page, () => confirm(page, "Undo"));
  await expect(heading(page)).toHaveText("Turn 1");
  await expect(page.locator("#score")).toContainText("practice");
  await choose(page, "play_treasures");
  await changing(page, () => button(page, "Hint").click());
  const { hint, misplayed_for } = await gameOf(page);
  expect(misplayed_for.sort()).toEqual(["hint", "undo"]);
  await expect(page.locator("#advice")).toContainText(hint.label.en);
  await expect(page.locator("[data-hinted]")).toHaveAttribute("data-choice", hint.choice);
  await inspect(page, "dominion-hint");
});

test("a double tap, a second tab and a cut connection each make one choice", async ({ visitor }) => {
  const page = await visitor({ viewport: PHONE });
  allowError(page, /status of 409|ERR_CONNECTION_RESET/);
  await signUp(page);
  await open(page, { kingdom: CALM, seed: SEED });
  await choose(page, "buy:Copper");
  await changing(page, () => button(page, "End the turn").dblclick());
  // A slow second tap meets the new hand, and a question.
  await button(page, "End the turn").click();
  await confirm(page, "Cancel");
  expect((await gameOf(page)).state.turn).toBe(2);

  const other = await page.context().newPage();
  await other.goto(page.url());
  await choose(other, "buy:Estate");
  await choose(page, "buy:Curse");
  await expect(page.locator("#toasts")).toContainText("The game had moved on elsewhere.");
  await expect(page.locator("#latest")).toHaveText("You buy Estate.");

  // The choice arrives, but its answer does not.
  const cut = async (route) => {
    const { pathname } = new URL(route.request().url());
    await call(page, "POST", pathname, route.request().postDataJSON());
    await route.abort("connectionreset");
  };
  await page.route("**/choices", cut, { times: 2 });
  await Promise.all([expect(page.locator("#offline")).not.toBeEmpty(), choose(page, "end_turn")]);
  await expect(heading(page)).toHaveText("Turn 3");
  await expect(page.locator("#offline")).toBeEmpty();
  expect((await gameOf(page)).state.owned).toEqual({ Copper: 8, Estate: 4 });
});

test("the daily challenge ranks a first try", async ({ page }) => {
  await page.goto("/play");
  await follow(page, "Daily challenge");
  await expect(link(page, "Sign in to play")).toBeVisible();
  const username = newUsername();
  await signUp(page, username);
  await page.reload();
  await button(page, "Take the challenge").click();
  await onTable(page);
  await choose(page, "play_treasures");
  await page.goto("/play/dominion");
  await follow(page, "Go on with your try");
  await finish(page, await gameOf(page));
  await page.reload();
  await expect(page.locator("#result")).toContainText("You are number 1.");
  await follow(page, "Daily challenge");
  await expect(page.locator("#ranking [aria-current]")).toContainText(username);
  await expect(button(page, "Play it for practice")).toBeVisible();
  await inspect(page, "dominion-daily");
});

test("a study sets a challenge, logs its games and counts those given up", async ({ page }) => {
  allowError(page, /status of 422/);
  await signUp(page);
  const study = await call(page, "POST", "/v1/dominion/studies", { name: HOSTILE });
  await page.goto(`/lab/studies/${study.id}`);
  await button(page, "Set a challenge").click();
  const form = page.getByRole("dialog");
  await form.getByLabel("Name").fill(HOSTILE);
  await form.getByText("Choose kingdom cards").click();
  for (const name of [...CALM, "Moat"]) await form.getByRole("checkbox", { name, exact: true }).check();
  await button(page, "Set it").click();
  await expect(form.getByRole("alert")).toBeInViewport();
  await inspect(page, "dominion-set-challenge");
  await form.getByRole("checkbox", { name: "Moat" }).uncheck();
  await button(page, "Set it").click();
  await expect(heading(page)).toHaveText(HOSTILE);
  await page.waitForURL("**/challenges/*");
  await button(page, "Take the challenge").click();
  await onTable(page);
  await finish(page, await gameOf(page));

  await page.goto(`/lab?study_id=${study.id}`);
  await expect(page.locator(".games > li")).toContainText(["Played in Herald"]);
  await follow(page, "Play in Herald");
  await button(page, "Deal").click();
  await onTable(page);
  await choose(page, "buy:Copper");
  await button(page, "Menu").click();
  await button(page, "Give up").click();
  await changing(page, () => page.locator("dialog[open] .primary").click());
  await page.goto(`/lab/formula?study_id=${study.id}`);
  await expect(page.locator("#given-up")).toContainText("1 game played in Herald was given up");
  await page.goto("/play/games");
  await expect(page.locator(".game-list .badge")).toHaveText(["Given up", "Challenge", "Finished"]);
  await inspect(page, "dominion-games");
});

test("every card that the engine plays has an emblem", async ({ page }) => {
  const art = readFileSync(new URL("../../api/web/assets/art/dominion.svg", import.meta.url), "utf8");
  await page.goto("/play/dominion");
  const drawn = await page.locator(".picks use").evaluateAll((all) => all.map((it) => it.href.baseVal.split("#")[1]));
  expect(drawn).toHaveLength(76);
  expect(drawn.filter((id) => !art.includes(`id="${id}"`))).toEqual([]);
});

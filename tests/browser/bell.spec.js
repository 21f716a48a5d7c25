import { allowError, call, expect, HOSTILE, inspect, PHONE, signUp, test } from "./support/fixtures.js";

/** Nothing happens by itself, so a slow machine changes nothing. */
const PATIENT = { turn_limit_ms: 60_000, ring_window_ms: 60_000, verdict_pause_ms: 0, countdown_ms: 0 };
/** A ring under 100 ms is a false start. */
const REACTION_MS = 150;

const bell = (page) => page.locator("#ring");
const verdict = (page) => page.locator("#verdict");
const faceUp = (page) => page.locator("#faces .up:not(.back)");

const nextFrame = (page) =>
  page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => resolve(performance.now()))));

/** The rings that a page sends from now on. */
function ringsFrom(page) {
  const rings = [];
  page.on("websocket", (socket) =>
    socket.on("framesent", ({ payload }) => payload.includes('"ring"') && rings.push(JSON.parse(payload))),
  );
  return rings;
}

test("two people join by code and ring, and the host reviews and overrules", async ({ page: host, visitor }) => {
  await host.goto("/play/bell");
  await host.getByLabel("Your name").fill("하늘");
  await inspect(host, "bell-new");
  await host.getByRole("button", { name: "Open the lobby" }).click();
  const code = await host.locator("#join-code").textContent();

  const guest = await visitor({ viewport: PHONE, hasTouch: true });
  allowError(guest, /status of 404/);
  await guest.goto("/play");
  await guest.getByLabel("Have a code?").fill("nope");
  await guest.keyboard.press("Enter");
  await expect(guest.getByLabel("Have a code?")).toHaveAccessibleErrorMessage(/No open game has that code/);
  await guest.getByLabel("Have a code?").fill(code.toLowerCase());
  await guest.keyboard.press("Enter");
  await guest.locator("#join-bell").getByLabel("Your name").fill(HOSTILE);
  await inspect(guest, "bell-join");
  await guest.getByRole("button", { name: "Take a seat" }).click();
  await expect(host.locator(".roster li").nth(1)).toContainText(/<img.*\d+ ms/s);

  await host.getByRole("button", { name: "Add a bot" }).click();
  await expect(guest.locator(".roster li")).toHaveCount(3);
  await inspect(host, "bell-lobby");
  await host.getByRole("button", { name: "Remove: Bot 1" }).click();
  await expect(host.locator(".roster li")).toHaveCount(2);
  await host.getByRole("button", { name: "Options" }).click();
  await host.getByLabel("Show the running sum").check();
  await host.getByText("Times, in milliseconds").click();
  for (const [name, ms] of Object.entries(PATIENT)) await host.locator(`[name=${name}]`).fill(String(ms));
  await inspect(host, "bell-options");
  await host.getByRole("button", { name: "Save" }).click();
  await expect(guest.locator("#terms")).toContainText("Show the running sum");
  await host.getByRole("button", { name: "Start the game" }).click();

  // A contest waits only a moment for a second ring, so on a busy machine it may take several cards to get both in.
  let contest = 0;
  do {
    const flipper = [host, guest][contest++ % 2];
    await expect(flipper.getByRole("button", { name: "Flip" })).toBeEnabled();
    await (flipper === host ? host.keyboard.press("f") : guest.getByRole("button", { name: "Flip" }).tap());
    for (const page of [host, guest]) await expect(page.locator("#faces")).toHaveClass(contest % 2 ? /odd/ : /even/);
    await expect(faceUp(guest)).toHaveText(await faceUp(host).textContent());
    const { x, y, width } = await bell(guest).boundingBox();
    await Promise.all([host, guest].map(nextFrame));
    await host.waitForTimeout(REACTION_MS);
    await Promise.all([host.keyboard.press("Space"), guest.touchscreen.tap(x + width / 2, y + width / 2)]);
    await expect(verdict(host)).toHaveAttribute("data-outcome", /won|false_alarm/);
  } while (!/by [\d.]+ ms/.test(await verdict(host).textContent()));
  await expect(verdict(guest).locator("b")).toHaveText(await verdict(host).locator("b").textContent());
  await inspect(guest, "bell-table");

  const hostWasFirst = (await verdict(host).textContent()).includes("하늘");
  const other = hostWasFirst ? HOSTILE : "하늘";
  await host.getByRole("button", { name: "Menu" }).click();
  await host.getByRole("link", { name: "Review the verdicts" }).click();
  const record = host.locator(`#verdict-${contest}`);
  await record.locator("summary").click();
  await expect(record.locator("tbody tr")).toHaveCount(2);
  await record.getByLabel("Who was really first").selectOption({ label: other });
  await record.getByRole("button", { name: "Overrule" }).click();
  await expect(record.getByLabel("Reason")).toHaveAccessibleErrorMessage("Fill this in.");
  await record.getByLabel("Reason").fill(`The video: ${HOSTILE}`);
  await host.keyboard.press("Enter");
  await expect(record.locator(".notice")).toContainText(`The video: ${HOSTILE}`);
  await expect(verdict(guest)).toContainText(`${other}Overruled by the host`);
  await inspect(host, "bell-review");

  await host.getByRole("link", { name: "Go to the table" }).click();
  await host.getByRole("button", { name: "Menu" }).click();
  await host.getByRole("button", { name: "End early" }).click();
  await host.getByRole("dialog", { name: "End early" }).getByRole("button", { name: "End early" }).click();
  await expect(guest.getByText("The host ended the game")).toBeVisible();
  await expect(guest.getByRole("img", { name: /reaction time/ })).toHaveCount(2);
  await inspect(guest, "bell-result");
});

test("a ring carries the times of its frame and its press, and a player can come back", async ({ page }) => {
  const options = { ...PATIENT, flips: "turns" };
  const game = await call(page, "POST", "/v1/bell/games", { player_name: "Bo", visibility: "private", options });
  const token = game.you.seat_token;
  await call(page, "POST", game.join_path, { name: "Absent" });
  await call(page, "POST", `/v1/bell/games/${game.id}/start`, {}, { token });
  await page.addInitScript(() => {
    globalThis.WebSocket = class extends WebSocket {
      constructor(url) {
        super(url);
        globalThis.socket = this;
        this.addEventListener("message", ({ data }) => {
          if (JSON.parse(data).type === "card") globalThis.heardAt = performance.now();
        });
      }
    };
    const stall = ({ timeStamp }) => {
      globalThis.pressedAt = timeStamp;
      while (performance.now() < timeStamp + 100);
    };
    addEventListener("pointerdown", stall, true);
  });
  const rings = ringsFrom(page);
  await page.goto(`/bell/${game.id}#token=${token}`);
  await expect(page.getByRole("button", { name: "Flip" })).toBeEnabled();
  await expect(bell(page)).toBeFocused();
  await page.keyboard.press("f");
  const card = await faceUp(page).textContent();
  const paintedBy = await nextFrame(page);

  await page.evaluate(() => globalThis.socket.close());
  await page.waitForFunction(() => globalThis.socket.readyState === WebSocket.OPEN);
  await expect(page.locator("#offline")).toBeEmpty();
  await bell(page).hover();
  await page.mouse.down();
  await expect(verdict(page)).toContainText(/(Won by|False alarm:) Bo/);
  await page.mouse.up();
  await page.keyboard.press("Space");
  const { heardAt, pressedAt } = await page.evaluate(() => ({ heardAt, pressedAt }));
  expect(rings).toEqual([{ type: "ring", contest: 1, shown_at_ms: expect.any(Number), pressed_at_ms: pressedAt }]);
  expect(rings[0].shown_at_ms).toBeGreaterThanOrEqual(heardAt);
  expect(rings[0].shown_at_ms).toBeLessThanOrEqual(paintedBy);

  const second = await page.context().newPage();
  await second.goto(page.url());
  await expect(faceUp(second)).toHaveText(card);
  await page.getByRole("button", { name: "Play here" }).click();
  await expect(second.getByText("now being played in another window")).toBeVisible();
});

test("at a physical table phones are bells, and the host's screen shows who was first", async ({ page, visitor }) => {
  await signUp(page);
  await page.goto("/play/bell");
  await page.getByLabel("I will host without playing").check();
  await page.getByLabel("Real cards").check();
  await page.getByRole("button", { name: "Open the lobby" }).click();
  const code = await page.locator("#join-code").textContent();
  await call(page, "POST", `/v1/bell/join/${code}`, { name: HOSTILE });
  const phone = await visitor({ viewport: PHONE, locale: "ko-KR" });
  await phone.goto(`/bell/join/${code}`);
  await phone.getByLabel("내 이름").fill("하늘");
  await phone.keyboard.press("Enter");
  await expect(phone.locator(".roster li").nth(1)).toContainText(/\d+ ms/);
  await page.getByRole("button", { name: "Start the game" }).click();
  const review = await visitor();
  await review.goto(`${page.url()}/review`);

  for (const [answer, said] of [
    ["맞게 침", "Won by 하늘"],
    ["잘못 침", "False alarm: 하늘"],
  ]) {
    await expect(async () => {
      await bell(phone).click();
      await expect(verdict(page)).toContainText("First: 하늘", { timeout: 1000 });
    }).toPass();
    if (answer === "맞게 침") await inspect(phone, "bell-physical-ko");
    await phone.getByRole("button", { name: answer }).click();
    await expect(verdict(page)).toContainText(said);
  }
  await expect(review.locator(".verdict summary")).toHaveText([/False alarm/, /Won/]);
  await page.getByRole("button", { name: "Finish" }).click();
  await page.getByLabel(HOSTILE, { exact: true }).fill("21");
  await page.getByLabel("하늘", { exact: true }).fill("26");
  await inspect(page, "bell-count");
  await page.getByRole("button", { name: "Finish with these counts" }).click();
  await expect(phone.getByText("이겼습니다!")).toBeVisible();
});

test("a player moves to a new phone by a new link, and hosts once the host has left", async ({ page, visitor }) => {
  const game = await call(page, "POST", "/v1/bell/games", { player_name: "Bo" });
  await call(page, "POST", game.join_path, { name: HOSTILE });
  await page.goto(`/bell/${game.id}#token=${game.you.seat_token}`);
  await page.getByRole("button", { name: "Menu" }).click();
  await page.getByText("A player has lost their seat").click();
  await page.getByRole("button", { name: `New link: ${HOSTILE}` }).click();
  await page.getByRole("dialog", { name: "New link" }).getByRole("button", { name: "New link" }).click();
  const phone = await visitor({ viewport: PHONE });
  await phone.goto(await page.getByLabel("Join link").inputValue());
  await expect(phone.locator(".roster li").nth(1)).toContainText("You");
  await inspect(page, "bell-menu");

  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Leave" }).click();
  await expect(page).toHaveURL("/play");
  await expect(phone.locator(".roster li")).toHaveText([/You\s*Host/]);
});

test("a game against a bot starts in two clicks, and Herald flips", async ({ page }) => {
  await page.goto("/");
  await page.getByRole("link", { name: "Ring the bell" }).click();
  await page.getByRole("button", { name: "Ring against bots" }).click();
  await expect(page.locator("#players b")).toHaveText(["Guest", "Bot 1"]);
  await expect(faceUp(page)).toBeVisible();
});

test("a Korean table names its bots in Korean, and counts down to the first card", async ({ visitor }) => {
  const phone = await visitor({ viewport: PHONE, locale: "ko-KR" });
  await phone.goto("/play");
  await phone.getByRole("button", { name: "봇과 종 치기" }).click();
  await expect(phone.getByRole("timer", { name: /[123]초 뒤에 카드를/ })).toBeVisible();
  await expect(phone.locator("#players b")).toHaveText(["손님", "봇 1"]);
  await expect(faceUp(phone)).toBeVisible();
  await expect(phone.getByRole("timer")).toBeHidden();
  for (const [width, height] of [
    [320, 568],
    [844, 390],
  ]) {
    await phone.setViewportSize({ width, height });
    for (const part of ["#faces", "#ring"]) await expect(phone.locator(part)).toBeInViewport({ ratio: 1 });
  }

  await phone.goto("/play/bell");
  await phone.getByLabel("내 이름").fill("하늘");
  await phone.keyboard.press("Enter");
  await phone.getByRole("button", { name: "봇 추가" }).click();
  await expect(phone.locator(".roster b")).toHaveText(["하늘", "봇 1"]);
});

test("a real table's game says that it ended early, and its counts can be entered and corrected", async ({
  page,
  visitor,
}) => {
  await signUp(page);
  const body = { player_name: "Bo", visibility: "private", options: { cards: "physical" } };
  const game = await call(page, "POST", "/v1/bell/games", body);
  const phone = await visitor({ viewport: PHONE, locale: "ko-KR" });
  const { you } = await call(phone, "POST", game.join_path, { name: "하늘" });
  await call(page, "POST", `/v1/bell/games/${game.id}/start`, {});
  await phone.goto(`/bell/${game.id}#token=${you.seat_token}`);
  await expect(bell(phone)).toBeVisible();
  await call(page, "POST", `/v1/bell/games/${game.id}/end`, {});
  await expect(phone.locator("#result")).toContainText("도중에 끝나서 승자가 없습니다");
  await page.goto("/play/games");
  await expect(page.locator("#own-games .badge")).toHaveText("Ended early");

  await page.goto(`/bell/${game.id}`);
  for (const [action, cards, winner] of [
    ["Enter the counts", "12", "Bo"],
    ["Correct the counts", "42", "하늘"],
  ]) {
    await page.getByRole("button", { name: action }).click();
    if (winner === "Bo") await page.getByLabel("Bo", { exact: true }).fill("30");
    await page.getByLabel("하늘", { exact: true }).fill(cards);
    await page.getByRole("button", { name: "Save" }).click();
    for (const screen of [page, phone]) await expect(screen.locator(".winner-line")).toHaveText(winner);
  }
  await expect(phone.locator("#records .badge")).toHaveText([/30장/, /42장/]);
  await inspect(page, "bell-corrected");
});

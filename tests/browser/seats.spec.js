// A phone keeps its seat and its news.

import { createEvent } from "./support/events.js";
import { allowError, button, call, confirm, expect, inspect, link, PHONE, signUp, test } from "./support/fixtures.js";

const ownSeat = (page) => page.locator(".circle .own b");
const passes = async (page, v1) => (await call(page, "POST", `${v1}/seat-tokens`, {})).entrants;

test("an older link costs no seat, and a friend's link is taken only on request", async ({ page: host, visitor }) => {
  await signUp(host);
  const match = await call(host, "POST", "/v1/matches", { seats: [{ name: "하늘" }, { name: "Bo" }] });
  const [own, old] = match.join_links;
  await host.goto(own.path);
  await expect(host.getByRole("dialog")).toContainText("This link is for 하늘, and you are the host.");
  await confirm(host, "Take that seat");
  await expect(ownSeat(host)).toHaveText("하늘");

  const renewed = await call(host, "POST", `/v1/matches/${match.id}/seats/1/token`, {});
  const friend = await visitor({ viewport: PHONE, locale: "ko-KR" });
  allowError(friend, /status of 401/);
  await friend.goto(renewed.path);
  await expect(ownSeat(friend)).toHaveText("Bo");
  await friend.goto(old.path);
  await expect(friend.getByText("지금 자리는 그대로입니다")).toBeVisible();
  await expect(ownSeat(friend)).toHaveText("Bo");

  for (const [answer, seat] of [
    ["Cancel", "하늘"],
    ["Take that seat", "Bo"],
  ]) {
    await host.goto(renewed.path);
    await expect(host.getByRole("dialog")).toContainText("This link is for Bo, and you are playing as 하늘.");
    await confirm(host, answer);
    await expect(ownSeat(host)).toHaveText(seat);
    expect(host.url()).not.toContain("token");
  }
});

test("a pass goes only when Herald says that it is revoked", async ({ page, visitor }) => {
  const { here, v1, id } = await createEvent(page, 3);
  const [first] = await passes(page, v1);
  const phone = await visitor({ viewport: PHONE });
  const held = () => phone.evaluate((id) => localStorage.getItem(`herald.seat.${id}`), id);
  allowError(phone, /status of 40[138]/);
  const refusals = [408, 403];
  await phone.route(/\/me$/, (route) => {
    const status = route.request().headers().authorization && refusals.shift();
    return status ? route.fulfill({ status, contentType: "text/html", body: "A proxy’s page" }) : route.continue();
  });
  await phone.goto(`${here}/me#token=${first.seat_token}`);
  await expect(phone.getByRole("heading", { name: "김하늘" })).toBeVisible();
  expect(refusals).toEqual([]);

  const [second] = await passes(page, v1);
  await expect(phone.getByText("This browser has no pass")).toBeVisible();
  expect(await held()).toBe(null);
  await phone.goto(`${here}/me#token=${second.seat_token}`);
  await expect(phone.getByRole("heading", { name: "김하늘" })).toBeVisible();
  await phone.goto(`${here}/me#token=${first.seat_token}`);
  await expect(phone.getByText("You keep the seat that you have.")).toBeVisible();
  expect(await held()).toBe(second.seat_token);
});

test("a pass is copied, or handed from a messenger's browser to the phone's", async ({ page, visitor, baseURL }) => {
  const { here, v1 } = await createEvent(page, 3);
  const [{ seat_token: token }] = await passes(page, v1);
  const address = `${baseURL}${here}/me#token=${token}`;
  const userAgent = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) Mobile/15E148 KAKAOTALK 10.8.0";
  const messenger = await visitor({ viewport: PHONE, locale: "ko-KR", userAgent });
  await messenger.goto(address);
  await expect(link(messenger, "기본 브라우저로 열기")).toBeInViewport();
  const outside = new URL(await link(messenger, "기본 브라우저로 열기").getAttribute("href"));
  expect([outside.protocol, outside.searchParams.get("url")]).toEqual(["kakaotalk:", address]);
  await inspect(messenger, "pass-in-app-ko");

  const browser = await visitor({ viewport: PHONE });
  await browser.goto(address);
  await browser.evaluate(() => addEventListener("copy", ({ target }) => (globalThis.copied = target.value)));
  await button(browser, "Copy my pass").click();
  expect(await browser.evaluate(() => globalThis.copied)).toBe(address);
  await expect(link(browser, "Open in my browser")).toHaveCount(0);
  await browser.evaluate(() => (document.execCommand = () => false));
  await button(browser, "Copy my pass").click();
  await expect(browser.getByRole("textbox", { name: "Pass" })).toHaveValue(address);
});

test("a stream that falls silent is noticed within 45 seconds, shown, and opened again", async ({ page, visitor }) => {
  const { here, v1 } = await createEvent(page, 3);
  const [{ seat_token: token }] = await passes(page, v1);
  const phone = await visitor({ viewport: PHONE });
  await phone.clock.install();
  await phone.addInitScript(() => {
    globalThis.sources = [];
    globalThis.EventSource = class extends EventSource {
      constructor(url) {
        super(url);
        sources.push(this);
      }
    };
  });
  await phone.goto(`${here}/me#token=${token}`);
  await phone.waitForFunction(() => sources[0]?.readyState === EventSource.OPEN);
  expect(await phone.evaluate(() => sources[0].url)).toContain("heartbeat=true");
  for (let beat = 0; beat < 3; beat++) {
    await phone.evaluate(() => sources[0].dispatchEvent(new MessageEvent("heartbeat")));
    await phone.clock.fastForward(16_000);
  }
  expect(await phone.evaluate(() => sources.length)).toBe(1);

  // Closed like this, it fires no error: the page hears as little as from a dead connection.
  await phone.evaluate(() => sources[0].close());
  await call(page, "POST", `${v1}/rounds`, { number: 1 });
  let mend;
  const mended = new Promise((resolve) => (mend = resolve));
  await phone.route(/\/tickets$/, (route) => mended.then(() => route.continue()));
  await phone.clock.fastForward(45_000 - 16_000);
  await expect(phone.locator("#offline")).toContainText("The connection is down");
  mend();
  await expect(phone.getByRole("heading", { name: "Table 1" })).toBeVisible();
  await expect(phone.locator("#offline")).toBeEmpty();
});

test("a tap starts the bell's sound again and keeps the screen on, until the game ends", async ({ visitor }) => {
  const phone = await visitor({ viewport: PHONE, hasTouch: true });
  const game = await call(phone, "POST", "/v1/bell/games", { player_name: "Bo", options: { cards: "physical" } });
  const [api, token] = [`/v1/bell/games/${game.id}`, game.you.seat_token];
  await call(phone, "POST", game.join_path, { name: "하늘" });
  await call(phone, "POST", `${api}/start`, {}, { token });
  await phone.addInitScript(() => {
    // Plain HTTP has no wake lock.
    globalThis.locks = [];
    const request = async () => {
      const lock = { released: false, release: async () => (lock.released = true) };
      locks.push(lock);
      return lock;
    };
    navigator.wakeLock = { request };
    globalThis.AudioContext = class extends AudioContext {
      constructor() {
        super();
        globalThis.audio = this;
      }
    };
  });
  const held = () => phone.evaluate(() => locks.filter(({ released }) => !released).length);
  await phone.goto(`/bell/${game.id}#token=${token}`);
  await expect.poll(held).toBe(1);
  await phone.locator("#ring").tap();
  await phone.waitForFunction(() => globalThis.audio?.state === "running");

  // What iOS does when the page is left.
  await phone.evaluate(() => Promise.all([audio.suspend(), locks[0].release()]));
  await phone.locator("#players").tap();
  await phone.waitForFunction(() => audio.state === "running");
  await expect.poll(held).toBe(1);
  await call(phone, "POST", `${api}/end`, {}, { token });
  await expect.poll(held).toBe(0);
});

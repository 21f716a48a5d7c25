import { finishRound } from "./support/events.js";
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
  PASSWORD,
  PHONE,
  signUp,
  test,
} from "./support/fixtures.js";

async function create(page, name, entrants, more = {}) {
  const event = await call(page, "POST", "/v1/tournaments", { name, entrants, mode: "counts", seed: 1, ...more });
  return { ...event, here: `/events/${event.id}`, v1: `/v1/tournaments/${event.id}` };
}

async function play(page, event) {
  await call(page, "POST", `${event.v1}/rounds`, { tables: [event.entrants.map(({ id }) => id)] });
  await finishRound(page, event.v1, 1);
  return event;
}

test("an organizer tells namesakes apart, merges a duplicate and splits it again", async ({ page }) => {
  await signUp(page);
  const march = await play(page, await create(page, "March", ["김민준", HOSTILE, "Chloe"]));
  const april = await create(page, "April", ["김민준", HOSTILE, "Chloé"]);
  const players = async (event) => (await call(page, "GET", event.v1)).entrants.map((it) => it.player_id);

  await page.goto(april.here);
  await expect(page.locator("#linked summary")).toContainText("2 entrants were taken for earlier players");
  await inspect(page, "players-linked");
  await button(page, "Someone else: 김민준").click();
  await expect(page.locator("#linked summary")).toContainText("1 entrant was");
  const [[older], [younger]] = [await players(march), await players(await play(page, april))];
  expect(younger).not.toBe(older);

  const may = await create(page, "May", ["김민준"]);
  await page.goto(`${may.here}/entrants`);
  await Promise.all([page.waitForEvent("load"), page.locator("#linked").getByRole("link").click()]);
  await inspect(page, "players-which");
  await button(page, "This one: April").click();
  await expect(button(page, "This one: March")).toBeVisible();
  expect(await players(may)).toEqual([younger]);

  await page.goto("/events/players");
  await page.getByLabel("Find a player").fill("chlo");
  await button(page, "Search").click();
  await expect(page.locator("tbody th a")).toHaveCount(2);
  await inspect(page, "players-search");
  await follow(page, "Chloe");
  await follow(page, "Merge or split");
  await page.getByLabel("Find a player").fill("o");
  await Promise.all([page.waitForEvent("load"), button(page, "Search").click()]);
  await expect(page.locator("#merge li", { hasText: HOSTILE })).toContainText("In the same event");
  await button(page, "Merge: Chloé").click();
  await confirm(page, "Merge");
  await expect(page.getByRole("checkbox")).toHaveCount(2);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Chloe");
  await inspect(page, "players-identity");

  allowError(page, /status of 422/);
  await button(page, "Split").click();
  await expect(page.locator("#split .problem")).toBeVisible();
  await page.getByRole("checkbox", { name: "April" }).check();
  await button(page, "Split").click();
  await expect(button(page, "Merge: Chloé")).toBeVisible();
  expect((await players(april))[2]).not.toBe((await players(march))[2]);
});

test("a player claims entries with their passes, shows the record and takes one out", async ({ page, visitor }) => {
  await signUp(page);
  const open = await play(page, await create(page, "봄 대회", ["김하늘", HOSTILE, "Bo"], { visibility: "public" }));
  const secret = await play(page, await create(page, `${HOSTILE} Cup`, ["Bo", "김하늘"]));
  const [phone, guest, username] = [await visitor({ viewport: PHONE, locale: "ko" }), await visitor(), newUsername()];
  async function openPass(event, number) {
    const { seat_token: token } = await call(page, "POST", `${event.v1}/entrants/${event.entrants[number].id}/token`);
    await phone.goto(`${event.here}/me#token=${token}`);
    await follow(phone, "내 전적에 추가");
  }

  await openPass(open, 0);
  await call(page, "POST", "/v1/accounts", { username, password: PASSWORD });
  await phone.locator("[name=username]").fill(username);
  await phone.locator("[name=password]").fill(PASSWORD);
  await button(phone, "로그인").click();
  await expect(phone.locator("#claim-who")).toContainText("김하늘");
  await inspect(phone, "players-claim");
  await button(phone, "내 전적에 추가").click();
  await expect(phone.locator(`#event-${open.id}`)).toContainText("3명 중 1위");

  await phone.goto(`${secret.here}/claim`);
  await expect(phone.locator("#no-pass")).toBeVisible();
  await openPass(secret, 1);
  await button(phone, "내 전적에 추가").click();
  await expect(phone.locator(`#event-${secret.id}`)).toContainText("2명 중 2위");

  allowError(guest, /status of 404/);
  expect((await guest.goto(`/records/${username}`)).status()).toBe(404);
  await button(phone, "공개하기").click();
  await expect(link(phone, "공개된 모습 보기")).toHaveAttribute("href", `/records/${username}`);
  await phone.getByText("상대 전적").click();
  await inspect(phone, "players-record");
  await guest.reload();
  await expect(guest.locator("[id^=event-] h2")).toHaveText(["봄 대회"]);
  await inspect(guest, "players-public-record");

  await button(phone, "전적에서 빼기: 봄 대회").click();
  await confirm(phone, "전적에서 빼기");
  await expect(phone.locator("[id^=event-]")).toHaveCount(1);
  await button(phone, "비공개로 바꾸기").click();
  await expect(button(phone, "공개하기")).toBeVisible();
  expect((await guest.reload()).status()).toBe(404);
});

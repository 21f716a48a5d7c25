// Several people at one event: pages that are out of date, and what each is shown of the others.

import { counts, createEvent, finishRound, inDialog, typeCounts } from "./support/events.js";
import {
  allowError,
  button,
  call,
  expect,
  follow,
  HOSTILE,
  inspect,
  link,
  PHONE,
  signUp,
  test,
} from "./support/fixtures.js";

/** From its next load on, the page hears no news. */
const deafen = (page) => page.route(/\/stream/, () => {});

const seatRound = async (page, v1, number = 1) => (await call(page, "POST", `${v1}/rounds`, { number })).tables;
const swap = (page, v1, ...seats) =>
  call(page, "POST", `${v1}/rounds/1/swaps`, { entrant_ids: seats.map((seat) => seat.entrant_id) });
const KEEP = "I have checked: keep what I entered";

test("counts that were typed before a swap wait for a look at the names", async ({ page }) => {
  allowError(page, /status of 412/);
  const { v1 } = await createEvent(page, 3, {});
  const [{ match_id, seats }] = await seatRound(page, v1);
  const status = async () => (await call(page, "GET", `/v1/matches/${match_id}`)).status;
  await page.goto(`/matches/${match_id}/pad`);
  await inspect(page, "pad-organizer");
  await typeCounts(page, [25, 20, 10]);
  await swap(page, v1, seats[0], seats[1]);
  const changes = page.locator(".stale li");
  await expect(changes).toHaveText(["Seat 1: 김하늘 → Bo", "Seat 2: Bo → 김하늘"]);
  await deafen(page);
  await page.reload();
  await button(page, "Save the counts").click();
  await expect(page.locator(".stale")).toBeFocused();
  await inspect(page, "pad-stale");
  await button(page, "Clear what I entered").click();
  await expect(page.getByRole("spinbutton", { name: "Bo", exact: true })).toHaveValue("");

  // Now the pad does not hear of the swap until it saves.
  await typeCounts(page, [20, 25, 10]);
  await swap(page, v1, seats[0], seats[2]);
  await button(page, "Save the counts").click();
  await expect(changes).toHaveText([`Seat 2: 김하늘 → ${HOSTILE}`, `Seat 3: ${HOSTILE} → 김하늘`]);
  expect(await status()).toBe("in_progress");
  await button(page, KEEP).click();

  // A change that leaves the seats alone is no reason to ask.
  await call(page, "PUT", `/v1/matches/${match_id}/last-set`, { set: 4 });
  await button(page, "Save the counts").click();
  await expect(page.locator("#result li").first()).toContainText(HOSTILE);
  expect(await status()).toBe("finished");
});

test("a correction keeps the round that another pad has entered meanwhile", async ({ page }) => {
  allowError(page, /status of 412/);
  const { v1 } = await createEvent(page, 2, { mode: "cards" });
  const match = `/v1/matches/${(await seatRound(page, v1))[0].match_id}`;
  await call(page, "PUT", `${match}/sets/1/rounds/1`, { cards: ["king", "noble"] });
  await deafen(page);
  await page.goto(`${match.replace("/v1", "")}/pad?correct=1`);
  await page.locator('[name="rounds/0/1"]').selectOption("Scholar");
  await page.locator("#correction-reason").fill("Misread");
  await call(page, "PUT", `${match}/sets/1/rounds/2`, { cards: ["citizen", "jester"] });
  for (const _ of ["once", "again"]) {
    await button(page, "Save the correction").click();
    await expect(page.locator(".stale li")).toHaveText(["Round 2: – → Citizen · Jester"]);
  }
  expect((await call(page, "GET", match)).version).toBe(3);
  await button(page, KEEP).click();
  await button(page, "Save the correction").click();
  await expect(page.locator("#picker-title")).toHaveText("Round 3");
  expect((await call(page, "GET", match)).current.rounds.join(" ")).toBe("king,scholar citizen,jester");
});

test("places that are given directly do not replace a result that came in meanwhile unseen", async ({ page }) => {
  allowError(page, /status of 412/);
  const { v1 } = await createEvent(page, 2, {});
  const [{ match_id }] = await seatRound(page, v1);
  await deafen(page);
  await page.goto(`/matches/${match_id}/pad?correct=places`);
  for (const seat of [0, 1]) await page.locator(`[name="places/${seat}"]`).selectOption(String(seat + 1));
  await call(page, "PUT", `/v1/matches/${match_id}/result`, { cards: [14, 25] });
  await button(page, "Save the places").click();
  await expect(page.locator(".stale li")).toHaveText(["Bo: – → 1st · 25 cards", "김하늘: – → 2nd · 14 cards"]);
});

test("a form that is out of date undoes nobody's change to settings, an entrant or the clock", async ({ page }) => {
  allowError(page, /status of (409|412)/);
  const { here, v1, entrants } = await createEvent(page, 4, { stages: [{ kind: "swiss", rounds: 2 }] });
  const save = async (name) => {
    await page.evaluate(() => document.querySelector("#toasts").replaceChildren());
    await button(page, name).click();
    await expect(page.locator("#toasts")).toContainText("Saved");
  };
  await deafen(page);
  await page.goto(`${here}/settings`);
  await page.locator('[name="entry/cap"]').fill("9");
  await call(page, "PATCH", v1, { name: "Renamed", rated: false, entry: { check_in: true } });
  await save("Save: The event");
  const expected = { name: "Renamed", rated: false, entry: { cap: 9, check_in: true } };
  expect(await call(page, "GET", v1)).toMatchObject(expected);

  await page.getByLabel("Minutes a round").fill("20");
  await call(page, "PATCH", v1, { stages: [{ kind: "swiss", rounds: 4 }] });
  await button(page, "Save: Stages").click();
  await expect(page.locator(".stale li")).toHaveText(["Stage 1 · Rounds: 2 → 4"]);
  await button(page, "Clear what I entered").click();
  await expect(page.getByLabel("Rounds", { exact: true })).toHaveValue("4");
  await page.getByLabel("Sets a match").fill("3");
  await save("Save: Stages");
  expect((await call(page, "GET", v1)).stages).toMatchObject([{ rounds: 4, options: { sets: 3 } }]);

  const entrant = `/entrants/${entrants[0].id}`;
  await call(page, "PATCH", v1 + entrant, { keep_apart: ["Busan"] });
  await page.goto(here + entrant);
  await page.locator("[name=keep_apart]").fill("");
  await call(page, "PATCH", v1 + entrant, { name: "Sky", seed: 2 });
  await save("Save");
  expect(await call(page, "GET", v1 + entrant)).toMatchObject({ name: "Sky", seed: 2, keep_apart: [] });

  await call(page, "PATCH", v1, { entry: {} });
  await seatRound(page, v1);
  await page.goto(here);
  const { clock } = await call(page, "POST", `${v1}/rounds/1/clock`, { action: "start", minutes: 9 });
  await inDialog(page, "Start the clock");
  await expect(page.locator("#toasts")).toContainText("The clock was changed meanwhile");
  await expect(button(page, "Pause")).toBeVisible();
  expect((await call(page, "GET", `${v1}/rounds/1`)).clock).toEqual(clock);
});

test("the desk shows who left and who waits, and a pad follows the clock and a reseating", async ({
  page,
  visitor,
}) => {
  const stages = [{ kind: "swiss", rounds: 1, advance: 2 }, { kind: "single_table" }];
  const names = ["Bo", "Bo", "Chi", "Dee", "Eun"];
  const { here, v1, entrants } = await createEvent(page, 0, { entrants: names, stages, entry: { cap: 4 } });
  const tokenOf = async ({ id }) => (await call(page, "POST", `${v1}/entrants/${id}/token`, {})).seat_token;
  const [bo, waiting] = [await visitor({ viewport: PHONE }), await visitor({ viewport: PHONE })];
  await bo.goto(`${here}/me#token=${await tokenOf(entrants[1])}`);
  await waiting.goto(`${here}/me#token=${await tokenOf(entrants[4])}`);
  await expect(waiting.locator(".place-card")).toContainText("as soon as there is a place");
  const [{ match_id, seats }] = await seatRound(page, v1);
  await expect(waiting.locator(".place-card")).toContainText("Ask the staff");

  const labels = seats.map(
    ({ entrant_id }) => ["Bo #1", "Bo #2", "Chi", "Dee"][entrants.findIndex(({ id }) => id === entrant_id)],
  );
  await expect(bo.getByRole("heading", { level: 1 })).toHaveText("Bo #2");
  await expect(bo.locator(".seats .name")).toHaveText(labels);
  await page.goto(`${here}/slips`);
  await expect(page.locator(".slip .hint:last-child")).toHaveText(
    labels.map((_, seat) => `Left neighbour: ${labels[(seat + 1) % 4]}`),
  );
  const pad = await page.context().newPage();
  await pad.goto(`/matches/${match_id}/pad`);
  await expect(pad.locator(".counts label")).toHaveText(labels);
  await call(page, "POST", `${v1}/rounds/1/clock`, { action: "start", minutes: 9 });
  await expect(pad.getByRole("timer")).toBeVisible();
  await call(page, "POST", `${v1}/rounds/1/clock`, { action: "pause" });
  await expect(pad.locator(".clock")).toContainText("paused");

  await page.goto(here);
  await expect(page.locator("#swap-0 optgroup option")).toHaveText(labels);
  await call(page, "POST", `${v1}/entrants/${entrants[0].id}/drop`, {});
  await call(page, "PATCH", v1, { entry: { cap: 5 } });
  await call(page, "POST", `${v1}/entrants`, { entrants: ["Late"] });
  await expect(page.locator("#table-1 li", { hasText: "Dropped" }).locator("s")).toHaveText("Bo #1");
  await expect(page.locator("#unseated")).toContainText("Waiting for a seat: Late");
  await expect(page.locator("#waiting-list")).toContainText("1 person is on the waiting list");
  await inspect(page, "event-desk-waiting");

  const { tables } = await call(page, "POST", `${v1}/rounds/1/reseat`, {});
  await expect(page.locator("#unseated")).toBeHidden();
  await expect(link(pad, "Open the new table 1")).toBeVisible();
  await inspect(pad, "pad-reseated");
  await follow(pad, "Open the new table 1");
  expect(pad.url()).toContain(tables[0].match_id);
  await typeCounts(pad, counts(4));
  await finishRound(page, v1, 1);
  await seatRound(page, v1, 2);
  await expect(waiting.locator(".place-card")).toContainText("Entry is closed");
});

test("offline, the pad stops at a rebellion, and one choice discards the rounds after one", async ({ page }) => {
  allowError(page, /ERR_(INTERNET_DISCONNECTED|FAILED|NETWORK_CHANGED)|status of 4[12]2/);
  await signUp(page);
  const body = { mode: "cards", seats: [{ name: "Bo" }, { name: "Bo" }], options: { sets: 2 } };
  const { id } = await call(page, "POST", "/v1/matches", body);
  await page.goto(`/matches/${id}/pad`);
  await expect(page.locator("#picker legend")).toHaveText(["Bo #1", "Bo #2"]);
  await page.keyboard.type("51");
  await expect(page.getByText("Once more in this set is a rebellion")).toBeVisible();
  await page.context().setOffline(true);
  await page.keyboard.type("235123");
  await expect(page.locator("#picker-title")).toHaveText("Rebellion! The set ends here.");
  await expect(page.locator("#saved")).toContainText("2 entries");
  await button(page, "Undo").click();
  await expect(page.locator("#picker-title")).toHaveText("Round 3");
  await button(page, "Undo").press("Enter");
  await page.context().setOffline(false);
  await expect(page.locator("#saved")).toHaveText("Nothing waits to be sent.");
  await expect(page.locator("#picker-title")).toHaveText("Round 2");

  // Another pad makes round 2 a rebellion, which this one cannot know.
  await page.route("**/rounds/*", (route) => route.abort());
  await call(page, "PUT", `/v1/matches/${id}/sets/1/rounds/2`, { cards: ["noble", "scholar"] });
  await expect(page.locator("#picker-title")).toHaveText("Round 3");
  await page.keyboard.type("233442");
  const rounds = Array(2).fill(["jester", "king"]);
  await call(page, "PUT", `/v1/matches/${id}/sets/1`, { rounds, reason: "Misread" }, { headers: { "if-match": "*" } });
  await page.unrouteAll();
  await button(page, "Throw away all 3").click();
  await button(page, "The set is settled").click();
  await expect(page.locator("#settled-1")).toBeVisible();
});

test("namesakes at the Bell are told apart by their seats", async ({ page }) => {
  await signUp(page);
  const { id, join_path } = await call(page, "POST", "/v1/bell/games", { player_name: "하늘" });
  await call(page, "POST", join_path, { name: "하늘" }, { headers: { cookie: "" } });
  await page.goto(`/bell/${id}`);
  await expect(page.locator(".roster .name")).toHaveText(["하늘 #1", "하늘 #2"]);
  await call(page, "POST", `/v1/bell/games/${id}/start`, {});
  await expect(page.locator("#players b")).toHaveText(["하늘 #1", "하늘 #2"]);
});

import { allowError, call, expect, HOSTILE, inspect, PHONE, signUp, test } from "./support/fixtures.js";

/** The rulebook's example, which scores 34 and 7. */
const EXAMPLE = [
  ["King", "Citizen"],
  ["King", "Noble"],
  ["Noble", "Jester"],
  ["Citizen", "Scholar"],
  ["Scholar", "Citizen"],
  ["Jester", "King"],
  ["King", "Scholar"],
];

async function openPad(page, names, sets) {
  await signUp(page);
  const body = { mode: "cards", seats: names.map((name) => ({ name })), options: { sets } };
  const { id } = await call(page, "POST", "/v1/matches", body);
  await page.goto(`/matches/${id}/pad`);
  const v1 = `/v1/matches/${id}`;
  return { v1, entered: async () => (await call(page, "GET", v1)).current.rounds };
}

const face = (page, seat, name) => page.locator(`[data-seat="${seat}"]`).getByRole("button", { name });

async function tap(page, ...rounds) {
  for (const cards of rounds) for (const [seat, name] of cards.entries()) await face(page, seat, name).click();
}

const saved = (page) => expect(page.locator("#saved")).toHaveText("Nothing waits to be sent.");
const onWire = (rounds) => rounds.map((cards) => cards.map((card) => card.toLowerCase()));

test("the pad loses no entry to a dropped connection, a lost answer or a reload", async ({ visitor }) => {
  const page = await visitor({ viewport: PHONE });
  allowError(page, /ERR_(INTERNET_DISCONNECTED|FAILED|NETWORK_CHANGED)/);
  page.on("dialog", (leaving) => leaving.accept());
  const { v1, entered } = await openPad(page, [HOSTILE, "하늘"], 1);
  await tap(page, EXAMPLE[0]);
  await expect(page.getByText("Round 1: won +3")).toBeVisible();

  await page.context().setOffline(true);
  await tap(page, EXAMPLE[1], EXAMPLE[2], ["Jester", "Jester"]);
  await page.getByRole("button", { name: "Undo" }).click();
  await tap(page, ["Citizen"]);
  await expect(page.locator("#saved")).toContainText("2 entries are kept");
  await inspect(page, "pad-offline");

  // The page loads again, but its entries still do not get through.
  await page.route("**/rounds/*", (route) => route.abort());
  await page.context().setOffline(false);
  await page.reload();
  await expect(page.locator("#picker-title")).toHaveText("Round 4");
  await expect(face(page, 0, "Citizen")).toHaveAttribute("aria-pressed", "true");
  expect(await entered()).toHaveLength(1);
  await face(page, 1, "Scholar").click();
  await page.unrouteAll();
  await saved(page);
  expect(await entered()).toEqual(onWire(EXAMPLE.slice(0, 4)));

  // Herald takes an undo whose answer never arrives. Sent again, it must not take back a second round.
  await tap(page, ["Noble", "Noble"]);
  await saved(page);
  const loseAnswer = async (route) => {
    const { "idempotency-key": key, "if-match": version } = route.request().headers();
    await call(page, "POST", `${v1}/undo`, "{}", { headers: { "idempotency-key": key, "if-match": version } });
    await route.abort();
  };
  await page.route("**/undo", loseAnswer, { times: 1 });
  await page.getByRole("button", { name: "Undo" }).click();
  await saved(page);
  expect(await entered()).toEqual(onWire(EXAMPLE.slice(0, 4)));

  await page.keyboard.type("345113");
  await expect(page.locator("#set-1 .score")).toHaveText(["34 pts", "7 pts"]);
  await expect(page.locator(".steps")).toContainText(`하늘 hands to ${HOSTILE}:`);
  await page.getByRole("group", { name: "하늘 discards one card" }).getByLabel("Noble").check();
  await page.reload();
  await expect(page.getByRole("radio", { name: "Noble" })).toBeChecked();
  await inspect(page, "pad-settlement");
  await page.getByRole("button", { name: "The set is settled" }).click();
  await expect(page.locator("#result li")).toHaveText([`1${HOSTILE} 25 cards`, "2하늘 14 cards"]);
  expect((await call(page, "GET", v1)).sets[0].discards).toEqual([{ seat: 1, card: "noble" }]);
});

test("the pad names an impossible card, yields to another scorekeeper, and corrects a set", async ({ page }) => {
  allowError(page, /status of (422|428)|ERR_FAILED/);
  const { v1, entered } = await openPad(page, ["Bo", "하늘", HOSTILE], 2);
  const early = [
    ["King", "Noble", "Jester"],
    ["King", "Scholar", "Scholar"],
    ["King", "Scholar", "Citizen"],
    ["King", "Noble", "Citizen"],
  ];
  await tap(page, ...early, ["King", "Scholar", "Noble"]);
  await expect(page.getByRole("alert")).toContainText("Round 5 · Bo: By this sheet they have no King left");
  await face(page, 0, "Jester").click();
  await expect(page.getByText(`하늘 sees ${HOSTILE}’s card`)).toBeVisible();
  await saved(page);
  await inspect(page, "pad-round");

  await page.route("**/rounds/*", (route) => route.abort());
  await tap(page, ["Noble", "King", "King"]);
  await call(page, "PUT", `${v1}/sets/1/rounds/6`, { cards: ["citizen", "king", "king"] });
  await page.unrouteAll();
  await expect(page.getByRole("alert")).toContainText("Someone else has changed this sheet");
  await page.getByRole("button", { name: "Throw it away" }).click();
  expect((await entered())[5]).toEqual(["citizen", "king", "king"]);

  await page.getByRole("link", { name: "Correct set 1" }).click();
  await page.waitForLoadState();
  await page.locator('[name="rounds/3/2"]').selectOption("Jester");
  await page.locator("#correction-reason").fill("Misread");
  await page.getByRole("button", { name: "Save the correction" }).click();
  await expect(page.getByRole("alert")).toContainText("A rebellion ended the set in round 4");
  await inspect(page, "pad-correction");
  for (const late of await page.locator('[name^="rounds/4"], [name^="rounds/5"]').all()) await late.selectOption("");
  await page.getByRole("button", { name: "Save the correction" }).click();
  await expect(page.getByText(`Rebellion! ${HOSTILE} toppled Bo’s King twice`)).toBeVisible();
  await page.getByRole("button", { name: "The set is settled" }).click();
  await expect(page.locator("#settled-1")).toContainText(`Bo 15 · 하늘 20 · ${HOSTILE} 24`);
});

test("a double tap on a round's last card or on Undo counts once", async ({ page }) => {
  const { entered } = await openPad(page, ["Bo", "하늘"], 1);
  await tap(page, EXAMPLE[0], [EXAMPLE[1][0]]);
  await face(page, 1, EXAMPLE[1][1]).dblclick({ delay: 100 });
  await expect.poll(entered).toHaveLength(2);
  await expect(page.locator("#picker [aria-pressed=true]")).toHaveCount(0);
  await page.getByRole("button", { name: "Undo" }).dblclick({ delay: 100 });
  await saved(page);
  expect(await entered()).toHaveLength(1);
});

import { createEvent, finishRound, inDialog, typeCounts } from "./support/events.js";
import { allowError, call, expect, inspect, PHONE, test } from "./support/fixtures.js";

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const placesAt = async (page, v1, table = 0) =>
  (await call(page, "GET", `${v1}/rounds/1`)).tables[table].seats.map(({ place }) => place);

async function seatedEvent(page, count, settings) {
  const event = await createEvent(page, count, settings);
  const { tables } = await call(page, "POST", `${event.v1}/rounds`, {});
  return { ...event, tables, pad: `/matches/${tables[0].match_id}/pad` };
}

test("equal counts at the final need a tie-break or a confirmed shared place, and a penalty shows", async ({
  visitor,
}) => {
  const page = await visitor({ viewport: PHONE });
  const { here, v1, pad, entrants } = await seatedEvent(page, 3);
  await page.goto(pad);
  await typeCounts(page, [21, 21, 12]);
  await press(page, "Save the counts");
  await expect(page.locator("#tie")).toContainText("김하늘, Bo are level");
  await expect(page.getByText("Enter the last set’s scores, or confirm the shared place.")).toBeVisible();
  await inspect(page, "pad-tie");
  expect(await placesAt(page, v1)).toEqual([null, null, null]);
  await page.getByLabel("they share the place").check();
  await press(page, "Save the counts");
  await expect(page.locator("#result .rank")).toHaveText(["1", "1", "3"]);

  await page.getByRole("link", { name: "Correct the result" }).click();
  await expect(page.locator("#tie")).toBeVisible();
  await page.locator('[name="scores/0"]').fill("12");
  await page.locator('[name="scores/1"]').fill("30");
  await expect(page.locator("#tie")).toBeHidden();
  await page.getByLabel("Reason", { exact: true }).first().fill("The scores were on the slip");
  await press(page, "Save the correction");
  await expect(page.locator("#result .rank")).toHaveText(["1", "2", "3"]);

  await call(page, "POST", `${v1}/penalties`, { entrant_id: entrants[1].id, points: 0.75, reason: "Peeked" });
  for (const [name, path, row] of [
    ["pad", pad, "#result .leaders li"],
    ["desk", here, ".seats li"],
    ["bracket", `${here}/bracket`, ".seats li"],
  ]) {
    await page.goto(path);
    await expect(page.locator(row, { hasText: "Bo" })).toContainText(/0\.75.*Final rank 2/s);
    await expect(page.locator(row, { hasText: "김하늘" })).toContainText("Final rank 1");
    await inspect(page, `final-penalty-${name}`);
  }
  await expect(page.locator(".champion h2")).toHaveText("김하늘");
  await expect(page.locator(".through")).toContainText("김하늘");
});

test("the pad shows a dropped player's resignation, and a correction takes it back", async ({ visitor }) => {
  const page = await visitor({ viewport: PHONE });
  const { v1, pad, entrants } = await seatedEvent(page, 3);
  await call(page, "POST", `${v1}/entrants/${entrants[0].id}/drop`, {});
  await page.goto(pad);
  await expect(page.getByText("김하늘 was dropped or walked away")).toBeVisible();
  await typeCounts(page, [25, 18, 12]);
  await press(page, "Save the counts");
  await expect(page.locator("#result li").last()).toContainText(/김하늘\s*Resigned/);
  await page.getByRole("link", { name: "Correct the result" }).click();
  await page.getByLabel("Walked away", { exact: true }).first().uncheck();
  await page.getByLabel("Reason", { exact: true }).first().fill("She came back in time");
  await press(page, "Save the correction");
  await expect(page.locator("#result li").first()).toContainText("김하늘");
});

test("no-shows are marked on the pad and the desk, and a latecomer moves nobody", async ({ visitor }) => {
  const page = await visitor({ viewport: PHONE });
  const { here, v1, pad, tables } = await seatedEvent(page, 11, { stages: [{ kind: "swiss", rounds: 2 }] });
  const [first, second] = tables;
  await page.goto(pad);
  await typeCounts(page, [20, 15, 11].slice(0, first.seats.length - 1));
  await page.getByText("Someone did not turn up").click();
  await page.locator("#no-shows").getByRole("checkbox").last().check();
  await inspect(page, "pad-no-show");
  await press(page, "Save who is missing");
  await expect(page.locator(".counts input").last()).not.toBeEditable();
  await page.locator("[data-counts] [data-stale=keep]").click();
  await press(page, "Save the counts");
  await expect(page.locator("#result li").last()).toContainText("No-show");

  await call(page, "POST", `${v1}/entrants`, { entrants: ["늦은 사람"] });
  await page.goto(here);
  const absent = (form) => form.getByLabel("Name").selectOption(second.seats[0].entrant_id);
  await expect(await inDialog(page, "Mark a no-show", absent)).toBeHidden();
  await expect(page.locator("#table-2")).toContainText("No-show");
  await expect(page.locator("#unseated")).toContainText("늦은 사람");
  await inspect(page, "desk-latecomer");
  await expect(await inDialog(page, "Take back a no-show", absent)).toBeHidden();
  await expect(page.locator("#table-2")).not.toContainText("No-show");

  await page.getByRole("link", { name: "Seat again" }).click();
  await expect(page.locator("#moves tr", { hasText: "늦은 사람" })).toContainText(/No seat\s*Table/);
  await inspect(page, "desk-reseat");
  await page.getByRole("link", { name: "Cancel" }).click();
  await inDialog(page, "Give a free seat", (form) => form.getByLabel("Table").selectOption("2"));
  await expect(page.locator("#table-2 .seats .name")).toHaveText([
    ...second.seats.map(({ name }) => name),
    "늦은 사람",
  ]);
  await expect(page.locator("#unseated")).toBeHidden();
  await finishRound(page, v1, 1);
  await page.goto(`${here}/records`);
  await expect(page.locator(".timeline")).toContainText("No-shows");
});

test("staff give an online table its places, and correct one that nobody came to", async ({ visitor }) => {
  const page = await visitor({ viewport: PHONE });
  allowError(page, /422/);
  const { here, v1, tables } = await seatedEvent(page, 3, { mode: "online" });
  const give = async (...places) => {
    for (const [seat, place] of places.entries()) await page.locator(`#place-${seat}`).selectOption(String(place));
    await press(page, "Save the places");
  };
  await page.goto(here);
  await page.getByRole("link", { name: "Give places directly" }).click();
  await give(1, 3, null);
  await expect(page.getByText("Places run from first without a gap")).toBeVisible();
  await inspect(page, "pad-places");
  await give(null, null, null);
  await page.waitForURL(`/matches/${tables[0].match_id}`);

  await page.goto(here);
  await expect(page.locator("#table-1")).toContainText("Given up");
  await page.getByRole("link", { name: "Give places directly" }).click();
  await page.getByLabel("Reason", { exact: true }).fill("Two came after all");
  await give(2, 1, null);
  await expect(page.locator("#placings li").last()).toContainText("Did not play");
  await inspect(page, "table-forfeit");
  expect(await placesAt(page, v1)).toEqual([2, 1, 3]);
});

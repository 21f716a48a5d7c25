// A club's season of three events, with its mix-ups. Nothing here calls the API.

import { inDialog } from "./support/events.js";
import {
  button,
  confirm,
  expect,
  follow,
  inspect,
  link,
  newUsername,
  PASSWORD,
  PHONE,
  test,
} from "./support/fixtures.js";

const POINTS = [10, 7, 5, 3];
const BEST_OF = 2;

/** Each event's paper slip: the name as written, and the cards held. `who` is given where the name misleads. */
const SLIPS = {
  January: [
    { name: "김민준", cards: 27 },
    { name: "이서준", cards: 21 },
    { name: "박지우", cards: 16 },
    { name: "Chloe", cards: 12 },
  ],
  February: [
    { name: "김민준", who: "the other 김민준", cards: 12 },
    { name: "이서준", cards: 16 },
    { name: "박지우", cards: 21 },
    { name: "Chloe", cards: 27 },
  ],
  March: [
    { name: "김민준", cards: 21 },
    { name: "이서준", cards: 12 },
    { name: "박지우", cards: 16 },
    { name: "Chloé", who: "Chloe", cards: 27 },
  ],
};

/** The season's table from the slips alone. More first places break a tie, then more second places, and so on. */
function recount(slips) {
  const people = new Map();
  for (const slip of slips) {
    for (const { name, who = name, cards } of slip) {
      if (!people.has(who)) people.set(who, { name, places: [] });
      people.get(who).places.push(slip.filter((other) => other.cards > cards).length);
    }
  }
  const lines = [...people.values()].map(({ name, places }) => {
    const counted = places.toSorted().slice(0, BEST_OF);
    const points = counted.reduce((sum, place) => sum + POINTS[place], 0);
    return { name, merit: [points, ...POINTS.map((_, place) => places.filter((it) => it === place).length)] };
  });
  const order = (a, b) => a.merit.map((figure, index) => b.merit[index] - figure).find(Boolean) ?? 0;
  const rank = (line) => 1 + lines.filter((other) => order(other, line) < 0).length;
  return lines.toSorted(order).map((line) => `${rank(line)} ${line.name} ${line.merit[0]}`);
}

const tableOn = (page) =>
  page
    .locator("#season-table tbody tr")
    .evaluateAll((rows) =>
      rows.map((row) => [".rank", "th", "b"].map((it) => row.querySelector(it).firstChild.data.trim()).join(" ")),
    );

const submit = (page, name) => Promise.all([page.waitForEvent("load"), button(page, name).click()]);

async function signUpByForm(page) {
  const username = newUsername();
  await page.locator("[name=username]").fill(username);
  await page.locator("[name=password]").fill(PASSWORD);
  await page.keyboard.press("Enter");
  await Promise.all([page.waitForEvent("load"), page.locator("#revealed .primary").click()]);
  return username;
}

async function fillIn(page, slip) {
  for (const { name, cards } of slip) await page.getByRole("spinbutton", { name, exact: true }).fill(String(cards));
}

test("a club runs a season of three events, and its table equals a recount", async ({ page: owner, visitor }) => {
  test.slow();
  const newPhone = () => visitor({ viewport: PHONE, locale: "ko-KR", hasTouch: true });
  const [helper, player, wall] = [await newPhone(), await newPhone(), await newPhone()];

  await owner.goto("/seasons");
  await follow(owner, "New season");
  await signUpByForm(owner);
  await owner.getByLabel("Name of the season").fill("마포 리그");
  await owner.getByLabel("Points by place").fill(POINTS.join(", "));
  await owner.getByLabel("Results that count").fill(String(BEST_OF));
  await submit(owner, "Create the season");
  const season = owner.url();
  await wall.goto(season);

  await follow(owner, "New event");
  await owner.getByLabel("Event name").fill("January");
  await owner.getByLabel("Names", { exact: true }).fill(SLIPS.January.map(({ name }) => name).join("\n"));
  await expect(owner.locator("#format li")).toHaveText([/One table/]);
  await submit(owner, "Create the event");

  // The helper has no account, and is invited to January only.
  await follow(owner, "Settings");
  await button(owner, "Make an invitation link").click();
  await expect(owner.locator("#revealed")).toBeVisible();
  await helper.goto(await owner.locator("#revealed code").textContent());
  await button(owner, "Done").click();
  await follow(helper, "계정 만들기");
  const helpersName = await signUpByForm(helper);
  await expect(helper.locator("#offer")).toContainText("January기록원");
  await submit(helper, "참여하기");
  await expect(owner.locator("#staff")).toContainText(helpersName);
  await inspect(owner, "year-settings");

  const passes = [];
  async function play(name) {
    await follow(owner, "Entrants");
    await Promise.all([owner.waitForEvent("load"), link(owner.locator("#group-active"), "박지우").click()]);
    await inDialog(owner, "Make a new pass");
    passes.push(await owner.locator(".slip [data-copy]").getAttribute("data-copy"));
    await follow(owner, "Tables");
    await button(owner, "Start round 1").click();
    await expect(owner.locator("#round-1")).toBeVisible();

    await helper.goto("/events");
    await follow(helper, name);
    await follow(helper, "결과 입력");
    await fillIn(helper, SLIPS[name]);
    await helper.keyboard.press("Enter");
    await expect(owner.locator(".champion")).toBeVisible();
  }
  async function copyJanuary(name, withEntrants) {
    await owner.goto(`${season}/events`);
    await follow(owner, "January");
    await follow(owner, "Copy this event");
    await owner.getByLabel("Event name").fill(name);
    await owner.getByLabel("With its 4 entrants").setChecked(withEntrants);
    if (withEntrants) await inspect(owner, "year-copy");
    await submit(owner, "Make the copy");
  }
  await play("January");
  await expect.poll(() => tableOn(wall)).toEqual(recount([SLIPS.January]));

  // Another 김민준 comes in February, and nobody notices.
  await copyJanuary("February", true);
  await play("February");

  // In March people are entered as they come, one in another spelling.
  await copyJanuary("March", false);
  await follow(owner, "The door");
  for (const { name } of SLIPS.March) {
    await owner.getByLabel("Name", { exact: true }).fill(name);
    await button(owner, "Enter and check in").click();
    await expect(button(owner, `Undo: ${name}`)).toBeVisible();
  }
  await follow(owner, "March");
  await inspect(owner, "year-entrants");
  await play("March");
  await inspect(helper, "year-scored");
  const byName = Object.values(SLIPS).map((slip) => slip.map(({ name, cards }) => ({ name, cards })));
  await expect.poll(() => tableOn(wall)).toEqual(recount(byName));

  async function openIdentity(name) {
    await owner.goto(season);
    await follow(owner, name);
  }
  await openIdentity("김민준");
  await owner.getByRole("checkbox", { name: "February" }).check();
  await button(owner, "Split").click();
  await expect(owner.getByRole("checkbox")).toHaveCount(2);
  await openIdentity("Chloe");
  await owner.getByLabel("Find a player").fill("chlo");
  await submit(owner, "Search");
  await inspect(owner, "year-merge");
  await button(owner, "Merge: Chloé").click();
  await confirm(owner, "Merge");
  await expect.poll(() => tableOn(wall)).toEqual(recount(Object.values(SLIPS)));

  // January's slip turns up, and two of its counts were swapped.
  const january = SLIPS.January.map((line, seat) => ({ ...line, cards: [16, 21, 27, 12][seat] }));
  await helper.goto(`${season}/events`);
  await follow(helper, "January");
  await inspect(helper, "year-finished");
  await follow(helper, "보기·정정");
  await link(helper, "결과 정정").click();
  await helper.locator("#correction-reason").fill("기록지를 잘못 읽었어요");
  await fillIn(helper, january);
  await button(helper, "정정 내용 저장").click();
  const table = recount([january, SLIPS.February, SLIPS.March]);
  expect(table).toEqual(["1 Chloe 20", "2 박지우 17", "3 이서준 12", "4 김민준 12", "5 김민준 3"]);
  await expect.poll(() => tableOn(wall)).toEqual(table);
  await inspect(wall, "year-table");

  for (const pass of passes) {
    await player.goto(pass);
    await follow(player, "내 전적에 추가");
    if (pass === passes[0]) {
      await follow(player, "계정 만들기");
      await signUpByForm(player);
    }
    await submit(player, "내 전적에 추가");
  }
  await expect(player.locator("[id^=event-]")).toHaveText([
    /March.*4명 중 3위/s,
    /February.*4명 중 2위/s,
    /January.*4명 중 1위/s,
  ]);
  await inspect(player, "year-record");
});

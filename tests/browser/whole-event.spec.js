// An evening with its mishaps, on phones and in Korean. Nothing here calls the API.

import { inDialog, typeCounts } from "./support/events.js";
import {
  allowError,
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
import { recount } from "./support/recount.js";

const LISTED =
  "김하늘 이서준 박지우 최유나 정민호 한소율 오세훈 윤다은 장도윤 임채원 강시우 조예린 신우진 권나연 황준서 안수빈 송지호 류가은";
/** A second 김하늘 signs up by link, and the last comes late. At any table, whoever is later in this list does better. */
const PLAYERS = [...LISTED.replace("김하늘", "김하늘#1").split(" "), "김하늘#19", "문태양"].map((name) =>
  name.replace("#", " #"),
);
const OFFLINE = /ERR_(INTERNET_DISCONNECTED|FAILED|NETWORK_CHANGED)/;

test("twenty play an event on their phones, and its standings equal a recount", async ({ visitor }) => {
  test.slow();
  const newPhone = () => visitor({ viewport: PHONE, locale: "ko-KR", hasTouch: true });
  const desk = await newPhone();
  await desk.goto("/");
  await follow(desk, "대회 열기");
  await desk.getByLabel("아이디").fill(newUsername());
  await desk.getByLabel("비밀번호").fill(PASSWORD);
  await desk.keyboard.press("Enter");
  await confirm(desk, "확인");
  await desk.waitForURL("/events/new");
  await desk.getByLabel("명단", { exact: true }).fill(LISTED.replaceAll(" ", "\n"));
  await expect(desk.locator("#format li").first()).toContainText("스위스");
  await desk.getByText("진행 방식 바꾸기").click();
  await desk.getByLabel("라운드 수").first().fill("2");
  await desk.getByText("접수, 장소, 공개 범위").click();
  await desk.getByLabel("참가자가 직접 결과 보고").check();
  await expect(desk.locator("#format li")).toHaveText([/2라운드.*30분이 지나면 시간 종료.*상위 4명/, /결승 테이블/]);
  await button(desk, "대회 만들기").click();

  /** Each player's link, as on their printed pass. A phone is opened when its owner first takes it out. */
  const [passes, phones] = [new Map(), new Map()];
  async function takePasses(count) {
    await expect(desk.locator(".slip")).toHaveCount(count);
    const read = (slips) =>
      slips.map((it) => [it.querySelector("h3").textContent, it.querySelector("[data-copy]").dataset.copy]);
    for (const [name, address] of await desk.locator(".slip").evaluateAll(read)) {
      passes.set(name === "김하늘" ? PLAYERS[0] : name, address);
    }
  }
  async function phoneOf(name) {
    if (!phones.has(name)) {
      phones.set(name, await newPhone());
      await phones.get(name).goto(passes.get(name));
    }
    await expect(phones.get(name).getByRole("heading", { level: 1 })).toHaveText(name);
    return phones.get(name);
  }
  await follow(desk, "참가증 인쇄");
  await button(desk, "모두에게 참가증 발급").click();
  await confirm(desk, "모두에게 참가증 발급");
  await takePasses(18);
  await follow(desk, "참가자");
  await button(desk, "링크 만들기").click();
  const namesake = await newPhone();
  allowError(namesake, /status of 409/);
  await namesake.goto(await link(desk, "신청 페이지 열기").getAttribute("href"));
  await namesake.getByLabel("이름", { exact: true }).fill("김하늘");
  await button(namesake, "참가 신청").click();
  await namesake.getByLabel("이름이 같은 다른 사람입니다").check();
  await button(namesake, "참가 신청").press("Enter");
  phones.set("김하늘 #19", namesake);
  await phoneOf("김하늘 #19");

  async function startRound(number) {
    await button(desk, `${number}라운드 시작`).click();
    await expect(desk.locator(`#round-${number}`)).toBeVisible();
    await desk.waitForLoadState();
  }
  const tablesOf = (round) =>
    desk
      .locator(`#round-${round} .table-card`)
      .evaluateAll((cards) =>
        cards.map((card) => [...card.querySelectorAll(".seats .name")].map((it) => it.textContent)),
      );
  /** What the table writes down: distinct counts, which differ from table to table. */
  const slipOf = (names, table) =>
    names.map((name) => {
      const beaten = names.filter((other) => PLAYERS.indexOf(other) < PLAYERS.indexOf(name)).length;
      return { name, cards: 8 + table + 3 * beaten };
    });
  async function fillIn(phone, slip) {
    for (const { name, cards } of slip) await phone.getByRole("spinbutton", { name, exact: true }).fill(String(cards));
  }
  async function report(name, slip) {
    const phone = await phoneOf(name);
    await follow(phone, "결과 보고");
    await fillIn(phone, slip);
    await button(phone, "카드 수 보고").click();
    await follow(phone, "내 페이지 열기");
  }
  async function agree(within) {
    await button(within, "이 결과가 맞습니다").click();
    await expect(button(within, "이 결과가 맞습니다")).toBeHidden();
  }
  const byOpponent = async (name) => agree(await phoneOf(name));
  const byStaff = (round, table) => agree(desk.locator(`#round-${round} #table-${table + 1}`));

  // Round 1. A latecomer takes a free seat, and nobody else moves.
  await follow(desk, "테이블");
  await startRound(1);
  await expect(desk.getByText("이름이 같아")).toContainText("김하늘 #1, 김하늘 #19");
  const drawn = await tablesOf(1);
  await follow(desk, "참가자");
  await desk.getByLabel("명단", { exact: true }).fill("문태양");
  await button(desk, "추가").click();
  await follow(desk, "문태양");
  await inDialog(desk, "새 참가증 발급");
  await takePasses(1);
  await expect((await phoneOf("문태양")).locator(".place-card")).toContainText("자리가 없습니다");
  await follow(desk, "테이블");
  await expect(desk.locator("#unseated")).toContainText("문태양");
  await inspect(desk, "evening-latecomer");
  await inDialog(desk, "빈자리에 앉히기");
  await expect(desk.locator("#unseated")).toBeHidden();
  await expect((await phoneOf("문태양")).locator(".place-card")).toContainText("번 테이블");
  const first = await tablesOf(1);
  expect(first.map((names) => names.filter((name) => name !== "문태양"))).toEqual(drawn);
  const slips = [first.map(slipOf), []];

  // The one who is going to win table 1 leaves by mistake, and is brought back.
  const leaver = slips[0][0].toSorted((a, b) => b.cards - a.cards)[0].name;
  const leaving = await phoneOf(leaver);
  await button(leaving, "대회 기권").click();
  await confirm(leaving, "대회 기권");
  await expect(desk.locator("#table-1 s")).toHaveText(leaver);
  await expect(leaving.locator("#standing")).toContainText("복귀하려면");
  await button(desk, `복귀: ${leaver}`).click();
  await expect(desk.locator("#table-1 s")).toBeHidden();

  // Table 2's report is wrong, and is disputed.
  const [mistaken, objector] = first[1];
  const wrong = slips[0][1].map(({ name }, seat) => ({ name, cards: slips[0][1].at(-1 - seat).cards }));
  await report(mistaken, wrong);
  const objecting = await phoneOf(objector);
  await expect(objecting.locator("#report h2")).toHaveText(`${mistaken} 님이 보고한 결과`);
  await follow(objecting, "결과가 다릅니다 (고치기)");
  await fillIn(objecting, slips[0][1]);
  await objecting.locator("#correction-reason").fill("거꾸로 적었어요");
  await button(objecting, "정정 내용 저장").click();
  await follow(objecting, "내 페이지 열기");
  await expect(desk.locator("#table-2 header")).toContainText("보고 엇갈림");
  await inspect(desk, "evening-disputed");
  await byOpponent(mistaken);

  // Table 3 reports while its connection is down.
  const cutOff = await phoneOf(first[2][0]);
  allowError(cutOff, OFFLINE);
  await follow(cutOff, "결과 보고");
  await fillIn(cutOff, slips[0][2]);
  await cutOff.context().setOffline(true);
  await button(cutOff, "카드 수 보고").click();
  await expect(cutOff.locator("#saved")).toContainText("입력 1건");
  await inspect(cutOff, "evening-offline");
  await cutOff.context().setOffline(false);
  await follow(cutOff, "내 페이지 열기");
  await byStaff(1, 2);

  /** Whoever has their phone out already does the typing. */
  const handy = (slip) => slip.map(({ name }) => name).sort((a, b) => phones.has(b) - phones.has(a));
  for (const [table, slip] of slips[0].entries()) {
    if (table === 1 || table === 2) continue;
    await report(handy(slip)[0], slip);
    await byStaff(1, table);
  }
  await expect(leaving.locator(".place-card")).toContainText("1위");

  // Round 2. Somebody has gone home without a word.
  await startRound(2);
  await expect(desk.getByText("이름이 같아")).toBeHidden();
  const second = await tablesOf(2);
  const absent = second.at(-1).findLast((name) => !phones.has(name)) ?? second.at(-1)[0];
  await inDialog(desk, "불참 처리", (dialog) => dialog.getByLabel("이름").selectOption(absent));
  await expect(desk.locator("#round-2 li", { has: desk.getByText(absent, { exact: true }) })).toContainText("불참");
  slips[1] = second.map((names, table) =>
    slipOf(
      names.filter((name) => name !== absent),
      table,
    ),
  );
  for (const [table, slip] of slips[1].entries()) {
    const [reporter, opponent] = handy(slip);
    await expect((await phoneOf(reporter)).locator(".place-card")).toContainText("2라운드");
    await report(reporter, slip);
    if (table === second.length - 1) {
      await expect((await phoneOf(opponent)).locator("#report li", { hasText: absent })).toContainText("불참");
      const sides = phones.get(opponent).locator("li", { hasText: /(왼쪽|오른쪽) 사람/ });
      await expect(sides.filter({ hasNotText: absent })).toHaveCount(2);
      await inspect(phones.get(opponent), "evening-no-show");
    }
    await (phones.has(opponent) ? byOpponent(opponent) : byStaff(2, table));
  }

  // The final ends level on cards, and the last set's scores decide.
  await startRound(3);
  const [finalists] = await tablesOf(3);
  const scribe = await phoneOf(finalists[0]);
  await expect(scribe.locator(".place-card")).toContainText("3라운드");
  await follow(scribe, "결과 보고");
  await typeCounts(scribe, [24, 9, 24, 15]);
  await button(scribe, "카드 수 보고").click();
  await expect(scribe.locator("#tie")).toContainText(`${finalists[0]}, ${finalists[2]} 님이 동점입니다`);
  await inspect(scribe, "evening-tie");
  await scribe.locator('[name="scores/0"]').fill("12");
  await scribe.locator('[name="scores/2"]').fill("19");
  await button(scribe, "카드 수 보고").click();
  await byOpponent(finalists[2]);
  await expect(phones.get(finalists[2]).locator(".place-card h2")).toHaveText("최종 1위");
  await expect(desk.locator(".champion h2")).toHaveText(finalists[2]);

  await follow(desk, "순위");
  const readRows = (rows) =>
    rows.map((row) => ({
      name: row.querySelector("th").firstChild.textContent.trim(),
      figures: [...row.querySelectorAll("td")].slice(1, 5).map((cell) => Number.parseFloat(cell.textContent)),
    }));
  const shown = () => desk.locator("tbody tr:has(th.name)").evaluateAll(readRows);
  const overall = (await shown()).map(({ name }) => name);
  await follow(desk, "1. 스위스");
  const [league, counted] = [await shown(), recount(PLAYERS, slips)];
  expect(league.map(({ name }) => name).sort()).toEqual(PLAYERS.toSorted());
  for (const [rank, { name, figures }] of league.entries()) {
    // Where all four figures are equal the lot decides, so a rank and a name are each held to their figures.
    const own = counted.find((line) => line.name === name).figures;
    for (const [index, rounding] of [0.005, 0, 0.005, 0.05].entries()) {
      expect(own[index], `${name} at rank ${rank + 1}`).toBeCloseTo(counted[rank].figures[index], 8);
      expect(Math.abs(figures[index] - own[index]), `figure ${index} of ${name}`).toBeLessThanOrEqual(rounding + 1e-9);
    }
  }
  expect(finalists.toSorted()).toEqual(
    league
      .slice(0, 4)
      .map(({ name }) => name)
      .sort(),
  );
  expect(overall).toEqual([...[2, 0, 3, 1].map((seat) => finalists[seat]), ...league.slice(4).map(({ name }) => name)]);
});

// Helpers who come by a link, handing things over, and a lost password.

import { createEvent, inDialog } from "./support/events.js";
import {
  allowError,
  button,
  call,
  confirm,
  expect,
  follow,
  HOSTILE,
  inspect,
  newUsername,
  PASSWORD,
  PHONE,
  signUp,
  test,
} from "./support/fixtures.js";

async function revealed(page, done = "Done") {
  await expect(page.locator("#revealed code")).not.toBeEmpty();
  const secret = await page.locator("#revealed code").textContent();
  await button(page, done).click();
  return secret;
}

test("a newcomer follows a link to the door, and checks in and enters people", async ({ page, visitor }) => {
  const { here, v1 } = await createEvent(page, 4, { entry: { check_in: true, cap: 5 } });
  await page.goto(`${here}/settings`);
  await page.locator("#invite").getByLabel("Role").selectOption("Door");
  await button(page, "Make an invitation link").click();
  await expect(page.locator("#invitations")).toContainText("Door · 1 use left");
  const invitation = await revealed(page);

  const door = await visitor({ locale: "ko-KR", viewport: PHONE });
  await door.goto(invitation);
  await expect(door.locator("#offer")).toContainText(`${HOSTILE} Cup접수 담당`);
  await inspect(door, "join");
  await follow(door, "계정 만들기");
  await door.getByLabel("아이디").fill(newUsername());
  await door.getByLabel("비밀번호").fill(PASSWORD);
  await button(door, "계정 만들기").click();
  await revealed(door, "확인");
  await expect(door.locator("#offer")).toContainText("접수 담당");
  await button(door, "참여하기").click();
  await door.waitForURL(`${here}/door`);
  await expect(page.locator("#staff .roster")).toContainText("Door");

  const name = door.getByLabel("이름", { exact: true });
  await name.fill("김하");
  await name.press("Enter");
  await expect(door.locator("#people li:visible")).toHaveCount(1);
  await button(door, "체크인: 김하늘").click();
  await button(door, "체크인: Bo").click();
  await button(door, "취소: Bo").click();
  await name.fill("김 하늘");
  await button(door, "등록하고 체크인").click();
  await confirm(door, "등록하고 체크인");
  await expect(door.locator("#toasts")).toContainText("등록하고 체크인했습니다");
  await name.fill("Late");
  await button(door, "등록하고 체크인").click();
  await expect(door.locator("#toasts")).toContainText("대기 명단");
  await inspect(door, "door");
  const { entrants } = await call(page, "GET", v1);
  const present = entrants.filter((entrant) => entrant.checked_in).map((entrant) => entrant.name);
  expect([entrants.length, present]).toEqual([6, ["김하늘", "김 하늘", "Late"]]);

  const late = await visitor();
  allowError(late, /status of 422/);
  await late.goto(invitation);
  await expect(late.locator("#offer")).toContainText("used up");
  await page.goto(`${here}/records`);
  await expect(page.locator("main")).toContainText("→ Door");
});

test("an event is handed over, and the rest when its owner's account goes", async ({ page, visitor }) => {
  const heir = await visitor();
  const [{ username }, { here }] = [await signUp(heir), await createEvent(page, 2, {})];
  const study = await call(page, "POST", "/v1/dominion/studies", { name: "Winter" });
  const { code } = await call(page, "POST", `/v1/dominion/studies/${study.id}/invitations`, {});
  await call(heir, "POST", "/v1/invitations/acceptance", { code });
  allowError(page, /status of 422/);
  await page.goto(`${here}/settings`);
  const dialog = await inDialog(page, "Hand over", (dialog) => dialog.getByLabel("Hand it to").fill("nobody"));
  await expect(dialog.getByLabel("Hand it to")).toHaveAccessibleErrorMessage("No account has that username.");
  await inspect(page, "hand-over");
  await dialog.getByLabel("Hand it to").fill(username);
  await confirm(page, "Hand over");
  await page.waitForURL("/events");

  await page.goto("/account");
  await expect(page.locator("#belongings li")).toHaveText(["Study Winter"]);
  await page.getByLabel("Hand them all to").fill(username);
  await page.locator("#field-password").fill(PASSWORD);
  await inspect(page, "account-owning");
  await button(page, "Delete this account").click();
  await confirm(page, "Delete this account");
  await page.waitForURL("/");
  await heir.goto("/account");
  await expect(heir.locator("#belongings li")).toHaveText(["Study Winter", `Event ${HOSTILE} Cup`]);
});

test("a season's helper works the door of each of its events, and is handed the season", async ({ page, visitor }) => {
  const helper = await visitor();
  const [{ username }] = [await signUp(helper), await signUp(page)];
  const { id } = await call(page, "POST", "/v1/seasons", { name: "2027" });
  await call(page, "POST", "/v1/tournaments", { name: "January", season_id: id, visibility: "private" });
  await page.goto(`/seasons/${id}/settings`);
  await page.locator("#invite").getByLabel("Role").selectOption("Door");
  await button(page, "Make an invitation link").click();
  await helper.goto(await revealed(page));
  await expect(helper.locator("#offer")).toContainText("2027Door");
  await button(helper, "Join").click();
  await follow(helper, "January");
  await expect(helper).toHaveURL(/door$/);

  await expect(page.locator("#staff .roster")).toContainText(username);
  await inDialog(page, "Hand over", (dialog) => dialog.getByLabel("Hand it to").fill(username));
  await page.waitForURL("/seasons");
  await helper.goto("/account");
  await expect(helper.locator("#belongings li")).toHaveText(["Season 2027"]);
});

test("a recovery code resets a lost password, once", async ({ page, visitor }) => {
  const { username } = await signUp(page);
  await page.goto("/account");
  await inDialog(page, "Make a recovery code", (dialog) => dialog.getByLabel("Password").fill(PASSWORD));
  const code = await revealed(page);
  await expect(page.locator("#code-made")).toContainText("Your code was made");

  const lost = await visitor({ viewport: PHONE });
  allowError(lost, /status of 401/);
  const reset = async () => {
    await lost.getByLabel("Username").fill(username);
    await lost.getByLabel("Recovery code", { exact: true }).fill(code.toLowerCase());
    await lost.getByLabel("New password").fill("another horse");
    await button(lost, "Reset your password").click();
  };
  await lost.goto("/account/keys");
  await follow(lost, "Forgot your password?");
  await reset();
  await expect(lost.locator("#revealed")).toBeVisible();
  await inspect(lost, "recovered");
  expect(await revealed(lost)).not.toBe(code);
  await lost.waitForURL("/account/keys");
  await lost.goto("/recover");
  await reset();
  await expect(lost.getByLabel("Recovery code", { exact: true })).toHaveAccessibleErrorMessage(/has been used/);
  await inspect(lost, "recover");
});

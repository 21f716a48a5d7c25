import { allowError, button, call, expect, inspect, newUsername, PASSWORD, signUp, test } from "./support/fixtures.js";
import { formFaults } from "./support/forms.js";

test("the first page and the rules follow the browser's language, and the switch", async ({ visitor }) => {
  const page = await visitor({ locale: "ko-KR" });
  await page.goto("/");
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await expect(page.getByRole("heading", { name: "광대의 반란" })).toBeVisible();
  await inspect(page, "home-ko");
  await page.getByRole("button", { name: "English" }).click();
  await expect(page.getByRole("heading", { name: "Jester’s Rebellion" })).toBeVisible();
  for (const game of ["rebellion", "bell", "dominion"]) {
    await page.goto(`/rules/${game}`);
    await inspect(page, `rules-${game}`);
  }
  await page.emulateMedia({ media: "print" });
  await expect(page.getByRole("heading")).toHaveText(["Solo Dominion", "Quick reference"]);
});

test("a newcomer signs up by keyboard, and errors stand beside their field", async ({ page, visitor }) => {
  const { username: taken } = await signUp(await visitor());
  allowError(page, /status of (401|409)/);
  await page.goto("/account");
  await inspect(page, "sign-in");
  await page.getByRole("link", { name: "Create an account" }).press("Enter");
  await page.waitForURL(/sign-up/);
  const [username, password] = [page.getByLabel("Username"), page.getByLabel("Password", { exact: true })];
  await expect(page.locator("#sign-up").getByLabel("Username")).toBeFocused();
  await page.keyboard.type(taken);
  await page.keyboard.press("Tab");
  await page.keyboard.type("short\n");
  await expect(password).toHaveAccessibleErrorMessage("Use at least 8 characters.");
  await password.fill(PASSWORD);
  await page.keyboard.press("Enter");
  await expect(username).toHaveAccessibleErrorMessage("That username is taken.");
  await inspect(page, "sign-up");
  await username.fill(newUsername());
  await page.keyboard.press("Enter");
  await button(page, "Done").press("Enter");
  await expect(page).toHaveURL("/account");
  await inspect(page, "account");

  await page.getByLabel("Current password").fill("not the one");
  await page.getByLabel("New password").fill("another horse");
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("Current password")).toHaveAccessibleErrorMessage(/is wrong/);
  await page.getByLabel("Current password").fill(PASSWORD);
  await page.keyboard.press("Enter");
  await expect(page.getByText("The password is changed")).toBeVisible();
  await page.getByRole("button", { name: "Sign out" }).press("Enter");
  await expect(page.getByRole("link", { name: "Sign in" })).toBeVisible();
});

test("signing in leads only to this site", async ({ page, visitor, baseURL }) => {
  const { username } = await signUp(await visitor());
  allowError(page, /status of 404/);
  await page.goto("/sign-in?next=//elsewhere.test/");
  await page.getByLabel("Username").fill(username);
  await page.getByLabel("Password").fill(PASSWORD);
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(`${baseURL}//elsewhere.test/`);
  await expect(page.getByRole("heading", { name: "There is nothing here.", exact: true })).toBeVisible();
  await inspect(page, "not-found");
});

test("pages forbid inline code, and assets are cached by their tag", async ({ page }) => {
  const policy = (await page.goto("/")).headers()["content-security-policy"];
  expect(policy).toContain("default-src 'none'");
  expect(policy).not.toContain("unsafe");
  const asset = `http://127.0.0.1:${process.env.HERALD_TEST_PORT}/assets/css/theme.css`;
  const headers = { "if-none-match": (await fetch(asset)).headers.get("etag") };
  expect((await fetch(asset, { headers })).status).toBe(304);
});

test("a form that strays from the spec is found out", async ({ page }) => {
  await page.setContent(`
    <form data-api="POST /v1/tournament"></form>
    <form data-api="POST /v1/tournaments">
      <input name="name"><input name="stages/0/kind"><input name="stages/0/knid">
      <select name="visibility"><option>public</option><option>secret</option></select>
    </form>`);
  expect(await formFaults(page)).toEqual([
    "POST /v1/tournament is no operation",
    "POST /v1/tournaments has no field stages/0/knid",
    "POST /v1/tournaments takes no secret as visibility",
  ]);
});

test("a browser that is too old is told so", async ({ page }) => {
  await page.goto("/");
  await expect(page.getByText("This browser is too old")).toBeHidden();
  await page.addInitScript(() => delete AbortSignal.timeout);
  await page.reload();
  await expect(page.getByText("This browser is too old")).toBeVisible();
});

test("a list is narrowed by each key of a Korean name, and a tab in the background holds no stream", async ({
  page,
}) => {
  await page.goto("/");
  await signUp(page);
  const { id } = await call(page, "POST", "/v1/tournaments", { name: "Cup", entrants: ["김하늘", "최달고", "Bo"] });
  await page.goto(`/events/${id}/entrants`);
  for (const [name, steps] of Object.entries({
    김하늘: "기 김 김ㅎ 김하 김한 김하느",
    최달고: "초 최 쵣 최다 최달 최닭",
  })) {
    for (const typed of steps.split(" ")) {
      await page.getByLabel("Search by name").fill(typed);
      await expect(page.locator("[data-name]:visible"), typed).toHaveText([new RegExp(name)]);
    }
  }

  const streams = [];
  page.on("request", (request) => request.url().includes("/stream") && streams.push(request));
  await page.addInitScript(() => Object.defineProperty(document, "hidden", { get: () => !globalThis.shown }));
  await page.goto(`/events/${id}`);
  expect(streams).toHaveLength(0);
  await page.evaluate(() => {
    globalThis.shown = true;
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await expect.poll(() => streams.length).toBe(1);
});

test("a pass outlasts a server's error", async ({ page, visitor }) => {
  await page.goto("/");
  await signUp(page);
  const { id } = await call(page, "POST", "/v1/tournaments", { name: "Cup", entrants: ["Al", "Bo", "Cy"] });
  const { entrants } = await call(page, "POST", `/v1/tournaments/${id}/seat-tokens`, {});
  const phone = await visitor();
  allowError(phone, /status of 500/);
  const listening = phone.waitForResponse(/\/stream/);
  await phone.goto(`/events/${id}/me#token=${entrants[0].seat_token}`);
  await listening;
  await phone.route(/\/me$/, (route) => route.fulfill({ status: 500, json: { status: 500, code: "internal" } }), {
    times: 1,
  });
  await call(page, "POST", `/v1/tournaments/${id}/rounds`, { number: 1 });
  await expect(phone.getByText("Round 1").first()).toBeVisible();
});

// What every test gets: browsers that fail it on any console error, and `inspect`.

import { randomUUID } from "node:crypto";
import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { formFaults } from "./forms.js";

export { expect };

export const HOSTILE = "<img src=x onerror=alert(1)>";
export const PASSWORD = "correct horse";
export const PHONE = { width: 360, height: 740 };
export const DESKTOP = { width: 1280, height: 800 };

const allowances = new WeakMap();

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  baseURL: ({}, use) => use(`http://herald.test:${process.env.HERALD_TEST_PORT}`),

  /** Opens a page in a browser context of its own: another person's device. It takes the context's options. */
  visitor: async ({ browser, baseURL }, use) => {
    const [contexts, faults] = [[], []];
    await use(async (options = {}) => {
      const context = await browser.newContext({ baseURL, viewport: DESKTOP, reducedMotion: "reduce", ...options });
      contexts.push(context);
      allowances.set(context, []);
      context.on("weberror", (error) => faults.push(error.error().stack));
      context.on("console", (message) => {
        const fault = `${message.text()} (${message.location().url})`;
        if (message.type() === "error" && !allowances.get(context).some((it) => it.test(fault))) faults.push(fault);
      });
      context.on("request", (request) => {
        if (new URL(request.url()).origin !== baseURL) faults.push(`A request left Herald: ${request.url()}`);
      });
      return context.newPage();
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(faults, "console errors").toEqual([]);
  },

  page: async ({ visitor }, use) => use(await visitor()),
});

/** Chromium logs every refused request as an error. A test that provokes one says so: `/status of 401/`. */
export const allowError = (page, pattern) => allowances.get(page.context()).push(pattern);

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const link = (page, name) => page.getByRole("link", { name, exact: true });

/** Presses the button of the dialog that asks whether to go on. */
export const confirm = (page, name) => page.getByRole("dialog").getByRole("button", { name }).click();

/** Follows a link, and waits for the next page's scripts: `fill` would not. */
export const follow = (page, name) => Promise.all([page.waitForEvent("load"), link(page, name).click()]);

/** Calls the API as the page's reader, or with a token, and fails on a refusal. An object goes as JSON. */
export async function call(page, method, path, data, { token, headers } = {}) {
  const cookie = (await page.context().cookies()).map(({ name, value }) => `${name}=${value}`).join("; ");
  const json = data !== undefined && typeof data !== "string" && !Buffer.isBuffer(data);
  const response = await fetch(`http://127.0.0.1:${process.env.HERALD_TEST_PORT}${path}`, {
    method,
    body: json ? JSON.stringify(data) : data,
    headers: { cookie, "x-herald-page": "1", ...(token && { authorization: `Bearer ${token}` }), ...headers },
  });
  const text = await response.text();
  expect(response.ok, `${method} ${path}: ${text}`).toBe(true);
  for (const set of response.headers.getSetCookie()) {
    const [name, value] = set.split(";")[0].split("=");
    await page.context().addCookies([{ name, value, domain: "herald.test", path: "/" }]);
  }
  return text && response.headers.get("content-type")?.includes("json") ? JSON.parse(text) : text;
}

export const newUsername = () => `user-${randomUUID().slice(0, 6)}`;

/** Signs the page's browser in to a new account, without the form. */
export async function signUp(page, username = newUsername()) {
  await call(page, "POST", "/v1/accounts", { username, password: PASSWORD });
  return call(page, "POST", "/v1/sessions", { username, password: PASSWORD });
}

/**
 * Checks the page as it stands: no name became markup, no id is doubled, its forms fit the spec, nothing is wider than
 * a phone, and axe-core finds nothing serious.
 * With HERALD_SCREENSHOTS=folder it also saves `name` at both sizes, and runs axe-core
 * in the dark too.
 */
export async function inspect(page, name) {
  await page.waitForLoadState();
  expect(await page.locator("#cause").allTextContents(), `${name} failed to render`).toEqual([]);
  await expect(page.locator("[onerror]"), `markup from a name on ${name}`).toHaveCount(0);
  const ids = await page.locator("[id]").evaluateAll((elements) => elements.map((it) => it.getAttribute("id")));
  const doubled = ids.filter((id, index) => ids.indexOf(id) !== index);
  expect.soft(doubled, `doubled ids on ${name}`).toEqual([]);
  expect.soft(await formFaults(page), `the forms of ${name}`).toEqual([]);
  const folder = process.env.HERALD_SCREENSHOTS;
  const save = async (size) => {
    if (!folder) return;
    await page.evaluate(() => scrollTo(0, 0));
    const fullPage = (await page.locator("dialog[open]").count()) === 0;
    await page.screenshot({ path: join(folder, `${name}-${size}.png`), fullPage });
  };
  const size = page.viewportSize();

  if (folder) {
    await page.setViewportSize(DESKTOP);
    await save("desktop");
    await page.emulateMedia({ colorScheme: "dark" });
    await save("dark");
    await audit(page, `${name} in the dark`);
    await page.emulateMedia({ colorScheme: null });
  }
  await page.setViewportSize(PHONE);
  await save("phone");
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  expect.soft(width, `the width of ${name} on a phone`).toBeLessThanOrEqual(PHONE.width);
  await audit(page, name);
  await page.setViewportSize(size);
}

async function audit(page, name) {
  // The pages have no frames, and the legacy mode spares a second tab for each run.
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"], preload: false });
  const findings = (await axe.analyze()).violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
  expect.soft(findings, `axe-core on ${name}`).toEqual([]);
}

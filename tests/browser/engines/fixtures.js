// What every test gets: a `phone` in the project's browser, which fails it on any error of a script.

import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { firefox, webkit } from "./launch.js";
import { openNetwork } from "./network.js";

export { expect };

export const PASSWORD = "correct horse";
export const ENTER = "\uE007";

export const test = base.extend({
  driver: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use, { project }) => {
      const home = mkdtempSync(join(tmpdir(), `herald-${project.name}-`));
      const driver = await { firefox, webkit }[project.name](home);
      await use(driver);
      await driver.stop();
      rmSync(home, { recursive: true, maxRetries: 5 });
    },
    { scope: "worker" },
  ],

  /** Each test has a port of its own, and so a storage of its own. Cookies know no ports, so it signs out. */
  phone: async ({ driver }, use, { project }) => {
    const network = await openNetwork();
    const phone = phoneOn(driver, network, project.name);
    await phone.open("/rules/bell");
    await phone.run(async () => {
      // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS.
      document.cookie = "herald_language=ko; path=/";
      await fetch("/v1/tokens/current", { method: "DELETE", headers: { "x-herald-page": "1" } });
    });
    await phone.resize(360, 740);
    await use(phone);
    await driver.send("Navigate", { url: "about:blank" });
    network.close();
    expect(network.faults, "errors of scripts").toEqual([]);
  },
});

function phoneOn({ send, host }, network, engine) {
  const run = (script, ...args) => send("ExecuteScript", { script: `return (${script})(...arguments)`, args });
  /** Waits until the element is there and can be acted on. */
  const act = (command, selector, more) =>
    expect(async () => {
      const [id] = Object.values(await send("FindElement", { using: "css selector", value: selector }));
      // WebDriver would scroll it to the foot of the screen, where a bar may lie over it.
      await run((it) => document.querySelector(it).scrollIntoView({ block: "center" }), selector);
      await send(command, { id, ...more });
    }).toPass({ timeout: 20_000 });
  const visibleText = (selector) =>
    run(
      (it) =>
        [...document.querySelectorAll(it)]
          .filter((one) => one.getClientRects().length)
          .map((one) => one.textContent.trim())
          .join("\n"),
      selector,
    );

  return {
    run,
    setDown: network.setDown,
    open: (path) => send("Navigate", { url: `http://${host}:${network.port}${path}` }),
    click: (selector) => act("ElementClick", selector),
    type: (selector, text) => act("ElementSendKeys", selector, { text }),
    shows: (selector, text) =>
      expect.poll(() => visibleText(selector).catch(String), { message: selector }).toMatch(text),

    press(value) {
      const actions = ["keyDown", "keyUp"].map((type) => ({ type, value }));
      return send("PerformActions", { actions: [{ type: "key", id: "keys", actions }] });
    },

    /** Gives the page itself that size, whatever its window has around it. */
    resize: (width, height) =>
      expect(async () => {
        const [outer, inner] = [await send("GetWindowRect"), await run(() => [innerWidth, innerHeight])];
        await send("SetWindowRect", {
          width: outer.width + width - inner[0],
          height: outer.height + height - inner[1],
        });
        expect(await run(() => [innerWidth, innerHeight])).toEqual([width, height]);
      }).toPass({ timeout: 20_000 }),

    /** Checks that the page fits the screen and takes the browser for new enough. HERALD_SCREENSHOTS=folder saves it. */
    async inspect(name) {
      const folder = process.env.HERALD_SCREENSHOTS;
      if (folder)
        writeFileSync(join(folder, `${name}-${engine}.png`), await send("TakeScreenshot", { full: false }), "base64");
      expect
        .soft(await run(() => document.documentElement.scrollWidth - innerWidth), `the width of ${name}`)
        .toBeLessThanOrEqual(0);
      expect.soft(await visibleText("#old-browser, #cause"), name).toBe("");
    },
  };
}

/** Calls the API directly, and fails on a refusal. */
export async function call(method, path, body, token) {
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  const url = `http://127.0.0.1:${process.env.HERALD_TEST_PORT}${path}`;
  const response = await fetch(url, { method, headers, body: JSON.stringify(body) });
  const text = await response.text();
  expect(response.ok, `${method} ${path}: ${text}`).toBe(true);
  return text && JSON.parse(text);
}

/** A new account: its `username`, and a `call` that speaks for it. */
export async function account() {
  const credentials = { username: `user-${randomUUID().slice(0, 6)}`, password: PASSWORD };
  await call("POST", "/v1/accounts", credentials);
  const { access_token: token } = await call("POST", "/v1/tokens", credentials);
  return { username: credentials.username, call: (method, path, body) => call(method, path, body, token) };
}

import { createHmac } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { button, call, confirm, expect, follow, HOSTILE, inspect, signUp, test } from "./support/fixtures.js";

async function takeSecret(page) {
  const shown = page.locator("#revealed code");
  await expect(shown).toBeVisible();
  const secret = await shown.textContent();
  await page.keyboard.press("Escape");
  await expect(shown).toBeEmpty();
  return secret;
}

test("a key is shown once, does what its scope allows, and ends when it is revoked", async ({ page }) => {
  await signUp(page);
  await page.goto("/account/keys");
  await page.getByLabel("What it is for").fill(HOSTILE);
  await page.getByLabel("Also enter results").check();
  await button(page, "Make the key").click();
  const headers = { authorization: `Bearer ${await takeSecret(page)}` };
  const post = async (path, body) => {
    const url = `http://127.0.0.1:${process.env.HERALD_TEST_PORT}/v1/dominion/${path}`;
    return (await fetch(url, { method: "POST", headers, body: JSON.stringify(body) })).status;
  };
  expect([await post("playtests", { score: 41, turns: 18 }), await post("studies", { name: "x" })]).toEqual([201, 403]);
  await expect(page.locator("#keys")).toContainText(HOSTILE);
  await inspect(page, "account-keys");
  await button(page, `Revoke: ${HOSTILE}`).click();
  await confirm(page, "Revoke");
  await expect(page.getByText("No keys yet")).toBeVisible();
  expect(await post("playtests", { score: 41, turns: 18 })).toBe(401);
});

test("revoking a key shows what it made, and ends that too if asked", async ({ page }) => {
  await signUp(page);
  const study = await call(page, "POST", "/v1/dominion/studies", { name: HOSTILE });
  const { secret: token } = await call(page, "POST", "/v1/keys", { name: "Bot", scopes: ["manage"] });
  await call(page, "POST", `/v1/dominion/studies/${study.id}/invitations`, {}, { token });
  const url = `http://127.0.0.1:${process.env.HERALD_TEST_PORT}/healthz`;
  await call(page, "POST", "/v1/webhooks", { study_id: study.id, url }, { token });
  await page.goto("/account/keys");
  await button(page, "Revoke: Bot").click();
  const dialog = page.locator("dialog[open]");
  await expect(dialog.getByRole("listitem")).toHaveText([
    `A webhook to ${url}`,
    `An invitation to a study: ${HOSTILE}`,
  ]);
  await inspect(page, "key-revocation");
  await dialog.getByLabel("End these too").check();
  await button(dialog, "Revoke").click();
  await expect(page.getByText("No keys yet")).toBeVisible();
  expect((await call(page, "GET", "/v1/webhooks")).items).toEqual([]);
});

test("a webhook is tested, sent again, rotated, switched off and deleted", async ({ page }) => {
  const received = [];
  let status = 500;
  const receiver = createServer(async (request, response) => {
    received.push({ headers: request.headers, body: await text(request) });
    response.writeHead(status, { connection: "close" }).end();
  });
  await once(receiver.listen(0, "127.0.0.1").unref(), "listening");
  const url = `http://127.0.0.1:${receiver.address().port}/hook`;
  const lastIsSignedBy = (secret) => {
    const { headers, body } = received.at(-1);
    const signer = createHmac("sha256", Buffer.from(secret.replace("whsec_", ""), "base64"));
    const signature = signer.update(`${headers["webhook-id"]}.${headers["webhook-timestamp"]}.${body}`);
    return headers["webhook-signature"].includes(signature.digest("base64"));
  };

  await signUp(page);
  await call(page, "POST", "/v1/tournaments", { name: "Spring Cup", entrants: ["하늘", "Bo"] });
  const study = await call(page, "POST", "/v1/dominion/studies", { name: HOSTILE });
  await page.goto("/account/webhooks");
  await page.getByLabel("Address to post to").fill(url);
  await page.getByLabel("What it follows").selectOption({ label: HOSTILE });
  await page.getByText("Only some types").click();
  await page.getByLabel("study.playtest_logged").check();
  await button(page, "Add the webhook").click();
  const first = await takeSecret(page);
  await expect(page.locator("#hooks")).toContainText(`Study: ${HOSTILE} · 1 type`);
  await inspect(page, "account-webhooks");
  await follow(page, url);

  await button(page, "Send a test event").click();
  await expect(page.getByText("Answered 500").first()).toBeVisible();
  expect(lastIsSignedBy(first)).toBe(true);
  await button(page, "Rotate the secret").click();
  await confirm(page, "Rotate");
  const second = await takeSecret(page);
  expect(lastIsSignedBy(second)).toBe(false);
  status = 204;
  await button(page, "Send again: webhook.test").click();
  await expect(page.getByText("delivered", { exact: true })).toBeVisible();
  expect([first, second].map(lastIsSignedBy)).toEqual([true, true]);
  await call(page, "POST", `/v1/dominion/playtests?study_id=${study.id}`, { score: 41, turns: 18 });
  await expect.poll(() => JSON.parse(received.at(-1).body).type).toBe("study.playtest_logged");
  await page.reload();
  await inspect(page, "account-webhook");

  await page.getByLabel("Active").uncheck();
  await page.getByLabel("study.playtest_logged", { exact: true }).uncheck();
  await button(page, "Save").click();
  await expect(page.getByText("Saved.")).toBeVisible();
  expect((await call(page, "GET", "/v1/webhooks")).items).toMatchObject([{ active: false, event_types: [] }]);
  await button(page, "Delete the webhook").click();
  await confirm(page, "Delete");
  await expect(page.getByText("No webhooks yet")).toBeVisible();
  receiver.close();
});

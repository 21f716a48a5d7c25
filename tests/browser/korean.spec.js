// What the API says in English is said in Korean on a Korean page.

import { once } from "node:events";
import { createServer } from "node:net";
import { allowError, call, expect, signUp, test } from "./support/fixtures.js";

test("why a row of a file cannot be read", async ({ visitor }) => {
  const page = await visitor({ locale: "ko-KR" });
  allowError(page, /status of 422/);
  await signUp(page);
  await page.goto("/lab/import");
  const buffer = Buffer.from("점수,턴,날짜\n40,18,2009-11-21\n많음,18,\n41,18,어제\n,18,\n");
  await page.locator("[type=file]").setInputFiles({ name: "log.csv", mimeType: "text/csv", buffer });
  const faults = page.locator(".reading tr.problem .result");
  await expect(faults).toHaveText([/“많음”: 정수가 아닙니다/, /“어제”: 날짜가 아닙니다/, /값이 비어 있습니다/]);
  expect((await page.locator(".rows li, .reading .result").allTextContents()).join()).not.toMatch(/[a-z]/i);
});

test("why a webhook's attempt failed", async ({ visitor }) => {
  const receiver = createServer((socket) => socket.once("data", () => socket.resetAndDestroy()));
  await once(receiver.listen(0, "127.0.0.1").unref(), "listening");
  const page = await visitor({ locale: "ko-KR" });
  await signUp(page);
  const study = await call(page, "POST", "/v1/dominion/studies", { name: "연구" });
  const url = `http://127.0.0.1:${receiver.address().port}/hook`;
  const { id } = await call(page, "POST", "/v1/webhooks", { url, study_id: study.id });
  await call(page, "POST", `/v1/webhooks/${id}/test`, {});
  await expect(async () => {
    await page.goto(`/account/webhooks/${id}`);
    expect(await page.locator("#deliveries ol").textContent()).toContain("받는 쪽이 연결을 끊었습니다.");
  }).toPass({ timeout: 15_000 });
  await call(page, "DELETE", `/v1/webhooks/${id}`);
  receiver.close();
});

test("every card of Seaside's first edition has a Korean name", async ({ page }) => {
  const { items } = await call(page, "GET", "/v1/dominion/cards?set=Seaside&edition=1");
  expect(items.filter(({ korean_name: name }) => name)).toHaveLength(26);
  expect(items.find(({ name }) => name === "Tactician").korean_name).toBe("책략가");
});

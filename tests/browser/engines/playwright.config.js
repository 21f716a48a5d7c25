// Playwright only runs these tests. It cannot drive a system's own Firefox or WebKit, so WebDriver does.

import { defineConfig } from "@playwright/test";

export default defineConfig({
  testMatch: "*.engine.js",
  globalSetup: "../support/server.js",
  outputDir: "../test-results",
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  projects: [{ name: "firefox" }, { name: "webkit" }],
});

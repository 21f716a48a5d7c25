import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

function chromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const places = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  places.push("/Applications/Google Chrome.app/Contents/MacOS/Google Chrome");
  const found = process.env.HERALD_CHROMIUM ?? places.find(existsSync);
  if (!found) throw new Error("Chromium is not on PATH. Install it, or name it in HERALD_CHROMIUM.");
  return found;
}

export default defineConfig({
  testMatch: "*.spec.js",
  globalSetup: "./support/server.js",
  workers: 2,
  timeout: 180_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    actionTimeout: 15_000,
    launchOptions: {
      executablePath: chromium(),
      // Under a name other than localhost the pages are no secure context, as on a hall's network.
      args: ["--host-resolver-rules=MAP herald.test 127.0.0.1", "--no-proxy-server"],
    },
  },
});

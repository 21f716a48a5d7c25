// Starts one Herald, with a database of its own, for the whole run. HERALD_TEST_PORT names one that already runs.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export default async function start() {
  if (process.env.HERALD_TEST_PORT) return;
  const target = process.env.CARGO_TARGET_DIR ?? resolve(import.meta.dirname, "../../../target");
  const folder = mkdtempSync(join(tmpdir(), "herald-browser-"));
  // As root, Herald hands its cluster to another user, who has to reach it.
  chmodSync(folder, 0o755);
  const { DATABASE_URL: _, ...env } = process.env;
  const options = ["--listen=127.0.0.1:0", `--data-dir=${folder}/data`, "--rate-limit=0", "--allow-private-webhooks"];
  env.HERALD_SEARCH_BUDGET = "300000";
  const server = spawn(
    process.env.HERALD_BINARY ?? join(target, "debug/herald"),
    ["serve", ...options, "--nice=0", "--log=warn"],
    {
      env,
      stdio: ["ignore", "pipe", "inherit"],
    },
  );
  const exited = once(server, "exit");
  const listening = new Promise((resolve) => {
    let printed = "";
    server.stdout.on("data", (chunk) => {
      printed += chunk;
      const port = printed.match(/127\.0\.0\.1:(\d+)\D/)?.[1];
      if (port) resolve(port);
    });
  });
  const port = await Promise.race([listening, exited.then(() => null)]);
  if (!port) throw new Error("Herald stopped before it listened.");
  process.env.HERALD_TEST_PORT = port;
  return async () => {
    server.kill();
    await exited;
    rmSync(folder, { recursive: true });
  };
}

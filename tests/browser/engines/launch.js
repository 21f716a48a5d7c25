// Starts a browser, and gives `send(command, parameters)` for its WebDriver session and `stop()`.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { expect } from "@playwright/test";

const STARTING = { timeout: 60_000 };

/** Each command's route for WebKit's driver. Firefox takes the names as they are. */
const ROUTES = {
  Navigate: "POST /url",
  ExecuteScript: "POST /execute/sync",
  FindElement: "POST /element",
  ElementClick: "POST /element/{id}/click",
  ElementSendKeys: "POST /element/{id}/value",
  PerformActions: "POST /actions",
  GetWindowRect: "GET /window/rect",
  SetWindowRect: "POST /window/rect",
  TakeScreenshot: "GET /screenshot",
};

/** Runs a program with `home` for all that it keeps, and gives the function that ends it and its children. */
function run(program, options, home) {
  const folders = { HOME: home, XDG_CACHE_HOME: home, XDG_CONFIG_HOME: home, XDG_DATA_HOME: home };
  const child = spawn(program, options, { env: { ...process.env, ...folders }, stdio: "ignore", detached: true });
  const exited = once(child, "exit");
  return async () => {
    if (child.exitCode === null) process.kill(-child.pid);
    await exited;
  };
}

/** Debian has no geckodriver. Firefox's own Marionette takes the same commands, as `length:json` over TCP. */
export async function firefox(home) {
  const preferences = {
    "marionette.port": 0,
    "network.dns.localDomains": "herald.test",
    "network.proxy.type": 0,
    "dom.security.https_first": false,
    "toolkit.legacyUserProfileCustomizations.stylesheets": true,
  };
  const lines = Object.entries(preferences).map((pair) => `user_pref(${pair.map((it) => JSON.stringify(it))});`);
  writeFileSync(join(home, "user.js"), lines.join("\n"));
  // Its toolbars would keep the window wider than a phone.
  mkdirSync(join(home, "chrome"));
  const narrow = "#navigator-toolbox { display: none } * { min-width: 0 !important }";
  writeFileSync(join(home, "chrome/userChrome.css"), narrow);
  const stop = run("firefox-esr", ["--headless", "--marionette", "--no-remote", "--profile", home], home);

  const port = () => Number(readFileSync(join(home, "MarionetteActivePort"), "utf8"));
  await expect(() => expect(port()).toBeGreaterThan(0)).toPass(STARTING);
  const socket = connect(port(), "127.0.0.1").on("error", () => {});
  const awaited = [];
  let unread = Buffer.alloc(0);
  socket.on("data", (chunk) => {
    unread = Buffer.concat([unread, chunk]);
    for (let colon = unread.indexOf(":"); colon > 0; colon = unread.indexOf(":")) {
      const end = colon + 1 + Number(unread.subarray(0, colon));
      if (unread.length < end) return;
      const message = JSON.parse(unread.subarray(colon + 1, end));
      unread = unread.subarray(end);
      // The first is a greeting.
      if (Array.isArray(message)) awaited[message[1]](message.slice(2));
    }
  });
  async function send(command, parameters = {}) {
    const [error, result] = await new Promise((resolve) => {
      const json = JSON.stringify([0, awaited.push(resolve) - 1, `WebDriver:${command}`, parameters]);
      socket.write(`${Buffer.byteLength(json)}:${json}`);
    });
    if (error) throw new Error(`${command}: ${error.error}: ${error.message}`);
    return result && "value" in result ? result.value : result;
  }
  await send("NewSession");
  // Under a name other than localhost the pages are no secure context, as on a hall's network.
  return { send, stop, host: "herald.test" };
}

/** WebKitGTK's MiniBrowser, which needs a display. */
export async function webkit(home) {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  // Its toolbar would keep the window wider than a phone.
  mkdirSync(join(home, "gtk-3.0"));
  writeFileSync(join(home, "gtk-3.0/gtk.css"), "* { min-width: 0; padding: 0; margin: 0; border-width: 0 }");
  const end = run("WebKitWebDriver", [`--port=${port}`], home);

  async function call(method, path, body) {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }
  await expect(() => call("GET", "/status")).toPass(STARTING);
  const session = `/session/${(await call("POST", "/session", { capabilities: {} })).sessionId}`;
  function send(command, parameters = {}) {
    const [method, path] = ROUTES[command].replace("{id}", parameters.id).split(" ");
    return call(method, session + path, method === "POST" ? parameters : undefined);
  }
  return { send, stop: () => call("DELETE", session).finally(end), host: "127.0.0.1" };
}

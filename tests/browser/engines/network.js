// The network between a browser and Herald. It can go down, and it hears of the pages' errors, which WebDriver does not.

import { once } from "node:events";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { text } from "node:stream/consumers";

/** Put before the first script of every page. */
function report() {
  const tell = (fault) => navigator.sendBeacon("/faults", `${location.pathname}: ${fault}`);
  addEventListener("error", ({ message, filename }) => tell(`${message} in ${filename}`));
  addEventListener("unhandledrejection", ({ reason }) => tell(`${reason} ${reason?.stack}`));
  addEventListener("securitypolicyviolation", ({ violatedDirective }) => tell(violatedDirective));
}

export async function openNetwork() {
  const herald = { host: "127.0.0.1", port: process.env.HERALD_TEST_PORT };
  const [faults, sockets] = [[], new Set()];
  let isDown = false;
  const server = createServer(async (asked, answer) => {
    if (isDown) return answer.destroy();
    if (asked.url === "/faults") {
      faults.push(await text(asked));
      return answer.end();
    }
    if (asked.url === "/assets/js/old-browser.js") {
      const script = await (await fetch(`http://${herald.host}:${herald.port}${asked.url}`)).text();
      return answer.setHeader("content-type", "text/javascript").end(`(${report})();\n${script}`);
    }
    const passed = request({ ...herald, method: asked.method, path: asked.url, headers: asked.headers }, (answered) => {
      answered.pipe(answer.writeHead(answered.statusCode, answered.headers));
    });
    asked.pipe(passed.on("error", () => answer.destroy()));
    answer.on("close", () => answer.writableEnded || passed.destroy());
  });
  server.on("upgrade", ({ url, headers }, socket) => {
    if (isDown) return socket.destroy();
    const far = connect(herald).on("error", () => socket.destroy());
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    far.write(`GET ${url} HTTP/1.1\r\n${lines.join("")}\r\n`);
    socket.on("error", () => {}).on("close", () => far.destroy());
    socket.pipe(far).pipe(socket);
  });
  server.on("connection", (socket) => sockets.add(socket));
  await once(server.listen(0, "127.0.0.1"), "listening");

  function setDown(down) {
    isDown = down;
    if (down) for (const socket of sockets) socket.destroy();
  }
  function close() {
    setDown(true);
    server.close();
  }
  return { port: server.address().port, faults, setDown, close };
}

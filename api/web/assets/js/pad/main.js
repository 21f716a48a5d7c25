// The scorekeeper's pad. The server draws the score sheet; these modules take entries and get them there.

import { all } from "../dom.js";
import { handOn } from "../events/links.js";
import { keepFresh } from "../live.js";
import { seatToken, takeSeat } from "../seats.js";
import { send } from "./outbox.js";
import { pad, path, redraw, root, token } from "./table.js";
import "../events/clock.js";
import "./picker.js";
import "./sheets.js";
import "./tray.js";

/** The reader has no access, or has lost it. It starts hidden, since a seat token may yet open the pad. */
function showLock() {
  for (const notice of all("#locked")) notice.hidden = false;
}

async function start() {
  // With its token revoked, the pad loads again for whoever the reader is without it.
  if (token && !(await takeSeat(root)) && seatToken(root) !== token) return location.reload();
  showLock();
  document.addEventListener("refreshed", showLock);
  if (!pad.dataset.status) return;
  send();
  if (pad.dataset.status === "void") return;
  const stop = keepFresh(`${path}/stream`, { token, after: pad.dataset.version });
  document.addEventListener("refreshed", () => pad.dataset.status === "void" && stop());
  // The round clock is the tournament's, so the match's stream says nothing of it.
  setInterval(() => pad.dataset.event && !document.hidden && redraw().catch(() => {}), 30_000);
}

handOn(token);
start();

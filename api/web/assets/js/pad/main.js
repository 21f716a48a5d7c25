// The scorekeeper's pad. The server draws the score sheet; these modules take entries and get them there.

import { all } from "../dom.js";
import { handOn } from "../events/links.js";
import { refreshOn, SEATING } from "../events/news.js";
import { keepFresh } from "../live.js";
import { seatToken, takeSeat } from "../seats.js";
import { send } from "./outbox.js";
import { pad, path, root, token } from "./table.js";
import "../events/clock.js";
import "./picker.js";
import "./sheets.js";
import "./ties.js";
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
  const { event, eventVersion: after, entrant } = pad.dataset;
  // The match's own stream says nothing of the round clock, or of the table that takes this one's place.
  const matters = [...SEATING, "announced", "clock_changed", "settings_changed"];
  if (event) refreshOn(event, ({ type }) => matters.includes(type), { token, after, entrant });
  if (pad.dataset.status === "void") return;
  const stop = keepFresh(`${path}/stream`, { token, after: pad.dataset.version });
  document.addEventListener("refreshed", () => pad.dataset.status === "void" && stop());
}

handOn(token);
start();

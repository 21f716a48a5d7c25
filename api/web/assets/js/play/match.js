// The table of Jester's Rebellion: it follows the match, and steps through it afterwards.

import { all, on } from "../dom.js";
import { handOn } from "../events/links.js";
import { refreshOn } from "../events/news.js";
import { onSubmit } from "../forms.js";
import { follow } from "../live.js";
import { runClock } from "./clock.js";
import { takeMoves } from "./hand.js";
import { openOnline } from "./open.js";
import { afterDrawing, catchUp, drawn, enter, id, isForGame, reader, redraw, refused } from "./seat.js";
import "../events/clock.js";

/** Only this first drawing is for the account. Later ones are for the seat. */
const hosts = drawn.dataset.viewer === "organizer";

/** @param {string} query What the server needs to know to draw the scene. */
function turnTo(query) {
  history.replaceState(null, "", query);
  return redraw().catch(refused);
}

on("click", "[data-begin]", async ({ dataset }) => {
  await turnTo(`?set=${dataset.begin}`);
  scrollTo(0, 0);
});
on("click", "a[data-step]", (link, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  turnTo(link.getAttribute("href") ?? "");
});

/** @type {Record<string, string>} */
const STEP_KEYS = { ArrowLeft: "back", ArrowRight: "forward" };
addEventListener("keydown", (event) => {
  if (isForGame(event)) document.getElementById(`step-${STEP_KEYS[event.key]}`)?.click();
});

onSubmit("#rematch", (body) => openOnline({ ...body, options: { untimed_first_round: false, ...body.options } }));
takeMoves();

await enter("rebellion");
runClock();
handOn(reader.token);
afterDrawing(() => {
  for (const link of all("[data-for-host]")) link.hidden = !hosts;
  // A player stays in their set, and then at its settlement, until they go on.
  const { set } = drawn.dataset;
  if (set && !new URLSearchParams(location.search).has("set")) history.replaceState(null, "", `?set=${set}`);
});

const { root: event, entrant, eventVersion } = drawn.dataset;
if (event && entrant) {
  const matters = (/** @type {{type: string}} */ { type }) =>
    /^(announced|clock|roll|round|seats|step|tournament)/.test(type);
  refreshOn(event, matters, { ...reader, entrant, after: eventVersion, refused });
}

if (drawn.dataset.status === "in_progress") {
  const receive = (/** @type {{version: number, status: string}} */ { version, status }) => {
    if (status !== "in_progress") stop();
    catchUp(version);
  };
  const stop = follow(`/v1/matches/${id}/stream`, receive, { ...reader, after: drawn.dataset.version, refused });
}

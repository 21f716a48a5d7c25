// The table of Jester's Rebellion: it follows the match, and steps through it afterwards.

import { all, on } from "../dom.js";
import { handOn } from "../events/links.js";
import { refreshOn } from "../events/news.js";
import { onSubmit } from "../forms.js";
import { follow } from "../live.js";
import { runClock } from "./clock.js";
import { takeMoves } from "./hand.js";
import { openOnline } from "./open.js";
import { afterDrawing, catchUp, drawn, enter, id, reader, refused } from "./seat.js";
import { turnTo } from "./steps.js";
import "../events/clock.js";

/** Only this first drawing is for the account. Later ones are for the seat. */
const hosts = drawn.dataset.viewer === "organizer";

on("click", "[data-begin]", async ({ dataset }) => {
  await turnTo(`?set=${dataset.begin}`);
  scrollTo(0, 0);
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

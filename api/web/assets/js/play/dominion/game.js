// The table of solo Dominion. Herald draws it and lists the choices; this sends the one that is pressed.

import { api, Problem } from "../../api.js";
import { on } from "../../dom.js";
import { source } from "../../lab/progress.js";
import { confirmed, toast } from "../../notify.js";
import { t } from "../../text.js";
import { afterDrawing, drawn, enter, id, reader, redraw, refused } from "../seat.js";
import { focusChoice, takeKeys } from "./keys.js";
import { explainCards } from "./reading.js";
import "../start.js";
import "../steps.js";

let sending = false;

/**
 * Sends a choice, or an undo or the like, for the version that was on the screen when it was pressed. So a page that
 * has fallen behind changes nothing.
 * @param {HTMLElement} button
 */
async function send(button) {
  const { choice, command = "choices", confirm } = button.dataset;
  const version = Number(drawn.dataset.version);
  if (confirm && !(await confirmed(confirm, button.textContent?.trim() ?? ""))) return;
  button.closest("dialog")?.close();
  button.setAttribute("aria-busy", "true");
  try {
    await api("POST", `/v1/dominion/games/${id}/${command}`, { version, choice }, reader);
  } catch (error) {
    if (error instanceof Problem && error.status === 409) toast(t("dominion.moved_on"), "bad");
    else refused(error);
  }
  // Also after a failure, since a request whose answer was lost may have counted.
  await redraw().catch(refused);
  button.removeAttribute("aria-busy");
}

on("click", "[data-choice], [data-command]", async (button, click) => {
  if (sending) return;
  sending = true;
  await send(button).finally(() => {
    sending = false;
  });
  // A key's click has a count of 0. A finger needs no focus, and Safari would draw its ring.
  if (click.detail === 0) focusChoice(button.dataset.choice);
});

await enter("dominion");
explainCards();
takeKeys();
source.token = reader.token;

// Another tab or device may have played meanwhile.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && drawn.dataset.status === "in_progress") redraw().catch(refused);
});

// What the opponent did, and the result, are at the top.
const sceneNow = () => `${drawn.dataset.status} ${drawn.dataset.turn} ${location.search}`;
let scene = sceneNow();
afterDrawing(() => {
  if (scene !== sceneNow()) scrollTo(0, 0);
  scene = sceneNow();
});

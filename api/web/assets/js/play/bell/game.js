// A game of Palace Bell. The server draws the lobby and the result, and the socket drives what is between them.

import { api, Problem } from "../../api.js";
import { find, on } from "../../dom.js";
import { handOn } from "../../events/links.js";
import { refreshOn } from "../../events/news.js";
import { onSubmit } from "../../forms.js";
import { showProblem } from "../../problems.js";
import { afterDrawing, catchUp, drawn, enter, id, reader, redraw, refused, seatLost } from "../seat.js";
import { showContest } from "./card.js";
import { followChanges } from "./changes.js";
import { takePresses } from "./controls.js";
import { countDown } from "./countdown.js";
import { drawLobby } from "./lobby.js";
import { connect } from "./socket.js";
import { showSoundSetting } from "./sound.js";
import { drawTable } from "./table.js";
import "../../events/clock.js";

const path = `/v1/bell/games/${id}`;
const isOn = () => ["lobby", "in_progress"].includes(drawn.dataset.status ?? "");

/** @type {import("./socket.js").State | undefined} */
let state;
/** @type {string | null} */
let playerId = null;
let asked = 0;

const ownSeat = () => state?.seats.find(({ player_id }) => player_id === playerId)?.seat;

/**
 * Adds its seat to each name that another seat has too, as the server does on the pages that it draws.
 * @param {import("./socket.js").Seat[]} seats
 */
function toldApart(seats) {
  const folded = seats.map(({ name }) => name?.replace(/\s/g, "").toLowerCase());
  const isShared = (/** @type {number} */ seat) => folded.filter((name) => name && name === folded[seat]).length > 1;
  return seats.map((it) => (isShared(it.seat) ? { ...it, name: `${it.name} #${it.seat + 1}` } : it));
}

function draw() {
  if (state?.status === "lobby") drawLobby(state);
  if (state?.status === "in_progress") drawTable(state, ownSeat(), asked);
}

/** @param {any} message */
function receive(message) {
  if (message.type === "card") showContest(message);
  if (message.type === "welcome") [playerId, asked] = [message.player_id, 0];
  if (message.type === "error" && message.code !== "bell_unknown_ping") showProblem(new Problem(message));
  if (message.type === "state") {
    state = { ...message.game, seats: toldApart(message.game.seats) };
    countDown(message.game.countdown_left_ms);
    if (message.game.status !== "in_progress" || drawn.dataset.status === "lobby") catchUp(message.game.version);
    draw();
  }
}

/** @param {"replaced" | "revoked" | "failed"} why */
function lost(why) {
  if (why === "replaced") find("#replaced").hidden = false;
  else if (why === "revoked") seatLost();
  // A browser does not say why a socket would not open. The page says whether the game is gone.
  else if (!reader.token) redraw().catch(refused);
}

onSubmit("#call", (body, { dataset }) => api("PUT", `${path}/verdicts/${dataset.contest}/call`, body, reader));

await enter("bell");
handOn(reader.token);
const { root: event, entrant, eventVersion: after } = drawn.dataset;
if (event && entrant) refreshOn(event, () => true, { ...reader, entrant, after, refused });

const hasPhones = !("noPhones" in drawn.dataset);
let wasOver = false;
afterDrawing(() => {
  // A tournament can reopen a table, which then needs its socket again.
  if (wasOver && isOn() && hasPhones) location.reload();
  wasOver = !isOn();
});
if (isOn() && hasPhones) {
  const socket = connect(`${path}/socket`, reader.token, { receive, lost });
  takePresses(socket.send, () => {
    const contest = state?.options.flips === "turns" && state.turn === ownSeat() && state.next_contest;
    if (contest && contest !== asked && socket.send({ type: "flip", contest })) asked = contest;
    draw();
  });
  on("click", "[data-reconnect]", () => {
    find("#replaced").hidden = true;
    socket.resume();
  });
  let { status } = drawn.dataset;
  afterDrawing(() => {
    if (isOn()) draw();
    if (status === drawn.dataset.status) return;
    status = drawn.dataset.status;
    // The lobby is long, and Start is at its foot.
    scrollTo(0, 0);
    if (isOn()) return;
    socket.stop();
    followChanges();
  });
} else {
  // The host can still correct the counts, or overrule a verdict.
  followChanges();
}
afterDrawing(showSoundSetting);

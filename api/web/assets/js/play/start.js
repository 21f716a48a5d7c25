// The forms that start a game or join one.

import { api, Problem } from "../api.js";
import { all, on, sleep } from "../dom.js";
import { onSubmit } from "../forms.js";
import { markField } from "../problems.js";
import { keepToken, seatToken } from "../seats.js";
import { language, t } from "../text.js";
import { keepName, ownName } from "./device.js";
import { openOnline } from "./open.js";

for (const field of /** @type {HTMLInputElement[]} */ (all("[data-own-name]"))) {
  field.value = ownName() ?? field.value;
  field.addEventListener("change", () => field.value.trim() && keepName(field.value.trim()));
}

/**
 * A seat with a name in the reader's language, if it was given none.
 * @param {{name?: string, bot?: string}} seat
 * @param {number} index
 */
const named = (seat, index) => ({
  name: t(seat.bot ? "play.bot_name" : "play.player_name", { n: index + 1 }),
  ...seat,
});

onSubmit("#rebellion-bots", ({ bots, level, seats = [], ...rest }) => {
  const own = { name: t("play.guest"), ...seats[0] };
  return openOnline({ ...rest, seats: [own, ...Array(bots).fill({ bot: level }).map(named)] });
});

onSubmit("#new-match", async ({ size, seats = [], ...rest }) => {
  const body = { ...rest, seats: Array.from({ length: size }, (_, index) => named(seats[index] ?? {}, index)) };
  if (!rest.mode) return openOnline(body);
  location.assign(`/matches/${(await api("POST", "/v1/matches", body)).id}/pad`);
});

/** @param {HTMLElement} size */
function showSeats(size) {
  for (const seat of /** @type {HTMLFieldSetElement[]} */ (all("[data-seat]"))) {
    seat.disabled = Number(seat.dataset.seat) >= Number(/** @type {HTMLSelectElement} */ (size).value);
    seat.hidden = seat.disabled;
  }
}
on("change", "[name=size]", showSeats);
all("[name=size]").forEach(showSeats);

/**
 * @param {string} path
 * @param {Record<string, any>} body
 */
async function enterBell(path, body) {
  const { id, you } = await api("POST", path, body);
  if (you) keepToken(id, you.seat_token);
  location.assign(`/bell/${id}`);
}

onSubmit("#bell-bots", ({ bots, level, player_name = t("play.guest"), options }) => {
  const paced = { ...options, flips: "paced" };
  return enterBell("/v1/bell/games", {
    player_name,
    bots: Array(bots).fill(level),
    lang: language,
    start: true,
    options: paced,
  });
});

onSubmit("#new-bell", ({ screen, player_name = t("play.guest"), ...rest }) =>
  enterBell("/v1/bell/games", screen ? rest : { ...rest, player_name }),
);

onSubmit("#join-bell", (body, form) => enterBell(form.dataset.path ?? "", body));

onSubmit("#bell-code", async ({ code }, form) => {
  const plain = code.replace(/[^a-z0-9]/gi, "").toUpperCase();
  try {
    await api("GET", `/v1/bell/join/${plain || "-"}`);
    location.assign(`/bell/join/${plain}`);
  } catch (error) {
    if (!(error instanceof Problem && error.status === 404)) throw error;
    markField(form.code, t("bell.no_such_code"));
  }
});

onSubmit("[data-dominion]", async (body) => {
  const { id, token } = await api("POST", "/v1/dominion/games", body);
  if (token) keepToken(id, token);
  location.assign(`/play/dominion/${id}`);
  // The form stays busy while the next page loads, so that another press deals no second game.
  await sleep(10_000);
});

// Whoever opens an invitation a second time has a seat already.
for (const { dataset } of all("[data-invited]")) {
  if (seatToken(dataset.invited ?? "")) location.replace(`/bell/${dataset.invited}`);
}

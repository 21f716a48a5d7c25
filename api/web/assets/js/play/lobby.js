// A match's join links. Herald shows a token only once, so the host's browser keeps each under its seat.

import { api, isRevoked } from "../api.js";
import { all, find, h } from "../dom.js";
import { onSubmit } from "../forms.js";
import { follow } from "../live.js";
import { showProblem } from "../problems.js";
import { refresh } from "../regions.js";
import { keepToken, seatToken } from "../seats.js";
import { t } from "../text.js";
import { invitation } from "./invitation.js";

const { id = "", version, openMatch } = find("#lobby").dataset;

/** @param {HTMLElement} place */
async function showLink(place) {
  const token = seatToken(`${id}.${place.dataset.link}`);
  const missing = h("p", { class: "hint" }, t("duel.link_elsewhere"));
  if (!token) return place.replaceChildren(missing);
  try {
    const link = await invitation(`/matches/${id}`, token);
    if (token !== seatToken(id)) return place.replaceChildren(link);
    const fold = h("details", {}, h("summary", {}, t("duel.other_device")), link);
    place.replaceChildren(h("p", { class: "notice good" }, t("duel.own_seat")), fold);
  } catch (error) {
    place.replaceChildren(missing);
    if (!isRevoked(error)) showProblem(error);
  }
}

onSubmit("form[data-renew]", async (_, { dataset: { renew: seat } }) => {
  const { seat_token: token } = await api("POST", `/v1/matches/${id}/seats/${seat}/token`);
  const old = seatToken(`${id}.${seat}`);
  if (old && old === seatToken(id)) keepToken(id, token);
  keepToken(`${id}.${seat}`, token);
  await showLink(find(`#link-${seat}`));
});

all("[data-link]").forEach(showLink);

if (openMatch === "true") {
  const receive = (/** @type {{status: string}} */ { status }) => {
    if (status !== "in_progress") stop();
    refresh().catch(showProblem);
  };
  const stop = follow(`/v1/matches/${id}/stream`, receive, { after: version });
}

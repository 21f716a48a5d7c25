// The host's forms, and each player's connection before the start.

import { api } from "../../api.js";
import { find, h } from "../../dom.js";
import { onSubmit } from "../../forms.js";
import { t } from "../../text.js";
import { invitation } from "../invitation.js";
import { id, reader, redraw } from "../seat.js";

/** Beyond the cap by this much, a player soon empties their bank and is timed slower than they are. */
const TOLERATED_MS = 50;

onSubmit("#bell-options", async ({ timing, ...options }, form) => {
  await api("PUT", form.dataset.path ?? "", options.cards === "dealt" ? { ...options, timing } : options, reader);
  form.closest("dialog")?.close();
  await redraw();
});

onSubmit("form[data-renew]", async (_, form) => {
  const { seat_token: token } = await api("POST", form.dataset.renew ?? "", undefined, reader);
  find("[data-link]", form).replaceChildren(await invitation(`/bell/${id}`, token));
});

/** @param {import("./socket.js").State} state */
export function drawLobby({ seats, options }) {
  const isFar = (/** @type {number | null} */ rtt) => (rtt ?? 0) > options.cap_ms + TOLERATED_MS;
  for (const { player_id: player, present, rtt_ms: rtt } of seats) {
    const [tone, text] =
      present && rtt !== null ? [isFar(rtt) ? "bad" : "good", `${rtt.toFixed(0)} ms`] : ["", t("bell.away")];
    const badge = h("span", { class: `badge ${tone}`, title: t("bell.evidence.rtt") }, text);
    document.getElementById(`link-${player}`)?.replaceChildren(badge);
  }
  document.getElementById("too-far")?.toggleAttribute("hidden", !seats.some(({ rtt_ms: rtt }) => isFar(rtt)));
}

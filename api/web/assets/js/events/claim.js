// Adds the entry whose pass this browser holds to the reader's record.

import { api, isFinal, patiently } from "../api.js";
import { find } from "../dom.js";
import { seatToken } from "../seats.js";
import { t } from "../text.js";

/**
 * Nobody, if the pass has ended.
 * @param {string} event
 * @param {string} token
 * @returns {Promise<string | undefined>}
 */
async function holderOf(event, token) {
  try {
    return (await patiently(() => api("GET", `/v1/tournaments/${event}/seat`, undefined, { token }))).name;
  } catch (error) {
    if (!isFinal(error)) throw error;
  }
}

const form = document.querySelector("#claim");
if (form instanceof HTMLFormElement) {
  const { event = "", account = "" } = form.dataset;
  const token = seatToken(event);
  const name = token && (await holderOf(event, token));
  if (token && name) {
    find("[name=seat_token]", form).setAttribute("value", token);
    find("#claim-who").textContent = t("claim.who", { name, account });
  }
  form.hidden = !name;
  find("#no-pass").hidden = Boolean(name);
}
